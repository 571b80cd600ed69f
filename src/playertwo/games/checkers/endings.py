"""A table of the endings with kings alone, up to three against two.

Even a weak level then finishes one, where a shallow search would shuffle. `endings_builder` makes
the file. It has a byte for each position: the moves to the end with best play, or 0 for a draw. An
odd count is a win for the side to move.
"""

import functools
import lzma
import math
from pathlib import Path

from playertwo import Array, count_bits, lowest_bit
from playertwo.games.checkers.board import KINGS, SIDE

FILE = Path(__file__).with_name("endings.xz")
#: (the mover's kings, the rival's), in the file's order. A capture leads only to earlier ones.
CLASSES = ((1, 1), (2, 1), (1, 2), (2, 2), (3, 1), (1, 3), (3, 2), (2, 3))
SETS = tuple(math.comb(32, kings) for kings in range(4))
_SIZES = [SETS[mine] * SETS[theirs] for mine, theirs in CLASSES]
SIZE = sum(_SIZES)
#: By 4 * mine + theirs: where that class begins, or -1.
STARTS = tuple(
    sum(_SIZES[: CLASSES.index(pair)]) if (pair := divmod(index, 4)) in CLASSES else -1
    for index in range(16)
)


def index_of(mine: int, theirs: int) -> int:
    """Kings move alike for both colours, so only the mover matters. -1 if not in the table."""
    ours, others = count_bits(mine), count_bits(theirs)
    if ours > 3 or others > 3 or STARTS[4 * ours + others] < 0:
        return -1
    return STARTS[4 * ours + others] + _rank(mine) * SETS[others] + _rank(theirs)


def moves_to_end(state: Array) -> int:
    """The table's byte for a state; 0 if it has none."""
    mine, theirs = int(state[state[SIDE]]), int(state[1 - state[SIDE]])
    index = index_of(mine, theirs) if mine | theirs == state[KINGS] else -1
    return load()[index] if index >= 0 else 0


@functools.cache
def load() -> bytes:
    return lzma.decompress(FILE.read_bytes())


def _rank(pieces: int) -> int:
    """The set's place among all sets of as many squares."""
    rank, order = 0, 1
    while pieces:
        bit = lowest_bit(pieces)
        pieces &= pieces - 1
        square = bit - bit // 9
        ways = 1
        for taken in range(order):
            ways = ways * (square - taken) // (taken + 1)
        rank, order = rank + ways, order + 1
    return rank
