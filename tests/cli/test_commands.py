import json
import os
import subprocess
import sys

import pytest
from PIL import Image

from playertwo.core.loading import game_names
from tests.commands import playertwo


def document(line, *more):
    return json.loads(playertwo(line + " --json", *more).out)


@pytest.fixture(scope="module")
def replay(tmp_path_factory):
    folder = tmp_path_factory.mktemp("replays")
    playertwo("match pills classic --games 1 --set level=0 --replays", folder)
    return next(folder.iterdir())


def test_list_names_every_game():
    assert [game["name"] for game in document("list")["games"]] == game_names()
    assert "After Dr. Mario" in playertwo("list").out


@pytest.mark.parametrize("game", game_names())
def test_every_game_keeps_the_contract(game):
    details = document(f"list {game}")
    assert {"idle", "random", "ace"} <= {each["name"] for each in details["opponents"]}
    assert all(number["help"] for number in details["style"] + details["options"])
    assert details["position"] in playertwo(f"list {game}").out
    explained = document(f"explain {game} ace", details["position"])
    assert explained["choice"] == explained["candidates"][0]["move"]
    assert all({"move", "value", "terms"} <= each.keys() for each in explained["candidates"])
    assert explained["choice"] in playertwo(f"explain {game} ace", details["position"]).out
    assert document(f"match {game} ace@9 idle --games 2")["score"] == 1


def test_a_pair_shares_a_seed_and_the_winner_follows_the_command_line():
    result = document("match petals random rosalia --games 5 --seed 123456789012345678901234567890")
    games = result["games"]
    assert [game["seats"] for game in games] == [[0, 1], [1, 0], [0, 1], [1, 0], [0, 1]]
    assert games[0]["seed"] == games[1]["seed"] != games[2]["seed"]
    assert (result["score"], {game["winner"] for game in games}) == (0, {1})
    assert all(game["stats"][1]["petals"] > game["stats"][0]["petals"] for game in games)


def test_a_lost_solo_game_has_no_winner_and_a_draw_counts_half():
    solo = document("match pills idle --seeds 7,0x8988")
    assert [(game["seed"], game["winner"]) for game in solo["games"]] == [(7, None), (0x8988, None)]
    assert solo["score"] == 0
    assert document("match pills idle idle --games 2")["score"] == 0.5


def test_twins_do_not_mirror_each_other():
    games = document("match petals rosalia@7 rosalia@7 --games 2")["games"]
    assert all(game["stats"][0] != game["stats"][1] for game in games)


def test_workers_change_nothing():
    line = "match petals twins@5 daize@5 --games 6 --jobs"
    assert document(f"{line} 2") == document(f"{line} 1")


def test_the_report_and_that_no_replay_is_overwritten(tmp_path):
    for _ in range(2):
        report = playertwo("match petals ace random --games 2 --replays", tmp_path).out
    assert "won 2, drew 0 and lost 0 against random: 100.0% (95% interval 34.2% to" in report
    first = sorted(tmp_path.iterdir())
    playertwo("match petals ace idle --games 2 --replays", tmp_path)
    assert (len(first), len(list(tmp_path.iterdir()))) == (2, 4)


def test_explain_a_frame_of_a_replay(replay):
    explained = document("explain pills classic --frame 100", replay)
    assert explained["frame"] >= 100
    again = document("explain pills classic", explained["position"])
    assert again["candidates"] == explained["candidates"]


def test_pictures_of_a_replay(replay, tmp_path):
    gif, png = tmp_path / "a.gif", tmp_path / "a.png"
    playertwo("replay --seconds 1 --width 200 --frame 30", replay, "--gif", gif, "--png", png)
    with Image.open(gif) as animation, Image.open(png) as picture:
        assert (animation.n_frames > 5, picture.size) == (True, (200, 150))
        assert len(picture.getcolors(10**5)) > 100
    before = png.read_bytes()
    assert "--force" in playertwo("replay", replay, "--png", png, status=2).err
    assert png.read_bytes() == before
    playertwo("replay --force", replay, "--png", png)
    assert png.read_bytes() != before


def test_the_example_evaluators_play_the_same_game():
    line = "match pills --seeds 9 --set level=0 --set control=instant examples/pills/evaluators.py:"
    plain, fast = (document(line + name)["games"][0] for name in ("plain", "fast"))
    assert (plain["reason"], plain["stats"]) == ("cleared", fast["stats"])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("mtach", "the nearest is 'match'"),
        ("cars", "is a game, not a command"),
        ("match pills zzz", "'zzz' (valid: "),
        ("list pils", "the nearest is 'pills'"),
        ("match missing.py ace", "no such file"),
        ("match no.such:Game ace", "no module named"),
        ("match pills clasic", "the nearest is 'classic'"),
        ("match pills missing.toml", "cannot be read"),
        ("match pills examples/pills/evaluators.py", "several characters"),
        ("match pills classic@11", "the nearest is 10.0"),
        ("match pills classic@4.55", "the nearest is 4.6"),
        ("match pills classic@maks", "the nearest is 'max'"),
        ("match petals daize@skul", "the nearest is 'skull'"),
        ("match pills classic --set levl=3", "the nearest is 'level'"),
        ("match pills classic --set level=25", "the nearest is 24"),
        ("match pills classic --set speed=high", "the nearest is 'hi'"),
        ("match pills classic --set level", "KEY=VALUE"),
        ("match pills ace ace ace", "for 1 or 2 players"),
        ("match pills classic --games 0", "games must be"),
        ("match pills classic --jobs 0", "jobs must be"),
        ("match pills classic --seed -1", "not be negative"),
        ("match pills classic --seeds 1", "the nearest is 2"),
        ("match pills classic --seeds 2,x", "whole numbers"),
        ("match pills classic --seeds 2 --seed 3", "not both"),
        ("match pills classic --seeds 2 --games 3", "leave `games` out"),
        ("explain pills idle R:rr,rr", "makes no decisions"),
        ("explain pills classic a.json", "--frame"),
        ("explain petals daize rr --mood holt", "the nearest is 'hold'"),
        ("explain pills classic REPLAY --frame 999999", "no frame 999999"),
        ("explain pills classic REPLAY --frame 1 --seat 2", "no seat 2"),
        ("explain petals ace REPLAY --frame 1", "is a replay of 'pills'"),
        ("replay README.md --png x.png", "is not a replay"),
        ("replay REPLAY --gif x --png x", "the same file"),
        ("play pills --vs clasic", "the nearest is 'classic'"),
        ("play pills --solo --vs ace", "not both"),
        ("watch petals ace --set mode=tug-of-war", "for two players"),
    ],
)
def test_bad_input_exits_with_2_and_names_the_cause(line, cause, replay):
    ran = playertwo(line.replace("REPLAY", f"'{replay}'"), status=2)
    assert cause in ran.err
    assert ran.out == ""


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_it_gives_a_command_that_works():
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "PLAYERTWO_COMMAND")
    env = {key: value for key, value in os.environ.items() if key not in hidden}
    command = [sys.executable, "-m", "playertwo"]
    ran = subprocess.run(
        command, env={**env, "SDL_VIDEODRIVER": "x11"}, capture_output=True, text=True
    )
    assert (ran.returncode, "no display" in ran.stderr) == (2, True)
    assert "won" in playertwo(ran.stderr.splitlines()[-1].removeprefix("  playertwo ")).out
