import json
import runpy
from pathlib import Path

import pygame
import pytest

from playertwo import Opponent
from playertwo.core.loading import find_game
from tests.commands import playertwo


@pytest.fixture(autouse=True)
def duel(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    playertwo("new duel --kind action")


def test_the_attachment_is_short_and_the_game_knows_nothing_of_it():
    assert len(Path("duel.py").read_text().splitlines()) <= 40
    assert "playertwo" not in Path("duel_blocks.py").read_text()


def test_it_is_ready_for_every_command():
    ran = playertwo("match duel.py bully@8 jumpy@1 --games 2 --jobs 2 --replays r --json")
    assert json.loads(ran.out)["score"] >= 0.5 and "duel_speed.toml" in ran.err
    Path("duel_speed.toml").write_text("nodes_per_frame = 1")  # any machine keeps up with that
    assert "No faults" in playertwo("check duel.py --games 1").out
    assert "holes" in playertwo("explain duel.py turtle@5 7").out
    assert "is not a position" in playertwo("explain duel.py turtle@5 x", status=2).err
    replay = min(Path("r").iterdir())
    assert "chooses" in playertwo("explain duel.py bully@8 --frame 200", replay).out
    playertwo("replay --game duel.py --png a.png", replay)
    assert pygame.transform.average_color(pygame.image.load("a.png"))[:3] > (20, 20, 20)
    assert "turtle" in playertwo("tournament duel.py turtle@1 random --games 2 --jobs 1").out


def test_speed_is_kept_beside_the_game_and_check_finds_a_promise_that_is_too_high():
    Path("duel_speed.toml").write_text("nodes_per_frame = 1000000")
    assert "run: playertwo speed duel.py" in playertwo("check duel.py --games 1", status=1).out
    assert "nodes a frame" in playertwo("speed duel.py").out
    assert "1000000" not in Path("duel_speed.toml").read_text()
    assert "built in" in playertwo("speed pills", status=2).err


def test_the_pose_that_is_chosen_is_the_one_that_lands_despite_garbage():
    rules, landed = find_game("duel.py").attached, []
    match = rules.start(0)
    cpu, well = Opponent(rules, "turtle", 7), match.wells[1]
    while len(landed) < 12 and not well.is_full:
        piece = well.piece
        well.incoming += match.frame % 200 == 0
        match.update([[], cpu.update(match).pressed])
        if well.piece is not piece:
            landed.append((piece.x, piece.turns) == cpu.decision.move.pose)
    assert len(landed) > 6 and all(landed)


def test_it_runs_in_its_own_window(monkeypatch):
    frames = iter([[]] * 90 + [[pygame.event.Event(pygame.QUIT)]])
    monkeypatch.syspath_prepend(Path.cwd())
    monkeypatch.setattr(pygame.event, "get", lambda: next(frames))
    assert runpy.run_path("duel.py", run_name="__main__")["cpu"].decision


def test_speed_says_what_makes_a_game_slow():
    playertwo("new slow --kind action")
    source = Path("slow_blocks.py").read_text()
    slow = "    def lock(self) -> None:\n"
    Path("slow_blocks.py").write_text(source.replace(slow, f"{slow}        sum(range(300_000))\n"))
    assert "Most of the time goes to lock at slow_blocks.py" in playertwo("speed slow.py").err
