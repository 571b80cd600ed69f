"""Dr. Mario's memory, as the community's disassembly maps it.

The table of capsules to come is in it too, and is never read: a player cannot see it.
"""

from collections.abc import Callable
from enum import IntEnum

import numpy as np

from playertwo.core.native.rules import Array
from playertwo.games.pills import bottle
from playertwo.games.pills.bottle import COLUMN, HEIGHT, WIDTH

FRAME_COUNTER, MODE, WINNER, IN_PLAY, HELD = 0x43, 0x46, 0x55, 0x5D, 0xF7
WINS_NEEDED, PLAYERS, DEMO = 0x725, 0x727, 0x741
#: The first player's; the second's lie $80 and $100 further on.
BLOCK, BOTTLE = 0x300, 0x400
#: Values of MODE. PLAYING also covers a pause, the stage-clear screen, cutscenes and the demo.
PLAYING, LOST, END_SCREEN, LAST_MODE = 4, 5, 7, 8
#: Values of STEP: a capsule is under control, or has only just appeared.
FALLING, APPEARED = 0, 3

# The high four bits of a cell.
_TOP, _BOTTOM, _LEFT, _RIGHT, _SINGLE, _VIRUS = 0x4, 0x5, 0x6, 0x7, 0x8, 0xD


class Field(IntEnum):
    """Places in a player's block."""

    CURRENT = 0x01
    X = 0x05
    #: Counted from the bottom.
    ROW = 0x06
    SPEED = 0x0B
    #: Two bytes of packed decimal, the low one first: one more than the capsules thrown.
    COUNT = 0x10
    GRAVITY = 0x12
    REPEAT = 0x13
    LEVEL = 0x16
    STEP = 0x17
    ATTACK = 0x18
    NEXT = 0x1A
    WINS = 0x1E
    #: Packed decimal.
    VIRUSES = 0x24
    ORIENTATION = 0x25


def address(seat: int, field: int) -> int:
    return BLOCK + 0x80 * seat + field


def unpacked(byte: int) -> int:
    return 10 * (byte >> 4) + (byte & 15)


class Memory:
    """One frame's. Each read is a round trip, so it fetches four bytes and keeps them."""

    def __init__(self, peek_four: Callable[[int], bytes]) -> None:
        self._peek_four = peek_four
        self._known: dict[int, int] = {}

    def __getitem__(self, place: int) -> int:
        if place not in self._known:
            self._known.update(zip(range(place, place + 4), self._peek_four(place), strict=True))
        return self._known[place]

    def of(self, seat: int, field: int) -> int:
        return self[address(seat, field)]

    def is_dr_mario(self) -> bool:
        """No call names the cartridge, so this goes by values that the game always keeps."""
        return self[WINS_NEEDED] == 3 and self[PLAYERS] in (1, 2) and self[MODE] <= LAST_MODE

    def thrown(self, seat: int) -> int:
        low, high = (unpacked(self.of(seat, Field.COUNT + byte)) for byte in (0, 1))
        return max(100 * high + low - 1, 0)

    def capsule(self, seat: int, field: Field) -> int:
        return 3 * (self.of(seat, field) % 3) + self.of(seat, field + 1) % 3

    def bottle(self, seat: int) -> Array:
        """Anything that is no virus or half, such as lettering, is taken as empty."""
        start, state = BOTTLE + 0x100 * seat, np.zeros(bottle.SIZE, np.int64)
        cells = {divmod(index, WIDTH): self[start + index] for index in range(WIDTH * HEIGHT)}
        kinds = {place: byte >> 4 for place, byte in cells.items() if byte & 15 < bottle.EMPTY}
        for (y, x), kind in kinds.items():
            if kind == _VIRUS:
                bottle.put_virus(state, x, y, cells[y, x] & 15)
            elif _TOP <= kind <= _SINGLE:
                bottle.put(state, x, y, cells[y, x] & 15)
            if kind == _LEFT and kinds.get((y, x + 1)) == _RIGHT:
                bottle.join(state, y, x)
            elif kind == _TOP and kinds.get((y + 1, x)) == _BOTTOM:
                bottle.join(state, COLUMN + x, y)
        return state
