"""The models of plain, real-time and compiled rules."""

import functools
from collections.abc import Callable
from typing import Any

from playertwo.core.model.base import Model
from playertwo.core.model.object_stack import GuardedStack, ObjectStack
from playertwo.core.model.steps import Evaluator, StateStack
from playertwo.core.states.copying import WorkingCopy
from playertwo.core.states.snapshot import Snapshot

_COMPILED_SPEED_UP = 100  # a cautious guess, for rules that do not give their own speed


class PlainModel(Model):
    """The model of rules whose `play` returns a new state."""

    def stack(self, evaluator: Evaluator | None, plies: int) -> StateStack:
        return GuardedStack(self, evaluator, plies)


class RealTimeModel(Model):
    """The model of plain rules that have `tick`."""

    changes_states = True

    def stack(self, evaluator: Evaluator | None, plies: int) -> StateStack:
        return ObjectStack(self, evaluator, plies)

    def copy(self, state: Any) -> Any:
        return self.rules.copy(state) if self.has("copy") else super().copy(state)

    def working_copy(self, state: Any, snapshot: Snapshot | None = None) -> WorkingCopy:
        return WorkingCopy(self.copy(state), (), ())  # buttons hold no pieces


class CompiledModel(Model):
    """For turns or frames. With an evaluator that is not compiled, the search is plain Python."""

    changes_states = True

    def stack(self, evaluator: Evaluator | None, plies: int) -> StateStack:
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

    def play(self, state: Any, move: Any) -> Any:
        return self.rules.play_listed(state, move)

    def copy(self, state: Any) -> Any:
        return self.rules.own(state).copy()

    def working_copy(self, state: Any, snapshot: Snapshot | None = None) -> WorkingCopy:
        return WorkingCopy(self.copy(state), (), ())

    def revisit(self, state: Any, bookmark: Any) -> tuple[Any, Any]:
        return state, bookmark

    def view(self, state: Any, seat: int) -> Any:
        return self.rules.changed_by("view", state, seat) if self.traits.has_secrets else state

    def dealer(self, view: Any, seat: int) -> Callable[[int], Any]:
        return functools.partial(self.rules.changed_by, "deal", view, seat)

    def _points_of(self, state: Any, seat: int) -> Any:
        return self.rules._call("points", self.rules.own(state), seat)

    @property
    def _constants(self) -> dict[int, Any]:
        return {}


class _ArraysAsObjects(ObjectStack):
    """A move is an integer, and so its own bookmark."""

    def _moving(self) -> dict[str, Any]:
        def same(memory: None, ply: int, move: Any) -> Any:
            return move

        return super()._moving() | {"bookmark": same, "revisit": same, "restores_states": False}


def _is_compiled(evaluator: Evaluator | None) -> bool:
    return evaluator is None or hasattr(evaluator, "py_func")
