"""Rules for a card game, whose view and deal follow from a declaration of its piles."""

import copy
import operator
from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from random import Random
from typing import Any

from playertwo.core.dealing import Dealer, NoDealError, shuffled
from playertwo.core.errors import InputError, RulesError, player_name, quote
from playertwo.core.hidden import HiddenRules
from playertwo.core.piles import (
    Pile,
    attributes_of,
    cards_in,
    face_down,
    parse_piles,
    part_at,
    unlisted_piles,
    with_parts,
)
from playertwo.core.sandbox.contents import EXACT_ATOMS
from playertwo.core.sandbox.naming import outline
from playertwo.core.sandbox.sandbox import sandbox_of
from playertwo.core.variables import Move, State

_MOST_SIGHTS = 64
_CARD_DEPTH = 2  # a card, and its rank and suit


class CardRules(HiddenRules[State, Move]):
    """Set `deck` and `piles`, and write `set_up` in place of `start`.

    A seat's view is the state with a None for each card that it cannot see. Any card of the deck
    that it sees nowhere may be in any pile that it cannot see, or out of play.
    """

    #: Every card of the game. A card may be any object but None.
    deck: Sequence[Any] = ()
    #: Who sees each pile, by its path in the state: "owner", "team", "others", "everyone" or
    #: "nobody". A path with [seat] in it stands for a pile for each seat: "players[seat].hand".
    piles: Mapping[str, str] = {}

    def set_up(self, deck: list[Any]) -> State:
        """The state in which a match begins, dealt from this shuffled deck."""
        raise RulesError(
            f"{type(self).__name__} needs set_up(self, deck), which deals the first state"
        )

    def may_hold(self, view: Any, seat: int, card: Any) -> bool:
        """False if play has shown that `seat` has no such card, as by not following suit."""
        return True

    def known_cards(self, view: Any, seat: int) -> Iterable[Any]:
        """The cards that `seat` is known to hold in its first hidden pile, as after a pick-up."""
        return ()

    def unseen_cards(self, view: Any, seat: int) -> list[Any]:
        """The cards that `seat` neither sees nor knows the place of, in the deck's order."""
        return _sight(self, seat).unseen_cards(view)

    def start(self) -> State:
        raise RulesError(f"{type(self).__name__} is dealt: call first_deal(random.Random())")

    def first_deal(self, random: Random) -> State:
        if not hasattr(random, "random"):
            raise InputError(f"first_deal() takes a random.Random, not {quote(random)}")
        return self.set_up(shuffled(_to_deal(self, _cards_of(self)), random))

    def prepare(self) -> None:
        """Refuse a pile that `piles` leaves out, which every seat would see."""
        sight = Sight(self, 0)
        first, second = (copy.copy(self).first_deal(Random(seed)) for seed in (0, 1))
        sight.unseen_cards(sight.view(first))  # which finds a path that leads nowhere
        for pile in unlisted_piles(first, second, sight.piles, sight.is_card):
            raise RulesError(
                f"{type(self).__name__}.piles does not say who sees the cards in {pile}; list it, "
                'with "nobody" or "everyone" if it is not a hand'
            )

    def view(self, state: State, seat: int) -> Any:
        return _sight(self, seat).view(state)

    def deal(self, view: Any, seat: int, random: Random) -> State:
        return self.dealer(view, seat)(random)

    def dealer(self, view: Any, seat: int) -> Callable[[Random], State]:
        return _sight(self, seat).dealer(view)


def _sight(rules: CardRules, seat: int) -> "Sight":
    """Making one reads the whole deck, so it is kept for as long as the declaration is the same."""
    declared = (rules, rules.deck, rules.piles)
    kept = _sights.get((id(rules), seat))
    if kept is None or not all(map(operator.is_, kept[0], declared)) or not kept[1].has_its_deck():
        if len(_sights) >= _MOST_SIGHTS:
            _sights.clear()
        kept = _sights[id(rules), seat] = declared, Sight(rules, seat)
    return kept[1]


_sights: dict[tuple[int, int], tuple[tuple[object, ...], "Sight"]] = {}


