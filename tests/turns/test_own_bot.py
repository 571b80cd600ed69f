"""OwnBot: the bot as it is, and the levels below and above it, in each kind of game."""

import random

import pytest

from benchmarks.skirmish import Skirmish, greedy_move
from playertwo import (
    Buttons,
    CardRules,
    Number,
    Opponent,
    OwnBot,
    RealTimeRules,
    Rules,
    RulesError,
    SimultaneousRules,
)
from playertwo.lab import play_match
from tests.turns.sticks import Sticks


def test_the_opponent_named_bot_plays_it_as_it_is():
    rules, board, rng = Skirmish(), Skirmish().start(), random.Random(1)
    while rules.outcome(board) is None:
        if rules.odds(board):
            board.do(rng.choice(board.orders()))
        else:
            assert Opponent(rules, "bot").decide(board).move == greedy_move(board)
            board.do(greedy_move(board))


def test_with_no_features_the_search_beats_it_by_results():
    assert play_match(Sticks, ["ace@10", "bot"], games=4).score == 1


def test_in_a_wide_game_with_dice_a_high_level_beats_it_and_a_low_one_loses():
    assert play_match(Skirmish, ["ace@8", "bot"], games=12).score > 0.5
    assert play_match(Skirmish, ["ace@1", "bot"], games=12).score < 0.5


@pytest.mark.parametrize("paces", [False, True])
def test_it_comes_for_a_rival_who_never_attacks(paces):
    rules, dice = Skirmish(), random.Random(0)
    board, cpu = rules.start(), Opponent(rules, level=10, seat=0, seed=0)
    while rules.outcome(board) is None and len(board.army(1)) == 4:
        if board.shot:
            board.do(("hit",))
        elif board.side == 0:
            board.do(cpu.decide(board).move)
        else:
            sideways = [x for x in board.orders() if x[0] == "move" and x[3] == 6]
            for order in [dice.choice(sideways)] * paces + [("end",)]:
                board.do(order)
    assert len(board.army(1)) < 4


def test_rules_that_cannot_be_simulated_get_levels_and_no_match():
    class Shop(Rules, OwnBot):
        def moves(self, prices):
            return list(prices)

        def bot(self, prices, seat):
            return {item: -price for item, price in prices.items() if item != "trap"}

    def choices(level):
        prices = {"axe": 9, "bow": 4, "club": 2, "trap": 0}
        return {Opponent(Shop(), level=level, seed=n).decide(prices).move for n in range(40)}

    assert choices(10) == {"club"} and {"club", "bow"} <= choices(1) <= {"club", "bow", "axe"}
    with pytest.raises(RulesError, match="no play"):
        Shop().play({}, "axe")


def test_it_never_sees_a_hidden_card():
    class Guess(CardRules, OwnBot):
        deck = range(8)
        piles = {"hole": "nobody"}  # noqa: RUF012

        def set_up(self, deck):
            return {"hole": deck, "called": None}

        def turn(self, table):
            return 0

        def moves(self, table):
            return range(8)

        def make(self, table, call):
            table["called"] = call

        def outcome(self, table):
            return None if table["called"] is None else int(table["called"] != table["hole"][0])

        def bot(self, table, seat):
            return table["hole"][0]

    tables = [Guess().first_deal(random.Random(seed)) for seed in range(24)]
    for name in ("bot", "ace@6"):
        assert len({Opponent(Guess(), name).decide(table).move for table in tables}) == 1


def test_it_works_with_simultaneous_moves():
    class Throws(SimultaneousRules, OwnBot):
        def start(self):
            return None

        def moves(self, winner, seat):
            return ["rock", "paper", "scissors"]

        def play(self, winner, moves):
            one, other = map(["rock", "paper", "scissors"].index, moves)
            return [None, 0, 1][(one - other) % 3]

        def outcome(self, winner):
            return winner

        def bot(self, winner, seat):
            return ["paper", "rock"][seat]

    games = play_match(Throws, ["bot", "bot"], games=2).games
    assert [game.score for game in games] == [1, 0]


def test_it_works_in_real_time():
    class Dash(RealTimeRules, OwnBot):
        seconds_limit, style = 2, (Number("ahead", 1),)

        def start(self):
            return [0, 0]

        def tick(self, cars, pads, luck):
            cars[:] = [car + (pad == Buttons.RIGHT) for car, pad in zip(cars, pads, strict=True)]

        def outcome(self, cars):
            return cars.index(30) if 30 in cars else None

        def features(self, cars, seat):
            return {"ahead": cars[seat]}

        def bot(self, cars, seat):
            return Buttons.RIGHT

    assert play_match(Dash, ["bot", "idle"], games=2).score == 1
