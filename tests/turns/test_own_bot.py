"""OwnBot: the bot as it is, the levels below and above it, and what the lab says of it."""

import json
import random
from pathlib import Path

import pytest

from benchmarks.skirmish import Skirmish, greedy_move
from playertwo import (
    Buttons,
    CardRules,
    Character,
    MutableRules,
    Number,
    Opponent,
    OwnBot,
    RealTimeRules,
    Rules,
    RulesError,
    SimultaneousRules,
)
from playertwo.lab import check, play_match
from tests.clock import one_second_a_game
from tests.commands import playertwo

HERE = "--jobs 1 --timeout 0"
RACE = """
import random
from playertwo import MutableRules, OwnBot

class Race(MutableRules, OwnBot):
    nodes_per_frame = 3
    def start(self): return {"at": [0, 0], "side": 0}
    def turn(self, race): return race["side"]
    def moves(self, race): return ["walk", "run"]
    def make(self, race, move):
        race["at"][race["side"]] += 1 if move == "walk" else random.choice([2, 4])
        race["side"] = 1 - race["side"]
    def outcome(self, race):
        return race["at"].index(max(race["at"])) if max(race["at"]) >= 9 else None
    def bot(self, race, seat): return "%s"
"""


class Sticks(Rules, OwnBot):
    """Whoever takes the last stick wins."""

    def start(self):
        return 21, 0

    def turn(self, state):
        return state[1]

    def moves(self, state):
        return [take for take in (1, 2, 3) if take <= state[0]]

    def play(self, state, take):
        return state[0] - take, 1 - state[1]

    def outcome(self, state):
        return 1 - state[1] if state[0] == 0 else None

    def bot(self, state, seat):
        return min(state[0], 3)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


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


@pytest.mark.parametrize(
    ("bot", "kind", "words"),
    [
        (lambda self, state, seat: 4, "contract", "not among the moves"),
        (lambda self, state, seat: {1: "good"}, "contract", "give a number"),
        (lambda self, state, seat: 1 / 0, "raises", "ZeroDivisionError"),
    ],
)
def test_check_reports_a_faulty_bot(bot, kind, words):
    (fault,) = check(type("Faulty", (Sticks,), {"bot": bot}), games=1)
    assert (fault.kind, fault.function) == (kind, "Faulty.bot()") and words in repr(fault)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("MutableRules, OwnBot)", "MutableRules)", "is not OwnBot"),
        ('return "walk"', 'race["at"][0] += 1; return "walk"', "changes the state"),
    ],
)
def test_check_reports_a_forgotten_base_and_a_bot_that_meddles(folder, old, new, words):
    Path("race.py").write_text((RACE % "walk").replace(old, new))
    assert words in playertwo("check race.py --games 2", status=1).out


@pytest.mark.parametrize(("move", "is_beaten"), [("walk", True), ("run", False)])
def test_the_lab_says_first_if_level_10_does_not_beat_it(folder, move, is_beaten):
    Path("race.py").write_text(RACE % move)
    Path("race_dial.toml").write_text("[limits]\nnodes = { hardest = 100, easiest = 2 }")
    with one_second_a_game():
        audit = playertwo(f"audit race.py --only bot --minutes 5 {HERE}", status=int(not is_beaten))
        fit = playertwo(f"calibrate race.py --minutes 8 --report r.html {HERE}")
    assert "bot is " in fit.out
    for said in (audit.out, fit.out):
        assert said.startswith("Level 10 ") != is_beaten
    assert ("own bot" in Path("r.html").read_text()) != is_beaten


def test_the_tactics_template_works(folder):
    playertwo("new war --kind tactics")
    result = json.loads(playertwo(f"match war.py turtle@2 bot --games 2 --json {HERE}").out)
    assert result and Path("war_speed.toml").exists()
    assert "No faults" in playertwo("check war.py --games 1").out


def test_a_machine_slower_than_the_speed_file_is_no_fault_where_the_game_waits(folder):
    Path("race.py").write_text(RACE % "walk")
    Path("race_dial.toml").write_text("[limits]\nnodes = { hardest = 100, easiest = 2 }")
    Path("race_speed.toml").write_text("format = 1\nnodes_per_frame = 1000000")
    result = playertwo("check race.py --games 1")
    assert "No faults" in result.out
    assert "warning: Race searches" in result.err and "so turns take longer" in result.err


def test_the_commands_say_when_the_seat_decides_the_game(folder):
    Path("race.py").write_text((RACE % "run").replace('"at": [0, 0]', '"at": [0, 8]'))
    said = " ".join(playertwo("match race.py ace@10 bot --games 20").out.split())
    assert "The second player won 20 of the 20" in said and "If level 10 does not win" in said
    with one_second_a_game():
        said = " ".join(playertwo(f"calibrate race.py --minutes 20 {HERE}").out.split())
    assert "The first seat scores 0% (0% to" in said and "The seat decides most games" in said


def test_speed_names_a_slow_bot(folder):
    slow = 'def bot(self, race, seat): return sum(range(10**7)) and "run"'
    source = (RACE % "run").replace('def bot(self, race, seat): return "run"', slow)
    Path("race.py").write_text(source.replace("nodes_per_frame = 3", ""))
    said = " ".join(playertwo("speed race.py").err.split())
    assert "Give bot() a quick version" in said and "holds up the game" in said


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


class Card:
    def __init__(self, rank):
        self.rank = rank

    def __eq__(self, other):
        return self.rank == other.rank

    def __hash__(self):
        return self.rank

    def __str__(self):
        return f"card {self.rank}"


class Shedding(MutableRules, OwnBot):
    """Its moves are words or cards, by the luck of the draw. Random play hardly ever ends it."""

    nodes_per_frame, move_limit = 0.5, 100

    def start(self):
        return {"run": [0, 0], "seat": 0, "cards": False}

    def turn(self, state):
        return state["seat"]

    def moves(self, state):
        return [Card(1), Card(2)] if state["cards"] else ["wait", "draw"]

    def make(self, state, move):
        seat, is_right = state["seat"], str(move) in ("draw", "card 2")
        state["run"][seat] = (state["run"][seat] + 1) * is_right
        state["cards"] = random.random() < 0.5
        state["seat"] = seat if state["run"][seat] % 3 else 1 - seat

    def outcome(self, state):
        return next((seat for seat in (0, 1) if state["run"][seat] >= 15), None)

    def bot(self, state, seat):
        return self.moves(state)[-1]


def test_a_game_as_strangers_write_theirs():
    """Cards that compare only with cards, under one node a frame, and no end by random moves."""
    assert check(Shedding, games=2, seconds=3) == []
    assert all(game.reason == "won" for game in play_match(Shedding, ["ace", "bot"], games=2).games)
