"""Which move is played when the search and the game's own bot disagree."""

import random

import pytest

from playertwo import (
    CardRules,
    Character,
    MutableRules,
    Number,
    Opponent,
    OwnBot,
    Rules,
)
from tests.turns.sticks import Sticks


def test_its_move_is_not_left_for_luck():
    class Coins(MutableRules, OwnBot):
        def turn(self, results):
            return 0 if not results else 1

        def moves(self, results):
            return range(12)

        def make(self, results, move):
            results.append([random.random() for _ in range(move + 1)][-1] < 0.5)

        def outcome(self, results):
            return int(results[0]) if results else None

        def bot(self, results, seat):
            return 7

    moves = [Opponent(Coins(), level=10, seed=seed).decide([]).move for seed in range(12)]
    assert moves.count(7) >= 9


class Fork(Rules, OwnBot):
    """The search sees only that "high" looks better. The bot would throw it away."""

    style = (Number("height", 1),)

    def __init__(self, last_moves):
        self.last_moves = last_moves

    def start(self):
        return ()

    def turn(self, path):
        return len(path) % 2

    def moves(self, path):
        return {0: ["low", "high"], 2: self.last_moves}.get(len(path), ["on"])

    def play(self, path, move):
        return (*path, move)

    def outcome(self, path):
        return None if len(path) < 8 else 0 if "low" in path or "right" in path else 1

    def features(self, path, seat):
        return {"height": ("high" in path) * (-1) ** seat}

    def bot(self, path, seat):
        return self.moves(path)[0]


@pytest.mark.parametrize(("last_moves", "move"), [(["wrong", "right"], "high"), (["wrong"], "low")])
def test_a_play_out_overrules_the_search_only_if_no_next_move_saves_it(last_moves, move):
    shallow = Character("Shallow", style={"depth": 2})
    assert Opponent(Fork(last_moves), shallow, level=10, seed=0).decide(()).move == move


class Showdown(CardRules, OwnBot):
    """A call wins on one deal in three. To stand nearly always wins, but takes longer."""

    deck = (1, 2, 3)
    piles = {"down": "nobody"}  # noqa: RUF012

    def set_up(self, deck):
        return {"down": deck[:1], "said": ()}

    def turn(self, state):
        return len(state["said"]) % 2

    def moves(self, state):
        return ["fold"] if state["said"] else ["call", "stand"]

    def play(self, state, move):
        return {**state, "said": (*state["said"], move)}

    def outcome(self, state):
        if state["said"] == ("call",):
            return int(state["down"] != [3])
        return 0 if "fold" in state["said"] else None

    def bot(self, state, seat):
        return self.moves(state)[-1]


def test_a_win_on_the_cards_that_it_has_guessed_is_not_taken_for_certain():
    rules = Showdown()
    cpus = [Opponent(rules, "ace", "max", seed=seed) for seed in range(12)]
    assert {cpu.decide(rules.set_up([1])).move for cpu in cpus} == {"stand"}


def test_of_several_wins_it_takes_the_bot_s():
    class Generous(Sticks):
        def outcome(self, state):
            return 0 if state[0] < 21 else None

    assert Opponent(Generous(), level=10, seed=0).decide((21, 0)).move == 3
