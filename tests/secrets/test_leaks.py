"""What follows from a hidden card is refused, until it is declared."""

import random
import warnings

import pytest

from playertwo import CardRules, HiddenRules, Opponent, Pile, RulesError
from playertwo.lab import check, play_match
from tests.secrets.games import Guessing, variant

DECK = [rank + suit for rank in "23456789TJQKA" for suit in "CDHS"]


class Deck(list):
    pass


def is_black(card):
    return card[1] in "CS"


class Bluff(CardRules):
    """One lays a card face down and calls it red. The other believes or doubts."""

    deck = DECK
    piles = {"hands[seat]": "owner", "stock": "nobody", "down": "nobody"}
    nodes_per_frame = 1

    def set_up(self, deck):
        hands = [deck[:5], deck[5:10]]
        return {"hands": hands, "stock": deck[10:], "down": [], "note": None, "call": None}

    def turn(self, state):
        return len(state["down"])

    def moves(self, state):
        return ["believe", "doubt"] if state["down"] else sorted(state["hands"][0])

    def play(self, state, move):
        if state["down"]:
            return {**state, "call": move}
        card = self.card_of(state, move)
        hands = [list(hand) for hand in state["hands"]]
        hands[0].remove(card)
        return {**state, "hands": hands, "down": [card], "note": self.note(card)}

    def card_of(self, state, move):
        return move

    def note(self, card):
        return is_black(card)

    def outcome(self, state):
        return state["call"] and int((state["call"] == "doubt") == state["note"])


def listing(**more):
    return {"piles": Bluff.piles | more}


BY_INDEX = {
    "moves": lambda self, state: ["believe", "doubt"] if state["down"] else range(5),
    "card_of": lambda self, state, index: state["hands"][0][index],
}
LIED = Pile("nobody", derive=lambda state: is_black(state["down"][0]) if state["down"] else None)


@pytest.mark.parametrize(
    "changes",
    [
        {},
        BY_INDEX,
        {"note": lambda self, card: [("laid", card)]},
        {"note": lambda self, card: f"the first player laid {card}"},
        {"note": lambda self, card: {card: 1}},
        {"note": lambda self, card: card > 26, "deck": range(52)},
        {"note": lambda self, card: card, "deck": range(52)},
        {
            "deck": ["AH", "AS", "KH", "KS"] * 4,
            "moves": lambda _, s: ["x"] * len(s["down"]) or sorted(set(s["hands"][0])),
        },
    ],
)
def test_a_record_of_a_face_down_card_is_refused_in_play_in_the_lab_and_by_check(changes):
    rules = variant(Bluff, **changes)
    with pytest.raises(RulesError, match=r"note.*derive="):
        Opponent(rules)
    with pytest.raises(RulesError, match="note"):
        play_match(rules, ["ace@1", "random"], games=2)
    assert [fault.kind for fault in check(rules, games=2)] == ["leak"]


@pytest.mark.parametrize("deck", [DECK, range(52)])
@pytest.mark.parametrize("holder", [lambda card: card, lambda card: Deck([card])])
def test_a_hole_card_that_is_not_listed_is_refused(deck, holder):
    def set_up(self, cards):
        return {**Bluff.set_up(self, cards[:-1]), "hole": holder(cards[-1])}

    with pytest.raises(RulesError, match=r"hole.*list it in `piles`"):
        Opponent(variant(Bluff, deck=deck, set_up=set_up, note=lambda self, card: None))


def test_a_card_outside_the_piles_is_refused_even_if_only_the_live_game_has_it():
    rules = variant(Bluff, **listing(note=LIED))
    state = rules.first_deal(random.Random(0))
    state["sleeve"] = state["stock"].pop()
    with pytest.raises(RulesError, match="who sees the cards in sleeve"):
        Opponent(rules).decide(state)


def test_a_list_of_all_the_cards_is_no_leak():
    def set_up(self, deck):
        return {**Bluff.set_up(self, deck), "all": list(DECK)}

    assert check(variant(Bluff, set_up=set_up, **listing(note=LIED)), games=2) == []


