import dataclasses
import json
import shutil
from pathlib import Path
from random import Random

import pytest

from playertwo import Buttons, End, RealTimeRules, read_replay
from playertwo.lab import Runner, audit
from playertwo.lab.auditing import CHECKS
from playertwo.lab.auditing.claims import ScreenedClaim
from playertwo.lab.calibrating.file import write_calibration
from playertwo.lab.report import summarise
from playertwo.lab.running.table import play_fixture
from playertwo.opponent.calibration import Calibration, Ladder
from tests.commands import playertwo
from tests.lab.test_tournament import HERE, Page

PLENTY = 1000  # minutes, so that games alone bound these audits


def found(here, opponents, check, **options):
    result = audit("darts.py", opponents, checks=[check], minutes=PLENTY, runner=here, **options)
    return [f"{each.subject}: {each.says}" for each in result.findings]


def edit(old, new):
    Path("odd.toml").write_text(Path("characters/ruby.toml").read_text().replace(old, new))


def test_a_wrong_sign_and_an_unused_weight_with_evidence_and_replays(toy):
    edit("aim = 1.0", "unused = 2\naim = -0.2")
    line = f"audit darts.py odd.toml --only weights --games 1000 --report r.html {HERE}"
    findings = json.loads(playertwo(f"{line} --json", status=1).out)["findings"]
    assert [each["says"] for each in findings] == [
        "It plays better with style.aim flipped, from -0.2 to 0.2",
        "style.unused never matters",
    ]
    assert findings[0]["also"] == ["odd: It plays better with style.aim zeroed, from -0.2 to 0"]
    assert all(" games" in each["evidence"] for each in findings)
    replay = read_replay(findings[0]["path"], "darts.py")
    assert replay.players[replay.outcome.winner] == "odd with style.aim = 0.2"
    assert findings[0]["evidence"] in Page("r.html").text
    assert "2 findings" in playertwo(f"{line} --force", status=1).out


def test_a_mood_that_never_applies(toy, here):
    moods = "".join(
        f"\n[moods.{name}]\nwhen = 'thrown == {count}'\nstyle.red = -3"
        for name, count in (("late", 7), ("last", 2))
    )
    edit("red = 3", "red = 3" + moods)
    assert found(here, ["odd.toml"], "moods") == ["odd: Its mood late never matters"]


def test_one_repeated_move_that_wins(toy, here):
    (finding,) = audit("darts.py", ["azure@1"], checks="cheap", games=100, runner=here).findings
    says = [f"{finding.subject}: {finding.says}", *finding.also]
    assert "azure@1.0: It loses to the first player playing r5 whenever it can" in says
    assert not any("r0" in each for each in says)


class Sprint(RealTimeRules):
    """Forwards is Right for one and Left for the other, and A doubles the speed."""

    def start(self):
        return [0, 0]

    def tick(self, state, pads, luck):
        for seat, forwards in enumerate((Buttons.RIGHT, Buttons.LEFT)):
            state[seat] += bool(pads[seat] & forwards) * (2 if pads[seat] & Buttons.A else 1)

    def outcome(self, state):
        return None if max(state) < 4 else End.DRAW if min(state) >= 4 else int(state[1] >= 4)

    def reflex(self, state, me):
        return Buttons.LEFT if me.seat else Buttons.RIGHT


def test_one_held_input_that_wins_is_named_once(here):
    result = audit(Sprint, ["ace"], checks=["cheap"], games=100, runner=here)
    (finding,) = result.findings
    assert finding.says == "It loses to the first player holding Right+A"
    assert finding.also == ("ace: It loses to the second player holding Left+A",)


def test_tricks_that_win_only_by_the_seat_s_advantage_are_part_of_that_finding(toy, here):
    options = {"checks": ["cheap", "seats"], "settings": {"head_start": 30}, "games": 100}
    (finding,) = audit("darts.py", ["ruby", "azure"], runner=here, **options).findings
    assert finding.kind == "seats" and len(finding.also) > 10


def test_a_short_audit_of_many_things_settles_the_seats_first(toy, monkeypatch):
    played = [0]

    def count(*_):
        played[0] += 1

    monkeypatch.setattr("playertwo.lab.running.budget.Budget.spent", property(lambda _: played[0]))
    runner = Runner(1, timeout=0, progress=count)
    result = audit("darts.py", minutes=240 / 60, settings={"head_start": 30}, runner=runner)
    assert result.claims > 100 and [each.kind for each in result.findings] == ["seats"]


def test_a_seat_that_wins_twelve_games_in_twelve_is_found_among_hundreds_of_tests(toy, here):
    checks = [each for each in CHECKS if each != "stalls"]  # whose games would count too
    options = {"games": 12, "settings": {"head_start": 30}, "minutes": PLENTY, "runner": here}
    result = audit("darts.py", checks=checks, **options)
    assert result.claims > 100 and result.checks["seats"].games == 12
    assert [each.kind for each in result.findings] == ["seats"]


def test_tricks_that_lose_are_screened_out_by_a_few_games_each(toy, here):
    result = audit("darts.py", ["ruby"], checks="cheap", games=24, minutes=PLENTY, runner=here)
    assert result.verdict == "no findings" and result.checks["cheap"].tests > 40


