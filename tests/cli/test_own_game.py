import io
import json
import shlex
from pathlib import Path

import pytest

from playertwo import Opponent
from playertwo.core.loading import find_game
from tests.commands import playertwo

CONNECT_FOUR = Path("examples/connect_four/connect_four.py").resolve()


@pytest.fixture
def fresh(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return playertwo("new tiny-duel").out


def test_a_new_game_is_ready_for_every_command(fresh, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("c3\n"))
    for line in fresh.splitlines()[1:]:
        playertwo(shlex.join(shlex.split(line)[1:]), *["--games", 2] * ("play " not in line))
    assert "Attacks until it feels threatened" in playertwo("list tiny_duel.py").out
    assert "chooses" in playertwo("explain tiny_duel.py jumpy@5 c3,b2").out
    line = "match tiny_duel.py:TinyDuel turtle.toml@2 idle --games 2 --jobs 2 --replays r --json"
    assert json.loads(playertwo(line).out)["score"] >= 0.5
    replay = min(Path("r").iterdir())
    assert "--game" in playertwo("replay", replay, status=2).err
    assert "idle: " in playertwo("replay --game tiny_duel.py", replay).out
    assert "no draw()" in playertwo("replay --game tiny_duel.py --png a.png", replay, status=2).err


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("tiny_duel.py", "exists already"),
        ("random", "would hide"),
        ("2048", "cannot name"),
        ("a'b", "cannot name"),
        ("", "cannot name"),
    ],
)
def test_new_refuses_a_bad_name_and_overwrites_nothing(fresh, name, cause):
    before = {path: path.read_bytes() for path in Path().rglob("*.*")}
    assert cause in playertwo("new", name, status=2).err
    assert {path: path.read_bytes() for path in Path().rglob("*.*")} == before


def test_check_exits_with_1_for_a_fault_in_the_rules_or_a_character(fresh):
    Path("tiny_duel_characters/bully.toml").write_text("style.atack = 1")
    assert "the nearest is 'attack'" in playertwo("check tiny_duel.py --games 1", status=1).out
    source = Path("tiny_duel.py").read_text()
    Path("broken.py").write_text(source.replace("else End.DRAW", "else None"))
    (fault,) = json.loads(playertwo("check broken.py --json", status=1).out)["faults"]
    assert fault["kind"] == "no-moves"


def test_a_game_s_own_dial_lies_over_the_toolkit_s(fresh):
    Path("tiny_duel_dial.toml").write_text("[max]\nnodes = 77")
    rules = find_game("tiny_duel.py").rules
    assert Opponent(rules).decide(rules.start()).limits.nodes == 77


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("x = 1", "no subclass of playertwo.Rules"),
        ("from playertwo import Rules\nclass A(Rules): ...\nclass B(Rules): ...", "several games"),
        ("from playertwo import Rules\nclass A(Rules): ...", "needs moves() and play()"),
        (
            "from examples.pig import Pig\nclass A(Pig):\n  def __init__(self, n): ...",
            "takes arguments",
        ),
    ],
)
def test_a_file_with_no_usable_game(tmp_path, source, cause):
    (tmp_path / "g.py").write_text(source)
    assert cause in playertwo("list", tmp_path / "g.py", status=2).err


def test_the_file_s_name_needs_its_ending(fresh):
    assert "write tiny_duel.py" in playertwo("list tiny_duel", status=2).err


def test_a_whole_game_in_the_terminal(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("9\n0\n 0 \n0\n0\n"))
    out = playertwo("play --terminal --vs idle", CONNECT_FOUR).out
    assert "'9' is not a legal move" in out
    assert (out.count("idle: 3"), out.splitlines()[-1]) == (3, "You win!")


def test_watching_a_game_with_no_picture_shows_chance_and_the_mind():
    out = playertwo("watch examples/pig.py gambler@2 banker@2 --seed 1 --mind").out
    assert all(words in out for words in ("Chance: ", "(calm, depth", " wins."))


def test_the_terminal_declines_a_real_time_game():
    assert "not turn-based" in playertwo("play pills --terminal", status=2).err


def test_a_real_time_game_is_explained_for_either_seat():
    for name in ("chaser", "planner"):
        line = f"explain examples/pong.py {name} {'down,' * 9}down --json --seat"
        assert [json.loads(playertwo(line, seat).out)["choice"] for seat in (1, 2)] == [
            "up",
            "none",
        ]
