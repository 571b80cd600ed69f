"""The models of plain, real-time and compiled rules."""

import functools
from collections.abc import Callable
from typing import Any, cast

from playertwo.core.buttons import Buttons
from playertwo.core.model.base import Model
from playertwo.core.model.object_stack import GuardedStack, ObjectStack
from playertwo.core.model.steps import Evaluator, StateStack
from playertwo.core.model.storage import (
    Bookmark,
)
from playertwo.core.native.rules import Array, CompiledRules
from playertwo.core.real_time import RealTimeRules
from playertwo.core.states.copying import WorkingCopy
from playertwo.core.states.snapshot import Snapshot
from playertwo.core.variables import Move, State

_COMPILED_SPEED_UP = 100  # a cautious guess, for rules that do not give their own speed


class PlainModel(Model[State, Move]):
    """The model of rules whose `play` returns a new state."""

    def stack(self, evaluator: Evaluator | None, plies: int) -> StateStack[State, Move]:
        return GuardedStack(self, evaluator, plies)


class RealTimeModel(Model[State, Buttons]):
    """The model of plain rules that have `tick`."""

    rules: RealTimeRules[State]
    changes_states = True

    def stack(self, evaluator: Evaluator | None, plies: int) -> StateStack[State, Buttons]:
        return ObjectStack(self, evaluator, plies)

    def copy(self, state: State) -> State:
        return self.rules.copy(state) if self.has("copy") else super().copy(state)

    def working_copy(self, state: State, snapshot: Snapshot | None = None) -> WorkingCopy:
        return WorkingCopy(self.copy(state), (), ())  # buttons hold no pieces


class CompiledModel(Model[Array, int]):
    """For turns or frames. With an evaluator that is not compiled, the search is plain Python."""

    rules: CompiledRules
    changes_states = True

    def stack(self, evaluator: Evaluator | None, plies: int) -> StateStack[Array, int]:
        if not _is_compiled(evaluator):
            return _ArraysAsObjects(self, evaluator, plies)
        from playertwo.core.model.array_stack import ArrayStack  # it imports NumPy

        return ArrayStack(self, evaluator, plies)

    def nodes_per_frame(self, evaluator: Evaluator | None, usual: int) -> int:
        if not _is_compiled(evaluator):
            return usual
        return super().nodes_per_frame(evaluator, usual * _COMPILED_SPEED_UP)

    @property
    def feature_names(self) -> list[str]:
        return list(self.rules.feature_names)

    def play(self, state: Array, move: int) -> Array:
        return self.rules.play_listed(state, move)

    def copy(self, state: Array) -> Array:
        return self.rules.own(state).copy()

    def working_copy(self, state: Array, snapshot: Snapshot | None = None) -> WorkingCopy:
        return WorkingCopy(self.copy(state), (), ())

    def revisit(self, state: Array, bookmark: Bookmark) -> tuple[Array, int]:
        return state, cast(int, bookmark)

    def view(self, state: Array, seat: int) -> Array:
        return self.rules.changed_by("view", state, seat) if self.traits.has_secrets else state

    def dealer(self, view: Array, seat: int) -> Callable[[int], Array]:
        return functools.partial(self.rules.changed_by, "deal", view, seat)

    def _points_of(self, state: Array, seat: int) -> object:
        return self.rules._call("points", self.rules.own(state), seat)

    @property
    def _constants(self) -> dict[int, object]:
        return {}


class _ArraysAsObjects(ObjectStack[Array, int]):
    """A move is an integer, and so its own bookmark."""

    def _moving(self) -> dict[str, Any]:
        def same(memory: None, ply: int, move: int) -> int:
            return move

        return super()._moving() | {"bookmark": same, "revisit": same, "restores_states": False}


def _is_compiled(evaluator: Evaluator | None) -> bool:
    return evaluator is None or hasattr(evaluator, "py_func")
