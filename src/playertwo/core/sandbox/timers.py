"""Noting the timers that a program sets with `pygame.time.set_timer`.

pygame cannot say which timers are running, and a game usually sets them as it is imported. So this
is the one function that stays wrapped, from the moment that both pygame and playertwo are imported.
"""

import functools
import sys
import time
from collections.abc import Collection
from typing import Any, NamedTuple


class Timer(NamedTuple):
    """It posts its event when a Moment's seconds reach `due`."""

    event: Any
    period: float
    due: float
    #: How many more times it fires; 0 for ever.
    loops: int


class _Started(NamedTuple):
    timer: Timer
    at: float
    module: str


_now = time.monotonic
#: The program's own, by the type of their events.
_started: dict[int, _Started] = {}


def timer_for(event: Any, millis: int, loops: int = 0, *, now: float) -> Timer:
    """From the arguments of `set_timer`."""
    if isinstance(event, int):
        event = sys.modules["pygame"].event.Event(event)
    return Timer(event, millis / 1000, now + millis / 1000, loops)


def set_by(modules: Collection[str]) -> tuple[Timer, ...]:
    """Those that these modules have set, as if they had just done so."""
    return tuple(each.timer for each in _started.values() if each.module in modules)


def running() -> tuple[Timer, ...]:
    """The program's, with the present as 0 seconds."""
    found = []
    for timer, at, _ in _started.values():
        fired, since = divmod(_now() - at, timer.period)
        if not timer.loops or fired < timer.loops:
            loops = timer.loops and timer.loops - int(fired)
            found.append(timer._replace(due=timer.period - since, loops=loops))
    return tuple(found)


def _wrap(module: Any) -> None:
    usual = module.set_timer

    @functools.wraps(usual)
    def set_timer(event: Any, millis: int, loops: int = 0) -> None:
        usual(event, millis, loops)
        timer = timer_for(event, millis, loops, now=0.0)
        _started.pop(timer.event.type, None)
        if millis > 0:
            caller = sys._getframe(1)
            while caller.f_back and caller.f_globals.get("__package__") == __package__:
                caller = caller.f_back
            _started[timer.event.type] = _Started(timer, _now(), caller.f_globals["__name__"])

    module.set_timer = set_timer


class _AwaitingPygame:
    """A finder that finds nothing. It is asked for each module that pygame imports after `time`."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if hasattr(sys.modules.get("pygame.time"), "set_timer"):
            sys.meta_path = [finder for finder in sys.meta_path if finder is not self]
            _wrap(sys.modules["pygame.time"])


if "pygame.time" in sys.modules:
    _wrap(sys.modules["pygame.time"])
else:
    sys.meta_path.insert(0, _AwaitingPygame())