def test_a_derived_field_is_hidden_and_fits_each_deal():
    rules = variant(Bluff, **listing(note=LIED))
    state = rules.first_deal(random.Random(0))
    view = rules.view(rules.play(state, state["hands"][0][0]), 1)
    deals = [rules.deal(view, 1, random.Random(seed)) for seed in range(20)]
    assert view["note"] is None and {deal["note"] for deal in deals} == {True, False}
    assert all(deal["note"] == is_black(deal["down"][0]) for deal in deals)


def test_a_seat_sees_its_own_derived_field():
    def reds(state, seat):
        return sum(not is_black(card) for card in state["hands"][seat])

    def set_up(self, deck):
        state = Bluff.set_up(self, deck)
        return {**state, "reds": [reds(state, 0), reds(state, 1)]}

    piles = Bluff.piles | {"reds[seat]": Pile("owner", derive=reds)}
    rules = variant(Bluff, set_up=set_up, piles=piles)
    state = rules.first_deal(random.Random(0))
    view = rules.view(state, 1)
    dealt = rules.deal(view, 1, random.Random(1))
    assert view["reds"] == [None, reds(state, 1)] and dealt["reds"][0] == reds(dealt, 0)


def test_what_is_announced_is_seen_and_holds_no_card():
    rules = variant(Bluff, note=lambda self, card: "AS", **listing(note="announced"))
    state = rules.set_up(DECK)
    view = rules.view(rules.play(state, "2C"), 1)
    assert view["note"] == "AS" and "AS" in rules.unseen_cards(view, 1)
    assert check(rules, games=2) == []


def test_a_log_of_face_down_cards_cannot_be_passed_off_as_face_up():
    with pytest.raises(RulesError, match="has it face up too"):
        Opponent(variant(Bluff, note=lambda self, card: [(0, card)], **listing(note="everyone")))


def test_a_hand_from_the_common_deck_cannot_be_passed_off_as_an_own_deck():
    own = {"hands[seat]": Pile("owner", own=True), "note": LIED}
    with pytest.raises(RulesError, match=r"which cards are in hands\[1\]"):
        Opponent(variant(Bluff, **listing(**own)))


class ByHand(HiddenRules):
    """The same bluff, with a view and a deal of its own."""

    nodes_per_frame, shows_note = 1, True
    turn, moves, play, outcome = Bluff.turn, Bluff.moves, Bluff.play, Bluff.outcome
    card_of, note = Bluff.card_of, Bluff.note

    def first_deal(self, random):
        return Bluff.set_up(self, random.sample(DECK, 52))

    def view(self, state, seat):
        note = state["note"] if self.shows_note else None
        return tuple(state["hands"][seat]), len(state["down"]), note, state["call"]

    def deal(self, view, seat, random):
        hand, laid, note, call = view
        rest = random.sample([card for card in DECK if card not in hand], 52 - len(hand))
        down, other = rest[:laid], rest[laid : laid + (5 - laid if seat else 5)]
        hands = [other, list(hand)] if seat else [list(hand), other]
        note = note if self.shows_note or not laid else is_black(down[0])
        stock = rest[laid + len(other) :]
        return {"hands": hands, "stock": stock, "down": down, "note": note, "call": call}


def test_a_view_of_ones_own_is_tested_too_and_the_lab_will_not_measure_a_cheat():
    (fault,) = check(ByHand, games=3)
    assert fault.kind == "leak" and "down" in fault.problem
    with pytest.raises(RulesError, match="play never does"):
        play_match(ByHand, ["ace@1", "random"], games=2)
    with warnings.catch_warnings(action="error"):
        assert check(variant(ByHand, shows_note=False), games=3) == []
        assert check(Guessing, games=3) == []


def test_a_test_that_could_not_be_run_says_so():
    rules = variant(
        Bluff,
        moves=lambda self, state: ["doubt"],
        play=lambda self, state, move: {**state, "call": move},
    )
    with pytest.warns(UserWarning, match="the leak test could not be run"):
        assert check(rules, games=1) == []
