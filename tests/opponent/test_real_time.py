import itertools
import statistics

import pytest

from examples.pong import Pong
from playertwo import (
    Buttons,
    Character,
    CompiledRealTimeRules,
    InputError,
    Kernel,
    Number,
    Opponent,
    RealTimeRules,
    RulesError,
    rank_moves,
)
from playertwo.core.loading import find_game
from playertwo.lab import check, play_match
from playertwo.opponent import slicer
from tests.commands import playertwo
from tests.matches import frame_by_frame, headless, inputs_of, seat_all

WAYS = (Buttons.NONE, Buttons.LEFT, Buttons.RIGHT)
SLOW_GAME = """
from playertwo import Number, RealTimeRules

class Drift(RealTimeRules):
    seconds_limit = 2
    style = (Number("held", 1),)

    def start(self):
        return [0, 0]

    def tick(self, state, pads, luck):
        state[:] = pads

    def features(self, state, seat):
        sum(range(60_000))  # about a millisecond
        return {"held": state[seat]}
"""


def glide(puck, pads, luck):
    """The state is (place, speed). The second seat steers, and wins by stopping at 40."""
    puck[1] += int(pads[1] == Buttons.RIGHT) - int(pads[1] == Buttons.LEFT)
    puck[0] += puck[1]


def parked(puck):
    return 1 if abs(puck[0] - 40) <= 2 and puck[1] == 0 else None


class Ice(RealTimeRules):
    buttons, search = WAYS, "roll-outs"
    style = (Number("distance", -1.0), Number("hold", 2, 1, 9))
    tick, outcome = staticmethod(glide), staticmethod(parked)

    def start(self):
        return [0, 0]

    def features(self, puck, seat):
        return {"distance": abs(puck[0] - 40)}


class RolledPong(Pong):
    search = "roll-outs"


def _ways(puck, out):
    out[0], out[1], out[2] = 0, Buttons.LEFT, Buttons.RIGHT
    return 3


class CompiledIce(CompiledRealTimeRules):
    kernel = Kernel(_ways, outcome=parked, features=lambda p, seat: (abs(p[0] - 40),), tick=glide)
    state_size = 2
    style = Ice.style
    feature_names = ("distance",)


def test_perception_is_delayed_and_presses_are_limited():
    def seen_at(level):
        seen = []
        cpu = Opponent(lambda frame, me: seen.append(frame) or Buttons.NONE, level=level)
        for frame in range(100):
            cpu.update(frame)
        return 99 - seen[-1]

    def gaps(level):
        flips = itertools.cycle([Buttons.A, Buttons.B])
        cpu = Opponent(lambda state, me: next(flips), level=level)
        return {len(list(run)) for _, run in itertools.groupby(cpu.update(0) for _ in range(120))}

    assert [seen_at(level) for level in (1, 10, "max")] == [24, 6, 0]
    assert [gaps(level) for level in (1, 10, "max")] == [{12}, {3}, {1}]


@pytest.mark.parametrize(("level", "deviation"), [(1, 5.0), (10, 0.15), ("max", 0)])
def test_aim_error_follows_the_level_and_lasts_a_while(level, deviation):
    errors = []
    cpu = Opponent(lambda state, me: errors.append(me.aim_error) or 0, level=level)
    for _ in range(18_000):
        cpu.update(None)
    assert statistics.pstdev(errors) == pytest.approx(deviation, rel=0.15)
    assert len(set(errors[:80])) == 1


def test_a_reflex_sees_a_copy_of_its_own_seat_s_game():
    state = [1]
    cpu = Opponent(lambda copy, me: copy.clear() or Buttons(me.seat + 1), seat=0)
    assert (cpu.update(state), state) == (Buttons.RIGHT, [1])


def test_misuse_says_why():
    with pytest.raises(RulesError, match="must return Buttons"):
        Opponent(lambda state, me: None).update(0)
    with pytest.raises(InputError, match="no tick"):
        Opponent(lambda state, me: 0, Character("c", mind="search"))
    with pytest.raises(InputError, match="plays by reflex"):
        Opponent(Ice(), Character("c", mind="reflex"))
    with pytest.raises(InputError, match="no seat 2"):
        Opponent(Ice(), seat=2)


@pytest.mark.parametrize("level", [7, "max"])
def test_roll_outs_brake_in_time_and_play_alike_plain_and_compiled(level):
    def pads(rules):
        cpu = Opponent(rules, Character("c", pace={"nodes_per_frame": 99}), level, slice_ms=None)
        puck, held = rules.start(), []
        while rules.outcome(puck) is None and len(held) < 2000:
            held.append(cpu.update(puck))
            rules.tick(puck, [0, held[-1]], 0.5)
        return held, rules.outcome(puck)

    plain = pads(Ice())
    assert plain == pads(CompiledIce())
    assert level == 7 or plain[1] == 1


@pytest.mark.parametrize("speed", [1, 2, 15])
@pytest.mark.parametrize("level", [1, 5, 10, "max"])
def test_a_slow_thinker_holds_no_button_for_longer_than_it_planned(speed, level):
    rules, table = RolledPong(), Pong().start()
    slow = Character("slow", mind="search", style={"hold": 2}, pace={"nodes_per_frame": speed})
    cpu, plans = Opponent(rules, slow, level, slice_ms=None), []
    for frame in range(110):  # less than one spell of a level's pace
        rules.tick(table, [0, cpu.update(table)], 0.5)
        if cpu.decision and not (plans and plans[-1][1] is cpu.decision):
            plans.append((frame, cpu.decision))
    assert len(plans) > 5
    for (began, plan), (ended, _) in itertools.pairwise(plans):
        assert ended - began <= plan.style["hold"]
        assert len(plan.ranking.values) == len(rules.buttons)


def test_slow_steering_is_measured_by_the_first_command_and_its_cost_is_said(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "drift.py").write_text(SLOW_GAME)
    said = playertwo("match drift.py idle idle --jobs 1").err
    assert "drift_speed.toml" in said and "plan only once in" in said and "features at" in said


def test_a_plan_s_terms_add_up():
    for candidate in rank_moves(RolledPong(), Pong().start()).candidates():
        assert (sum(candidate.terms.values()), len(candidate.line)) == (
            pytest.approx(candidate.value),
            3,
        )


def test_a_match_is_the_same_headless_stepped_and_sliced(monkeypatch):
    kind, specs = find_game(Pong), ["edgy@5", "planner@5"]
    expected = inputs_of(headless(kind, 3, specs, until=1500))
    monkeypatch.setattr(slicer.Slicer, "run", lambda self, search: search.run(15))
    opponents = seat_all(kind, specs)
    assert inputs_of(frame_by_frame(kind, 3, opponents, until=1500)) == expected
    assert opponents[1].late == 0


@pytest.mark.parametrize("name", ["ace", "planner"])
def test_the_dial_works_in_pong(name):
    assert play_match(Pong, [f"{name}@8", f"{name}@2"], games=4).score == 1


def test_compiled_real_time_rules_pass_the_check():
    assert check(CompiledIce, games=2) == []
