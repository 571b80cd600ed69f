"""What `playertwo new` writes for each language, from the lab to the window."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.browser import CHROMIUM, browsing, play_by_clicks
from benchmarks.godot3 import backport
from playertwo import lab
from playertwo.lab import Runner
from tests.commands import playertwo as run
from tests.runtimes.engines import RUNTIMES, compile_csharp, dotnet_folder, needs

ROOT = Path(__file__).parents[2]
STATUS = "document.getElementById('status').textContent"
needs_chromium = pytest.mark.skipif(not CHROMIUM, reason="chromium is not installed")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def new(kind, nodes_per_frame=8):
    """With a speed of its own, so that it plays the same on any machine, and quickly."""
    Path("four_speed.toml").write_text(f"format = 1\nnodes_per_frame = {nodes_per_frame}\n")
    run(f"new four --kind {kind}")


@pytest.mark.parametrize(
    "kind",
    [
        pytest.param("web", marks=needs("node")),
        pytest.param("csharp", marks=needs("dotnet")),
        pytest.param("lua", marks=needs("lua5.4")),
        pytest.param("godot", marks=needs("godot3-server")),
    ],
)
def test_it_is_checked_calibrated_and_exported(kind):
    new(kind)
    if kind == "godot":
        backport(Path())
    assert lab.check("four.py", games=2) == []
    with Runner(1, timeout=0) as runner:
        assert (
            lab.play_match("four.py", ["bully@8", "bully@2"], games=30, runner=runner).score >= 0.8
        )
        lab.calibrate("four.py", ["bully"], minutes=0.02, runner=runner).save()
    assert not run(f"export four.py --out four_{kind}/opponents.json").err
    assert json.loads(Path(f"four_{kind}/opponents.json").read_text())["calibrated"]


@needs("node")
def test_a_new_project_is_timed_and_an_error_in_its_rules_is_shown():
    run("new four --kind web")
    assert "nodes_per_frame" in Path("four_speed.toml").read_text()
    rules = Path("four_web/rules.js")
    rules.write_text(rules.read_text().replace("let cell = column;", "console.log(1); oops();"))
    said = run("match four.py bully@3 turtle@3", status=2).err
    assert "oops is not defined" in said and "rules.js" in said


def test_without_its_program_a_template_is_still_written(monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert "Install Node" in run("new four --kind web").err
    assert "Install the .NET SDK" in run("new five --kind csharp").err
    assert "exists already" in run("new four --kind web", status=2).err


@needs("node")
@needs_chromium
def test_the_page_is_played_by_clicks_from_a_static_folder():
    new("web")
    Path("four_characters/ace.toml").write_text('name = "Ace of mine"\n')
    run("export four.py --out four_web/opponents.json")
    assert {file.suffix for file in Path("four_web").iterdir()} == {".js", ".json", ".html"}
    with browsing(Path("four_web")) as page:
        page.wait_for("document.querySelector('#board button')")
        choices = page.run("[...document.getElementById('character').options].map(x => x.text)")
        assert choices == ["Ace of mine", "Bully", "Jumpy", "Turtle"]
        page.click("#level", across=0.99)
        assert page.run("document.getElementById('shown-level').textContent") == "10.0"
        assert play_by_clicks(page).endswith("Ace of mine wins.")
        page.run("character.value = 'bully'; character.dispatchEvent(new Event('input'))")
        assert page.run(STATUS) == "Your move."
        assert not page.errors
    Path("four_web/opponents.json").write_text("{")
    with browsing(Path("four_web")) as page:
        page.wait_for(f"/opponents.json is damaged/.test({STATUS})")


@needs("dotnet")
def test_the_console_game_is_played_and_a_build_error_is_shown():
    new("csharp")
    command = ["dotnet", "run", "--project", "four_csharp", "bully", "9.5"]
    typed = "1\n2\nx\n7\n" * 20
    played = subprocess.run(command, input=typed, capture_output=True, text=True, check=False)
    assert "bully wins" in played.stdout, played
    rules = Path("four_csharp/Rules.cs")
    rules.write_text(rules.read_text().replace("int cell = column;", "oops();"))
    assert "'oops' does not exist" in run("match four.py bully@3 turtle@3", status=2).err


@needs("dotnet")
def test_the_csharp_runtime_needs_only_net_standard(tmp_path):
    shared = dotnet_folder("--list-runtimes")
    standard = sorted(shared.parents[2].glob("sdk/*/ref/netstandard.dll"))[-1]
    sources = sorted(RUNTIMES.glob("csharp/Runtime/*.cs"))
    compile_csharp(sources, [standard], tmp_path / "runtime.dll", "library")
    assert not any("Reflection" in file.read_text("utf-8") for file in sources)


@needs("love", "xvfb-run", "lua5.4")
def test_the_love_window_is_played_by_clicks():
    new("lua")
    main = Path("four_lua/main.lua")
    clicker = """
    local draw, frames = love.draw, 0
    function love.draw()
      draw()
      frames = frames + 1
      love.mousepressed(60 + 80 * (frames % 2) * 6, 400)
      if rules.outcome(state) then print(status("It")) love.event.quit() end
    end"""
    main.write_text(main.read_text().replace("{}, 1, 4, 0", "{}, 1, 10, 0") + clicker)
    command = ["xvfb-run", "-a", "love", "four_lua"]
    quiet = {**os.environ, "SDL_VIDEODRIVER": "x11", "ALSOFT_DRIVERS": "null"}
    played = subprocess.run(
        command, env=quiet, capture_output=True, text=True, timeout=100, check=False
    )
    assert "It wins." in played.stdout, played


def test_every_script_for_godot_4_parses():
    scripts = [*RUNTIMES.glob("godot/*.gd"), *(ROOT / "examples").rglob("*.gd")]
    scripts += (RUNTIMES.parent / "cli").rglob("*.gd")
    command = [sys.executable, "-m", "gdtoolkit.parser", *scripts]
    assert len(scripts) == 8 and subprocess.run(command, check=False).returncode == 0


@needs("node")
def test_a_project_of_the_last_release_works_with_its_own_runtime():
    shutil.copytree(ROOT / "tests/release/web_0.2.0", ".", dirs_exist_ok=True)
    assert lab.check("my_game.py", games=2) == []
    assert lab.play_match("my_game.py", ["jumpy@7", "random"], games=20).score > 0.8
    run("export my_game.py --out my_game_web/opponents.json")
    Path("my_game_web/try.mjs").write_text("""
        import { readFileSync } from "node:fs";
        import { Opponent, rowOf } from "./playertwo.mjs";
        import { rules } from "./rules.mjs";
        const row = rowOf(JSON.parse(readFileSync("my_game_web/opponents.json")), "bully", 10);
        const state = [0, 6, 0, 6, 0].reduce(rules.play, rules.start());
        console.log(new Opponent(rules, row).decide(state).move);
    """)
    assert subprocess.check_output(["node", "my_game_web/try.mjs"]) == b"0\n"
