"""How a level errs, how long it takes, and how it opens and finishes."""

import copy
import itertools
import random
import statistics
from collections import Counter

import pytest

from examples.connect_four import compiled
from playertwo import Character, End, InputError, Number, Opponent, Rules
from playertwo.opponent import slicer

GAMES = 400


class Doors(Rules):
    """The first player shuts a door. If the second can walk through the one that leads out, it
    wins. A state is (doors, the way out or None, the first's own way out or None, the moves)."""

    style = (Number("taste", 1.0),)

    def turn(self, state):
        return len(state[3]) % 2

    def moves(self, state):
        return random.Random(repr(state)).sample(range(state[0]), state[0])

    def play(self, state, door):
        return (*state[:3], (*state[3], door))

    def outcome(self, state):
        _, theirs, ours, made = state
        if made[:1] == (ours,):
            return 0
        if len(made) == 2 and made[1] == theirs != made[0]:
            return 1
        return End.DRAW if len(made) == 6 else None

    def features(self, state, seat):
        """Higher doors look better, so nothing but a search shuts door 0."""
        return {"taste": sum(state[3][:1]) * (-1) ** seat}


class Featureless(Doors):
    style, features = (), Rules.features


class Selectively(Doors):
    search = "selective"


def decisions(rules, state, level, character="ace", games=GAMES):
    cpu = Opponent(rules, character, level)
    for seed in range(games):
        cpu.new_match(seed)
        yield cpu.decide(state)


def missed(rules, state, level, character="ace", games=GAMES):
    made = decisions(rules, state, level, character, games)
    return statistics.fmean(decision.move != 0 for decision in made)


@pytest.mark.parametrize("doors", [12, 230])
@pytest.mark.parametrize("rules", [Doors(), Featureless(), Selectively()])
def test_blocks_are_missed_as_often_as_the_level_says_in_any_game(rules, doors):
    state, games = (doors, 0, None, ()), 200 if doors < 99 else 25
    for level, chance in ((1, 0.43), (5, 0.105), (10, 0)):
        tolerance = 3 * (chance * (1 - chance) / games) ** 0.5
        assert missed(rules, state, level, games=games) == pytest.approx(chance, abs=tolerance)


def test_at_max_a_budget_that_ends_before_the_replies_still_blocks():
    (decision,) = decisions(Featureless(), (2000, 0, None, ()), "max", games=1)
    assert decision.move == 0


def test_a_character_scales_its_oversight():
    wall, dreamer = (Character("c", pace={"misses_threats": scale}) for scale in (0, 20))
    assert missed(Doors(), (12, 0, None, ()), 1, wall) == 0
    assert missed(Doors(), (12, 0, None, ()), 5, dreamer) > 0.95


def test_no_calibration_makes_a_level_more_careless_than_the_dial_s_easiest():
    beyond = Character("c", handicaps=[1.5, 0])
    assert next(decisions(Doors(), (12, 0, None, ()), 1, beyond)).limits.oversight == 0.43


def test_a_style_that_looks_one_move_ahead_sees_no_threat():
    assert missed(Doors(), (12, 0, None, ()), 10, Character("c", style={"depth": 1}), 20) == 1


def test_a_win_in_one_is_taken_unless_the_character_says_otherwise():
    state, careless = (12, 5, 0, ()), Character("c", pace={"misses_wins": 1})
    assert missed(Doors(), state, 1) == missed(Featureless(), state, 1) == 0
    assert missed(Doors(), state, 1, careless) == pytest.approx(0.43, abs=0.07)
    assert missed(Doors(), state, 10, careless) == 0


def test_a_move_that_the_lookout_rejects_is_explained():
    careful = Character("c", pace={"misses_threats": 0})
    best, second = next(decisions(Doors(), (230, 0, None, ()), 3, careful)).candidates(2)
    assert (best.move, second.score.proved, second.score.moves) == (0, "loss", 2)
    assert second.line == (second.move, 0)


