"""The line of play that a search is trying: a state, and its moves, for each ply.

A search touches rules only through the four Steps, so one source serves plain and compiled rules.
For compiled rules, the steps and the search are compiled together with the game's kernel.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol

from playertwo.core.errors import RulesError
from playertwo.core.native.bits import copy_items, total, weigh
from playertwo.core.native.function import Compiled
from playertwo.core.native.rules import CompiledRules
from playertwo.core.rules import Rules, Style
from playertwo.search.scoring import Evaluator, value_terms

#: What `Steps.outcome` gives while the game goes on.
PLAYING = -3


class Steps(NamedTuple):
    """Each takes the line's `memory` first."""

    #: (ply, last): list the follow-ups of the state at `ply`, and return how many.
    expand: Callable[[Any, int, bool], int]
    #: (ply, index): make the state at `ply + 1` by one of those moves, and return its reward.
    play: Callable[[Any, int, int], float]
    #: (ply): as `Rules.outcome`, with PLAYING for None.
    outcome: Callable[[Any, int], int]
    #: (ply, seat): the value of the state at `ply`.
    value: Callable[[Any, int, int], float]


class Line(Protocol):
    memory: Any

    def load(self, state: Any, style: Style) -> Sequence[Any]:
        """Put a state at ply 0, and return its legal moves."""

    def numbers(self, count: int, kind: type) -> Any:
        """Room for `count` ints or floats, of a kind that the bound search can use."""

    def bind(self, build: Callable[[Steps], Callable[..., Any]]) -> Callable[..., Any]:
        """Build a search's inner loop on this line's steps."""


def new_line(rules: Rules[Any, Any], evaluator: Evaluator | None) -> Line:
    if isinstance(rules, CompiledRules) and runs_compiled(rules, evaluator):
        return ArrayLine(rules, evaluator)
    return ObjectLine(rules, evaluator)


def runs_compiled(rules: Rules[Any, Any], evaluator: Evaluator | None) -> bool:
    return isinstance(rules, CompiledRules) and (evaluator is None or hasattr(evaluator, "py_func"))


def play_listed(rules: Rules[Any, Any]) -> Callable[[Any, Any], Any]:
    """The rules' `play`, less any check that the move is legal."""
    return rules.play_listed if isinstance(rules, CompiledRules) else rules.play


class ObjectLine:
    """A line of Python objects."""

    def __init__(self, rules: Rules[Any, Any], evaluator: Evaluator | None) -> None:
        self.memory = self
        self._rules = rules
        self._play = play_listed(rules)
        self._evaluator = evaluator
        self._states: list[Any] = [None] * (rules.max_depth + 1)
        self._moves: list[Sequence[Any]] = [()] * rules.max_depth
        self._style: Style = {}

    def load(self, state: Any, style: Style) -> Sequence[Any]:
        self._states[0], self._style = state, style
        self._moves[0] = list(self._rules.moves(state))
        return self._moves[0]

    def numbers(self, count: int, kind: type) -> Any:
        return [kind()] * count

    def bind(self, build: Callable[[Steps], Callable[..., Any]]) -> Callable[..., Any]:
        line = ObjectLine
        return build(Steps(line.expand, line.play, line.outcome, line.value))

    def expand(self, ply: int, last: bool) -> int:
        last = last and self._evaluator is None
        moves = self._moves[ply] = list(self._rules.follow_ups(self._states[ply], last))
        return len(moves)

    def play(self, ply: int, index: int) -> float:
        state, move = self._states[ply], self._moves[ply][index]
        after = self._states[ply + 1] = self._play(state, move)
        return total(self._rules.reward(state, move, after, self._style).values())

    def outcome(self, ply: int) -> int:
        outcome = self._rules.outcome(self._states[ply])
        return PLAYING if outcome is None else outcome

    def value(self, ply: int, seat: int) -> float:
        terms = value_terms(self._rules, self._evaluator, self._style, self._states[ply], seat)
        return total(terms.values())


class ArrayLine:
    """A line of fixed arrays."""

    def __init__(self, rules: CompiledRules, evaluator: Evaluator | None) -> None:
        import numpy as np

        self._rules = rules
        self._evaluator = evaluator
        self._style: Style | None = None
        names = [number.name for number in rules.style]
        for name in rules.feature_names:
            if name not in names:
                raise RulesError(
                    f"{type(rules).__name__}: the feature {name!r} has no weight; "
                    "add a Number with that name to the rules' style"
                )
        rules.prepare()  # also proves that the kernel's tuples have the declared lengths
        self.memory = (
            np.zeros((rules.max_depth + 1, rules.state_size), rules.state_type),
            np.zeros((rules.max_depth, rules.max_moves), np.int64),
            rules.pack(dict.fromkeys(names, 0.0)),
            np.zeros(len(rules.feature_names)),
        )

    def load(self, state: Any, style: Style) -> Sequence[Any]:
        states, moves, packed, weights = self.memory
        listed = self._rules.moves(state)
        states[0] = state
        moves[0, : len(listed)] = listed
        if style != self._style:
            self._style = dict(style)
            packed[:] = self._rules.pack(style)
            weights[:] = [style[name] for name in self._rules.feature_names]
        return listed

    def numbers(self, count: int, kind: type) -> Any:
        import numpy as np

        return np.zeros(count, np.int64 if kind is int else np.float64)

    def bind(self, build: Callable[[Steps], Callable[..., Any]]) -> Callable[..., Any]:
        rules, evaluator = self._rules, self._evaluator
        programs = vars(rules).setdefault("_programs", {})  # shared by all opponents on the rules
        if (build, evaluator) not in programs:
            # An evaluator from outside the game is held to its own setting, which is on by default.
            checked = rules.checked or (evaluator and getattr(evaluator, "checked", True))
            loop = build(_array_steps(rules, evaluator))
            programs[build, evaluator] = Compiled(loop, bool(checked), rules.label)
        program: Callable[..., Any] = programs[build, evaluator]
        return program


def _array_steps(rules: CompiledRules, evaluator: Any) -> Steps:
    kernel, size = rules.kernel, rules.state_size
    list_moves, make_move, reward = kernel.moves, kernel.play, kernel.reward
    find_outcome, features = kernel.outcome, kernel.features

    def all_moves(state: Any, last: bool, out: Any) -> int:
        return list_moves(state, out)

    follow_ups = kernel.follow_ups or all_moves
    own_terms = evaluator is None

    def expand(memory: Any, ply: int, last: bool) -> int:
        states, moves, _, _ = memory
        return follow_ups(states[ply], last and own_terms, moves[ply])

    def play(memory: Any, ply: int, index: int) -> float:
        states, moves, style, _ = memory
        state, move, after = states[ply], moves[ply, index], states[ply + 1]
        copy_items(after, state, size)
        make_move(after, move)
        return total(reward(state, move, after, style[0]))

    def outcome(memory: Any, ply: int) -> int:
        return _or_playing(find_outcome(memory[0][ply]))

    def weighed(memory: Any, ply: int, seat: int) -> float:
        states, _, _, weights = memory
        return weigh(features(states[ply], seat), weights)

    def evaluated(memory: Any, ply: int, seat: int) -> float:
        return float(evaluator(memory[0][ply], seat))

    return Steps(expand, play, outcome, weighed if evaluator is None else evaluated)


def _or_playing(outcome: int | None) -> int:
    if outcome is None:
        return PLAYING
    return outcome + 0  # the sum is what tells Numba that this is no longer optional
