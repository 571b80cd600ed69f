"""A card game's deck and piles, as all the seats have them."""

import copy
import functools
import operator
from collections.abc import Callable, Collection, Iterator
from random import Random
from typing import Any

from playertwo.core.cards.deck import Deck
from playertwo.core.cards.paths import Path, items_outside, part_at
from playertwo.core.cards.piles import Place, parse_piles
from playertwo.core.errors import RulesError
from playertwo.core.sandbox.luck import Roll
from playertwo.core.sandbox.sandbox import sandbox_of
from playertwo.core.sandbox.scope import Kind

_MOST_LAYOUTS = 64
_DEALS_COMPARED = 8


class Layout:
    """Get one from `layout_of`."""

    def __init__(self, rules: Any) -> None:
        self.rules, self.name, self.declared = rules, type(rules).__name__, rules.piles
        self.deck = Deck(cards_of(rules))
        self.places = parse_piles(self.name, rules.piles, rules.seats)
        #: Whether a face-down pile has been seen to have None for an empty slot.
        self.has_gaps = False
        #: By path, for each pile that limits its cards: whether it can hold one.
        self.limits = {
            place.path: self._limit(place.pile.holds)
            for place in self.places
            if place.pile.holds is not None
        }

    def part(self, state: object, place: Place) -> Any:
        try:
            return part_at(state, place.path)
        except (AttributeError, LookupError, TypeError) as error:
            raise RulesError(f"{self.name}.piles: the state has no {place} ({error})") from None

    def cards_at(self, state: object, places: list[Place]) -> list[Any]:
        return list(self.deck.cards_in([self.part(state, place) for place in places]))

    def loose_cards(self, state: object) -> Iterator[tuple[Path, Any]]:
        """Those outside the piles. Numbers cannot be told by sight, so the leak test finds them."""

        def is_card(item: object) -> bool:
            return type(item) not in (int, float) and self.deck.is_card(item)

        return items_outside(state, [place.path for place in self.places], is_card)

    @functools.cached_property
    def catalogue_paths(self) -> set[Path]:
        """Where every deal has the same loose card, as in a list of all the cards."""
        sandbox, found = sandbox_of(self.rules), []
        with (
            sandbox.undoing_everything((Kind.OWN, Kind.PRIVATE)),
            sandbox.new_thinking(False) as world,
        ):
            for seed in range(_DEALS_COMPARED):
                world.begin(Roll(seed), None)
                first = self.rules.first_deal(Random(seed))
                for place in self.places:
                    self.part(first, place)
                found.append({(path, self.deck.kind_of(x)) for path, x in self.loose_cards(first)})
                if not found[-1]:
                    break
        return {path for path, _ in set.intersection(*found)}

    def _limit(self, holds: Any) -> Callable[[Any], bool]:
        if callable(holds):
            return holds  # type: ignore[no-any-return]
        kinds = self.deck.count(holds)
        return lambda card: self.deck.kind_of(card) in kinds


_layouts: dict[int, Layout] = {}


def layout_of(rules: Any) -> Layout:
    """Making one reads the whole deck, so it is kept for as long as the declaration is the same."""
    kept, cards = _layouts.get(id(rules)), cards_of(rules)
    is_same = kept and kept.declared is rules.piles and len(cards) == len(kept.deck.cards)
    if not (kept and is_same and all(map(operator.is_, cards, kept.deck.cards))):
        if len(_layouts) >= _MOST_LAYOUTS:
            _layouts.clear()
        kept = _layouts[id(rules)] = Layout(rules)
    return kept


def cards_of(rules: Any) -> list[Any]:
    deck: object = rules.deck
    if not deck or not isinstance(deck, Collection):
        raise RulesError(f"{type(rules).__name__} needs `deck`, a list of all its cards")
    return sorted(deck, key=repr) if isinstance(deck, set | frozenset) else list(deck)


def to_deal(rules: Any, cards: list[Any]) -> list[Any]:
    """Rules that change a state may turn a card over, so any that they do not name is copied."""
    if not rules._changes_states:
        return cards
    named = sandbox_of(rules).used_parts()
    return [card if id(card) in named else copy.copy(card) for card in cards]
