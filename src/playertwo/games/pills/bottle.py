"""The bottle, as bit masks of its 16 rows and 8 columns, with running totals for the evaluator.

x runs from the left and y from the top. Every change goes through `put` and `take`, which keep the
totals up to date, so scoring a bottle never has to look at its cells.
"""

from typing import Any

import numpy as np

from playertwo import Array, count_bits

WIDTH, HEIGHT = 8, 16
YELLOW, RED, BLUE, EMPTY = 0, 1, 2, 3

# A *line* is a row (0 to 15) or a column (COLUMN + x). Bit i of a mask is the line's i-th cell.
COLUMN = HEIGHT
LINES = HEIGHT + WIDTH
CELLS = 0xFFFF

# Word `line` has a mask for each colour, LANE bits apart; the gaps stop carries and shifts.
LANE = 20
EVERY_LANE = 1 | 1 << LANE | 1 << 2 * LANE
# Word `_SHAPES + line` has three masks: the occupied cells, the viruses, and the halves that are
# joined to the line's next cell.
_SHAPES = LINES
_VIRUS_BIT, _JOIN_BIT = 16, 32
# The totals; `metrics` defines them.
VIRUSES, TILES, RUNS, SURROUNDINGS = range(2 * LINES, 2 * LINES + 4)
SIZE = SURROUNDINGS + 1


def _nearness_table() -> Any:
    """[i, half, byte]: the sum of 225 - d * d over that byte of a mask, d cells from cell i."""
    distance = np.arange(HEIGHT)[:, None] - np.arange(HEIGHT)
    weight = np.where(distance == 0, 0, 225 - distance**2).reshape(HEIGHT, 2, 8)
    bits = np.arange(256) >> np.arange(8)[:, None] & 1
    return (weight @ bits).astype(np.int16)


_NEARNESS = _nearness_table()
_SAME_COLOUR = 8  # what a cell of a virus's colour counts for, against 1 for an empty cell


def cell_of(line: int, cell: int) -> tuple[int, int]:
    """The (x, y) of a line's `cell`-th cell."""
    return (cell, line) if line < COLUMN else (line - COLUMN, cell)


def filled(bottle: Array, line: int) -> int:
    """The mask of a line's occupied cells."""
    shapes: int = bottle[_SHAPES + line]
    return shapes & CELLS


def viruses_in(bottle: Array, line: int) -> int:
    shapes: int = bottle[_SHAPES + line]
    return shapes >> _VIRUS_BIT & CELLS


def joins_in(bottle: Array, line: int) -> int:
    """The mask of a row's left halves, or of a column's top halves."""
    shapes: int = bottle[_SHAPES + line]
    return shapes >> _JOIN_BIT


def colour_at(bottle: Array, x: int, y: int) -> int:
    """0 for yellow, 1 for red, 2 for blue, or EMPTY."""
    lanes = bottle[y] >> x & EVERY_LANE
    if lanes == 0:
        return EMPTY
    return int(lanes > 1) + int(lanes > 1 << LANE)


def is_virus(bottle: Array, x: int, y: int) -> bool:
    return viruses_in(bottle, y) >> x & 1 == 1


def put(bottle: Array, x: int, y: int, colour: int) -> None:
    """Put a single half into an empty cell."""
    _flip(bottle, x, y, colour, 1)


def put_virus(bottle: Array, x: int, y: int, colour: int) -> None:
    _flip(bottle, x, y, colour, 1)
    _flip_virus(bottle, x, y, colour, 1)


def join(bottle: Array, line: int, cell: int) -> None:
    """Join the half at `cell` of a line to the next one along it."""
    bottle[_SHAPES + line] |= 1 << _JOIN_BIT + cell


def take(bottle: Array, x: int, y: int) -> int:
    """Empty an occupied cell, and return its colour. A half joined to it becomes single."""
    colour = colour_at(bottle, x, y)
    if is_virus(bottle, x, y):
        _flip_virus(bottle, x, y, colour, -1)
    _flip(bottle, x, y, colour, -1)
    bottle[_SHAPES + y] &= ~(3 << x >> 1 << _JOIN_BIT)
    bottle[_SHAPES + COLUMN + x] &= ~(3 << y >> 1 << _JOIN_BIT)
    return colour


def lower(bottle: Array, x: int, y: int) -> None:
    """Move a half down into the empty cell below. Its partner must follow, or have gone first."""
    colour = colour_at(bottle, x, y)
    _flip(bottle, x, y, colour, -1)
    _flip(bottle, x, y + 1, colour, 1)
    left = bottle[_SHAPES + y] & 1 << _JOIN_BIT + x
    bottle[_SHAPES + y] ^= left
    bottle[_SHAPES + y + 1] ^= left
    top = bottle[_SHAPES + COLUMN + x] & 1 << _JOIN_BIT + y
    bottle[_SHAPES + COLUMN + x] ^= top | top << 1


def _flip(bottle: Array, x: int, y: int, colour: int, sign: int) -> None:
    """Add (sign 1) or remove (-1) a tile."""
    x, y = x & 7, y & 15  # a known range spares the compiled code its test for negative indices
    row_runs, row_pull = _flip_in_line(bottle, y, x, colour, 0xFF)
    column_runs, column_pull = _flip_in_line(bottle, COLUMN + x, y, colour, CELLS)
    bottle[TILES] += sign
    bottle[RUNS] += row_runs + column_runs
    bottle[SURROUNDINGS] += sign * (row_pull + column_pull)


def _flip_in_line(bottle: Array, line: int, cell: int, colour: int, cells: int) -> tuple[int, int]:
    """Returns the change in the line's runs, and what the tile is worth to the line's viruses."""
    tiles, lane = bottle[line], LANE * colour & 63
    gaps = (CELLS ^ filled(bottle, line)) * EVERY_LANE
    viruses = viruses_in(bottle, line) & cells
    bottle[line] = flipped = tiles ^ 1 << cell << lane
    bottle[_SHAPES + line] ^= 1 << cell
    runs = _runs(flipped, gaps ^ EVERY_LANE << cell) - _runs(tiles, gaps)
    return runs, _SAME_COLOUR * _nearness(viruses & tiles >> lane, cell) - _nearness(viruses, cell)


def _flip_virus(bottle: Array, x: int, y: int, colour: int, sign: int) -> None:
    """Make the tile in a cell a virus (sign 1), or no longer one (-1)."""
    for line, cell, cells in ((y, x, 0xFF), (COLUMN + x, y, CELLS)):
        bottle[_SHAPES + line] ^= 1 << _VIRUS_BIT + cell
        alike = bottle[line] >> LANE * colour & CELLS
        empty = cells & ~filled(bottle, line)
        pull = _SAME_COLOUR * _nearness(alike, cell) + _nearness(empty, cell)
        bottle[SURROUNDINGS] += sign * pull
    bottle[VIRUSES] += sign


def _nearness(mask: int, cell: int) -> int:
    high = mask >> 8 & 0xFF
    return int(_NEARNESS[cell & 15, 0, mask & 0xFF]) + int(_NEARNESS[cell & 15, 1, high])


def _runs(tiles: int, gaps: int) -> int:
    """The number of one-colour runs in a line, with its empty cells (in every lane) left out."""
    # Adding the gaps carries each tile's bit on to the next occupied cell. A tile that is not
    # reached in its own lane starts a run.
    return count_bits(tiles & ~((tiles << 1) + gaps))
