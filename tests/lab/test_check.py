import itertools
import math
import os
import random
import re

import numpy as np
import pytest

from examples.pig import Pig
from examples.pong import Pong
from playertwo import (
    Character,
    CompiledRules,
    End,
    Game,
    InputError,
    Kernel,
    Number,
    Opponent,
    Outcome,
    Rules,
    RulesError,
    View,
)
from playertwo.core.loading import game_names
from playertwo.lab import check

EXAMPLES = ["connect_four/connect_four", "connect_four/compiled", "pig", "pong"]


@pytest.mark.parametrize("game", [*game_names(), *(f"examples/{name}.py" for name in EXAMPLES)])
def test_our_own_games_are_sound(game):
    assert check(game, games=3) == []


class Count(Rules):
    move_limit = 100
    style = (Number("total", 1.0),)

    def start(self):
        return []

    def turn(self, taken):
        return len(taken) % 2

    def moves(self, taken):
        return [1, 2]

    def play(self, taken, move):
        return [*taken, move]

    def outcome(self, taken):
        return 1 - self.turn(taken) if sum(taken) >= 9 else None

    def features(self, taken, seat):
        return {"total": sum(taken)}


def only_fault(base, **changes):
    (fault,) = check(type("Mine", (base,), changes))
    return fault


def test_the_base_of_these_tests_is_sound():
    assert check(Count) == []


@pytest.mark.parametrize(
    ("kind", "method", "mistake", "words"),
    [
        ("changes-state", "play", lambda _, s, m: s.append(m) or s, "work on a copy"),
        ("changes-state", "features", lambda _, s, seat: s.sort() or {}, "work on a copy"),
        ("random", "play", lambda _, s, m: [*s, m + os.urandom(1)[0] / 999], "two results"),
        ("random", "moves", lambda _, s: [1, 2] if np.random.rand() < 2 else [], "global random"),
        ("random", "start", lambda _, n=itertools.count(): [next(n)], "two results"),  # noqa: B008
        ("no-moves", "moves", lambda _, s: [1, 2] if len(s) < 3 else [], "list a pass"),
        ("never-ends", "outcome", lambda _, s: None, "100 random moves"),
        (
            "not-a-number",
            "features",
            lambda _, s, seat: {"total": math.nan if 2 in s else 0},
            "nan",
        ),
        ("not-a-number", "features", lambda _, s, seat: {"total": math.inf}, "leave winning"),
        ("raises", "outcome", lambda _, s: [None][0 // (3 - len(s))], "ZeroDivisionError"),
        ("contract", "outcome", lambda _, s: sum(s) >= 9, "returned False"),
        ("contract", "turn", lambda _, s: len(s) % 2 + 1, "count seats from 0"),
        ("contract", "play", lambda _, s, m: None, "return the new state"),
        ("contract", "moves", lambda _, s: {1, 2}, "returned a set"),
        ("contract", "moves", lambda _, s: [1, None], "use a word"),
        ("contract", "move_name", lambda _, m: "go", "a name of its own"),
        ("contract", "features", lambda _, s, seat: {"totl": 1}, "Number('totl', 1.0)"),
        ("contract", "features", lambda _, s, seat: 3, "return a dict"),
        ("contract", "forcing_moves", lambda _, s: [3], "illegal move"),
        ("contract", "odds", lambda _, s: [1], "each of the moves, 2 here"),
        ("contract", "outcome", lambda _, s: -1 if sum(s) >= 9 else None, "returned -1"),
    ],
)
def test_an_ordinary_mistake_is_found_with_its_function_position_and_remedy(
    kind, method, mistake, words
):
    (fault,) = check(type("Mine", (Count,), {method: mistake}), games=2)
    assert (fault.kind, fault.function) == (kind, f"Mine.{method}()")
    assert words in repr(fault)
    assert fault.position
    assert fault.remedy


def test_the_position_reproduces_the_fault_and_the_traceback_is_the_user_s():
    class Mine(Count):
        def features(self, taken, seat):
            return {"total": 1 / (taken[-2:] != [2, 1])}

    (fault,) = check(Mine)
    assert Mine().parse_position(fault.position.partition(" (")[0])[-2:] == [2, 1]
    assert "taken[-2:] != [2, 1]" in fault.traceback
    assert "checking" not in fault.traceback


def test_missing_methods_and_hidden_information():
    assert "needs moves() and play()" in repr(only_fault(Rules))
    assert "needs start" in repr(only_fault(Count, start=Rules.start))
    assert "would cheat" in repr(only_fault(Pig, hidden_information=True))


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"turn": Rules.turn, "seats": 1}, "add turn"),
        ({"features": None}, "nothing reads it"),
        ({"features": lambda self, taken: {}}, "must take .self, state, seat."),
        ({"style": {"total": 1.0}}, "list of Numbers"),
        ({"style": Number("total", 1.0)}, "list of Numbers"),
        ({"style": [Number("total", 1.0), Number("depth", 0.2)]}, "rename yours"),
        ({"play": lambda self, taken, move: taken.append(move) or taken}, "changes the state"),
        ({"outcome": lambda self, taken: -1 if sum(taken) > 8 else None}, "returned -1"),
        ({"odds": lambda self, taken: [1] * 6}, "where a player is to move"),
    ],
)
def test_a_newcomer_s_mistake_is_named_by_check_and_by_an_opponent_too(changes, words):
    methods = {key: value for key, value in {**vars(Count), **changes}.items() if value}
    mine = type("Mine", (Rules,), {k: v for k, v in methods.items() if not k.startswith("_")})
    assert re.search(words, repr(check(mine)))
    with pytest.raises(RulesError, match=words):
        cpu = Opponent(mine(), slice_ms=None)
        cpu.update([2, 2, 2, 1])


