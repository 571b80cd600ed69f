"""Sparks and floating words. They follow a scene's clock, so a replay always looks the same."""

import math
from dataclasses import dataclass

from playertwo.core.rng import Rng
from playertwo.draw import theme
from playertwo.draw.canvas import Canvas
from playertwo.draw.theme import Colour

_SPARK_FRAMES, _WORD_FRAMES = 30, 60
_MOST = 400


@dataclass
class _Effect:
    """One spark or word, and its age."""

    x: float
    y: float
    colour: Colour
    word: str = ""
    dx: float = 0
    dy: float = 0
    age: float = 0


class Effects:
    """The sparks and words that a scene is showing."""

    def __init__(self) -> None:
        self._rng = Rng("sparks")
        self._live: list[_Effect] = []

    def burst(self, x: float, y: float, colour: Colour, count: int = 7) -> None:
        for _ in range(count):
            angle, speed = math.tau * self._rng.random(), 1 + 2.5 * self._rng.random()
            dx, dy = speed * math.cos(angle), speed * math.sin(angle) - 1
            self._live.append(_Effect(x, y, colour, dx=dx, dy=dy))

    def say(self, word: str, x: float, y: float, colour: Colour = theme.ACCENT) -> None:
        self._live.append(_Effect(x, y, colour, word))

    def advance(self, frames: float) -> None:
        for effect in self._live:
            effect.age += frames
        alive = [e for e in self._live if e.age < (_WORD_FRAMES if e.word else _SPARK_FRAMES)]
        self._live = alive[-_MOST:]

    def draw(self, canvas: Canvas) -> None:
        for effect in sorted(self._live, key=lambda effect: bool(effect.word)):
            age = effect.age
            if effect.word:
                y = effect.y - 40 * (1 - (1 - age / _WORD_FRAMES) ** 3)
                opacity = round(255 * min(1, (_WORD_FRAMES - age) / 15))
                canvas.text(effect.word, effect.x + 2, y + 2, 28, (*theme.NIGHT, opacity), "centre")
                canvas.text(effect.word, effect.x, y, 28, (*effect.colour, opacity), "centre")
            else:
                x, y = effect.x + effect.dx * age, effect.y + effect.dy * age + 0.06 * age * age
                canvas.circle(x, y, 0.5 + 4.5 * (1 - age / _SPARK_FRAMES), effect.colour)
