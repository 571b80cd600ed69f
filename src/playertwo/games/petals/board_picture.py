"""Drawing one seat's board. The canvas's origin is the top-left corner of its cells."""

import math
from typing import Any

from playertwo import Buttons
from playertwo.draw import Canvas, Colour, mix, theme
from playertwo.games.petals import art, board
from playertwo.games.petals.board import CELLS, GARBAGE, GARBAGE_IN, SIDE, SKIP, SPAWN_IN, SPAWNERS
from playertwo.games.petals.game import Petals
from playertwo.games.petals.timeline import Moment, blocks_of, moments
from playertwo.games.petals.values import GARBAGE_TURNS, WAVE_TURNS

CELL = 52
WIDE = SIDE * CELL
#: (across, down) for each way.
STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))

_SOIL = (17, 20, 40)
_SPROUT_FRAMES = 10


def centre(cell: int) -> tuple[float, float]:
    return (cell % SIDE + 0.5) * CELL, (cell // SIDE + 0.5) * CELL


def draw_arrow(canvas: Canvas, move: int, colour: Colour, size: float) -> None:
    (x, y), (dx, dy) = centre(move >> 2), STEPS[move & 3]
    canvas.sprite(art.arrow, (colour,), x + 28 * dx, y + 28 * dy, size, angle=-90 * (move & 3))


class BoardPicture:
    """Draws one board, and animates its pushes and bursts."""

    def __init__(self, game: Petals, seat: int) -> None:
        self._game, self._seat = game, seat
        self.me = game.players[seat]
        #: The part of a push that is on show, and how far through it is, from 0 to 1.
        self.moment: Moment | None = None
        self._share = 0.0
        self._words: Any = []
        self._push: tuple[int, list[Moment]] = (-1, [])
        self._blocks: dict[int, int] = {}
        self._markers: list[tuple[int, tuple[int, int, int]]] = []
        self._sprouted: dict[int, float] = {}
        self._cursor = (float(self.me.x), float(self.me.y))
        self._clock = 0.0

    def observe(self, clock: float) -> None:
        me = self.me = self._game.players[self._seat]
        words = self._game.boards[self._seat].tolist()
        after = self._game.afters[self._seat].tolist()
        if words != self._words:
            blocks = blocks_of(words)
            if me.turns and blocks != self._blocks:
                grown = blocks.items() - blocks_of(after).items()
                self._sprouted = {cell: clock for cell, _ in grown}
            self._words, self._blocks, self._markers = words, blocks, _markers(words)
        self.moment = None
        if me.busy and me.move != SKIP:
            if self._push[0] != me.turns:
                self._push = (me.turns, moments(words, me.move))
            frame = after[board.FRAMES] - me.busy
            self.moment = [moment for moment in self._push[1] if moment.start <= frame][-1]
            self._share = (frame - self.moment.start + 1) / self.moment.frames
        lag = 0.45 ** (clock - self._clock)
        x, y = self._cursor
        self._cursor = (me.x + (x - me.x) * lag, me.y + (y - me.y) * lag)
        self._clock = clock

    def draw(self, canvas: Canvas) -> None:
        colour, moment = theme.SEATS[self._seat], self.moment
        alarm = len(self._blocks) >= 52 and int(self._clock / 12) % 2
        rim = theme.BAD if alarm else mix(colour, theme.NIGHT, 0.35)
        canvas.rect(-10, -10, WIDE + 20, WIDE + 20, rim, 18)
        canvas.rect(-5, -5, WIDE + 10, WIDE + 10, _SOIL, 14)
        for cell in range(CELLS):
            if (cell + cell // SIDE) % 2:
                x, y = centre(cell)
                canvas.rect(x - CELL / 2, y - CELL / 2, CELL, CELL, mix(_SOIL, colour, 0.06), 6)
        blocks = moment.blocks if moment else self._blocks
        for cell, looks in self._markers:
            canvas.sprite(art.marker, looks, *centre(cell), CELL)
        for cell, kind in blocks.items():
            self._draw_block(canvas, cell, kind)
        for cell, looks in self._markers:  # one under a block still has to be seen
            if cell in blocks:
                x, y = centre(cell)
                corner = -16 if looks[0] == GARBAGE else 16
                canvas.circle(x + corner, y + 16, 12, _SOIL)
                canvas.sprite(art.marker, looks, x + corner, y + 16, 24)
        self._draw_cursor(canvas)

    def _draw_block(self, canvas: Canvas, cell: int, kind: int) -> None:
        (x, y), moment, share = centre(cell), self.moment, self._share
        size, opacity = 1.0, 1.0
        if moment and cell in moment.slides:
            dx, dy = STEPS[moment.slides[cell]]
            x, y = x + dx * CELL * share, y + dy * CELL * share
        elif moment and cell in moment.bursting:
            size, opacity = 1 + 0.3 * math.sin(math.pi * share), min(1, 2.2 * (1 - share))
            canvas.circle(
                x, y, CELL * (0.4 + 0.35 * share), (*theme.WHITE, round(12 * (1 - share)) * 16)
            )
        elif cell in self._sprouted:
            size = min(1, 0.3 + 0.7 * (self._clock - self._sprouted[cell]) / _SPROUT_FRAMES)
        canvas.sprite(art.block, (kind,), x, y, CELL * size, opacity)

    def _draw_cursor(self, canvas: Canvas) -> None:
        gripping = self.me.held & Buttons.A
        reach = CELL / 2 + (0 if gripping else 3 + math.sin(self._clock / 8))
        x, y = ((along + 0.5) * CELL for along in self._cursor)
        for dx in (-1, 1):
            for dy in (-1, 1):
                tip = (x + dx * reach, y + dy * reach)
                corner = [(tip[0] - dx * 13, tip[1]), tip, (tip[0], tip[1] - dy * 13)]
                canvas.line(corner, theme.NIGHT, 8)
                canvas.line(corner, theme.ACCENT if gripping else theme.WHITE, 4.5)


def _markers(state: Any) -> list[tuple[int, tuple[int, int, int]]]:
    """(cell, the arguments of `art.marker`) for each spawner and pending garbage."""
    markers = []
    for cell in range(CELLS):
        mask = board.bit(cell)
        if colour := board.read(state, SPAWNERS, mask):
            done = WAVE_TURNS - board.read(state, SPAWN_IN, mask)
            markers.append((cell, (colour, done, WAVE_TURNS)))
        if turns := board.read(state, GARBAGE_IN, mask):
            markers.append((cell, (GARBAGE, GARBAGE_TURNS + 1 - turns, GARBAGE_TURNS)))
    return markers
