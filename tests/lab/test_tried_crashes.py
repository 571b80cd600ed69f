"""A crash that only an opponent's try meets."""

from pathlib import Path

import pytest

from playertwo import Opponent, RulesError, read_replay
from playertwo.core.loading import find_game
from playertwo.lab import Runner, check, play_match
from tests.commands import playertwo

SLOTS = """
from playertwo import ActionRules, Buttons, Number

class Lane:
    def __init__(self):
        self.x, self.count, self.cells = 0, 0, [0] * 3

class Slots(ActionRules):
    controls = {Buttons.RIGHT: "right", Buttons.A: "put"}
    drop, style, seconds_limit = Buttons.A, (Number("last", 1),), 10

    def start(self, seed): return [Lane(), Lane()]
    def step(self, lanes, keys):
        for lane, each in zip(lanes, keys):
            lane.x = min(3, lane.x + ("right" in each.pressed))
            if "put" in each.pressed:
                lane.cells[lane.x] += 1
                lane.x, lane.count = 0, lane.count + 1
    def outcome(self, lanes): return next((x for x in (0, 1) if lanes[x].count >= 3), None)
    def board(self, lanes, seat): return lanes[seat]
    def decision(self, lane): return lane.count
    def pose(self, lane): return lane.x
    def features(self, lane): return {"last": lane.cells[2]}
"""
STEPS = """
from playertwo import End, Rules

class Steps(Rules):
    def start(self): return ""
    def turn(self, path): return len(path) % 2
    def moves(self, path): return ["a", "b"]
    def play(self, path, step): return path + step * (1 // (path + step != "abba"))
    def outcome(self, path): return End.DRAW if len(path) == 5 else None
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("slots.py").write_text(SLOTS)
    Path("steps.py").write_text(STEPS)


def only_replay(game):
    (path,) = Path().rglob("*.json")
    return read_replay(path, find_game(game))


def test_in_live_play_that_move_is_left_out_and_the_crash_is_reported_once():
    rules = find_game("slots.py").attached
    cpu, lanes = Opponent(rules, level="max", seat=0, slice_ms=None), rules.start(0)
    with pytest.warns(UserWarning, match=r"(?s)IndexError.*trying right, right, right, a") as shown:
        while rules.outcome(lanes) is None:
            rules.step(lanes[:1], [cpu.update(lanes)])
    assert (len(shown), lanes[0].cells[2]) == (1, 2)  # any third move wins


def test_the_lab_plays_on_and_saves_one_replay_that_reaches_it():
    with Runner(1, timeout=0, replays="kept") as here, pytest.warns(UserWarning) as shown:
        result = play_match("slots.py", ["ace@9", "ace@2"], games=4, runner=here)
    assert [game.reason for game in result.games] == ["won"] * 4
    assert len(shown) == 1 and "ends in the same crash" in str(shown[0].message)
    with pytest.raises(IndexError):
        only_replay("slots.py").play(find_game("slots.py"))


def test_calibrate_goes_on_and_audit_and_check_report_it():
    ran = playertwo("calibrate slots.py --minutes 0.02 --jobs 1 --timeout 0")
    assert ran.err.count("IndexError: list index") == 1
    ran = playertwo("audit slots.py ace@5 --only seats --games 4 --jobs 1 --timeout 0", status=1)
    assert "met this on a copy of the game" in ran.out
    assert "IndexError" in repr(check("slots.py", games=1))


def test_a_search_says_which_line_it_was_trying():
    rules = find_game("steps.py").rules
    with pytest.raises(ZeroDivisionError) as caught:
        Opponent(rules).decide("a")
    assert caught.value.__notes__ == ["An opponent met this on a copy of the game, trying b, b, a."]


def test_in_a_game_of_turns_the_replay_follows_that_line():
    with (
        Runner(1, timeout=0, replays="kept") as here,
        pytest.raises(RulesError, match="a, b, b, a"),
    ):
        play_match("steps.py", ["ace", "ace"], games=1, runner=here)
    with pytest.raises(ZeroDivisionError):
        only_replay("steps.py").play(find_game("steps.py"))
