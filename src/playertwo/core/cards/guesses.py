"""From a seat's view to the whole states that it may be in."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from random import Random
from typing import Any, TypeAlias

from playertwo.core.cards.dealing import Dealer, NoDealError, shuffled
from playertwo.core.cards.face_down import FaceDown
from playertwo.core.cards.layout import to_deal
from playertwo.core.cards.paths import Path, part_at
from playertwo.core.cards.piles import Place
from playertwo.core.cards.sight import Sight
from playertwo.core.errors import RulesError, player_name, quote

#: For each face-down pile, the cards in its open slots.
Arrangement: TypeAlias = dict[Path, list[Any]]


class Guesses:
    """For one view."""

    def __init__(self, sight: Sight, view: Any) -> None:
        self._sight, self._view, self._layout = sight, view, sight.layout
        self._deck, self._rules = sight.layout.deck, sight.layout.rules
        parts = {place.path: self._layout.part(view, place) for place in sight.face_down}
        self.blanks: dict[Path, FaceDown] = {x: y for x, y in parts.items() if y is not None}
        self.places = [place for place in sight.face_down if place.path in self.blanks]
        if not all(isinstance(blank, FaceDown) for blank in self.blanks.values()):
            raise RulesError(
                f"{self._layout.name}: {quote(view)} is not a view; call view() first, and see "
                "that `unchanging` covers nothing that holds a pile, even by a base class"
            )
        self._own_decks = list(sight.own_decks(parts).values())
        self._known = {place.path: self._known_in(place) for place in self.places}
        self._replace: Callable[[Mapping[Path, Any]], Any] | None = None

    @property
    def groups(self) -> list[list[Place]]:
        """The sets of piles whose cards may be in each other's places. The first has the deck's."""
        return [[place for place in self.places if not place.pile.own], *self._own_decks]

    def unseen_cards(self) -> list[Any]:
        """Those of the deck that may be in any of the first group of piles, or out of play."""
        deck, placed = self._deck, self._sight.in_sight(self._view)
        for place in self.groups[0]:
            placed += deck.count(self._known[place.path]) - deck.count(
                self.blanks[place.path].known
            )
        for places in self._own_decks:
            placed += deck.count(self.blanks[places[0].path].pool)
        return deck.split(deck.cards, placed)[1]

    def dealer(self) -> Callable[[Random], Any]:
        dealers = [self._dealer_among(self.groups[0], to_deal(self._rules, self.unseen_cards()))]
        for places in self._own_decks:
            known = self._deck.count(x for place in places for x in self._known[place.path])
            cards = self._deck.split(self.blanks[places[0].path].pool, known)[1]
            dealers.append(self._dealer_among(places, cards))

        def deal(random: Random) -> Any:
            arrangement: Arrangement = {}
            for dealer in dealers:
                arrangement |= dealer(random)
            return self.state_with(arrangement)

        return deal

    def state_with(self, arrangement: Arrangement) -> Any:
        replace = self._replace = self._replace or self._sight.replacer(self._view)
        parts = {path: blank.filled(arrangement[path]) for path, blank in self.blanks.items()}
        state = replace(parts)
        for place in self._sight.derived:  # in turn, since one may read another
            parts[place.path] = place.pile.derive(state, *place.seat_argument)  # type: ignore[misc]
            state = replace(parts)
        return state

    def arrangement_in(self, state: object) -> Arrangement:
        """For a state whose piles are of the same sizes."""
        found = {}
        for path, blank in self.blanks.items():
            pile = part_at(state, path)
            slots = [pile] if blank.kind is None else list(pile)
            if isinstance(pile, set | frozenset):
                slots = self._deck.in_order(slots)
            found[path] = [slots[index] for index in blank.open_slots]
        return found

    def misfits(self, arrangement: Arrangement) -> Iterator[tuple[str, Any]]:
        """Each card that no deal would put where it is, with what in the rules says so."""
        for place in self.places:
            cards, known = arrangement[place.path], self._known[place.path]
            for card in self._deck.split(known, self._deck.count(cards))[1]:
                yield "known_cards", card
            for card in self._deck.split(cards, self._deck.count(known))[1]:
                if reason := self._objection(place, card):
                    yield reason, card
            for index, card in zip(self.blanks[place.path].open_slots, cards, strict=True):
                if not self._fits_clues(place, index, card):
                    yield "clues", card

    def _known_in(self, place: Place) -> list[Any]:
        shown = list(self.blanks[place.path].known)
        if place.owner is None or place != next(x for x in self.places if x.owner == place.owner):
            return shown
        told = list(self._rules.known_cards(self._view, place.owner))
        return shown + self._deck.split(told, self._deck.count(shown))[1]

    def _objection(self, place: Place, card: object) -> str:
        if (limit := self._layout.limits.get(place.path)) and not limit(card):
            return "holds"
        is_free = place.owner is None or self._rules.may_hold(self._view, place.owner, card)
        return "" if is_free else "may_hold"

    def _fits_clues(self, place: Place, index: int, card: object) -> bool:
        clues = place.pile.clues
        return not clues or clues(self._view, *place.seat_argument, index, card)

    def _dealer_among(
        self, places: list[Place], cards: list[Any]
    ) -> Callable[[Random], Arrangement]:
        """The dealer's own piles are a whole place, or one slot of a place that has clues."""
        lots: list[tuple[Place, int | None]] = []
        sizes: list[int] = []
        #: Each card, with the place that it is known to be in if that has clues.
        entries: list[tuple[Any, Place | None]] = [(card, None) for card in cards]
        for place in places:
            slots, known = self.blanks[place.path].open_slots, self._known[place.path]
            if place.pile.clues:
                lots += [(place, index) for index in slots]
                sizes += [1] * len(slots)
                entries += [(card, place) for card in known]
            else:
                lots.append((place, None))
                sizes.append(len(slots) - len(known))
        out_of_play = len(entries) - sum(sizes)
        if min([out_of_play, *sizes]) < 0:
            raise RulesError(
                f"{self._layout.name}: {player_name(self._sight.seat)} has {len(cards)} unseen "
                f"cards, for hidden piles with room for {sizes}; look at `deck`, `piles` and "
                'known_cards(). A seat\'s own deck is listed as Pile("nobody", own=True)'
            )

        def may_go(entry: tuple[Any, Place | None], lot: int) -> bool:
            card, home = entry
            if lot == len(lots):
                return home is None
            place, index = lots[lot]
            is_allowed = place is home if home else not self._objection(place, card)
            return is_allowed and (index is None or self._fits_clues(place, index, card))

        dealer = Dealer(entries, [*sizes, out_of_play], may_go)

        def deal(random: Random) -> Arrangement:
            try:
                dealt = dealer.deal(random)
            except NoDealError:
                raise RulesError(
                    f"{self._layout.name}.may_hold(), with any `holds` and `clues`, allows no deal "
                    f"at all in {quote(self._view)}; they must allow each card where it really is"
                ) from None
            arrangement: Arrangement = {place.path: [] for place in places}
            for (place, index), drawn in zip(lots, dealt, strict=False):
                held = [card for card, _ in drawn]
                known = self._known[place.path] if index is None else []
                arrangement[place.path] += shuffled(known + held, random) if known else held
            return arrangement

        return deal


def kinds_in(sight: Sight, arrangement: Arrangement) -> dict[Path, Counter[int | None]]:
    return {path: sight.layout.deck.count(cards) for path, cards in arrangement.items()}
