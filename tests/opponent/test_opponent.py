import itertools
import random
import statistics
import subprocess
import sys

import pytest

from playertwo import Character, InputError, Opponent
from playertwo.core.counter_rng import CounterRng, Stream
from playertwo.core.score import WIN
from playertwo.games.petals import Petals
from playertwo.games.pills import Pills
from playertwo.opponent import slicer
from playertwo.opponent.noise import spread
from tests.matches import frame_by_frame, headless, inputs_of, seat_all
from tests.search.trees import CompiledTree, Tree

NODE = next(n for n in range(100) if len(Tree().moves(n)) == 4 and Tree().outcome(n) is None)


def fake_clock(monkeypatch, steps):
    """A machine on which each look at the clock takes one of these many seconds, at random."""
    rng = random.Random(1)
    times = itertools.accumulate(rng.choice(steps) for _ in itertools.count())
    monkeypatch.setattr(slicer, "perf_counter", times.__next__)


def answer(cpu, state):
    """The move, and the frames that it took."""
    return next((m, f) for f in range(10_000) if (m := cpu.update(state)) is not None)


@pytest.mark.parametrize("steps", [(1e-6,), (1e-5, 1e-4), (2e-4, 5e-5)])
def test_the_same_seed_gives_the_same_match_however_thinking_is_sliced(monkeypatch, steps):
    fake_clock(monkeypatch, steps)
    specs = ["yosoti@7", "lilibri@6"]
    opponents = seat_all(Petals, specs, slice_ms=2)
    assert inputs_of(frame_by_frame(Petals, 4, opponents)) == inputs_of(headless(Petals, 4, specs))
    assert [cpu.late for cpu in opponents] == [0, 0]


@pytest.mark.parametrize("fast", [False, True])
def test_a_slow_machine_is_late_with_the_same_move(monkeypatch, fast):
    rules = CompiledTree() if fast else Tree()
    state, deep = rules.at(NODE) if fast else NODE, Character("deep", style={"depth": 6})
    prompt = Opponent(rules, deep, slice_ms=None)
    move, frames = answer(prompt, state)
    assert frames == prompt.decision.nodes // (10_000 if fast else 100)
    fake_clock(monkeypatch, [1.0])  # one node a frame
    slow = Opponent(rules, deep)
    assert answer(slow, state) == (move, prompt.decision.nodes - 1)
    assert (prompt.late, slow.late) == (0, 1)


def test_a_late_pills_opponent_plans_from_where_the_capsule_now_is(monkeypatch):
    monkeypatch.setattr(slicer.Slicer, "run", lambda self, search: search.run(200))
    cpu = Opponent(Pills, "classic")
    game = frame_by_frame(Pills, 9, [cpu], {"level": 2, "speed": "low"}).game
    assert (game.outcome.reason, cpu.late > 0) == ("cleared", True)


def test_a_new_state_or_cancel_drops_the_decision():
    cpu, unused = (Opponent(Tree(), Character("c"), 1, slice_ms=None) for _ in range(2))
    for _ in range(15):
        assert cpu.update(10) is None
    assert answer(cpu, 9) == answer(unused, 9)
    assert cpu.decision.position == 9
    cpu.update(7)
    cpu.cancel()
    assert answer(cpu, 7) == answer(unused, 7)


def test_the_level_changes_in_mid_match_and_leaves_the_style_alone():
    cpu, position = Opponent(Petals, "yosoti@2"), Petals(1).view(0).position
    weak = cpu.decide(position)
    cpu.level = 9.5
    strong = cpu.decide(position)
    assert cpu.name == "yosoti@9.5"
    assert weak.ranking.values == strong.ranking.values
    assert weak.limits.noise > strong.limits.noise
    assert weak.limits.delay_frames > strong.limits.delay_frames
    assert weak.limits.tap_frames > strong.limits.tap_frames
    with pytest.raises(InputError, match=r"the nearest is 10\.0"):
        cpu.level = 12
    assert cpu.level == 9.5


def test_general_noise_is_the_same_in_any_units_and_spares_wins():
    values = [0.0, 1.0, 1.5, 2.0, 7.0]
    plain = spread([*values, WIN, -WIN], 0.5, CounterRng(3, Stream.ERRORS))[0]
    scaled = spread([77 + value / 1000 for value in values], 0.5, CounterRng(3, Stream.ERRORS))[0]
    assert [(value - 77) * 1000 for value in scaled] == pytest.approx(plain[:5])
    assert plain[5:] == [WIN, -WIN]


def test_a_choice_with_much_more_at_stake_than_usual_is_not_got_wrong():
    def mistakes(stake):
        rng, count = CounterRng(1, Stream.ERRORS), 0
        for _ in range(200):
            usual = spread([0, 1], 1.0, rng)[1]
            worse, better = spread([0, stake], 1.0, rng, usual)[0]
            count += worse > better
        return count

    assert (mistakes(1) > 30, mistakes(100)) == (True, 0)


def test_weak_play_is_second_best_rather_than_random():
    position = Pills.rules.parse_position(Pills.rules.example_position)

    def ranks(level):
        cpu = Opponent(Pills, "classic", level)
        decisions = [cpu.decide(position) for _ in range(200)]
        return [each.ranking.order().index(each.order[0]) for each in decisions]

    moves = len(Pills.rules.moves(position))
    assert statistics.mean(ranks(9)) < statistics.mean(ranks(2)) < moves / 5


def test_a_spoilt_file_is_not_reloaded(tmp_path):
    path = tmp_path / "c.toml"
    path.write_text("style.depth = 1")
    cpu = Opponent(Petals, path)
    path.write_text("style.depth = 99")
    with pytest.raises(InputError):
        cpu.reload()
    assert cpu.character.style == {"depth": 1}


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Opponent(Tree, "random"), "pass an instance"),
        (lambda: Opponent(7, "random"), "neither"),
        (lambda: Opponent(Pills, "classic@3", 4), "given twice"),
        (lambda: Opponent(Pills, 3), "not a character"),
        (lambda: Opponent(Pills, "classic", slice_ms=0), "above 0"),
        (lambda: Opponent(Pills, "classic").update(Pills(2)), "game.view"),
        (lambda: Opponent(Pills, Character("c", pace={"dely": 1})), "nearest is 'delay'"),
    ],
)
def test_misuse_says_why(make, cause):
    with pytest.raises(InputError, match=cause):
        make()


def test_an_opponent_on_plain_rules_loads_nothing_heavy():
    code = (
        "import sys, playertwo\n"
        "from tests.search.trees import Tree\n"
        "playertwo.Opponent(Tree(), playertwo.Character('c'), 5).decide(10)\n"
        "print({'numba', 'numpy', 'scipy', 'pygame', 'rich'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
