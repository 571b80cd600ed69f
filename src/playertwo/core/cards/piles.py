"""The declaration of a card game's piles: where each is in the state, and who sees it."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, NamedTuple

from playertwo.core.cards.paths import EACH, Path, path_name
from playertwo.core.errors import RulesError, quote, unknown

_SEEN_BY = ("owner", "team", "others", "everyone", "nobody", "announced")
_PATH = re.compile(r"(\w+|\[\w+\])(\.\w+|\[\w+\])*")


@dataclass(frozen=True)
class Pile:
    """An entry of `piles` that says more than who sees it.

    If its path has [seat] in it, `clues` and `derive` are given that seat after the state.
    """

    seen_by: str
    _: KW_ONLY
    #: The only cards that it can ever hold: a collection, or a function of a card.
    holds: Collection[Any] | Callable[[Any], bool] | None = None
    #: Whether it is of a seat's own deck. Everyone then knows which cards are in all such piles of
    #: the seat's together, and they are dealt only among those.
    own: bool = False
    #: clues(view, index, card) is False if that card cannot be at that place in the pile.
    clues: Callable[..., bool] | None = None
    #: For a field that follows from hidden cards: derive(state) works it out again after a deal.
    derive: Callable[..., Any] | None = None


class Place(NamedTuple):
    """One pile of a state."""

    path: Path
    #: The seat whose pile it is, if its path has [seat] in it.
    owner: int | None
    pile: Pile

    def __str__(self) -> str:
        return path_name(self.path)

    @property
    def seat_argument(self) -> tuple[int, ...]:
        return () if self.owner is None else (self.owner,)

    def is_seen_by(self, seat: int, teams: Sequence[object]) -> bool:
        seen_by = self.pile.seen_by
        if self.owner is None or seen_by in ("everyone", "nobody", "announced"):
            return seen_by != "nobody"
        if seen_by == "team" and teams:
            return teams[seat] == teams[self.owner]
        return (seat == self.owner) != (seen_by == "others")


def parse_piles(name: str, declared: object, seats: int) -> list[Place]:
    """`name` is that of the rules, for messages."""
    if not isinstance(declared, Mapping) or not declared:
        raise RulesError(
            f"{name}.piles must say who sees each pile, as "
            '{"hands[seat]": "owner", "stock": "nobody", "played": "everyone"}'
        )
    places = []
    for path, entry in declared.items():
        pile = entry if isinstance(entry, Pile) else Pile(entry)
        if problem := _problem_with(path, pile):
            raise RulesError(f"{name}.piles: {problem}")
        for seat in range(seats) if "[seat]" in path else [None]:
            words = re.findall(r"\[each\]|\w+", path.replace("[seat]", f"[{seat}]"))
            places.append(Place(tuple(int(x) if x.isdigit() else x for x in words), seat, pile))
    return places


def _problem_with(path: object, pile: Pile) -> str:
    if not isinstance(path, str) or not _PATH.fullmatch(path):
        return f'{quote(path)} is not a path such as "hands[seat]"'
    if pile.seen_by not in _SEEN_BY:
        return str(unknown("audience", pile.seen_by, _SEEN_BY))
    if "[seat]" not in path and (pile.own or pile.seen_by in ("owner", "team", "others")):
        return f"{quote(path)} needs [seat] in it, to have an owner"
    if EACH in path and pile.seen_by not in ("everyone", "announced"):
        return f"{quote(path)} has {EACH}, so everyone must see it"
    if not all(each is None or callable(each) for each in (pile.clues, pile.derive)):
        return f"the `clues` and `derive` of {quote(path)} must be functions"
    if not (pile.holds is None or callable(pile.holds) or isinstance(pile.holds, Collection)):
        return f"the `holds` of {quote(path)} must be some cards, or a function of a card"
    return ""
