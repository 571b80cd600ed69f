"""What a view has in place of a pile that its seat cannot see."""

from collections import deque
from collections.abc import Mapping, Sequence
from typing import Any

from playertwo.core.cards.paths import CONTAINERS
from playertwo.core.sandbox.contents import attributes_of


class FaceDown(tuple[Any, ...]):
    """A None for each card, except one whose very place is known; and for each empty slot."""

    #: The class of the real pile, or None where that is one bare card; and what else it holds.
    kind: Any = None
    attributes: Mapping[str, Any] = {}
    longest: int | None = None
    #: The indices of the empty slots.
    gaps: tuple[int, ...] = ()
    #: Cards that are known to be somewhere in it.
    known: tuple[Any, ...] = ()
    #: On the first hidden pile of a seat's own deck: the cards in all of those, in a fixed order.
    pool: tuple[Any, ...] = ()

    @classmethod
    def of(cls, pile: Any, is_bare: bool, shown: Mapping[int, Any]) -> "FaceDown":
        """`shown` has the cards whose places are known, by index."""
        blank = cls(map(shown.get, range(1 if is_bare else len(pile))))
        if not is_bare:
            blank.kind = type(pile)
            if blank.kind not in CONTAINERS:
                blank.attributes = dict(attributes_of(pile))
            if isinstance(pile, deque):
                blank.longest = pile.maxlen
        return blank

    @property
    def open_slots(self) -> list[int]:
        """The indices that a deal has to fill."""
        return [x for x, card in enumerate(self) if card is None and x not in self.gaps]

    def filled(self, cards: Sequence[Any]) -> Any:
        """A real pile, with these in the open slots. A subclass's `__init__` may deal, so it is not
        called."""
        if len(cards) < len(self):
            by_index = dict(zip(self.open_slots, cards, strict=True))
            cards = [by_index.get(index, card) for index, card in enumerate(self)]
        kind = self.kind
        if kind is None:
            return cards[0]
        base: Any = (
            kind if kind in CONTAINERS else next(x for x in CONTAINERS if issubclass(kind, x))
        )
        pile = base.__new__(kind, cards)
        if base is deque:
            deque.__init__(pile, cards, self.longest)
        elif base in (list, set):
            base.__init__(pile, cards)
        for name, value in self.attributes.items():
            object.__setattr__(pile, name, value)
        return pile
