"""What one seat sees of a card game."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any

from playertwo.core.cards.face_down import FaceDown
from playertwo.core.cards.layout import Layout
from playertwo.core.cards.paths import (
    CONTAINERS,
    EACH,
    Path,
    copy_with_parts,
    is_tangled,
    path_name,
    with_parts,
)
from playertwo.core.cards.piles import Place
from playertwo.core.errors import LeakError, RulesError, quote
from playertwo.core.sandbox.contents import attributes_of, is_record
from playertwo.core.sandbox.pausing import checkpoint
from playertwo.core.sandbox.sandbox import sandbox_of

#: The remedy for a part of the state that `piles` leaves out.
LIST_IT = (
    'list it in `piles`: with who sees it, if it holds cards; as Pile("nobody", derive=...), if it '
    'is a secret that follows from cards; or as "announced", if all the players are told it. '
    "For scratch space, have `derive` return it empty"
)


class Sight:
    """Its places are those that lie face up to the seat, face down, and that are derived."""

    def __init__(self, layout: Layout, seat: int) -> None:
        self.layout, self.seat, self._deck = layout, seat, layout.deck
        teams = getattr(layout.rules, "teams", ())
        self.seen = [place for place in layout.places if place.is_seen_by(seat, teams)]
        self.face_up = [place for place in self.seen if place.pile.seen_by != "announced"]
        unseen = [place for place in layout.places if not place.is_seen_by(seat, teams)]
        self.face_down = [place for place in unseen if not place.pile.derive]
        self.derived = [place for place in unseen if place.pile.derive]

    def view(self, state: object) -> Any:
        piles = {place.path: self.layout.part(state, place) for place in self.face_down}
        if any(isinstance(pile, FaceDown) for pile in piles.values()):
            return state
        slots = {place.path: self._slots(place, piles[place.path]) for place in self.face_down}
        in_sight = self.in_sight(state)
        known = self._known_places(state, in_sight, slots)
        blanks: dict[Path, Any] = {place.path: None for place in self.derived}
        for place in self.face_down:
            path = place.path
            blanks[path] = self._blank(place, piles[path], slots[path], known.get(path, []))
        self._note_gaps(blanks, slots)
        for places in self.own_decks(blanks).values():
            pool = [card for place in places for card in slots[place.path] if card is not None]
            blanks[places[0].path].pool = tuple(self._deck.in_order(pool))
            in_sight += self._deck.count(pool)
        for place in self.derived:
            self.layout.part(state, place)
        self._refuse_loose_cards(state, in_sight)
        checkpoint(0)
        return self.replacer(state)(blanks)

    def replacer(self, whole: object) -> Callable[[Mapping[Path, Any]], Any]:
        """What makes a copy of a state or view, with other parts at the unseen places."""
        paths = [place.path for place in (*self.face_down, *self.derived)]
        if is_tangled(whole, paths, self._deck.is_card):
            sandbox = sandbox_of(self.layout.rules)
            return lambda parts: copy_with_parts(whole, parts, sandbox.copier())
        return lambda parts: with_parts(whole, parts)

    def own_decks(self, blanks: Mapping[Path, Any]) -> dict[int | None, list[Place]]:
        """By seat: the face-down piles among which that seat's own cards are dealt."""
        decks: dict[int | None, list[Place]] = {}
        for place in self.face_down:
            if place.pile.own and blanks[place.path] is not None:
                decks.setdefault(place.owner, []).append(place)
        return decks

    def in_sight(self, state: object) -> Counter[int | None]:
        """The kinds of the face-up cards. A single one may be the top of a pile, or the like."""
        parts, deck = [self.layout.part(state, place) for place in self.face_up], self._deck
        in_piles = deck.count(deck.cards_in([part for part in parts if not deck.is_card(part)]))
        return in_piles | deck.count(filter(deck.is_card, parts))

    def _slots(self, place: Place, pile: Any) -> list[Any]:
        """A card or None for each."""
        if pile is None or self._deck.is_card(pile):
            return [pile]
        for item in pile if isinstance(pile, CONTAINERS) else [pile]:
            if item is not None and not self._deck.is_card(item):
                raise RulesError(
                    f"{self.layout.name}: the pile {place} holds {quote(item)}, which is not in "
                    f"`deck`; {self._advice_on(place, pile)}"
                )
        return list(pile)

    def _advice_on(self, place: Place, pile: object) -> str:
        for name, part in attributes_of(pile).items() if is_record(type(pile)) else ():
            if isinstance(part, CONTAINERS) and all(map(self._deck.is_card, part)):
                return f"name the list of its cards, {place}.{name}"
        return (
            "a hidden pile is a list, tuple or set of cards. Any other secret is listed as "
            'Pile("nobody", derive=...)'
        )

    def _known_places(
        self, state: object, in_sight: Counter[int | None], slots: Mapping[Path, list[Any]]
    ) -> dict[Path, list[int]]:
        """The indices of face-down cards that are in sight too, as a trump under the stock is."""
        deck, paths = self._deck, [place.path for place in self.face_down if not place.pile.own]
        hidden = deck.count(card for path in paths for card in slots[path] if card is not None)
        twice = (in_sight + hidden - deck.copies) & hidden & in_sight
        known: dict[Path, list[int]] = {}
        for kind, count in twice.items():
            spots = [
                (path, index)
                for path in paths
                for index, card in enumerate(slots[path])
                if deck.kind_of(card) == kind
            ]
            self._check_record(state, slots[spots[0][0]][spots[0][1]])
            spots.sort(key=lambda spot: self._is_doubtful(spot, len(slots[spot[0]])))
            for path, index in spots[:count]:
                known.setdefault(path, []).append(index)
        return known

    def _is_doubtful(self, spot: tuple[Path, int], size: int) -> tuple[bool, int]:
        """Of a card's copies, the one that has been shown is at an end of a stock, if any is."""
        is_hand = any(x.path == spot[0] and x.owner is not None for x in self.face_down)
        return is_hand, min(spot[1], size - 1 - spot[1])

    def _check_record(self, state: object, card: object) -> None:
        """That it has been shown on purpose: on its own, or in a plain list of such cards."""
        deck, kind = self._deck, self._deck.kind_of(card)
        for place in self.face_up:
            part = self.layout.part(state, place)
            is_list = isinstance(part, CONTAINERS) and EACH not in place.path
            if deck.kind_of(part) == kind or (
                is_list and deck.copies[kind] == 1 and kind in deck.count(part)
            ):
                return
        raise RulesError(
            f"{self.layout.name}: the card {quote(card)} is hidden, but `piles` has it face up "
            "too. If a pile's entries hold other numbers, as (seat, card) does, name the card's "
            'place in them: "played[each][1]". List a log of face-down cards as Pile("nobody", '
            'derive=...), and one that only names cards as "announced"'
        )

    def _blank(self, place: Place, pile: Any, slots: list[Any], known: list[int]) -> Any:
        """Known cards keep their places at either end of a stock. A hand may have been sorted."""
        if pile is None:
            return None
        is_bare, fixed = self._deck.is_card(pile), {}
        has_order = is_bare or (place.owner is None and not isinstance(pile, set | frozenset))
        for indices in (range(len(slots)), reversed(range(len(slots)))) if has_order else ():
            for index in indices:
                if index not in known:
                    break
                fixed[index] = slots[index]
        blank = FaceDown.of(pile, is_bare, fixed)
        if somewhere := [slots[index] for index in known if index not in fixed]:
            blank.known = tuple(self._deck.in_order(somewhere))
        return blank

    def _note_gaps(self, blanks: Mapping[Path, Any], slots: Mapping[Path, list[Any]]) -> None:
        """With no face-down card at all, it may be a view that the game has made for itself."""
        is_whole = any(card is not None for pile in slots.values() for card in pile)
        for path, pile in slots.items() if is_whole or self.layout.has_gaps else ():
            gaps = tuple(index for index, card in enumerate(pile) if card is None)
            if gaps and blanks[path] is not None:
                blanks[path].gaps, self.layout.has_gaps = gaps, True

    def _refuse_loose_cards(self, state: object, in_sight: Counter[int | None]) -> None:
        layout = self.layout
        for path, card in layout.loose_cards(state):
            if self._deck.kind_of(card) not in in_sight and path not in layout.catalogue_paths:
                while len(path) > 1 and isinstance(path[-1], int):
                    path = path[:-1]
                problem = f"does not say who sees the cards in {path_name(path)}"
                raise LeakError(f"{layout.name}.piles", problem, LIST_IT)
