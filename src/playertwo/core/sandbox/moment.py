"""The clocks, keys, events and timers of one match, or of one copy of it."""

import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from playertwo.core.sandbox import timers
from playertwo.core.sandbox.keys import Keys, key_events
from playertwo.core.sandbox.present import present
from playertwo.core.sandbox.timers import Timer

#: A function's module and name.
Place: TypeAlias = tuple[str, str]

#: What each clock counts in a second.
CLOCKS: dict[Place, float] = {
    **{("time", name): 1.0 for name in ("time", "monotonic", "perf_counter")},
    **{("time", f"{name}_ns"): 10**9 for name in ("time", "monotonic", "perf_counter")},
    ("pygame.time", "get_ticks"): 1000,
}
_MOST_EVENTS = 1024  # a game that never reads its queue loses the oldest
#: After so many readings in one frame the game is waiting for the clock, which then runs on.
_MOST_READINGS, _SECONDS_A_READING = 100_000, 0.001
_ROUNDING = 1e-9  # seconds


@dataclass(slots=True)
class Moment:
    """What the stand-ins answer from. Its fields are replaced, and never changed in place."""

    #: What each clock read at 0 seconds; one that is not listed read 0. With None, as in a game of
    #: turns, the clocks are the real ones.
    readings: Mapping[Place, float] | None = None
    frame_seconds: float = 1 / 60
    seconds: float = 0.0
    timers: tuple[Timer, ...] = ()
    #: The queue, which comes after this frame's key events.
    events: tuple[Any, ...] = ()
    #: The types of event that are blocked; or, if `blocks_all`, those that are not.
    listed_types: frozenset[int] = frozenset()
    blocks_all: bool = False
    keys: Sequence[Keys] = ()
    has_key_events: bool = False
    times_read: int = 0

    @classmethod
    def now(cls, fps: float) -> "Moment":
        """As the game's code finds things: in the present world, or else in the program."""
        if present.world and present.world.moment.readings is not None:
            return present.world.moment.copy()
        found = ((place, sys.modules.get(place[0])) for place in CLOCKS)
        readings = {place: getattr(module, place[1])() for place, module in found if module}
        return cls(readings, 1 / fps, timers=timers.running())

    def copy(self) -> "Moment":
        """Without the keys, which belong to one frame."""
        return Moment(
            self.readings,
            self.frame_seconds,
            self.seconds,
            self.timers,
            self.events,
            self.listed_types,
            self.blocks_all,
        )

    def begin_frame(self, keys: Sequence[Keys] = ()) -> None:
        self.seconds += self.frame_seconds
        self.keys, self.has_key_events, self.times_read = keys, True, 0
        if self.timers:
            self.timers = tuple(filter(None, map(self._fire, self.timers)))

    def read_clock(self, place: Place) -> float:
        assert self.readings is not None
        self.times_read += 1
        if self.times_read > _MOST_READINGS:
            self.seconds += _SECONDS_A_READING
        units = CLOCKS[place]
        return type(units)(self.readings.get(place, 0) + units * self.seconds)

    def set_timer(self, event: Any, millis: int, loops: int = 0) -> None:
        new = timers.timer_for(event, millis, loops, now=self.seconds)
        others = [timer for timer in self.timers if timer.event.type != new.event.type]
        self.timers = (*others, new) if millis > 0 else tuple(others)

    def is_blocked(self, kind: int) -> bool:
        return (kind in self.listed_types) != self.blocks_all

    def post(self, event: Any) -> bool:
        if self.is_blocked(event.type):
            return False
        self.events = (*self.events[1 - _MOST_EVENTS :], event)
        return True

    def queue(self) -> list[Any]:
        made = key_events(self.keys) if self.has_key_events else ()
        return [*(event for event in made if not self.is_blocked(event.type)), *self.events]

    def take(self, is_wanted: Callable[[Any], bool], most: int | None = None) -> list[Any]:
        """Remove events from the queue."""
        queue = self.queue()
        places = [place for place, event in enumerate(queue) if is_wanted(event)][:most]
        if places:
            self.events = tuple(event for place, event in enumerate(queue) if place not in places)
            self.has_key_events = False
        return [queue[place] for place in places]

    def _fire(self, timer: Timer) -> Timer | None:
        """Post the events that are due. Returns the timer, unless it has run out."""
        while timer.due <= self.seconds + _ROUNDING:
            self.post(timer.event)
            if timer.loops == 1:
                return None
            timer = timer._replace(due=timer.due + timer.period, loops=max(timer.loops - 1, 0))
        return timer


def begin_tried_frame() -> None:
    if present.world and present.world.is_thinking:
        present.world.moment.begin_frame()
