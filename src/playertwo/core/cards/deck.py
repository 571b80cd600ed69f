"""Telling a game's cards from other things, and from each other."""

import operator
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from enum import Enum
from typing import Any

from playertwo.core.cards.paths import CONTAINERS
from playertwo.core.sandbox.contents import attributes_of, is_record
from playertwo.core.sandbox.naming import outline
from playertwo.core.sandbox.pausing import checkpoint
from playertwo.core.sandbox.plain import EXACT_ATOMS, is_plain

_CARD_DEPTH = 3  # a card, its rank and suit, and what those hold


class Deck:
    """A card's *kind* is a number that it shares with its copies, and with no other card."""

    def __init__(self, cards: Sequence[Any]) -> None:
        self.cards = cards
        classes = dict.fromkeys(map(type, cards))
        self._keys = {each: _key_for([x for x in cards if type(x) is each]) for each in classes}
        self._kinds: dict[Any, int] = {}
        for card in cards:
            self._kinds.setdefault((type(card), self._keys[type(card)](card)), len(self._kinds))
        self.copies = self.count(cards)

    def kind_of(self, item: object) -> int | None:
        key = self._keys.get(type(item))
        try:
            return self._kinds.get((type(item), key(item))) if key else None
        except (TypeError, AttributeError):  # such as a tuple that holds a list, which is a pile
            return None

    def is_card(self, item: object) -> bool:
        return self.kind_of(item) is not None

    def count(self, cards: Iterable[object]) -> Counter[int | None]:
        checkpoint(0)
        return Counter(map(self.kind_of, cards))

    def in_order(self, cards: Iterable[Any]) -> list[Any]:
        return sorted(cards, key=lambda card: self.kind_of(card) or 0)

    def cards_in(self, part: object) -> Iterator[Any]:
        """At any depth. What is not a card, such as the seat that played one, is passed over."""
        if self.is_card(part):
            yield part
        elif isinstance(part, (*CONTAINERS, Mapping)):
            for item in part.values() if isinstance(part, Mapping) else part:
                yield from self.cards_in(item)

    def split(self, cards: Iterable[Any], wanted: Counter[Any]) -> tuple[list[Any], list[Any]]:
        """So many cards of each wanted kind, and the rest."""
        left, taken, rest = wanted.copy(), [], []
        for card in cards:
            left[kind := self.kind_of(card)] -= 1
            if left[kind] >= 0:
                taken.append(card)
            else:
                rest.append(card)
        return taken, rest


def _key_for(cards: list[Any]) -> Callable[[Any], Hashable]:
    """For cards of one class. Their own `==` serves if it tells as many apart as their contents do.

    Otherwise they are known by the attributes that differ among them. So a card stays the same when
    a flag such as `face_up` changes.
    """
    kind: type = type(cards[0])
    if all(map(is_plain, cards)):
        return _itself
    telling = [
        name
        for name in (attributes_of(cards[0]) if is_record(kind) else ())
        if len({_contents(getattr(card, name, None)) for card in cards}) > 1
    ]

    def by_contents(card: object) -> Hashable:
        if is_record(kind):
            return tuple(_contents(getattr(card, name, None)) for name in telling)
        return _contents(card)

    method: object = kind.__hash__
    is_told_apart = (
        method not in (None, object.__hash__)
        and (is_record(kind) or not isinstance(cards[0], tuple))
        and len(set(cards)) >= len(set(map(by_contents, cards)))
    )
    if is_told_apart:
        return _itself
    values = [getattr(card, name, ...) for card in cards for name in telling]
    is_simple = telling and all(is_plain(x) or isinstance(x, Enum) for x in values)
    return operator.attrgetter(*telling) if is_simple else by_contents


def _contents(value: object) -> Hashable:
    if type(value) in EXACT_ATOMS:
        return value
    return tuple(map(_contents, value)) if isinstance(value, tuple) else outline(value, _CARD_DEPTH)


def _itself(card: Hashable) -> Hashable:
    return card
