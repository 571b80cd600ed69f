"""What the simple features miss, as a sum over patterns of pieces. `training.py` learns it.

Each pattern has a number for a full board and one for an empty board, which are blended.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from playertwo import Array, count_bits, lowest_bit
from playertwo.games.checkers.board import BLACK, KINGS, SIDE, WHITE
from playertwo.games.learned import Touch, load_entries, pack_entries, read

FILE = Path(__file__).with_name("patterns.xz")
#: Stored numbers are in hundredths of a man, times this.
SCALE = 4.0

_REGION = 3**8
_REGION_BITS = 0b110_0110_0011_0011  # two squares in each of four rows
_NEAR = 3**4
_MEN, _KINGS = 13, 6


class Tables(NamedTuple):
    """The learned value of each pattern of pieces."""

    #: The men in each of nine overlapping regions of four rows by four columns, and who is to move.
    regions: Any
    #: For each colour's king on each square: what is next to it, and two steps from it.
    black_kings: Any
    white_kings: Any
    #: How many men and kings each side has, and who is to move.
    material: Any


SIZES = Tables(2 * 9 * _REGION, 35 * _NEAR**2, 35 * _NEAR**2, 2 * (_MEN * _KINGS) ** 2)
_TERNARY = np.array([int(f"{bits:b}", 3) for bits in range(256)], np.int16)


def build_sum(touch: Touch) -> Callable[..., float]:
    def pattern_sum(
        black: int, white: int, kings: int, side: int, tables: Tables, given: Any
    ) -> float:
        """For Black."""
        black_men, white_men = black & ~kings, white & ~kings
        material = (side * _MEN * _KINGS + _count(black, kings)) * _MEN * _KINGS
        full, bare = touch(tables.material, material + _count(white, kings), given)
        full, bare = full + 0, bare + 0  # wider than an entry
        for region in range(9):
            at = 9 * (region // 3) + region % 3
            men = _eight(black_men >> at) + 2 * _eight(white_men >> at)
            a, b = touch(tables.regions, (9 * side + region) * _REGION + men, given)
            full, bare = full + a, bare + b
        while kings:
            at = lowest_bit(kings)
            kings &= kings - 1
            index = (at * _NEAR + _around(black, white, at, 1)) * _NEAR + _around(
                black, white, at, 2
            )
            a, b = touch(
                tables.black_kings if black >> at & 1 else tables.white_kings, index, given
            )
            full, bare = full + a, bare + b
        return float(bare + (full - bare) * fullness(black | white))

    return pattern_sum


def fullness(pieces: int) -> float:
    return min(count_bits(pieces), 24) / 24


def _count(pieces: int, kings: int) -> int:
    men = min(count_bits(pieces & ~kings), _MEN - 1)
    return men * _KINGS + min(count_bits(pieces & kings), _KINGS - 1)


def _eight(pieces: int) -> int:
    pieces &= _REGION_BITS
    return int(_TERNARY[(pieces | pieces >> 7) & 0xFF])


def _around(black: int, white: int, at: int, steps: int) -> int:
    """Two steps off the side can land on a real square. That only adds to what the pattern says."""
    return _four(black << 10 >> at, steps) + 2 * _four(white << 10 >> at, steps)


def _four(centred: int, steps: int) -> int:
    below = centred >> 10 + 4 * steps & 1 | (centred >> 10 + 5 * steps & 1) << 1
    above = centred >> 10 - 4 * steps & 1 | (centred >> 10 - 5 * steps & 1) << 1
    return int(_TERNARY[below | above << 2])


read_sum = build_sum(read)


def value_in(state: Array, tables: Tables) -> float:
    return read_sum(state[BLACK], state[WHITE], state[KINGS], state[SIDE] & 1, tables, 0)


def pack(tables: Tables) -> bytes:
    return pack_entries(np.concatenate(tables), SCALE)


def load() -> Tables:
    return Tables(*(part.copy() for part in np.split(load_entries(FILE), np.cumsum(SIZES)[:-1])))
