"""Pausing in the middle of a large state, and going on in the next frame.

A search can stop between any two nodes, but one node may have to copy ten thousand objects. So a
live opponent works in a greenlet, and whatever walks a state calls `checkpoint` as it goes. There
is no second thread: the work goes on only inside `Job.run`.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from greenlet import getcurrent, greenlet

from playertwo.core.sandbox.collector import collector
from playertwo.core.sandbox.present import move_to, present

Result = TypeVar("Result")

#: Between two checkpoints. That is about 0.1 ms of work, and a smaller state is never paused.
PARTS_AT_ONCE = 64
#: The parts in a state whose copies would set off the garbage collector.
_LARGE = 512
#: And in one that takes a third of a slice even to glance at.
_HUGE = 4096


class Job:
    """One call at a time, which pauses whenever `is_time_up` at a checkpoint.

    The call must not refer to its Job, since a cycle through a paused greenlet is never freed.
    """

    def __init__(self, is_time_up: Callable[[bool], bool] | None) -> None:
        """It is told whether the state is large. With None, nothing pauses."""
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
            collector.resume()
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


def is_in_a_job() -> bool:
    return hasattr(getcurrent(), "is_time_up")


def checkpoint(parts_so_far: int) -> bool:
    """Pause if the slice is over, and return whether it did."""
    job = getcurrent()
    if not hasattr(job, "is_time_up"):
        return False
    if parts_so_far >= _LARGE:
        collector.hold_off()
    is_time_up: bool = job.is_time_up(parts_so_far >= _LARGE)
    if is_time_up:
        _pause()
    return is_time_up


def await_new_slice(parts: int) -> None:
    """Before work on so many parts that cannot be cut up, such as freeing them all."""
    if parts >= _HUGE and is_in_a_job():
        _pause()
        collector.hold_off()
    elif parts >= _LARGE:
        checkpoint(parts)


def empty_slowly(items: list[Any] | dict[Any, Any], at_once: int = PARTS_AT_ONCE) -> None:
    """Even freeing ten thousand objects takes most of a slice."""
    size = len(items) * PARTS_AT_ONCE // at_once
    if size >= _LARGE and is_in_a_job():
        take = items.pop if isinstance(items, list) else items.popitem
        while items:
            for _ in range(min(at_once, len(items))):
                take()
            checkpoint(size)


def _pause() -> None:
    """The game's own code runs meanwhile, so this leaves the present world and then comes back."""
    world = present.world
    move_to(None)
    getcurrent().parent.switch()
    move_to(world)