class Sight:
    """Which of a card game's piles one seat can see."""

    def __init__(self, rules: CardRules, seat: int) -> None:
        self._rules, self._seat, self._name = rules, seat, type(rules).__name__
        self._deck = _cards_of(rules)
        self._kinds = set(map(type, self._deck))
        #: Equal for a card and its copies.
        self.key = _key_for(self._deck)
        self._keys = list(map(self.key, self._deck))
        self._key_set = set(self._keys)
        piles = self.piles = parse_piles(self._name, rules.piles, rules.seats)
        teams = getattr(rules, "teams", ())
        self._shown = [pile for pile in piles if pile.is_seen_by(seat, teams)]
        self._hidden = [pile for pile in piles if not pile.is_seen_by(seat, teams)]

    def has_its_deck(self) -> bool:
        deck = _cards_of(self._rules)
        return len(deck) == len(self._deck) and all(map(operator.is_, deck, self._deck))

    def is_card(self, item: object) -> bool:
        return type(item) in self._kinds and self.key(item) in self._key_set

    def view(self, state: object) -> Any:
        blanks = {}
        for pile in self._hidden:
            try:
                blanks[pile.path] = face_down(self._part(state, pile), self.is_card)
            except ValueError as error:
                raise RulesError(
                    f"{self._name}: the pile {pile} holds {quote(error.args[0])}, which is not in "
                    "`deck`; a hidden pile is a list, tuple or set of cards"
                ) from None
        self._check_count(state)
        return with_parts(state, blanks)

    def unseen_cards(self, view: object) -> list[object]:
        shown = [self._part(view, pile) for pile in self._shown]
        placed = Counter(map(self.key, cards_in([shown, self._known(view)], self.is_card)))
        unseen = []
        for card, key in zip(self._deck, self._keys, strict=True):
            placed[key] -= 1
            if placed[key] < 0:
                unseen.append(card)
        return unseen

    def dealer(self, view: object) -> Callable[[Random], Any]:
        blanks = [self._part(view, pile) for pile in self._hidden]
        known, unseen = self._known(view), _to_deal(self._rules, self.unseen_cards(view))
        sizes = [len(blank or ()) - len(cards) for blank, cards in zip(blanks, known, strict=True)]
        out_of_play = len(unseen) - sum(sizes)
        if min([out_of_play, *sizes]) < 0:
            raise RulesError(
                f"{self._name}: {player_name(self._seat)} has {len(unseen)} unseen cards, for "
                f"hidden piles with room for {sizes}; look at `deck`, `piles` and known_cards()"
            )
        owners = [*(pile.owner for pile in self._hidden), None]

        def may_go(card: object, place: int) -> bool:
            owner = owners[place]
            return owner is None or self._rules.may_hold(view, owner, card)

        dealer = Dealer(unseen, [*sizes, out_of_play], may_go)

        def deal(random: Random) -> Any:
            try:
                dealt = dealer.deal(random)
            except NoDealError:
                raise RulesError(
                    f"{self._name}.may_hold() allows no deal at all in {quote(view)}; it must "
                    "allow each card that a seat really holds"
                ) from None
            piles = {}
            for pile, blank, held, drawn in zip(self._hidden, blanks, known, dealt, strict=False):
                if blank is not None:
                    piles[pile.path] = blank.kind(held + drawn) if blank.kind else (held + drawn)[0]
            return with_parts(view, piles)

        return deal

    def false_inferences(self, state: object) -> Iterator[tuple[str, object]]:
        """Each method of the rules that is wrong about a card of the true state, with that card."""
        view = self.view(state)
        for pile, known in zip(self._hidden, self._known(view), strict=True):
            held = list(cards_in(self._part(state, pile), self.is_card))
            held_keys, known_keys = set(map(self.key, held)), set(map(self.key, known))
            yield from (("known_cards", card) for card in known if self.key(card) not in held_keys)
            for card in held if pile.owner is not None else ():
                is_inferred = self.key(card) not in known_keys
                if is_inferred and not self._rules.may_hold(view, pile.owner or 0, card):
                    yield "may_hold", card

    def forgotten_cards(self, before: object, after: object) -> list[object]:
        """Those that the seat saw in one true state, and that are in no pile in the next."""
        seen = self._cards(before, self._shown)
        kept = set(map(self.key, self._cards(after, self.piles)))
        return [card for card in seen if self.key(card) not in kept]

    def _cards(self, state: object, piles: list[Pile]) -> list[object]:
        return list(cards_in([self._part(state, pile) for pile in piles], self.is_card))

    def _check_count(self, state: object) -> None:
        """That no hidden card seems to be face up too, or no deal could be the true one."""
        spare = Counter(self._keys)
        spare.subtract(map(self.key, self._cards(state, self._shown)))
        for card in self._cards(state, self._hidden):
            if spare[self.key(card)] <= 0:
                raise RulesError(
                    f"{self._name}: the card {quote(card)} is hidden, but `piles` has it face up "
                    "too. If a pile's entries hold other numbers, as (seat, card) does, name the "
                    'card\'s place in them: "played[each][1]"'
                )

    def _known(self, view: object) -> list[list[object]]:
        """For each hidden pile."""
        owners = [pile.owner for pile in self._hidden]
        return [
            list(self._rules.known_cards(view, owner))
            if owner is not None and owners.index(owner) == place
            else []
            for place, owner in enumerate(owners)
        ]

    def _part(self, state: object, pile: Pile) -> Any:
        try:
            return part_at(state, pile.path)
        except (AttributeError, LookupError, TypeError) as error:
            raise RulesError(f"{self._name}.piles: the state has no {pile} ({error})") from None


def _key_for(deck: list[object]) -> Callable[[object], Hashable]:
    """A card with no hash of its own is known by the attributes that differ within the deck. So it
    stays the same card when a flag such as `face_up` changes."""
    loose = [attributes_of(card) for card in deck if _has_no_hash(card)]
    telling = [
        name
        for name in (loose[0] if loose else ())
        if len({outline(each.get(name), _CARD_DEPTH) for each in loose}) > 1
    ]

    def key(card: object) -> Hashable:
        if _has_no_hash(card):
            traits = [getattr(card, name, None) for name in telling] or [card]
            held = [x if type(x) in EXACT_ATOMS else outline(x, _CARD_DEPTH) for x in traits]
            kind: type = type(card)
            return kind, tuple(held)
        try:
            hash(card)
        except TypeError:  # a tuple that holds a list, which is a pile and not a card
            return None
        return card

    return key


def _has_no_hash(card: object) -> bool:
    method: object = type(card).__hash__
    return method in (None, object.__hash__)


def _to_deal(rules: CardRules, cards: list[object]) -> list[object]:
    """Rules that change a state may turn a card over, so any that they do not name is copied."""
    if not rules._changes_states:
        return cards
    named = sandbox_of(rules).used_parts()
    return [card if id(card) in named else copy.copy(card) for card in cards]


def _cards_of(rules: CardRules) -> list[object]:
    deck: object = rules.deck
    if not deck or not isinstance(deck, Collection):
        raise RulesError(f"{type(rules).__name__} needs `deck`, a list of all its cards")
    return sorted(deck, key=repr) if isinstance(deck, set | frozenset) else list(deck)
