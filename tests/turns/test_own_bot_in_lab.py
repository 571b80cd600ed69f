"""What check and the commands say of a game with its own bot."""

import json
import random
from pathlib import Path

import pytest

from playertwo import (
    MutableRules,
    OwnBot,
)
from playertwo.lab import check, play_match
from tests.clock import one_second_a_game
from tests.commands import playertwo
from tests.turns.sticks import Sticks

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


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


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
