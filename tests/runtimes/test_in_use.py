"""The runtimes in games that are written as the guide says, and in ways that it does not."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from playertwo import lab
from tests.commands import playertwo as run
from tests.runtimes.engines import RUNTIMES, command_for, each_engine, needs

ROOT = Path(__file__).parents[2]
GUIDE = dict(
    re.findall(
        r"<!-- node: (\S+) -->\n```\w+\n(.*?)```",
        (ROOT / "docs/runtimes.md").read_text("utf-8"),
        re.S,
    )
)
pytestmark = needs("node")


def write_project(folder, rules=GUIDE["rules.js"]):
    shutil.copytree(RUNTIMES / "javascript", folder, dirs_exist_ok=True)
    served = 'import { serve } from "./playertwo_lab.js"; import { rules } from "./rules.js";'
    files = {
        "package.json": '{"type": "module"}',
        "rules.js": rules,
        "lab.js": served + "serve(rules);",
        "game.py": GUIDE["army.py"],
        "game_speed.toml": "format = 1\nnodes_per_frame = 15\n",
    }
    for name, text in files.items():
        (folder / name).write_text(text)
    return str(folder / "game.py")


def printed(command, folder):
    ran = subprocess.run(
        command, cwd=folder, capture_output=True, text=True, timeout=100, check=False
    )
    assert ran.returncode == 0, ran.stderr
    return ran.stdout


@pytest.fixture(scope="module")
def pig_export(tmp_path_factory):
    return json.dumps(lab.export(write_project(tmp_path_factory.mktemp("pig"))))


@each_engine()
def test_dice_a_clock_private_state_and_scored_options(engine, pig_export, tmp_path):
    command = command_for(engine, Path(__file__).with_name("pig"), tmp_path)
    (tmp_path / "opponents.json").write_text(pig_export)
    (tmp_path / "rules.js").write_text(GUIDE["rules.js"])
    said = dict(re.findall(r"^([\w ]+)=(.*)", printed(command, tmp_path), re.M))
    assert (said["at a roll"], said["with a clock"]) == ("none", "hold")
    assert said["private"] == "hold" or "write key(state)" in said["private"]
    assert "play changes the state" in said["changed"]
    assert "no level" in said["no such level"]
    assert 60 < int(said["best at 1"]) < 170 and said["best at max"] == "200"


def test_the_guide_s_slider_for_a_bot_works_and_plays_in_the_lab(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_project(tmp_path)
    for name in ("game.js", "lab.js", "army.py"):
        Path(name).write_text(GUIDE[name])
    run("export army.py --out opponents.json")
    assert re.fullmatch(
        r"After \d+ frames it attacks the \w+\.\n", printed(["node", "game.js"], ".")
    )
    assert "their play_match" in run("match army.py ace@9 ace@2 --jobs 1", status=2).err
    own_loop = """playMatch(opponents, random) {
      const totals = opponents.map((cpu) => Array.from({ length: 6 }, () => {
        const options = Array.from({ length: 4 }, () => ({ damage: random(), risk: random() }));
        const { damage, risk } = options[cpu.choose(options).index];
        return damage - risk + random();
      }).reduce((a, b) => a + b));
      return totals[0] > totals[1] ? 0 : 1;
    }, style:"""
    Path("lab.js").write_text(GUIDE["lab.js"].replace("style:", own_loop))
    Path("war.py").write_text(GUIDE["army.py"])
    assert lab.check("war.py", games=4) == []
    assert lab.play_match("war.py", ["ace@9", "ace@2"], games=200).score > 0.7


def test_the_top_level_beats_the_guide_s_bot_at_dice(tmp_path):
    game = write_project(tmp_path)
    assert lab.check(game, games=2) == []
    assert lab.play_match(game, ["ace@10", "bot"], games=300).score > 0.54


GUESS = """
export const rules = {  // the rival's coin is hidden, and a right guess wins
  start: (random) => ({ coin: random() < 0.5 ? 0 : 1, guess: null }),
  turn: () => 0,
  moves: () => [0, 1],
  play: (state, guess) => ({ ...state, guess }),
  outcome: ({ coin, guess }) => (guess === null ? null : guess === coin ? 0 : 1),
  view: (state) => ({ ...state, coin: null }),
  deal: (view, seat, random) => ({ ...view, coin: random() < 0.5 ? 0 : 1 }),
};
"""


def test_an_opponent_cannot_see_what_its_view_leaves_out(tmp_path):
    def first_seat_s_share(folder, rules):
        folder.mkdir()
        result = lab.play_match(write_project(folder, rules), ["ace@max", "idle"], games=400)
        return result.score

    assert 0.43 < first_seat_s_share(tmp_path / "hidden", GUESS) < 0.57
    assert first_seat_s_share(tmp_path / "open", re.sub(r"  (view|deal):.*", "", GUESS)) > 0.68


@pytest.mark.parametrize(
    ("deal", "message"),
    [
        ("view", "would see every secret"),
        ("({ ...view, coin: random(), round: (view.round ?? 0) + 1 })", "what a seat can see"),
    ],
)
def test_a_deal_that_cheats_or_does_not_fit_is_refused(tmp_path, deal, message):
    rules = GUESS.replace("({ ...view, coin: random() < 0.5 ? 0 : 1 })", deal)
    assert message in run("check --games 2", write_project(tmp_path, rules), status=1).out


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("turn: (state) => state.turn", 'turn: () => "X"', "give a seat from 0"),
        ("turn: (state) => state.turn", "turn: () => 2", "the seats are 0 to 1"),
        ("? 1 : null)", "? 1 : false)", "outcome gave false"),
        ("[1, 1, 1, 1, 1, 1]", "[1, 1]", "a number from 0 up for each move"),
        ("({ lead: scores", "({ luck: 1, lead: scores", "luck has no weight"),
        ("({ lead: scores", "({ lead: 0 / 0 + scores", "not a number"),
        ('? "roll" : "hold"', '? "throw" : "hold"', "not among the moves"),
        ("return { ...state, isRolling: true }", "return", "play gave nothing"),
        ("  bot:", "  view: (state) => state,\n  bot:", "both view and deal"),
    ],
)
def test_a_mistake_in_the_rules_is_named(tmp_path, right, wrong, message):
    assert right in GUIDE["rules.js"]
    game = write_project(tmp_path, GUIDE["rules.js"].replace(right, wrong))
    assert message in run("match --games 2 --jobs 1", game, "ace@9", "ace@3", status=2).err


def test_a_feature_may_be_infinite(tmp_path):
    endless = GUIDE["rules.js"].replace("({ lead: ", "({ lead: scores[seat] >= GOAL ? Infinity : ")
    result = lab.play_match(write_project(tmp_path, endless), ["ace@3", "ace@2"], games=4)
    assert [max(stats["lead"] for stats in game.stats) for game in result.games] == [1e14] * 4