def test_a_trick_that_nearly_always_wins_seldom_passes_the_screen():
    random, passed = Random(0), 0
    for _ in range(400):
        claim = ScreenedClaim("cheap", "", "", str)
        while claim.is_untested and claim.counts.total() < 30:
            claim.observe(float(random.random() < 0.85), None)
        passed += not claim.is_untested
    assert 0 < passed < 40


def test_a_character_out_of_line_and_two_that_are_alike(toy, here):
    shutil.copy("characters/ruby.toml", "twin.toml")
    cast = ["ruby", "twin.toml", "azure"]
    assert found(here, cast, "alike", levels=[9]) == ["ruby@9.0: It cannot be told from twin@9.0"]
    edit("aim = 1.0", "aim = 0.05")
    says = found(here, ["ruby@9", "odd.toml@9"], "levels")
    assert says == ["ruby@9.0: It is too strong for its level, by over 50 Elo"]


@pytest.mark.parametrize(
    ("named", "blamed"),
    [([], ["azure"]), (["ruby", "azure"], ["azure"]), (["azure"], ["azure"]), (["ruby"], [])],
)
def test_a_character_that_stops_short_is_no_measure_for_the_others(toy, here, named, blamed):
    ladders = {"ruby": Ladder((1.0, 0.0)), "azure": Ladder((1.0, 1.0), highest=1.0)}
    write_calibration(Calibration("darts", "today", 100, {}, ladders), Path("calibration.toml"))
    assert found(here, named, "levels", levels=[9]) == [
        f"{name}@9.0: It is too weak for its level, by over 50 Elo" for name in blamed
    ]


@pytest.mark.parametrize(("start", "seat"), [(2, "first"), (-2, "second")])
def test_a_seat_s_advantage(toy, here, start, seat):
    says = found(here, ["ruby"], "seats", settings={"head_start": start})
    assert says == [f"darts: The {seat} player has an advantage, and scores over 55%"]


def test_the_games_that_look_for_stalls_show_an_unfair_seat_too(toy, here):
    options = {"games": 6, "settings": {"head_start": 30}, "minutes": PLENTY, "runner": here}
    assert not audit("darts.py", checks=["seats"], **options).findings
    assert audit("darts.py", checks=["seats", "stalls"], **options).findings[0].kind == "seats"


def test_stalls_and_forfeits(toy, here):
    says = found(here, ["faulty.py:raiser"], "stalls")
    assert says == ["raise: It forfeits"]
    source = Path("darts.py").read_text().replace("    minds =", "    move_limit = 5\n    minds =")
    Path("short.py").write_text(source)
    result = audit("short.py", ["ruby"], checks=["stalls"], runner=here)
    assert [each.replay.outcome.reason for each in result.findings] == ["move limit"]


def test_it_measures_what_an_option_is_worth(toy):
    line = f"audit darts.py ruby azure --only none --compare red_bonus=1 --games 60 {HERE}"
    gains = {
        x["player"]: x["gain"] for x in json.loads(playertwo(f"{line} --json").out)["comparisons"]
    }
    assert gains["ruby"]["value"] > 60 and gains["azure"]["value"] < -60
    assert "With red_bonus=1" in playertwo(f"{line} --report r.html").out
    assert "With the options changed" in Page("r.html").text


def test_a_reflex_is_not_blamed_for_the_weights_of_roll_outs(here):
    assert audit("cars", ["classic"], checks="weights", runner=here).claims == 0


def test_a_sound_character_seldom_raises_an_alarm(toy, here):
    """Red is worth exactly nothing, so flipping it is the hardest case of no fault."""
    options = {"games": 120, "alarm": 0.2}
    alarms = [found(here, ["ruby"], "weights", seed=seed, **options) for seed in range(25)]
    assert sum(map(bool, alarms)) <= 5
    ran = playertwo(f"audit darts.py ruby --only weights,seats,stalls --games 80 {HERE}")
    assert "No findings" in ran.out and "a small effect" in ran.out


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--only weight", "nearest is 'weights'"),
        ("--levels 11", "nearest is 10.0"),
        ("--alarm 5", "between 0 and 1"),
        ("--compare red", "--compare takes KEY=VALUE"),
        ("--compare red=1", "nearest is 'red_bonus'"),
        ("--minutes -1", "minutes must be"),
    ],
)
def test_bad_input(toy, options, cause):
    assert cause in playertwo(f"audit darts.py {options}", status=2).err


def test_a_slow_game_plays_itself_at_a_level_that_it_can_afford(toy, monkeypatch):
    def at_a_cost(kind, fixture):
        levels = [getattr(each, "level", 1) or 10 for each in fixture.entrants]
        return dataclasses.replace(play_fixture(kind, fixture), seconds=max(levels) ** 2 / 70)

    monkeypatch.setattr("playertwo.lab.running.dispatcher.play_fixture", at_a_cost)
    options = {"settings": {"head_start": 3}, "runner": Runner(1, timeout=0), "games": 200}
    result = audit("darts.py", ["ruby"], checks=["seats"], **options)
    assert result.sparring_level == 6 and [each.kind for each in result.findings] == ["seats"]
    assert "played itself at level 6.0" in "".join(summarise(result).cautions)
    assert audit("darts.py", ["ruby@9"], checks=["seats"], **options).sparring_level is None
