"""Playing by plain Python while another process compiles."""

import os
import subprocess
import sys
import textwrap

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks import four
from benchmarks.hearts import Hearts
from playertwo import Character, CompiledRules, Kernel, Opponent, compiled
from playertwo.core.native import compiling
from playertwo.core.native.stand_in import stand_in_for
from playertwo.games.checkers.rules import CheckersRules

TABLE = np.array([30_000, 20_000], np.int16)


def unlike_numpy(cells, seed):
    pair = (cells[0] > 3) + (cells[1] > 3)
    mixed = (seed * 6364136223846793005 + 1442695040888963407) >> 33
    return pair, cells[0] * cells[1], cells[0] << 9, TABLE[0] + TABLE[1], mixed, -seed // 7


MACHINE_CODE = compiled(unlike_numpy)


@given(st.integers(0, 255), st.integers(0, 255), st.integers(-(2**62), 2**62))
def test_the_stand_in_computes_as_machine_code_does(first, second, seed):
    args = np.array([first, second], np.uint8), seed
    found = stand_in_for(unlike_numpy, args)(*args)
    assert found == MACHINE_CODE(*args) and {type(each) for each in found} == {int}


@pytest.mark.parametrize("kind", [np.uint64, np.float32])
def test_there_is_no_stand_in_for_numbers_that_python_lacks(kind):
    assert stand_in_for(unlike_numpy, (np.zeros(2, kind), 1)) is None


@pytest.fixture
def held_up(monkeypatch):
    """Everything is ordered, and no order is filled until something waits for it."""
    from playertwo.core.native.cache import MachineCodeCache

    orders = []
    monkeypatch.setattr(MachineCodeCache, "has", lambda *_: False)
    monkeypatch.setattr(compiling, "place", orders.append)
    monkeypatch.setattr(compiling, "finish", lambda: [order.fill() for order in orders])
    return orders


def think(cpu, state):
    while (move := cpu.update(state)) is None:
        pass
    return move, cpu.decision.ranking.values, cpu.decision.ranking.nodes


@pytest.mark.parametrize(
    ("kind", "level"), [(four.Compiled, 4), (four.NoFeatures, 1), (CheckersRules, 2), (Hearts, 1)]
)
def test_changing_to_machine_code_during_a_decision_changes_nothing(kind, level, held_up):
    def play(rules, change_over_at):
        cpu, made = Opponent(rules, level=level, seed=3, slice_ms=0.01), []
        state = rules.parse_position("start")
        for number in range(3):
            cpu.update(state)
            if number == change_over_at:
                compiling.finish()
            made.append(think(cpu, state))
            assert all(order.is_filled for order in held_up) == (number >= change_over_at)
            state = rules.play(state, made[-1][0])
        return made

    rules = kind()
    rules.nodes_per_frame = 20
    assert play(rules, 2) == play(rules, -1)


def _two_moves(state, out):
    out[0], out[1] = 1, 200
    return 2


def _add_twice(state, move):
    state[1] += 1
    state[0] += move + move  # it wraps round in machine code, and NumPy refuses it


def _after_four(state):
    return 0 if state[1] == 4 else None


def _first_cell(state, seat):
    return (state[0],)


class Wrapping(CompiledRules):
    kernel = Kernel(_two_moves, _add_twice, _after_four, _first_cell)
    state_size, state_type = 2, "uint8"
    style, feature_names = four.STYLE, ("lead",)


def test_what_fails_only_in_plain_python_is_done_again_by_machine_code(held_up):
    rules = Wrapping()
    Opponent(rules)
    assert not any(order.is_filled for order in held_up)
    assert rules.play(rules.start(), 200).tolist() == [144, 1]
    rules = Wrapping()
    cpu = Opponent(rules, Character(name="Greedy", style={"depth": 2}), "max")
    assert think(cpu, rules.start()) == think(Opponent(rules, cpu.character, "max"), rules.start())


def test_a_decision_that_is_not_sliced_waits_for_machine_code(held_up):
    rules = four.Compiled()
    Opponent(rules, level=4).decide(rules.start())
    assert held_up and all(order.is_filled for order in held_up)


GAME = """
from playertwo import CompiledRules, Kernel, Opponent
from playertwo.core.native import compiling
import psutil

with open("runs.log", "a") as log:
    log.write("run\\n")

def moves(state, out):
    out[0] = 1
    return 1

def play(state, move):
    state[0] += {step}

def outcome(state):
    return 0 if state[0] > 2 else None

class Count(CompiledRules):
    kernel = Kernel(moves, play, outcome)
    state_size = 1

rules = Count()
cpu = Opponent(rules)
print(compiling.progress() is not None)
while compiling.progress() is not None:
    compiling._server and compiling._server.join(0.1)
print(rules.play(rules.start(), 1)[0], *(each.pid for each in psutil.Process().children()))
"""


def run_game(folder, step):
    (folder / "game.py").write_text(textwrap.dedent(GAME).format(step=step))
    env = {**os.environ, "PLAYERTWO_CACHE": str(folder / "cache")}
    command = [sys.executable, "game.py"]
    return subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)


def test_another_process_fills_the_cache_and_ends_without_running_the_users_file(tmp_path):
    import psutil

    was_ordered, cell, compiler = run_game(tmp_path, "move").stdout.split()
    assert (was_ordered, cell) == ("True", "1") and not psutil.pid_exists(int(compiler))
    assert (tmp_path / "runs.log").read_text() == "run\n"
    again = run_game(tmp_path, "move")
    assert (again.stdout.split(), again.stderr) == (["False", "1"], "")


def test_what_cannot_be_compiled_is_reported_when_the_compiler_has_tried(tmp_path):
    ran = run_game(tmp_path, "len(repr(vars()))")
    assert ran.stdout == "True\n" and "TypingError" in ran.stderr