def test_what_newcomers_write_and_is_harmless_just_works():
    mine = type("Mine", (Count,), {"style": [Number("total", 1)], "odds": lambda self, taken: None})
    assert check(mine, games=2) == []
    assert Opponent(mine(), Character("c", style={"total": 0.2}), 4.537).level == 4.5
    with pytest.raises(InputError, match=r"read from .*characters"):
        Opponent(mine(), "greedy")


def test_real_time_mistakes():
    def tick(self, table, pads, luck):
        Pong.tick(self, table, pads, luck)
        table.x += int.from_bytes(os.urandom(4)) / 2**32

    assert only_fault(Pong, tick=tick).kind == "random"
    assert "shares part" in repr(only_fault(Pong, copy=lambda _, table: table))
    assert "return Buttons" in repr(only_fault(Pong, reflex=lambda *_: "up"))


def moves(state, out):
    out[0], out[1] = 1, 2
    return 2


def play(state, move):
    state[0] += move


def outcome(state):
    return End.DRAW if state[0] >= 9 else None


def moves_past_the_end(state, out):
    for move in range(2 + state[0] // 4):
        out[move] = 1 + move
    return 2


def moves_that_write(state, out):
    state[1] += 1
    return moves(state, out)


def play_past_the_end(state, move):
    state[0] += move
    state[state[0] // 3] += 0


def play_that_overflows(state, move):
    state[0] += move
    state[1] = (1 << 30 * int(state[0])) % 7


def play_with_a_dict(state, move):
    state[0] += {1: 1, "two": [2]}.get(move, 2)


@pytest.mark.parametrize(
    ("kind", "function", "kernel"),
    [
        ("overrun", "moves", Kernel(moves_past_the_end, play, outcome)),
        ("overrun", "moves", Kernel(lambda state, out: moves(state, out) + 1, play, outcome)),
        ("overrun", "play", Kernel(moves, play_past_the_end, outcome)),
        ("changes-state", "moves", Kernel(moves_that_write, play, outcome)),
        ("disagrees", "play", Kernel(moves, play_that_overflows, outcome)),
        ("not-compilable", "play", Kernel(moves, play_with_a_dict, outcome)),
    ],
)
def test_a_kernel_s_mistake_is_found_even_with_its_own_checks_off(kind, function, kernel):
    fault = only_fault(CompiledRules, kernel=kernel, state_size=2, max_moves=2, checked=False)
    assert (fault.kind, fault.function) == (kind, f"Mine.{function}()")


def test_a_game_that_does_not_follow_its_seed():
    class Loose(Game):
        name, rules = "loose", Count()

        def tick(self, pads):
            if random.random() < 0.005:
                self.outcome = Outcome(0, "luck")

        def turn(self, seat):
            return None

        def view(self, seat):
            return View(self.frame, seat, None, None, True)

    random.seed(1)
    assert [fault.kind for fault in check(Loose)] == ["random"]


def test_it_shows_progress_and_names_few_of_a_wide_game_s_moves():
    class Wide(Rules):
        named = 0

        def start(self):
            return 0

        def moves(self, made):
            return range(20_000)

        def play(self, made, move):
            return made + 1

        def outcome(self, made):
            return 0 if made == 2 else None

        def move_name(self, move):
            Wide.named += 1
            return str(move)

    shown = []
    assert check(Wide, games=20, progress=lambda *step: shown.append((*step, Wide.named))) == []
    assert [step[:3] for step in shown[:20]] == [("Playing at random", n, 20) for n in range(20)]
    assert shown[20][0] == "Trying the characters" and shown[20][3] < 10 * 20_000
