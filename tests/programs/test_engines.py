"""A Godot game with a bot of its own, and exports."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from benchmarks.godot3 import backport
from playertwo import lab
from playertwo.lab import Runner
from tests.clock import one_second_a_game
from tests.commands import playertwo as run
from tests.runtimes.engines import needs

GODOT = Path(__file__).parents[2] / "examples" / "godot"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@needs("godot3-server")
def test_a_godot_game_is_calibrated_and_audited_over_the_socket():
    game = str(Path(shutil.copytree(GODOT, "godot"), "game.py"))
    backport(Path("godot"))
    assert lab.check(game, games=4) == []
    with one_second_a_game(), Runner(1, timeout=0) as runner:
        result = lab.calibrate(game, minutes=3, games=8, by="lives", runner=runner)
    result.save()
    with Runner(1) as runner:
        for key in result.calibration.characters:
            assert lab.play_match(game, [f"{key}@10", f"{key}@1"], runner=runner).score > 0.8
        audit = lab.audit(
            game, ["gunner@9", "sniper@9"], checks=["alike"], games=120, runner=runner
        )
    assert audit.games > 100 and not audit.findings


@needs("godot3-server")
def test_a_godot_game_reads_its_export_and_its_first_error_is_shown(monkeypatch):
    shutil.copytree(GODOT, ".", dirs_exist_ok=True)
    backport(Path())
    run("export game.py --out duel/opponents.json")
    Path("duel/try.gd").write_text(
        "extends SceneTree\nfunc _init():\n"
        '\tprint(to_json(load("res://opponents.gd").knobs("sniper", 4.5)))\n\tquit()\n'
    )
    command = ["godot3-server", "--path", "duel", "--script", "try.gd"]
    printed = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    (line,) = [each for each in printed.splitlines() if each.startswith("{")]
    row = lab.export("game.py")["characters"]["sniper"]["levels"]["4.5"]
    assert json.loads(line) == pytest.approx(row["knobs"], rel=1e-4)

    monkeypatch.setattr("playertwo.bridges.program.connection._MOST_PRINTED", 1 << 18)
    script = Path("duel/duel.gd")
    script.write_text(script.read_text().replace("bot.aggression", "bot.agression"))
    assert "'agression'" in run("check game.py", status=1).out


def test_an_export_that_is_out_of_date_is_named():
    run("new four")
    run("new other")
    Path("site").mkdir()
    run("export four.py --out site/four.json")
    run("export other.py --out site/other.json")
    run("check four.py --games 1")
    bully = Path("four_characters/bully.toml")
    bully.write_text(bully.read_text().replace('"Bully"', '"Bull"'))
    said = run("check four.py --games 1", status=1).out
    assert "four.json is out of date" in said and "other.json" not in said


def test_a_python_game_can_be_exported_and_only_an_export_is_replaced():
    pig = GODOT.parent / "pig.py"
    assert "not calibrated" in run("export --out pig.json", pig).err
    run("export --out pig.json", pig)
    row = json.loads(Path("pig.json").read_text())["characters"]["banker"]["levels"]["10.0"]
    assert (row["mind"], row["limits"]["nodes"]) == ("alpha-beta", 4000)
    Path("mine.json").write_text("{}")
    assert "--force" in run("export --out mine.json", pig, status=2).err


@pytest.mark.parametrize(
    ("kind", "lacked"), [("fighter", "real time"), ("simultaneous", "simultaneous moves")]
)
def test_what_no_runtime_can_play_is_not_exported(kind, lacked):
    run(f"new duel --kind {kind}")
    assert lacked in run("export duel.py --out duel.json", status=2).err
    assert not Path("duel.json").exists()
