"""The fewest frames that bring five cookies into a line, from anywhere, cursor travel included."""

import math
from typing import Any

import numpy as np

from playertwo import count_bits, lowest_bit
from playertwo.games.cookies.planner.masks import line_mask, shifted, slid
from playertwo.games.cookies.values import SIDE, SLIDE_FRAMES

#: A tap takes the cursor over the edge of its cell, and letting go centres it in the next.
STEP_FRAMES = 5
#: For a kind with fewer than five in sight.
FAR = 250

_CELLS = SIDE * SIDE
_MOST_CONSIDERED = 9
#: A set of five cells is numbered by the sum of these, for its n-th lowest cell.
_RANKS = np.array([[math.comb(cell, n + 1) for cell in range(_CELLS)] for n in range(SIDE)])


def _build() -> Any:
    """With the cursor on cell 0, by Bellman and Ford's method."""
    masks: Any = np.zeros(1, np.int64)
    for count in range(SIDE):  # in rising order, which is that of their numbers
        lower = (masks[: math.comb(cell, count)] | 1 << cell for cell in range(count, _CELLS))
        masks = np.concatenate(list(lower))
    steps = [(STEP_FRAMES, shifted(masks, *way)) for way in ((1, 0), (4, 0), (0, 1), (0, 4))]
    slides = [(SLIDE_FRAMES, slid(masks, line, step)) for line in (0, SIDE) for step in (1, 4)]
    moves = [(cost, np.searchsorted(masks, after)) for cost, after in steps + slides]
    frames = np.where(np.isin(masks, [line_mask(n) for n in range(2 * SIDE)]), 0, FAR).astype(
        np.int16
    )
    while True:
        before = frames.copy()
        for cost, after in moves:
            np.minimum(frames, frames.take(after) + cost, out=frames)
        if (frames == before).all():
            return frames


_FRAMES = _build()


def frames_to_line(mask: int) -> int:
    """With the best five of these cookies, and the cursor on cell 0."""
    while count_bits(mask) > _MOST_CONSIDERED:
        mask &= mask - 1
    least, a = FAR, mask
    while a:
        first, a = _RANKS[0, lowest_bit(a)], a & a - 1
        b = a
        while b:
            second, b = first + _RANKS[1, lowest_bit(b)], b & b - 1
            c = b
            while c:
                third, c = second + _RANKS[2, lowest_bit(c)], c & c - 1
                least = min(least, _best_pair(third, c))
    return least


def _best_pair(rank: int, mask: int) -> int:
    least = FAR
    while mask:
        fourth, mask = rank + _RANKS[3, lowest_bit(mask)], mask & mask - 1
        rest = mask
        while rest:
            least, rest = min(least, _FRAMES[fourth + _RANKS[4, lowest_bit(rest)]]), rest & rest - 1
    return least
