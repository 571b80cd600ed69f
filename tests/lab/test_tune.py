import dataclasses
import json
from pathlib import Path

import pytest

from playertwo import read_character
from playertwo.core.loading import find_game
from playertwo.lab import read_results, tune
from playertwo.lab.knobs import knobs_of, pick, turned
from playertwo.lab.results import GameResult
from playertwo.lab.tuning.file import text_of, write_character
from playertwo.lab.tuning.goals import Goal
from playertwo.opponent.calibration import describe
from playertwo.opponent.game_info import info_of
from playertwo.opponent.roster import find_character
from tests.commands import playertwo
from tests.lab.test_tournament import HERE


def test_it_wins_more_keeps_the_file_s_comments_and_resumes(toy):
    Path("weak.toml").write_text(Path("characters/ruby.toml").read_text().replace("1.0", "0.1"))
    line = f"tune darts.py weak.toml --spread 1 --check-games 100 --json {HERE} --generations"
    playertwo(f"{line} 3 --out early.toml")
    early = {
        (p.opponents, g.seed, g.index, g.seconds) for p, g in read_results("darts-results.sqlite")
    }
    result = json.loads(playertwo(f"{line} 8").out)
    assert result["improved"] and result["after"]["record"]["score"] > 0.6
    text = Path("weak-tuned.toml").read_text()
    assert f"aim = {result['changes']['style.aim'][1]}  # the one that matters" in text
    assert (
        json.loads(playertwo("match darts.py weak-tuned.toml weak.toml --games 40 --json").out)[
            "score"
        ]
        > 0.6
    )
    later = {
        (p.opponents, g.seed, g.index, g.seconds) for p, g in read_results("darts-results.sqlite")
    }
    assert early < later and len(later) < len(early) + 5 * 6 * 20 + 110
    assert "--force" in playertwo(f"{line} 8", status=2).err


def test_a_habit_grows_while_strength_is_held(toy, here):
    """Red costs points here, so the habit has to be paid for with better aim."""
    result = tune(
        "darts.py",
        "azure",
        maximise="reds",
        generations=25,
        games=30,
        spread=0.8,
        settings={"red_bonus": -0.3},
        runner=here,
    )
    assert result.improved and result.after.figure.value > 2 > 0.5 > result.before.figure.value
    assert result.after.record.score == pytest.approx(0.5, abs=0.12)


def test_a_solo_figure(tmp_path):
    line = "tune pills classic --solo --set level=2 --set control=instant --minimise capsules"
    options = f"--numbers colour_runs --generations 2 --games 2 --check-games 4 {HERE}"
    ran = playertwo(f"{line} {options} --store", tmp_path / "s", "--out", tmp_path / "t.toml")
    assert "style.colour_runs" in ran.out and "\ncapsules " in ran.out


def test_losing_quickly_is_not_the_fewest_capsules():
    def game(won, capsules):
        return GameResult(0, 0, (0,), 0 if won else None, "", 1, ({"capsules": capsules},))

    goal = Goal("capsules", -1, 60, game(True, 1))
    costs = goal.costs([[game(True, 90), game(True, 100)], [game(True, 90), game(False, 5)]])
    assert costs[0] < costs[1]


def test_every_number_in_a_file_can_be_changed_and_written(tmp_path):
    info = info_of(find_game("petals"))
    for name in ("lilibri", "daize", "twins"):
        character = find_character(info, name)
        knobs = knobs_of(info, character)
        wanted = {k: min(k.value + 1, k.number.high) for k in knobs}
        changed = turned(info, character, wanted)
        write_character(changed, text_of(character), knobs, tmp_path / "new.toml")
        again = find_character(info, tmp_path / "new.toml")
        assert describe(again) == describe(changed)
        assert [k.value for k in knobs_of(info, again)] == list(wanted.values())
    panic = pick(knobs_of(info, find_character(info, "lilibri")), ["moods.panic", "chain"])
    assert [(k.name.removeprefix("moods.panic."), k.value) for k in panic] == [
        *(("fidget", 4), ("when.1", 4), ("stall.1", 180), ("stall.2", 60), ("stall.3", 10)),
        ("style.chain", 1),
    ]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("ruby --numbers aimm", "nearest is 'style.aim'"),
        ("ruby --maximise red", "nearest is 'reds'"),
        ("ruby --maximise reds --minimise points", "not both"),
        ("ruby --score 0.5", "goes with"),
        ("ruby --maximise reds --score 50", "between 0 and 1"),
        ("ruby --maximise reds --score 0.5 --free", "both be free"),
        ("ruby --solo", "for 2 players"),
        ("ruby --solo --against azure", "no rival"),
        ("ruby --generations 0", "generations must be"),
        ("ruby --population 2", "population must be"),
        ("ruby --spread 0", "spread must be"),
        ("faulty.py:cheat", "made in Python"),
    ],
)
def test_bad_input(toy, options, cause):
    assert cause in playertwo(f"tune darts.py {options} {HERE}", status=2).err


def test_a_saved_character_opens_elsewhere_with_all_its_numbers(toy, here):
    Path("characters/boss.toml").write_text("mind = 'thrower'\nat_max = 'ruby.toml'")
    boss = dataclasses.replace(read_character("boss", "darts.py"), pace={"delay": 3})
    tune("darts.py", (boss, 5), generations=1, games=2, check_games=4, runner=here).save("new.toml")
    saved = read_character("new.toml", "darts.py")
    assert (saved.pace, saved.at_max.key) == ({"delay": 3}, "ruby")


@pytest.mark.parametrize("edit", ["\n[moods.sulky\n", "\n[moods.sulky]\nwhen = 'thrown > 1'", None])
def test_what_is_saved_is_what_was_played_however_its_file_has_changed(toy, here, edit):
    tuned = tune("darts.py", "ruby@5", generations=1, games=2, check_games=4, runner=here)
    file = Path("characters/ruby.toml")
    file.write_text(file.read_text() + edit) if edit else file.unlink()
    tuned.save("new.toml")
    saved = read_character("new.toml", "darts.py")
    assert (saved.style, saved.moods) == (tuned.character.style, ())
