"""Drawing one seat's bottle. The canvas's origin is the top-left corner of its cells."""

import math
from typing import Any

from playertwo.draw import Canvas, mix, theme
from playertwo.games.pills import art
from playertwo.games.pills.bottle import (
    COLUMN,
    EMPTY,
    HEIGHT,
    WIDTH,
    colour_at,
    is_virus,
    joins_in,
    lower,
)
from playertwo.games.pills.capsule import unpack
from playertwo.games.pills.cascade import loose
from playertwo.games.pills.frames import JUST_CLEARED, MARKED, REDRAW_ALL
from playertwo.games.pills.game import Pills
from playertwo.games.pills.seat import Phase

CELL = 34
WIDE, TALL = WIDTH * CELL, HEIGHT * CELL
NEXT_Y = -62

_GLASS = (150, 190, 235)
_INSIDE = (12, 13, 32)
_SLIDE_FRAMES = 9  # of the 16 that the console waits before each row of a fall


def centre(x: float, y: float) -> tuple[float, float]:
    return (x + 0.5) * CELL, (y + 0.5) * CELL


def cells_of(place: int) -> tuple[tuple[int, int], tuple[int, int]]:
    x, y, o = unpack(place)
    return (x, y), (x, y - 1) if o & 1 else (x + 1, y)


def draw_capsule(
    canvas: Canvas, capsule: int, x: float, y: float, o: int, opacity: float = 1
) -> None:
    colours = divmod(capsule, 3)[:: -1 if o & 2 else 1]
    halves = (
        ((0, 0, art.BOTTOM), (0, -1, art.TOP)) if o & 1 else ((0, 0, art.LEFT), (1, 0, art.RIGHT))
    )
    for colour, (dx, dy, shape) in zip(colours, halves, strict=True):
        canvas.sprite(art.half, (colour, shape), *centre(x + dx, y + dy), CELL + 0.6, opacity)


class BottlePicture:
    """Draws one bottle, and animates its clears."""

    def __init__(self, game: Pills, seat: int) -> None:
        self._game = game
        self._seat = seat
        self._words: list[int] = []
        #: (x, y, colour, shape, about to fall) of each tile; a virus has no shape.
        self.tiles: list[tuple[int, int, int, int | None, bool]] = []

    def observe(self) -> None:
        words = self._game.bottles[self._seat].tolist()
        if words != self._words:
            self._words = words
            falling = _about_to_fall(words)
            self.tiles = [
                (x, y, colour_at(words, x, y), _shape(words, x, y), bool(falling[y] >> x & 1))
                for y in range(HEIGHT)
                for x in range(WIDTH)
                if colour_at(words, x, y) != EMPTY
            ]

    def draw(self, canvas: Canvas, clock: float, shown: float) -> None:
        """`shown` is the share of the viruses that have appeared, at the start of a bottle."""
        me = self._game.players[self._seat]
        flashes = self._game.flashes[self._seat].tolist()
        danger = any(y < 3 and 2 <= x <= 5 and not falls for x, y, _, _, falls in self.tiles)
        _draw_glass(canvas, 0.5 + 0.5 * math.sin(clock / 5) if danger else 0)
        drop = max(0, 1 - me.redraw / _SLIDE_FRAMES) ** 2 if me.phase == Phase.FALL else 0
        opacity = 0.4 if me.phase == Phase.TOPPED_OUT else 1
        for x, y, colour, shape, falls in self.tiles:
            at = centre(x, y + drop * falls)
            if flashes[y][x] & 0xF0 == MARKED:
                if me.phase != Phase.CLEARED:
                    canvas.rect(at[0] - 16, at[1] - 16, 32, 32, theme.WHITE, 12)
            elif shape is not None:
                canvas.sprite(art.half, (colour, shape), *at, CELL + 0.6, opacity)
            elif (x * 37 + y * 53) % 64 < shown * 64:
                canvas.sprite(art.virus, (colour, int(clock / 24 + colour) & 1), *at, CELL, opacity)
        fade = me.redraw / REDRAW_ALL
        for y, row in enumerate(flashes):
            for x, flash in enumerate(row):
                if flash >= JUST_CLEARED:
                    size = CELL * (1.4 - 0.5 * fade)
                    canvas.sprite(art.pop, (flash - JUST_CLEARED,), *centre(x, y), size, fade)


def _draw_glass(canvas: Canvas, alarm: float) -> None:
    glass = mix(_GLASS, theme.BAD, round(alarm * 8) / 8)
    neck = WIDE / 2 - 54
    canvas.rect(-14, -14, WIDE + 28, TALL + 28, glass, 22)
    canvas.rect(neck - 6, -96, 120, 90, glass)
    canvas.rect(neck - 18, -108, 144, 18, glass, 9)
    canvas.rect(-8, -8, WIDE + 16, TALL + 16, _INSIDE, 16)
    canvas.rect(neck, -90, 108, 90, _INSIDE)
    for x in range(0, WIDTH, 2):
        canvas.rect(x * CELL, 0, CELL, TALL, mix(_INSIDE, _GLASS, 0.045))


def _shape(words: Any, x: int, y: int) -> int | None:
    if is_virus(words, x, y):
        return None
    across, down = joins_in(words, y) << 1 >> x & 3, joins_in(words, COLUMN + x) << 1 >> y & 3
    return (art.SINGLE, art.RIGHT, art.LEFT)[across] or (art.SINGLE, art.BOTTOM, art.TOP)[down]


def _about_to_fall(words: list[int]) -> list[int]:
    """For each row, the mask of the halves that the next fall will move."""
    scratch: Any = list(words)
    falling = [0] * HEIGHT
    for y in reversed(range(HEIGHT - 1)):
        falling[y] = loose(scratch, y)
        for x in range(WIDTH):
            if falling[y] >> x & 1:
                lower(scratch, x, y)
    return falling
