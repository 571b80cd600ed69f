"""The file beside a game: what it holds, when it is refused, and what uses it."""

import base64
import codecs
import copy
import dataclasses
import json
import math
import pickle
import subprocess
import sys
import warnings
import zlib
from pathlib import Path

import pytest

from playertwo import (
    InputError,
    Opponent,
    StaleCalibrationWarning,
    StaleLearningWarning,
    read_character,
)
from playertwo._freezing import game_data
from playertwo.core.learned import file
from playertwo.core.learned.file import learned_text, read_learned
from playertwo.core.learned.judge import Judge
from playertwo.core.loading import find_game
from playertwo.core.model import model_of
from playertwo.lab import Runner, learn, play_match
from playertwo.lab.learning.student import Student
from playertwo.opponent.calibration import numbers_digest
from playertwo.opponent.dial_file import find_dial
from playertwo.opponent.game_info import info_of
from tests.commands import playertwo
from tests.learning import games
from tests.learning.helpers import learned_for, plan_for, positions_of
from tests.runtimes.engines import command_for, needs

GAME = "small.py:Judged"


@pytest.fixture
def path(folder):
    installed = folder / "small_learned.json"
    installed.write_text(learned_text(learned_for(games.Judged, 600)))
    return installed


def character(name, style):
    Path("small_characters").mkdir(exist_ok=True)
    Path(f"small_characters/{name}.toml").write_text(f"format = 1\n[style]\n{style}\n")


def terms_of(who, position="2,1"):
    return json.loads(playertwo(f"explain {GAME} {who} {position} --json").out)["candidates"]


@pytest.mark.parametrize("game", [games.Tricks, games.Savings, *map(games.Shown, games.SHAPES)])
def test_it_is_read_back_as_it_was(game):
    learned = Student(plan_for(game, positions=300)).learned()
    again = file.parse_learned(learned_text(learned))
    assert (again.reading, again.proof, again.digest) == (
        learned.reading,
        learned.proof,
        learned.digest,
    )


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: codecs.BOM_UTF8 + text.encode(),
        lambda text: text.encode("utf-16"),
        lambda text: json.dumps(json.loads(text), indent=4, sort_keys=True).encode(),
        lambda text: json.dumps(json.loads(text, parse_float=_as_javascript_would)).encode(),
    ],
)
def test_it_survives_editors_and_formatters(path, resave):
    before = read_learned(path).digest
    path.write_bytes(resave(path.read_text()))
    assert read_learned(path).digest == before


def _as_javascript_would(text):
    return int(float(text)) if float(text).is_integer() else float(text)


def edited(**changes):
    return lambda text: json.dumps(json.loads(text) | changes)


BOMB = base64.b64encode(zlib.compress(bytes(20_000_000))).decode()


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda text: text[: len(text) // 2], "damaged or cut short"),
        (lambda text: "", "damaged or cut short"),
        (lambda text: "[1, 2]", "not a learned evaluation"),
        (lambda text: "[" * 100_000, "nested too deeply"),
        (lambda text: "[" + "1," * 500_000 + "1]", "limit of 400,000 items"),
        (lambda text: text.replace('"cells"', '"pickle"'), "pickle"),
        (lambda text: text.replace('["item",2]', '["field","__class__"]'), "not a step of a path"),
        (edited(format=2), "has format 2.*upgrade it$"),
        (edited(scale=7), "checksum does not match"),
        (edited(unit="much"), "unit"),
        (edited(weights="AAAA"), "its weights are not the"),
        (edited(weights=BOMB), "its weights are not the"),
        (edited(patterns=[[900]]), "a slot that is not read"),
        (edited(patterns=[list(range(20))]), "limit of 16,777,216 weights"),
    ],
)
def test_a_damaged_one_is_refused_by_name_and_left_alone(path, damage, words):
    path.write_text(text := damage(path.read_text()))
    with pytest.raises(InputError, match=f"(?s)small_learned.json.*{words}"):
        Opponent(GAME)
    assert "small_learned.json" in playertwo(f"learn {GAME}", status=2).err
    assert path.read_text() == text


def test_one_that_is_too_large_is_refused(path, monkeypatch):
    monkeypatch.setattr(file, "MAX_BYTES", 2048)
    with pytest.raises(InputError, match="larger than the limit"):
        read_learned(path)


def test_it_is_one_more_feature_which_explain_and_list_show(path):
    character("plain", "depth = 1")
    character("keen", "depth = 1\nmiddle = 4")
    plain, keen = ({x["move"]: x for x in terms_of(who)} for who in ("plain", "keen"))
    assert list(plain["2"]["terms"]) == ["middle", "corners", "learned"]
    for move in plain:
        assert keen[move]["terms"]["learned"] == plain[move]["terms"]["learned"] != 0
        assert keen[move]["terms"]["middle"] == 4 * plain[move]["terms"]["middle"]
    assert "learned" in playertwo(f"list {GAME}").out


def test_with_no_weight_on_it_a_character_plays_as_before_and_loads_without_the_file(path):
    character("old", "learned = 0")

    def inputs(who):
        return [x.inputs for x in play_match(GAME, [f"{who}@5", "random"], games=6).games]

    old, ace = inputs("old"), inputs("ace")
    path.unlink()
    assert old == inputs("old") == inputs("ace") != ace


def test_changed_rules_are_noticed_and_play_without_it(path):
    source = Path("small.py")
    source.write_text(source.read_text().replace("    lines = LINES\n", "    lines = LINES[::2]\n"))
    with pytest.warns(StaleLearningWarning, match="rules have changed.*playertwo learn"):
        assert info_of(find_game(GAME)).model.learned is None


