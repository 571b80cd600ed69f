import json
from pathlib import Path

import pytest

from playertwo import read_replay
from playertwo.lab import Runner, play_match
from tests.commands import playertwo


@pytest.mark.parametrize(
    ("name", "fault"),
    [
        ("raiser", "raised KeyError at faulty.py:"),
        ("cheat", "moved illegally"),
        ("hanger", "hung: no answer within 0.3 s"),
        ("dier", "ended its process, with status 7"),
    ],
)
def test_a_faulty_opponent_forfeits_that_game_with_a_replay_and_the_run_goes_on(toy, name, fault):
    timeout = 0.3 if name == "hanger" else 30
    line = (
        f"tournament darts.py faulty.py:{name} ruby --games 2 --jobs 1 --timeout {timeout} --json"
    )
    for _ in range(2):  # the second time from the store
        ran = playertwo(line)
        standings = json.loads(ran.out)["standings"]
        assert [(each["games"], each["forfeits"]) for each in standings] == [(2, 0), (2, 1)]
        assert standings[0]["name"] == "ruby" and fault in ran.err
        (path,) = Path("darts-replays").iterdir()
        replay = read_replay(path, "darts.py")
        assert (len(replay.moves), replay.outcome, str(path) in ran.err) == (2, None, True)


def test_a_solo_or_in_process_forfeit_is_a_loss(toy):
    games = play_match("darts.py", ["faulty.py:raiser", "random"], games=2).games
    assert [(game.reason, game.forfeit) for game in games] == [("forfeit", 0), ("judged", None)]
    assert games[0].score == 0


def test_a_worker_that_is_killed_from_outside_costs_nobody_a_game(toy):
    source = Path("darts.py").read_text()
    once = "        os.path.exists('died') or (os.system('echo > died'), os._exit(9))\n"
    marker = "        values = (\n"
    Path("darts.py").write_text("import os\n" + source.replace(marker, once + marker))
    with Runner(1) as runner:
        result = play_match("darts.py", ["ruby", "azure"], games=4, runner=runner)
    assert Path("died").exists()
    assert result == play_match("darts.py", ["ruby", "azure"], games=4)


@pytest.mark.parametrize(
    ("fault", "message"),
    [("1 / 0", "ZeroDivisionError"), ("while True: pass", "the game's own code hung")],
)
def test_a_fault_in_the_game_itself_stops_the_run(toy, monkeypatch, fault, message):
    monkeypatch.setattr("playertwo.cli.common._LONGEST_MEASURE_SECONDS", 0.5)
    source, marker = Path("darts.py").read_text(), "        worth = ["
    Path("darts.py").write_text(source.replace(marker, f"        {fault}\n{marker}"))
    line = "tournament darts.py ruby azure --games 2 --jobs 1 --timeout 0.3"
    assert message in playertwo(line, status=2).err
