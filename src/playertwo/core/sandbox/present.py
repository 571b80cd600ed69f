"""Which world the running code is in. Only one is active at a time, in the whole process."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from playertwo.core.sandbox.world import World


class _Present(threading.local):
    world: "World | None" = None


#: Other threads find no world here, and so get the real clocks, files and sounds.
present = _Present()
_one_at_a_time = threading.Lock()


def move_to(world: "World | None") -> None:
    """Leave the present world, and enter this one. None is the program's own."""
    left = present.world
    if world is left:
        return
    try:
        if left is not None:
            present.world = None
            try:
                left.leave()
            finally:
                _one_at_a_time.release()
    finally:
        if world is not None:
            _enter(world)


@contextmanager
def outside_any_world() -> Iterator[None]:
    """No other thread is in one either."""
    world = present.world
    move_to(None)
    try:
        with _one_at_a_time:
            yield
    finally:
        move_to(world)


def _enter(world: "World") -> None:
    _one_at_a_time.acquire()
    try:
        world.enter()
    except BaseException:
        _one_at_a_time.release()
        raise
    present.world = world
