import itertools
import time

import pygame
import pytest

from playertwo.arcade.match_screen import MatchScreen
from playertwo.arcade.menu import Menu
from playertwo.arcade.screen import setting_up
from playertwo.arcade.sources import Lineup, Live
from playertwo.arcade.window import Window


class Arcade:
    """A window on SDL's dummy driver, worked by real events."""

    def __init__(self):
        self.window = Window()

    @property
    def screen(self):
        return self.window.screen

    def menu(self, *kinds):
        self.window.screen = Menu(self.window.shared, kinds)
        return self.screen

    def match(self, kind, *players, **settings):
        live = Live(Lineup(kind, players, settings, 5))
        self.window.screen = MatchScreen(self.window.shared, live, lambda: self.menu(kind))
        return live

    def post(self, kind, **details):
        pygame.event.post(pygame.event.Event(kind, **details))
        self.wait(1)

    def press(self, names):
        for name in names.split():
            key = pygame.key.key_code(name)
            pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=key))
            self.post(pygame.KEYUP, key=key)
            self.wait(1)

    def wait(self, frames, seconds=1 / 60):
        for _ in range(frames):
            self.window.frame(seconds)

    def until(self, condition):
        while not condition():
            self.wait(1, 0.1)
            if setting_up():
                time.sleep(1 / self.window.fps)  # drawing flat out would starve the compiler

    def start(self):
        """Leave the menu, and sit out any countdown."""
        self.press("return")
        self.until(lambda: isinstance(self.screen, MatchScreen) and self.screen.source.game.frame)
        return self.screen.source

    def picture(self):
        return pygame.image.tobytes(self.window.surface, "RGB")


@pytest.fixture
def arcade(monkeypatch):
    monkeypatch.setattr("playertwo.arcade.menu.fresh_series", itertools.count().__next__)
    arcade = Arcade()
    yield arcade
    arcade.window.close()
