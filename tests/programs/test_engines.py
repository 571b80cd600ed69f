"""On real programs: Node, Chromium and Godot."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

import playertwo.cli
from benchmarks.browser import CHROMIUM, browsing, play_by_clicks
from playertwo import lab
from playertwo.lab import Runner
from tests.clock import one_second_a_game
from tests.commands import playertwo as run

RUNTIME = Path(playertwo.cli.__file__).parent / "template/web/my_game_web/playertwo.mjs"
GODOT = Path(__file__).parents[2] / "examples" / "godot"


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def node(*arguments):
    return subprocess.run(["node", *arguments], capture_output=True, text=True, check=False)


@needs("node")
def test_the_runtime_decides_as_python_does_and_the_vectors_notice_when_it_does_not():
    run("vectors --out vectors.json")
    checker, source = Path(__file__).with_name("run_vectors.mjs"), RUNTIME.read_text("utf-8")
    ran = node(checker, RUNTIME, "vectors.json")
    assert ran.returncode == 0 and int(ran.stdout) > 1500, ran.stderr
    for right, wrong in (
        ("entry.lower >= high", "false"),
        ("killer.repeats || ", ""),
        ("PATIENCE = 8", "PATIENCE = 9"),
        ("!(once && spell.hasStarted)", "true"),
        ("this.nodes === this.sampleAt", "false"),
        ("knobs.depth + 1", "knobs.depth"),
        ("this.killer = reply;", ""),
        ("limits.win_oversight)", "0)"),
        ("knobs.depth_weight * score", "score"),
        ("spell * 0.6180339887", "0"),
    ):
        Path("changed.mjs").write_text(source.replace(right, wrong), "utf-8")
        assert "AssertionError" in node(checker, "changed.mjs", "vectors.json").stderr, right


@needs("node")
def test_the_runtime_s_slices_lookups_and_errors():
    run("new four --kind web")
    shutil.copy(Path(__file__).with_name("try_runtime.mjs"), "four_web/try.mjs")
    ran = node("four_web/try.mjs")
    assert ran.returncode == 0, ran.stderr


@needs("node")
def test_the_lab_plays_the_web_template_and_shows_an_error_in_its_rules():
    run("new four --kind web")
    assert "No faults" in run("check four.py --games 4").out
    assert lab.play_match("four.py", ["jumpy@7", "random"]).score > 0.8
    rules = Path("four_web/rules.mjs")
    rules.write_text(rules.read_text().replace("let cell = column;", "console.log(1); oops();"))
    said = run("match four.py bully@3 turtle@3", status=2).err
    assert "oops is not defined" in said and "rules.mjs" in said


def test_without_node_the_template_is_still_written(monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert "Install Node" in run("new four --kind web").err
    assert "exists already" in run("new four --kind web", status=2).err


@needs("node")
@pytest.mark.skipif(not CHROMIUM, reason="chromium is not installed")
def test_the_calibrated_page_is_played_by_clicks_from_a_static_folder():
    run("new four --kind web")
    with Runner(1, timeout=0) as runner:
        lab.calibrate("four.py", ["bully"], minutes=0.02, runner=runner).save()
    assert not run("export four.py --out four_web/opponents.json").err
    site = shutil.copytree("four_web", "site")
    rules = Path(site, "rules.mjs")  # an outcome of undefined is as good as null
    rules.write_text(rules.read_text().replace("? null :", "? undefined :"))
    assert "undefined" in rules.read_text()
    assert json.loads(Path(site, "opponents.json").read_text())["calibrated"]
    with browsing(Path(site)) as page:
        page.wait_for("document.querySelector('#board button')")
        page.click("#level", across=0.99)
        assert page.run("document.getElementById('shown-level').textContent") == "10.0"
        assert play_by_clicks(page) == "Bully wins"
        assert not page.errors


@needs("godot3-server")
def test_a_godot_game_is_calibrated_and_audited_over_the_socket():
    game = str(Path(shutil.copytree(GODOT, "godot"), "game.py"))
    assert lab.check(game, games=4) == []
    with one_second_a_game(), Runner(1, timeout=0) as runner:
        result = lab.calibrate(game, minutes=3, games=8, by="lives", runner=runner)
    with Runner(1) as runner:
        audit = lab.audit(
            game, ["gunner@9", "sniper@9"], checks=["alike"], games=120, runner=runner
        )
    for ladder in result.calibration.characters.values():
        assert sum(step.value for step in ladder.steps) > 300
    assert audit.games > 100 and not audit.findings


@needs("godot3-server")
def test_a_godot_game_reads_its_export_and_its_first_error_is_shown(monkeypatch):
    shutil.copytree(GODOT, ".", dirs_exist_ok=True)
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


def test_any_python_game_can_be_exported_and_only_an_export_is_replaced():
    pig = GODOT.parent / "pig.py"
    assert "not calibrated" in run("export --out pig.json", pig).err
    run("export --out pig.json", pig)
    row = json.loads(Path("pig.json").read_text())["characters"]["banker"]["levels"]["10.0"]
    assert (row["mind"], row["limits"]["nodes"]) == ("alpha-beta", 4000)
    Path("mine.json").write_text("{}")
    assert "--force" in run("export --out mine.json", pig, status=2).err
    assert lab.export("petals")["characters"]["daize"]["levels"]["4.0"]["moods"]