def test_what_was_overlooked_is_explained_and_the_style_does_not_find_it():
    dreamer = Character("c", pace={"misses_threats": 20})
    decision = next(decisions(Decided(), (12, 0, None, ()), 1, dreamer))
    assert [each.move for each in decision.candidates() if each.note == "overlooked"] == [0]
    assert decision.move != 0


def waits(rules, state, level, games=60):
    cpu, found = Opponent(rules, "ace", level, slice_ms=None), []
    for seed in range(games):
        cpu.new_match(seed)
        found.append(next(frame for frame in range(999) if cpu.update(state) is not None))
    return found


class Blind(Doors):
    def features(self, state, seat):
        return {"taste": 0}


class Decided(Doors):
    def features(self, state, seat):
        return {"taste": (-1) ** seat * sum(50 if door == 0 else door for door in state[3][:1])}


@pytest.mark.parametrize("level", [1, 5, 8, 10])
def test_a_forced_block_comes_more_quickly_than_a_quiet_move(level):
    block, quiet = (waits(Doors(), (12, out, None, ()), level, 80) for out in (0, None))
    assert statistics.median(block) < 0.7 * statistics.median(quiet)


def test_a_close_choice_takes_longer_than_an_obvious_one_and_each_varies_but_repeats():
    close, obvious = (waits(rules, (12, None, None, ()), 2) for rules in (Blind(), Decided()))
    assert statistics.median(obvious) < 0.7 * statistics.median(close)
    assert len(set(close)) > 10 < len(set(obvious))
    assert close == waits(Blind(), (12, None, None, ()), 2)


def with_dial(tmp_path, text):
    (tmp_path / "dial.toml").write_text(text)
    (tmp_path / "doors.py").write_text(f"import {__name__} as t\nclass Own(t.Doors): pass\n")
    return str(tmp_path / "doors.py")


def test_a_dial_can_have_a_steady_pace_and_no_oversight(tmp_path):
    dial = "hesitation = 0\n[limits]\noversight = { hardest = 0, easiest = 0 }"
    rules = Opponent(with_dial(tmp_path, dial))._info.rules
    assert set(waits(rules, (12, 0, None, ()), 1)) == {60}
    assert missed(rules, (12, 0, None, ()), 1) == 0


@pytest.mark.parametrize("line", ["hesitation = 2", "opening_noise = -1", "[max]\noversight = 1.5"])
def test_a_dial_s_new_numbers_are_checked(tmp_path, line):
    with pytest.raises(InputError, match=line.split()[-3]):
        Opponent(with_dial(tmp_path, line))


@pytest.mark.parametrize("rules", [Doors(), Featureless()])
def test_a_copy_made_at_any_step_of_the_reasoning_plays_the_same(monkeypatch, rules):
    monkeypatch.setattr(slicer.Slicer, "run", lambda self, search: search.run(150))
    for out in (0, None):
        cpu, state, copies = Opponent(rules, "ace", 6, seed=3), (60, out, None, ()), []
        while (move := cpu.update(state)) is None:
            copies.append(copy.deepcopy(cpu))
        for made, twin in enumerate(copies, 1):
            rest = [twin.update(state) for _ in range(len(copies) - made + 1)]
            assert (rest[-1], twin.decision.noisy) == (move, cpu.decision.noisy)


def first_moves(rules, state, level, seed):
    cpu, made = Opponent(rules, Character("c", handicaps=[1, 0]), level, seed=seed), []
    for _ in range(3):
        made.append(cpu.decide(state).move)
        state = rules.play(rules.play(state, made[-1]), 0)
    return tuple(made)


@pytest.mark.parametrize("before", [[], [3]])
def test_level_ten_varies_its_opening_in_either_seat(before):
    rules = compiled.ConnectFour()
    state = rules.start()
    for move in before:
        state = rules.play(state, move)
    lines = Counter(first_moves(rules, state, 10, seed) for seed in range(40))
    assert len(lines) > 5 and max(lines.values()) < 20
    assert len({first_moves(rules, state, "max", seed) for seed in range(3)}) == 1


