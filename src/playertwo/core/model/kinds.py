"""The models of plain, real-time and compiled rules."""

import copy
import functools
from collections.abc import Callable, Hashable
from types import SimpleNamespace
from typing import Any, cast

from playertwo.core.buttons import Buttons
from playertwo.core.model.base import Model
from playertwo.core.model.object_stack import GuardedStack, ObjectStack
from playertwo.core.model.steps import PLAYING, Evaluator, StateStack
from playertwo.core.model.storage import (
    Bookmark,
    Ints,
)
from playertwo.core.native.rules import Array, CompiledRules
from playertwo.core.real_time import TYPICAL_LUCK, RealTimeRules
from playertwo.core.sandbox.luck import Luck
from playertwo.core.sandbox.moment import Moment
from playertwo.core.sandbox.present import present
from playertwo.core.sandbox.snapshot import Snapshot, table_key
from playertwo.core.sandbox.watch import Watch
from playertwo.core.sandbox.working_copy import WorkingCopy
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
        return _FrameStack(self, evaluator, plies)


class CompiledModel(Model[Array, int]):
    """For turns or frames. With an evaluator that is not compiled, the search is plain Python."""

    rules: CompiledRules
    changes_states = True
    is_sandboxed = False

    def stack(self, evaluator: Evaluator | None, plies: int) -> StateStack[Array, int]:
        if not _is_compiled(evaluator):
            kind = _FramesAsObjects if self.traits.real_time else _ArraysAsObjects
            return kind(self, evaluator, plies)
        from playertwo.core.model.array_stack import ArrayStack  # it imports NumPy

        return ArrayStack(self, evaluator, plies)

    def nodes_per_frame(self, evaluator: Evaluator | None, usual: int) -> float:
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

    private_copy = glimpse = copy

    def copy_with(self, state: Any, moves: Any) -> tuple[Any, Any]:
        return copy.deepcopy((state, moves))

    def working_copy(self, state: Array, snapshot: Snapshot | None = None) -> WorkingCopy:
        # With simultaneous moves it may be the game's own state, which is shorter than a round's.
        return WorkingCopy(copy.deepcopy(state) if self.traits.simultaneous else self.copy(state))

    def snapshot(self, state: Array, is_watched: bool = False) -> Snapshot:
        return Snapshot(state, watch=Watch() if is_watched else None)

    def atoms_in(self, state: Array) -> list[Any]:
        return state.tolist()  # type: ignore[no-any-return]

    def key(self, state: Array) -> Hashable | None:
        return table_key(state)

    def revisit(self, state: Array, bookmark: Bookmark) -> tuple[Array, int]:
        return state, cast(int, bookmark)

    def view(self, state: Array, seat: int) -> Array:
        return self.rules.changed_by("view", state, seat) if self.traits.has_secrets else state

    def observer(self) -> Callable[[Array, int], Array]:
        """The array itself, since machine code cannot call `observation`."""
        return self.view

    def dealer(self, view: Array, seat: int) -> Callable[[int], Array]:
        return functools.partial(self.rules.changed_by, "deal", view, seat)

    def _points_of(self, state: Array, seat: int) -> object:
        return self.rules._call("points", self.rules.own(state), seat)


class _FrameStack(ObjectStack[State, Move]):
    """For real time. Each ply has a copy of the state, and its own clocks, events and timers."""

    def _put_root(self, state: State, listed: list[Move]) -> None:
        super()._put_root(state, listed)
        # Compiled rules run in no world.
        self._world: Any = present.world or SimpleNamespace(moment=Moment(), luck=Luck())
        self._moments = [self._world.moment] * len(self._moves)

    def _moving(self) -> dict[str, Any]:
        model, states, ended = self._model, self._states, self._checked
        one_frame, find_outcome = model.particular.tick, model.rules.outcome
        scope, distrusted = model.sandbox.scope, model.sandbox.distrusted
        own_copy: Any = model.particular.copy if model.has("copy") else None

        def fork(memory: None, ply: int) -> None:
            state = states[ply]
            is_trusted = own_copy and type(state) not in distrusted
            states[ply + 1] = own_copy(state) if is_trusted else model.copy(state)
            if scope.keeps_time:
                self._world.moment = self._moments[ply + 1] = self._moments[ply].copy()
            self._world.luck.rewind(ply)

        def tick(memory: None, ply: int, pads: Ints, frames: int) -> int:
            state, keeps_time = states[ply], scope.keeps_time
            for _ in range(frames):
                if keeps_time:
                    self._moments[ply].begin_frame()
                one_frame(state, pads, TYPICAL_LUCK)
                result = find_outcome(state)
                if result is not None:
                    return ended(result)
            return PLAYING

        return super()._moving() | {"fork": fork, "tick": tick}


class _ArraysAsObjects(ObjectStack[Array, int]):
    """A move is an integer, and so its own bookmark."""

    def _moving(self) -> dict[str, Any]:
        def same(memory: None, ply: int, move: int) -> int:
            return move

        return super()._moving() | {"bookmark": same, "revisit": same, "restores_states": False}


class _FramesAsObjects(_ArraysAsObjects, _FrameStack[Array, int]):
    """The same, in real time."""


def _is_compiled(evaluator: Evaluator | None) -> bool:
    return evaluator is None or hasattr(evaluator, "py_func")
