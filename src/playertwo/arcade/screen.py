"""What the arcade's screens have in common."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from typing import TypeVar

from playertwo.arcade.controls import Command, Controls
from playertwo.arcade.preferences import Preferences
from playertwo.core.native import compiling
from playertwo.draw import Canvas, Tune, theme
from playertwo.draw.sound import Speaker

T = TypeVar("T")

SIZE = WIDTH, HEIGHT = (1280, 750)
FOOTER = 30
BLIP = Tune((14,), 0.03, 0.12)

_one_at_a_time = threading.Lock()


@dataclass
class SharedState:
    """What lasts from one screen to the next."""

    controls: Controls
    speaker: Speaker
    preferences: Preferences
    show_mind: bool = False


class Screen(ABC):
    """`command` and `update` return the screen to show next: itself, another, or None to quit."""

    @abstractmethod
    def command(self, command: Command) -> "Screen | None": ...

    def update(self, seconds: float) -> "Screen | None":
        return self

    @property
    def playing(self) -> int:
        """How many people's keys are going to a game just now."""
        return 0

    @abstractmethod
    def draw(self, canvas: Canvas) -> None: ...


def in_background(work: Callable[[], T]) -> "Future[T]":
    """Set a match up off the window's thread, since its first run compiles. Quitting won't wait."""
    future: Future[T] = Future()

    def run() -> None:
        with _one_at_a_time:
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(work())
                except Exception as error:
                    future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future


def setting_up() -> bool:
    """Whether work that was given to `in_background` is under way."""
    return _one_at_a_time.locked()


def draw_waiting(canvas: Canvas, x: float, y: float, title: str, seconds: float) -> None:
    if seconds < 0.3:
        return
    for dot in range(3):
        lit = int(seconds * 4) % 3 == dot
        canvas.circle(x + 28 * (dot - 1), y - 44, 8, theme.ACCENT if lit else theme.EDGE)
    canvas.text(f"Getting {title} ready", x, y, 24, anchor="centre")
    if (done := compiling.progress()) is not None:
        canvas.rect(x - 160, y + 62, 320, 8, theme.EDGE, 4)
        canvas.rect(x - 160, y + 62, 8 + 312 * done, 8, theme.ACCENT, 4)
    if seconds > 2 or done is not None:
        note = "The first run compiles it. Later ones start at once."
        canvas.text(note, x, y + 34, 16, theme.DIM, "centre")


def draw_hints(canvas: Canvas, hints: dict[str, str]) -> None:
    """The footer: keys, and what they do."""
    x, y = 24.0, HEIGHT - FOOTER / 2 - 2
    for key, meaning in hints.items():
        x += canvas.text(key, x, y, 14, theme.ACCENT) + 7
        x += canvas.text(meaning, x, y, 14, theme.DIM) + 24
