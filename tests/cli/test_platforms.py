"""What differs from one system to the next: code pages, pipes, drives and shells."""

import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from playertwo._freezing import game_data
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
        patch.setattr("playertwo.cli.common.sys", type("Windows", (), {"platform": "win32"}))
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
    for name in ("secrets.toml", "dist/dial.toml", "modes/dial.toml"):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).touch()
    found = {(Path(file).name, folder) for file, folder in game_data(Path("duel.py").absolute())}
    characters = {(f"{name}.toml", "duel_characters") for name in ("bully", "jumpy", "turtle")}
    assert found == {*characters, ("dial.toml", "modes")}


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
