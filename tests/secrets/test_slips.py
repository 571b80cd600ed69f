"""Card games as newcomers have written them."""

import random
from dataclasses import dataclass

import pytest

from examples.pig import Pig
from playertwo import (
    CardRules,
    End,
    InputError,
    MutableRules,
    Opponent,
    Points,
    RulesError,
    SimultaneousRules,
)
from playertwo.core.game_classes import game_of
from playertwo.lab import check
from tests.secrets.games import variant


class High(CardRules, Points):
    deck = range(1, 9)
    piles = {"hands[seat]": "owner", "played[each][1]": "everyone"}

    def set_up(self, deck):
        return {"hands": [deck[:3], deck[3:6]], "played": [], "bets": [1, 2]}

    def turn(self, state):
        return len(state["played"]) % 2

    def moves(self, state):
        return sorted(set(state["hands"][self.turn(state)]))

    def play(self, state, card):
        seat, hands = self.turn(state), [list(hand) for hand in state["hands"]]
        hands[seat].remove(card)
        return {**state, "hands": hands, "played": [*state["played"], (seat, card)]}

    def outcome(self, state):
        return None if state["hands"][1] else End.DRAW

    def points(self, state, seat):
        cards = [card for _, card in state["played"]]
        return sum(map(int.__gt__, cards[seat::2], cards[1 - seat :: 2]))


def test_a_deck_may_hold_a_card_twice():
    assert check(variant(High, deck=[1, 2, 3, 4, 5, 6] * 2), games=6) == []


def test_a_seat_beside_a_card_is_not_taken_for_one():
    state = {"hands": [[1, 4], [2, 5]], "played": [(0, 3), (1, 7)]}
    assert High().unseen_cards(High().view(state, 1), 1) == [1, 4, 6, 8]
    vague = variant(High, piles={"hands[seat]": "owner", "played": "everyone"})
    with pytest.raises(RulesError, match=r"the card 1 is hidden.*played\[each\]\[1\]"):
        vague.view(state, 1)
    with pytest.raises(RulesError, match="everyone must see it"):
        variant(High, piles={"played[each][1]": "nobody"}).view(state, 1)


def test_a_pile_that_is_not_listed_is_refused_before_any_game():
    def set_up(self, deck):
        return {**High.set_up(self, deck), "table": {"stock": deck[6:]}}

    with pytest.raises(RulesError, match=r"`table\.stock`.*list it in `piles`"):
        Opponent(variant(High, set_up=set_up))


def test_check_finds_a_played_card_that_is_forgotten():
    (fault,) = check(variant(High, piles={"hands[seat]": "owner"}), games=2)
    assert "forgets" in fault.problem


def test_slips_in_starting_a_game_are_named():
    with pytest.raises(RulesError, match="first_deal"):
        High().start()
    with pytest.raises(InputError, match=r"random\.Random"):
        High().first_deal(7)
    with pytest.raises(RulesError, match="needs `deck`"):
        variant(High, deck=lambda self: [1, 2]).first_deal(random.Random())


@dataclass
class Card:
    rank: int
    face_up: bool = False


class Flip(CardRules, MutableRules):
    deck = [Card(rank) for rank in range(4)]
    piles = {"stock": "nobody", "table": "everyone"}

    def set_up(self, deck):
        return {"stock": deck, "table": []}

    def moves(self, state):
        return ["turn one"]

    def make(self, state, move):
        state["table"].append(state["stock"].pop())
        state["table"][-1].face_up = True

    def outcome(self, state):
        return None if state["stock"] else 0


def test_a_card_that_is_turned_over_is_the_same_card_and_only_for_that_game():
    rules = Flip()
    state = rules.first_deal(random.Random(1))
    rules.make(state, "turn one")
    unseen = rules.unseen_cards(rules.view(state, 0), 0)
    assert sorted(card.rank for card in unseen + state["table"]) == [0, 1, 2, 3]
    assert not any(card.face_up for card in rules.first_deal(random.Random(1))["stock"])


class Bids(CardRules, SimultaneousRules):
    deck = range(6)
    piles = {"hands[seat]": "owner", "bids": "everyone"}

    def set_up(self, deck):
        return {"hands": [deck[:3], deck[3:]], "bids": []}

    def moves(self, state, seat):
        return sorted(state["hands"][seat])

    def play(self, state, cards):
        hands = [[card for card in hand if card not in cards] for hand in state["hands"]]
        return {"hands": hands, "bids": state["bids"] + list(cards)}

    def outcome(self, state):
        return None if state["hands"][0] else End.DRAW


@pytest.mark.parametrize("audience", ["everyone", "nobody"])
def test_a_move_made_at_once_is_named_when_the_view_shows_it(audience):
    game = game_of(variant(Bids, piles={"hands[seat]": "owner", "bids": audience}))(1)
    first = game.legal[0]
    game.step([first, None])
    assert game.name_for(1, 0) == "(hidden)"
    second = game.legal[0]
    game.step([None, second])
    shown = [str(first), str(second)] if audience == "everyone" else ["(hidden)"] * 2
    assert [game.name_for(1, 0), game.name_for(0, 1)] == shown


def test_an_undo_does_not_roll_the_dice_again():
    game = game_of(Pig())(3)
    rolls = set()
    for _ in range(8):
        game.step(["roll", None])
        rolls.add(game.history[-1])
        assert game.take_back([0])
    assert len(rolls) == 1