def test_other_edits_and_other_games_in_the_file_are_not_disturbed(path):
    source = Path("small.py")
    source.write_text(source.read_text().replace('"middle", 1.0', '"middle", 3.0') + "# a note\n")
    with warnings.catch_warnings(action="error"):
        assert info_of(find_game(GAME)).model.learned
        assert info_of(find_game("small.py:Lopsided")).model.learned is None


def test_a_variant_of_the_rules_learns_into_a_file_of_its_own(path):
    source, before = Path("small.py"), path.read_bytes()
    source.write_text(source.read_text() + "narrow = Judged()\nnarrow.lines = LINES[::2]\n")
    learning = learn("small.py:narrow", minutes=1e-6, runner=Runner(1, timeout=0))
    learning.save()
    assert (learning.path.name, path.read_bytes()) == ("small_narrow_learned.json", before)
    with warnings.catch_warnings(action="error"):
        assert info_of(find_game("small.py:narrow")).model.learned.games == learning.games
        assert info_of(find_game(GAME)).model.learned.games == 600


def test_a_feature_that_forbids_a_position_still_does():
    model = model_of(games.Judged())
    judge, start = Judge(model, learned_for(games.Judged, 600)), model.rules.start()
    assert math.isfinite(judge.feature(start, 0, {"middle": -math.inf, "corners": 0}))


def test_a_change_to_it_makes_the_calibration_stale(path):
    info, handicaps = info_of(find_game(GAME)), [1.0, 0.0]
    numbers = numbers_digest(info, find_dial(info), read_character("ace", GAME), handicaps)
    ladder = f'[characters.ace]\nhandicaps = {handicaps}\nnumbers = "{numbers}"\n'
    Path("small_calibration.toml").write_text(f"format = 2\n{ladder}")
    with warnings.catch_warnings(action="error"):
        Opponent(GAME, level=5)
    path.write_text(learned_text(dataclasses.replace(read_learned(path), scale=2.0)))
    with pytest.warns(StaleCalibrationWarning, match="its learned evaluation"):
        Opponent(GAME, level=5)
    path.unlink()
    with pytest.warns(StaleCalibrationWarning):
        Opponent(GAME, level=5)


def test_an_opponent_that_uses_it_can_be_copied_and_sliced(path):
    rules = find_game(GAME).rules
    cpu, state = Opponent(rules, level=7, slice_ms=0.2), positions_of(rules, 1)[2]
    cpu.update(state)
    twins = [copy.deepcopy(cpu), pickle.loads(pickle.dumps(cpu))]
    decisions = [each.decide(state) for each in (Opponent(rules, level=7), *twins)]
    assert len({tuple(each.ranking.values) for each in decisions}) == 1


def test_a_shipped_game_needs_no_numpy_for_it_and_a_frozen_build_takes_it_in(folder):
    playertwo("new duel")
    Path("duel_learned.json").write_text(learned_text(learned_for("duel.py", 25)))
    program = (
        "import sys; sys.modules['numpy'] = sys.modules['numba'] = None\n"
        "import duel, playertwo\n"
        "decision = playertwo.Opponent(duel.Duel(), level=2).decide('.' * 25)\n"
        "print(*decision.ranking.candidates()[0].terms)"
    )
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert ran.stdout.split() == ["attack", "danger", "learned"], ran.stderr
    assert (str(folder / "duel_learned.json"), ".") in game_data(folder / "duel.py")


TWIN = """
import { readFileSync } from "node:fs";
import { Opponent, rowOf } from "./playertwo.js";
const { lines, names, boards } = JSON.parse(readFileSync("cases.json"));
const marks = (board) => lines.map((line) => line.map((cell) => board[cell]).join(""));
const count = (text, mark) => text.split(mark).length - 1;
const open = (board, own, other) =>
  marks(board).reduce((sum, line) => sum + (line.includes(other) ? 0 : count(line, own) ** 2), 0);
const rules = {
  style: [{ name: "attack", default: 1 }, { name: "danger", default: -1 }],
  turn: (board) => count(board, "X") - count(board, "O"),
  moves: (board) => names.filter((name, cell) => board[cell] === "."),
  play(board, move) {
    const cell = names.indexOf(move);
    return board.slice(0, cell) + "XO"[rules.turn(board)] + board.slice(cell + 1);
  },
  outcome: (board) => marks(board).includes("XXXX") ? 0 : marks(board).includes("OOOO") ? 1 : null,
  features: (board, seat) => ({
    attack: open(board, "XO"[seat], "OX"[seat]), danger: open(board, "OX"[seat], "XO"[seat]),
  }),
};
const row = rowOf(JSON.parse(readFileSync("e.json")), "ace", 7);
console.log(JSON.stringify(boards.map((board) => new Opponent(rules, row).decide(board).values)));
"""


@needs("node")
def test_a_runtime_judges_by_it_as_python_does(folder):
    playertwo("new five")
    Path("five_learned.json").write_text(learned_text(learned_for("five.py", 25)))
    playertwo("export five.py --out e.json")
    kind = find_game("five.py")
    module = sys.modules[type(kind.rules).__module__]
    boards = ["......X.....O....X..O....", "X.....O.....X.....O....X."]
    lines = [list(range(25)[line]) for line in module.LINES]
    cases = {"lines": lines, "names": module.NAMES, "boards": boards}
    Path("cases.json").write_text(json.dumps(cases))
    Path("twin").mkdir()
    Path("twin/twin.js").write_text(TWIN)
    found = json.loads(subprocess.check_output(command_for("node", "twin", ".")))
    for board, values in zip(boards, found, strict=True):
        decision = Opponent(kind.rules, level=7).decide(board)
        assert values == pytest.approx(decision.ranking.values)
        assert any(value != round(value) for value in values)  # its features alone are whole
