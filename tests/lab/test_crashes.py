"""A crash in a game's own code keeps its evidence."""

import json
from pathlib import Path

import pytest

from playertwo import RulesError, read_replay
from playertwo.core.loading import find_game
from playertwo.lab import play_match, read_results
from tests.commands import playertwo
from tests.lab.test_tournament import HERE, Page

BOUNCE = """
from playertwo import Buttons, RealTimeRules

class Bounce(RealTimeRules):
    def start(self):
        return [0]

    def reflex(self, state, me):
        return Buttons.A if state[0] % 20 < 10 else Buttons.B

    def tick(self, state, pads, luck):
        state[0] += 1
        if luck > 0.997 and state[0] > 30:
            raise IndexError("off the <board>")
        state[1:] = [luck]

    def outcome(self, state):
        return int(state[1] < 0.5) if state[0] > 100 else None
"""


def test_an_audit_reports_it_once_and_goes_on(toy):
    Path("bounce.py").write_text(BOUNCE)
    line = f"audit bounce.py ace@3 --only seats,stalls --games 200 --report r.html {HERE}"
    result = json.loads(playertwo(f"{line} --json", status=1).out)
    (finding,) = result["findings"]
    assert finding["kind"] == "crashes" and result["games"] > 100
    replay = read_replay(finding["path"], "bounce.py")
    said = f"On frame {replay.frames} of seed {replay.seed}, with ace@3.0 as the first player"
    assert said in finding["evidence"] and "off the <board>" in Page("r.html").text
    assert said in Path(finding["path"]).with_suffix(".crash.txt").read_text()
    assert replay.outcome is None and any(replay.tapes[0])
    with pytest.raises(IndexError):
        replay.play(find_game("bounce.py")).step([None, None])
    assert all(game.winner is not None for _, game in read_results("bounce-results.sqlite"))


@pytest.mark.parametrize("where", [HERE, "--jobs 1"])
def test_other_commands_stop_and_say_how_to_see_it_again(toy, where):
    Path("bounce.py").write_text(BOUNCE)
    said = playertwo(f"tournament bounce.py ace@3 ace@5 {where}", status=2).err
    (path,) = Path("bounce-replays").glob("*.json")
    expected = ("IndexError at bounce.py:14", "of seed", str(path), "To see it again")
    assert all(words in said for words in expected) and "Traceback" not in said


@pytest.mark.parametrize(
    ("old", "new", "moves"),
    [
        ("        worth = [", "        1 / 0\n        worth = [", 5),
        ("return (*state, move)", "return (*state, move) if len(state) < 4 else 1 / 0", 4),
        ("        own = self.state", "        1 / 0\n        own = self.state", 5),
    ],
)
def test_a_turn_based_replay_opens_up_to_the_fault(toy, old, new, moves):
    Path("darts.py").write_text(Path("darts.py").read_text().replace(old, new))
    assert "ZeroDivisionError" in playertwo("match darts.py random random", status=2).err
    (path,) = Path("darts-replays").glob("*.json")
    assert len(read_replay(path, "darts.py").moves) == moves


def test_a_fault_that_a_search_meets_in_the_rules_is_no_forfeit(toy):
    fault = "return (*state, move) if move != 'b5' else 1 / 0"
    Path("darts.py").write_text(
        Path("darts.py").read_text().replace("return (*state, move)", fault)
    )
    with pytest.raises(RulesError, match="the game's own code failed"):
        play_match("darts.py", ["ace@1", "idle"])


def test_a_game_that_never_gets_past_its_start_is_one_finding(toy):
    Path("bounce.py").write_text(BOUNCE.replace("luck > 0.997 and state[0] > 30", "True"))
    result = json.loads(
        playertwo(f"audit bounce.py ace@3 --only seats --json {HERE}", status=1).out
    )
    assert len(result["findings"]) == 1 and result["games"] < 100 and result["untested"]
