"""Pausing in the middle of a large state, and going on in the next frame.

A search can stop between any two nodes, but one node may have to copy ten thousand objects. So a
live opponent works in a greenlet, and whatever walks a state calls `checkpoint` as it goes. There
is no second thread: the work goes on only inside `Job.run`.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from greenlet import getcurrent, greenlet

from playertwo.core.sandbox.present import move_to, present

Result = TypeVar("Result")

#: Between two checkpoints. That is about 0.1 ms of work, and a smaller state is never paused.
PARTS_AT_ONCE = 64


class Job:
    """One call at a time, which pauses whenever `is_time_up` at a checkpoint.

    The call must not refer to its Job, since a cycle through a paused greenlet is never freed.
    """

    def __init__(self, is_time_up: Callable[[], bool] | None) -> None:
        """With None, nothing pauses."""
        self._is_time_up = is_time_up
        self._paused: Any = None
        #: How many times the latest call has been resumed.
        self.pauses = 0

    def __getstate__(self) -> dict[str, object]:
        """A copy starts the call again."""
        return {**vars(self), "_paused": None}

    @property
    def is_paused(self) -> bool:
        return self._paused is not None

    def run(self, function: Callable[..., Result], *arguments: object) -> Result | None:
        """Go on with the paused call if there is one, or else make this one. None if it pauses."""
        if self._is_time_up is None:
            return function(*arguments)
        work, self._paused = self._paused, None
        if work is None:
            work, self.pauses = greenlet(function), 0
            work.is_time_up, work.gr_context = self._is_time_up, getcurrent().gr_context
        else:
            work.parent, self.pauses = getcurrent(), self.pauses + 1
        outer = present.world
        try:
            result: Result = work.switch(*arguments)
        finally:
            move_to(outer)
        if work.dead:
            return result
        self._paused = work
        return None

    def cancel(self) -> None:
        work, self._paused = self._paused, None
        if work is not None:
            outer = present.world
            try:
                work.throw()
            finally:
                move_to(outer)


def is_time_to_pause() -> bool:
    is_time_up = getattr(getcurrent(), "is_time_up", None)
    return bool(is_time_up and is_time_up())


def pause() -> None:
    """The game's own code runs meanwhile, so this leaves the present world and then returns."""
    world = present.world
    move_to(None)
    getcurrent().parent.switch()
    move_to(world)


def checkpoint() -> None:
    if is_time_to_pause():
        pause()
