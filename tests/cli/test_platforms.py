"""What differs from one system to the next: code pages, pipes, drives and shells."""

import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pygame
import pytest
from packaging.requirements import Requirement

from playertwo._freezing import game_data
from playertwo.arcade.window import Window
from playertwo.draw.canvas import whole
from tests.commands import playertwo

COMMAND = (sys.executable, "-m", "playertwo")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("command", ["list", "annotate --nodes 1000"])
def test_redirected_output_is_utf8_whatever_the_code_page(command):
    Path("a.pdn").write_text('[Black "Łukasz"]\n[White "Zoë"]\n1. 11-15 *', "utf-8")
    env = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    out = subprocess.check_output([*COMMAND, "checkers", *command.split(), "a.pdn"], env=env)
    assert "Łukasz" in out.decode() and "Zoë" in out.decode()


def test_a_closed_pipe_ends_a_command_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    ran = subprocess.run([*COMMAND, "new", "duel"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (ran.returncode, ran.stderr) == (0, b"")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a device that is always full")
def test_a_full_disk_is_named():
    with Path("/dev/full").open("w") as full:
        ran = subprocess.run(
            [*COMMAND, "new", "duel"], stdout=full, stderr=subprocess.PIPE, text=True
        )
    assert ran.stderr == "error: the output cannot be written: no space left on device\n"
    assert ran.returncode == 2


def test_a_suggested_command_is_quoted_for_cmd(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("playertwo.core.commands.sys", type("Windows", (), {"platform": "win32"}))
        out = playertwo("new", Path("R&D games", "duel")).out
    assert f'check "{Path("R&D games", "duel.py")}"' in out and "'" not in out


def test_a_tuned_character_on_another_drive_still_finds_the_one_that_it_hands_over_to(monkeypatch):
    def across_drives(*_):
        raise ValueError("path is on mount 'C:', start on mount 'D:'")

    playertwo("new duel")
    Path("duel_characters/mild.toml").write_text("at_max = 'bully.toml'")
    monkeypatch.setattr("os.path.relpath", across_drives)
    options = "--generations 1 --population 4 --games 2 --check-games 4 --jobs 1 --timeout 0"
    playertwo(f"tune duel.py mild@1 {options} --out far/mild.toml")
    assert "chooses" in playertwo("explain duel.py far/mild.toml@1 start").out


def test_a_frozen_game_gets_its_own_files_and_no_others():
    playertwo("new duel")
    for name in ("secrets.toml", "dist/dial.toml", "modes/dial.toml", "duel_speed.toml"):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).touch()
    found = {(Path(file).name, folder) for file, folder in game_data(Path("duel.py").absolute())}
    characters = {(f"{name}.toml", "duel_characters") for name in ("bully", "jumpy", "turtle")}
    assert found == {*characters, ("dial.toml", "modes"), ("duel_speed.toml", ".")}


@pytest.mark.parametrize(("machine", "newest"), [("x86_64", "0.62.1"), ("arm64", "0.68.1")])
def test_a_mac_gets_a_numba_that_has_wheels_and_is_tested(machine, newest):
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    mac, versions = (
        {"sys_platform": "darwin", "platform_machine": machine},
        ["0.62.1", "0.68.1", "0.69"],
    )
    for each in map(Requirement, project["project"]["dependencies"]):
        if each.name == "numba" and (each.marker is None or each.marker.evaluate(mac)):
            versions = list(each.specifier.filter(versions))
    assert versions[-1] == newest


def on_pygame(change, line):
    """Run a command after a change to what `import pygame` gives."""
    code = f"import runpy, sys; {change}; runpy.run_module('playertwo', run_name='__main__')"
    return subprocess.run(
        [sys.executable, "-c", code, *line.split()], capture_output=True, text=True
    )


NO_PYGAME = "sys.modules['pygame'] = None"


def test_a_plain_install_brings_no_pygame():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    assert not any("pygame" in each for each in project["project"]["dependencies"])
    assert project["project"]["optional-dependencies"]["arcade"][0].startswith("pygame-ce")


def test_with_no_pygame_only_drawing_is_refused_and_in_one_line():
    playertwo("new duel")
    with Path("duel.py").open("a") as game:
        game.write("\nfrom playertwo.draw import Canvas, theme\n")
    for line in ("match duel.py ace@2 random --games 1 --jobs 1 --timeout 0", "list checkers"):
        assert on_pygame(NO_PYGAME, line).returncode == 0
    assert on_pygame(NO_PYGAME, "watch checkers ahl ahl --terminal").returncode == 0
    for line in ("", "watch checkers ahl ahl"):
        ran = on_pygame(NO_PYGAME, line)
        assert (ran.returncode, ran.stderr.count("\n")) == (2, 1)
        assert "pip install pygame-ce" in ran.stderr


def test_the_window_and_its_drawing_need_nothing_that_only_pygame_ce_has(monkeypatch):
    monkeypatch.delattr(pygame, "Window", raising=False)
    monkeypatch.delattr(pygame.draw, "aacircle", raising=False)
    window = Window()
    try:
        whole(window.surface, (100, 100)).circle(50, 50, 20, (255, 0, 0))
        assert window.surface.get_at(window.surface.get_rect().center)[:3] == (255, 0, 0)
    finally:
        window.close()
