"""A stack of fixed arrays, for compiled rules."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, cast

import numpy as np

from playertwo.core.errors import RulesError
from playertwo.core.learned import native
from playertwo.core.model import array_table
from playertwo.core.model.base import Model
from playertwo.core.model.steps import PLAYING, Evaluator, Steps, constant_steps
from playertwo.core.model.storage import (
    Bookmark,
    Item,
    Items,
    Memory,
    MoveLists,
    Table,
)
from playertwo.core.native.bits import copy_items, row_of, total, weigh
from playertwo.core.native.function import Compiled
from playertwo.core.native.rules import Array, CompiledRules
from playertwo.core.real_time import TYPICAL_LUCK
from playertwo.core.rules import Style
from playertwo.core.score import as_estimate

_INDICES_ARE_SAFE = True  # see core/native/link.py; `counted` guards what a kernel can spoil


class Arrays(NamedTuple):
    """The arrays that the compiled steps work on."""

    states: Array
    moves: Array
    odds: Array
    #: The style as one record, and the weights of the features in their order.
    style: Array
    weights: Array
    #: What is dealt from, as the only row; and the one item of its seat.
    seen: Array
    viewer: Array
    #: NativeTables, or 0 if nothing has been learned.
    learned: Any


class ArrayStack:
    """The StateStack of compiled rules: a row of an array for each ply."""

    def __init__(self, model: Model, evaluator: Evaluator | None, plies: int) -> None:
        rules: CompiledRules = model.particular
        self._rules = rules
        self._model, self._evaluator = model, evaluator
        self._style: Style | None = None
        names = [number.name for number in rules.style]
        for name in rules.feature_names:
            if name not in names:
                raise RulesError(
                    f"{type(rules).__name__}: the feature {name!r} has no weight; "
                    "add a Number with that name to the rules' style"
                )
        rules.prepare()  # also proves that the kernel's tuples have the declared lengths
        # Each state is padded to whole words, so that it can be hashed a word at a time.
        self._words = np.zeros((plies + 1, _words_in(rules)), np.int64)
        self._tables = array_table.Tables(self._words, _words_in(rules, rules.key_size))
        self._moves: Array = np.zeros((plies + 1, rules.max_moves), np.int64)
        self.max_moves = rules.max_moves
        self._arrays = Arrays(
            states=self._words.view(rules.state_type),
            moves=self._moves,
            odds=np.zeros(self._moves.shape if model.traits.chance else (1, 1)),
            style=rules.pack(dict.fromkeys(names, 0.0)),
            weights=np.zeros(len(rules.feature_names)),
            seen=np.zeros((1, rules.state_size), rules.state_type),
            viewer=np.zeros(1, np.int64),
            learned=native.native_tables(model) if model.learned else 0,
        )
        self.memory, self.moves = Memory(self._arrays), cast(MoveLists, self._moves)

    def load(self, state: Array, style: Style) -> Sequence[int]:
        memory = self._arrays
        listed = self._rules.moves(state)
        memory.states[0, : len(state)] = state
        memory.moves[0, : len(listed)] = listed
        if style != self._style:
            self._style = dict(style)
            memory.style[:] = self._rules.pack(style)
            memory.weights[:] = [style[name] for name in self._rules.feature_names]
            if self._model.learned:
                native.load_style(self._model, style, memory.learned, memory.weights)
        return listed

    def conceal(self, state: Array, seat: int) -> None:
        self._arrays.seen[0], self._arrays.viewer[0] = self._model.view(state, seat), seat

    def code_of(self, move: int) -> int:
        return int(move)

    def finish(self) -> None:
        """Nothing changes the state at ply 0."""

    def bookmarks(self, ply: int, indices: Iterable[int]) -> list[Bookmark]:
        return list(map(self._moves[ply].item, indices))

    def state_at(self, ply: int) -> Array:
        return self._arrays.states[ply, : self._rules.state_size]

    def array(self, count: int, kind: type[Item]) -> Items[Item]:
        return np.zeros(count, np.float64 if kind is float else np.int64)  # type: ignore[return-value]

    def to_list(self, items: Items[Item]) -> list[Item]:
        return items.tolist()  # type: ignore[attr-defined, no-any-return]

    def table(self, size: int) -> Table:
        return Table(self._tables.empty(size))

    def bind(self, build: Callable[[Steps], Callable[..., Any]]) -> Callable[..., Any]:
        rules, evaluator = self._rules, self._evaluator
        programs, key = rules._programs, (build, evaluator, native.program_key(self._model.learned))
        if key not in programs:
            # An evaluator from outside the game is held to its own setting, which is on by default.
            checked = rules.checked or (evaluator and getattr(evaluator, "checked", True))
            loop = build(_steps(self._model, evaluator))
            program = programs[key] = Compiled(loop, bool(checked), rules.label)
            program.may_stand_in = True
        return programs[key]


def _words_in(rules: CompiledRules, items: int = 0) -> int:
    items = min(items or rules.state_size, rules.state_size)
    return (items * np.dtype(rules.state_type).itemsize + 7) // 8


def _steps(model: Model, evaluator: Any) -> Steps:
    rules: CompiledRules = model.particular
    traits = model.traits
    kernel, size, room = rules.kernel, rules.state_size, rules.max_moves
    list_moves, list_forcing, list_odds = kernel.moves, kernel.forcing_moves, kernel.odds
    make_move, earned, features = kernel.play, kernel.reward, kernel.features
    find_outcome, find_turn = kernel.outcome, kernel.turn
    points_of, lead_weights = kernel.points, traits.lead_weights
    one_frame: Any = kernel.tick
    fill_in = kernel.deal
    judged = rules.game.state_size if traits.simultaneous else size  # type: ignore[attr-defined]
    own_terms = evaluator is None
    prediction: Any = model.learned and native.build_prediction(model)

    def all_moves(state: Array, last: bool, out: Array) -> int:
        return list_moves(state, out)

    list_follow_ups = kernel.follow_ups or all_moves

    # Each step takes its own row. A helper that returned one would make Numba count references.

    def counted(count: int) -> int:
        if not 0 <= count <= room:
            raise IndexError("the kernel listed more moves than max_moves, or fewer than none")
        return count

    def legal(memory: Arrays, ply: int) -> int:
        return counted(
            list_moves(row_of(memory.states, ply, size), row_of(memory.moves, ply, room))
        )

    def forcing(memory: Arrays, ply: int) -> int:
        return counted(
            list_forcing(row_of(memory.states, ply, size), row_of(memory.moves, ply, room))
        )

    def follow_ups(memory: Arrays, ply: int, last: bool) -> int:
        return counted(
            list_follow_ups(
                row_of(memory.states, ply, size),
                last and own_terms,
                row_of(memory.moves, ply, room),
            )
        )

    def promote(memory: Arrays, ply: int, count: int, move: int) -> None:
        listed = row_of(memory.moves, ply, room)
        for index in range(count):
            if listed[index] == move:
                for later in range(index, 0, -1):
                    listed[later] = listed[later - 1]
                listed[0] = move
                return

    def fork(memory: Arrays, ply: int) -> None:
        copy_items(row_of(memory.states, ply + 1, size), row_of(memory.states, ply, size), size)

    def begin_playout(memory: Arrays) -> None:
        pass

    def advance(memory: Arrays, ply: int, move: int) -> int:
        make_move(row_of(memory.states, ply, size), move)
        return outcome(memory, ply)

    def descend(memory: Arrays, ply: int, move: int) -> int:
        fork(memory, ply)
        return advance(memory, ply + 1, move)

    def reward(memory: Arrays, ply: int, move: int) -> float:
        return total(
            earned(
                row_of(memory.states, ply, size),
                move,
                row_of(memory.states, ply + 1, size),
                memory.style[0],
            )
        )

    def tick(memory: Arrays, ply: int, pads: Array, frames: int) -> int:
        for _ in range(frames):
            one_frame(row_of(memory.states, ply, size), pads, TYPICAL_LUCK)
            result = outcome(memory, ply)
            if result != PLAYING:
                return result
        return PLAYING

    def outcome(memory: Arrays, ply: int) -> int:
        return _or_playing(find_outcome(row_of(memory.states, ply, size)))

    def turn(memory: Arrays, ply: int) -> int:
        return int(find_turn(row_of(memory.states, ply, size)))

    def chance_moves(memory: Arrays, ply: int) -> int:
        listed, weights = row_of(memory.moves, ply, room), row_of(memory.odds, ply, room)
        count, kept = counted(list_odds(row_of(memory.states, ply, size), weights)), 0
        if count and legal(memory, ply) != count:
            raise IndexError("the kernel's odds() must give a number for each of the moves")
        for index in range(count):
            listed[kept], weights[kept] = listed[index], weights[index]
            kept += weights[index] > 0
        return kept

    def odds(memory: Arrays, ply: int, index: int) -> float:
        return float(memory.odds[ply, index])

    def points(memory: Arrays, ply: int, seat: int) -> float:
        lead = 0.0
        for other in range(len(lead_weights)):
            lead += lead_weights[seat][other] * points_of(row_of(memory.states, ply, size), other)
        return as_estimate(lead)

    def weighed(memory: Arrays, ply: int, seat: int) -> float:
        return as_estimate(weigh(features(row_of(memory.states, ply, size), seat), memory.weights))

    def with_learned(memory: Arrays, ply: int, seat: int) -> float:
        value = prediction(memory.learned, row_of(memory.states, ply, size), seat)
        if memory.learned.factors[1]:
            value += memory.learned.factors[1] * points(memory, ply, seat)
        for weight in memory.weights:
            if weight:
                return as_estimate(value + weighed(memory, ply, seat))
        return as_estimate(value)

    def evaluated(memory: Arrays, ply: int, seat: int) -> float:
        return as_estimate(float(evaluator(row_of(memory.states, ply, judged), seat)))

    def deal(memory: Arrays, ply: int, seed: int) -> None:
        copy_items(row_of(memory.states, ply, size), row_of(memory.seen, 0, size), size)
        fill_in(row_of(memory.states, ply, size), memory.viewer[0], seed)

    def pending(memory: Arrays, ply: int) -> int:
        return int(memory.states[ply, size - 1])  # see `compiled_rounds`

    steps: dict[str, Any] = {
        "deal": deal,
        "code": _same_move,
        "pending": pending,
        "legal": legal,
        "forcing": forcing,
        "follow_ups": follow_ups,
        "promote": promote,
        "alike": _alike,
        "descend": descend,
        "reward": reward,
        "fork": fork,
        "advance": advance,
        "begin_playout": begin_playout,
        "tick": tick,
        "bookmark": _same_move,
        "revisit": _same_move,
        "restores_states": False,
        "turn": turn,
        "odds": odds,
        "chance_moves": chance_moves,
        "points": points,
        "value": evaluated if evaluator else with_learned if model.learned else weighed,
        "recall": array_table.recall,
        "remember": array_table.remember,
    }
    return Steps(**steps, **constant_steps(traits, evaluator))


def _alike(memory: Arrays, ply: int, move: int, other: int) -> bool:
    return move == other


def _same_move(memory: Arrays, ply: int, move: int) -> int:
    """A move is an integer, and so its own bookmark."""
    return move


def _or_playing(outcome: int | None) -> int:
    if outcome is None:
        return PLAYING
    return outcome + 0  # the sum is what tells Numba that this is no longer optional
