"""What takes the place of the clocks, the keyboard, the screen and sounds, inside a World."""

import functools
import sys
import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from playertwo.core.action.keys import Keys, key_events

#: A function's module and name.
Place: TypeAlias = tuple[str, str]
#: What each clock read when a copy was taken. One that is not listed starts from 0.
Readings: TypeAlias = Mapping[Place, float]

#: What each clock counts in a second.
_CLOCKS: dict[Place, float] = {
    **{("time", name): 1.0 for name in ("time", "monotonic", "perf_counter")},
    **{("time", f"{name}_ns"): 10**9 for name in ("time", "monotonic", "perf_counter")},
    ("pygame.time", "get_ticks"): 1000,
}
_IDLE = {
    "time": ("sleep",),
    "pygame.time": ("wait", "delay"),
    "pygame.display": ("update", "flip", "set_caption"),
    "pygame.event": ("pump", "clear"),
}


@dataclass(slots=True)
class Moment:
    """What the stand-ins answer from."""

    readings: Readings
    frame_seconds: float
    #: Since the readings.
    seconds: float = 0.0
    keys: Sequence[Keys] = ()
    has_events: bool = False

    def begin_frame(self, keys: Sequence[Keys]) -> None:
        self.seconds += self.frame_seconds
        self.keys, self.has_events = keys, True


class _Present(threading.local):
    """The simulated moment, if any, that this thread's code is running in."""

    moment: Moment | None = None


#: It has a moment only in a thread that is inside a World.
present = _Present()


class Silent:
    """Takes a sound's place, so that the tries of an opponent are not heard."""

    def __getattr__(self, name: str) -> Callable[..., None]:
        if name.startswith("__"):
            raise AttributeError(name)
        return lambda *arguments, **options: None


class FrameClock:
    """Takes the place of pygame's Clock. It never waits, and each frame has taken as long."""

    def tick(self, framerate: float = 0) -> int:
        return round(1000 / self.get_fps())

    tick_busy_loop = get_time = get_rawtime = tick

    def get_fps(self) -> float:
        return 1 / present.moment.frame_seconds if present.moment else 60.0


def is_sound(kind: type) -> bool:
    return kind.__module__ == "pygame.mixer"


def is_pygames(value: object, name: str) -> bool:
    kind = type(value)
    return kind.__name__ == name and kind.__module__.partition(".")[0] == "pygame"


def read_clocks() -> Readings:
    """As the game would read them now."""
    found = ((place, sys.modules.get(place[0])) for place in _CLOCKS)
    return {place: getattr(module, place[1])() for place, module in found if module}


def _read_clock(place: Place, moment: Moment) -> float:
    units = _CLOCKS[place]
    return type(units)(moment.readings.get(place, 0) + units * moment.seconds)


def _get_events(moment: Moment, eventtype: Any = None, *others: Any, **options: Any) -> list[Any]:
    kinds = [eventtype] if isinstance(eventtype, int) else eventtype
    events = key_events(moment.keys) if moment.has_events else []
    wanted = [event for event in events if kinds is None or event.type in kinds]
    moment.has_events = moment.has_events and not wanted
    return wanted


ANSWERS: dict[Place, Callable[..., Any]] = {
    **{place: functools.partial(_read_clock, place) for place in _CLOCKS},
    **{(home, name): lambda *_, **__: 0 for home, names in _IDLE.items() for name in names},
    ("pygame.time", "Clock"): lambda moment: FrameClock(),
    ("pygame.key", "get_pressed"): lambda moment: Keys(Keys().union(*moment.keys)),
    ("pygame.event", "get"): _get_events,
}


def stand_in_at(place: Place, usual: Callable[..., object]) -> Callable[..., Any]:
    def stand_in(*arguments: object, **options: object) -> Any:
        if present.moment is None:  # another thread is asking
            return usual(*arguments, **options)
        return ANSWERS[place](present.moment, *arguments, **options)

    stand_in.__wrapped__ = usual  # type: ignore[attr-defined]
    return stand_in
