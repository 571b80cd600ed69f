"""The window and its loop."""

import dataclasses
import os
import sys
from collections.abc import Callable, Sequence
from typing import Any

import pygame

from playertwo.arcade.controls import Command, Controls
from playertwo.arcade.keys import Keys
from playertwo.arcade.match_screen import MatchScreen
from playertwo.arcade.menu import Menu
from playertwo.arcade.plain_window import PlainWindow
from playertwo.arcade.preferences import Preferences
from playertwo.arcade.screen import (
    HEIGHT,
    SIZE,
    WIDTH,
    Screen,
    SharedState,
    draw_waiting,
    in_background,
    setting_up,
)
from playertwo.arcade.sources import Source
from playertwo.arcade.warming import warm_if_cold
from playertwo.core.errors import InputError
from playertwo.core.game import Game
from playertwo.draw import Canvas, theme
from playertwo.draw.canvas import whole
from playertwo.draw.sound import Speaker

_FPS = 60
_WAITING_FPS = 12  # drawing takes the interpreter from the compiler, and so lengthens a first run
_LONGEST_STEP = 0.1  # seconds; after a stall, the game goes on rather than catching up
_NOTICE_SECONDS = 10.0
_SMALLEST = (480, 280)
_INVISIBLE_DRIVERS = ("offscreen", "dummy")


class NoDisplayError(InputError):
    """There is nowhere to open a window."""


class Window:
    """Owns the display, and passes input and time to the current screen."""

    def __init__(self) -> None:
        os.environ.setdefault("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")
        os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")  # or Windows stretches the picture
        if sys.platform == "linux" and "XDG_RUNTIME_DIR" not in os.environ:
            # Wayland cannot work without it, and would print an error of its own.
            os.environ.setdefault("SDL_VIDEODRIVER", "x11,kmsdrm")
        try:
            pygame.display.init()
            driver = pygame.display.get_driver()
            if driver in _INVISIBLE_DRIVERS and os.environ.get("SDL_VIDEODRIVER") != driver:
                raise pygame.error("only an invisible driver is available")
            desktop = pygame.display.get_desktop_sizes()[0]
            scale = min(1, 0.9 * desktop[0] / WIDTH, 0.9 * desktop[1] / HEIGHT)
            size = round(WIDTH * scale), round(HEIGHT * scale)
            kind: Any = getattr(pygame, "Window", PlainWindow)
            self._window = kind("playertwo", size, resizable=True, allow_high_dpi=True)
        except pygame.error:
            pygame.display.quit()
            raise NoDisplayError("there is no display to open a window on") from None
        self._window.minimum_size = _SMALLEST
        self._fullscreen = False
        #: What is shown over any screen, and for how much longer.
        self.notice, self._notice_seconds = "", 0.0
        preferences = Preferences()
        self.shared = SharedState(Controls(Keys(preferences)), Speaker(), preferences)
        self.shared.speaker.muted = preferences.get().get("muted") is True
        self.screen: Screen | None = None

    @property
    def surface(self) -> pygame.Surface:
        surface: pygame.Surface = self._window.get_surface()
        return surface

    @property
    def fps(self) -> int:
        return _WAITING_FPS if setting_up() and not isinstance(self.screen, MatchScreen) else _FPS

    def run(self, screen: Screen) -> None:
        self.screen = screen
        clock = pygame.time.Clock()
        try:
            while self.screen:
                self.frame(min(clock.tick(self.fps) / 1000, _LONGEST_STEP))
                if isinstance(self.screen, Menu) and not setting_up():
                    warm_if_cold(self.screen.names)
        finally:
            self.close()

    def frame(self, seconds: float) -> None:
        """Take the input, move on by `seconds`, and draw."""
        controls = self.shared.controls
        commands, controls.playing = [], self.screen.playing if self.screen else 0
        for event in pygame.event.get():
            if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
                self.screen = None
            commands += controls.handle(event)
        for command in commands + controls.repeats(seconds):
            self._obey(command)
        if self.screen:
            self.screen = self.screen.update(seconds)
        if self.screen:
            canvas = whole(self.surface, SIZE)
            self.screen.draw(canvas)
            self._notice_seconds -= seconds
            if self._notice_seconds > 0:
                canvas.rect(20, 8, WIDTH - 40, 34, theme.PANEL, 10)
                canvas.text(self.notice, WIDTH / 2, 25, 17, theme.TEXT, "centre", WIDTH - 60)
            self._window.flip()

    def close(self) -> None:
        self._window.destroy()
        pygame.quit()

    def _obey(self, command: Command) -> None:
        if command.name == "mute":
            self.shared.speaker.muted = not self.shared.speaker.muted
            self.shared.preferences.put(muted=self.shared.speaker.muted)
        elif command.name == "fullscreen":
            self._fullscreen = not self._fullscreen
            if self._fullscreen:
                self._window.set_fullscreen(desktop=True)
            else:
                self._window.set_windowed()
        elif command.name == "notice":
            self.notice, self._notice_seconds = command.text, _NOTICE_SECONDS
        elif self.screen:
            self.screen = self.screen.command(self._in_pixels(command))

    def _in_pixels(self, command: Command) -> Command:
        """The mouse is reported in points, and a high-density display has more pixels."""
        if command.pixel is None:
            return command
        scale = self.surface.get_width() / self._window.size[0]
        x, y = command.pixel
        return dataclasses.replace(command, pixel=(round(x * scale), round(y * scale)))


class Opening(Screen):
    """Waits for a match that was asked for on the command line."""

    def __init__(
        self, shared: SharedState, kinds: Sequence[type[Game]], make: Callable[[], Source]
    ) -> None:
        """The first of `kinds` is the match's game; the menu after it offers them all."""
        self._shared, self._kinds = shared, kinds
        self._source = in_background(make)
        self._waited = 0.0

    def command(self, command: Command) -> Screen | None:
        return None if command.name == "pause" else self

    def update(self, seconds: float) -> Screen | None:
        self._waited += seconds
        if not self._source.done():
            return self
        return MatchScreen(
            self._shared, self._source.result(), lambda: Menu(self._shared, self._kinds)
        )

    def draw(self, canvas: Canvas) -> None:
        kind = self._kinds[0]
        draw_waiting(canvas, WIDTH / 2, HEIGHT / 2, kind.title or kind.name, self._waited)