def test_a_position_from_the_middle_of_a_game_is_no_opening():
    rules = compiled.ConnectFour()
    state = rules.start()
    for move in (1, 1, 5, 5):
        state = rules.play(state, move)
    cpu = Opponent(rules, Character("c", handicaps=[1, 0]), 10)
    decision = cpu.decide(state)
    errors = [abs(a - b) for a, b in zip(decision.noisy, decision.ranking.values, strict=True)]
    assert 0 < max(errors) < 0.05 * (max(decision.ranking.values) - min(decision.ranking.values))


class Safe(Rules):
    """The first player is far ahead, and wins by dialling a code. The second can only wait.

    A state is (digits right so far, the last digit, moves made)."""

    CODE, style = (2, 0, 1, 2), (Number("lead", 1.0),)
    lead = 100

    def start(self):
        return 0, 0, 0

    def turn(self, state):
        return state[2] % 2

    def moves(self, state):
        return ["wait"] if self.turn(state) else range(5)

    def play(self, state, digit):
        right, last, made = state
        if digit == "wait":
            return right, last, made + 1
        return right + 1 if digit == self.CODE[right] else 0, digit, made + 1

    def outcome(self, state):
        return 0 if state[0] == len(self.CODE) else End.DRAW if state[2] == 80 else None

    def features(self, state, seat):
        return {"lead": (self.lead + state[1]) * (-1) ** seat}


class EvenSafe(Safe):
    lead = -4


def test_a_weak_level_tries_harder_only_when_a_clear_lead_gets_nowhere():
    def match(rules, seed):
        """Whether it wins, and the nodes of each of its decisions."""
        cpu, state, nodes = Opponent(rules, "ace", 1, seed=seed), rules.start(), []
        while rules.outcome(state) is None:
            decision = cpu.decide(state)
            state = rules.play(state, decision.move)
            state = state if rules.outcome(state) == 0 else rules.play(state, "wait")
            nodes.append(decision.ranking.nodes)
        return rules.outcome(state) == 0, nodes

    for seed in range(10):
        has_won, nodes = match(Safe(), seed)
        assert has_won and max(nodes[:8]) < 100
        assert max(match(EvenSafe(), seed)[1]) < 100


def stretched(top, **parts):
    return Character("Weakling", handicaps=[1.0, top], **parts)


def test_a_stretch_goes_steadily_towards_the_limits_of_max():
    state = (12, None, None, ())
    found = [Opponent(Doors(), stretched(top), 10).decide(state).limits for top in (0, -0.5, -1)]
    found.append(Opponent(Doors(), stretched(-1), "max").decide(state).limits)
    for weaker, stronger in itertools.pairwise(found):
        assert weaker.noise > stronger.noise and weaker.delay_frames > stronger.delay_frames
        assert weaker.nodes < stronger.nodes


@pytest.mark.parametrize(
    ("top", "level", "deeper"),
    [(-1, 10, 0), (-1.5, 10, 0.5), (-2, 10, 1), (-2, "max", 1), (-1, "max", 0), (-2, None, 0)],
)
def test_the_last_of_a_stretch_searches_a_move_deeper(top, level, deeper):
    made = decisions(Doors(), (5, None, None, ()), level, stretched(top, style={"depth": 2}), 100)
    depths = [decision.ranking.depth for decision in made]
    assert statistics.fmean(depths) == pytest.approx(2 + deeper, abs=0.15 * (0 < deeper < 1))


@pytest.mark.parametrize(("scale", "chance"), [(1, 0.43), (0.3, 0.34), (0, 0), (2, 0.86)])
def test_past_the_dial_s_easiest_only_a_careful_character_grows_more_careless(scale, chance):
    character = Character("Weakened", handicaps=[1.5, 0], pace={"misses_threats": scale})
    limits = Opponent(Doors(), character, 1).decide((5, None, None, ())).limits
    assert limits.oversight == pytest.approx(chance, abs=0.01)
