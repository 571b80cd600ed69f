"""Clearing lines of four, and letting what is left fall."""

from playertwo import Array, highest_bit, lowest_bit, shift_left
from playertwo.games.pills.bottle import (
    CELLS,
    COLUMN,
    HEIGHT,
    LANE,
    LINES,
    cell_of,
    filled,
    joins_in,
    lower,
    take,
    viruses_in,
)


def has_four(bottle: Array, line: int) -> bool:
    return _fours(bottle[line]) != 0


def matched(bottle: Array, line: int) -> int:
    """The mask of a line's cells that are in a run of four or more."""
    starts = _fours(bottle[line])
    lanes = starts | starts << 1 | starts << 2 | starts << 3
    return (lanes | lanes >> LANE | lanes >> 2 * LANE) & CELLS


def loose(bottle: Array, y: int) -> int:
    """The mask of the halves in row `y` that nothing holds up."""
    free = filled(bottle, y) & ~viruses_in(bottle, y) & ~filled(bottle, y + 1)
    left = joins_in(bottle, y)
    return free & ~(left & ~(free >> 1)) & ~((left & ~free) << 1)


def fall_once(bottle: Array) -> bool:
    """Drop every unsupported piece by a row, from the bottom up. Returns whether any moved."""
    moved = False
    rows = _rows_over_gaps(bottle)
    while rows:
        y = highest_bit(rows)
        rows ^= 1 << y
        falling = loose(bottle, y)
        if falling:
            moved = True
            rows |= 1 << y >> 1  # the row above has just lost its support
        while falling:
            lower(bottle, lowest_bit(falling), y)
            falling &= falling - 1
    return moved


def settle(bottle: Array) -> None:
    """Clear and fall until nothing more happens."""
    while clear(bottle) and fall_once(bottle):
        while fall_once(bottle):
            pass


def _fours(tiles: int) -> int:
    pairs = tiles & tiles >> 1
    return pairs & pairs >> 2


def _rows_over_gaps(bottle: Array) -> int:
    """The mask of the rows in which some half has an empty cell below it."""
    rows = 0
    for line in range(COLUMN, LINES):
        occupied = filled(bottle, line)
        rows |= occupied & ~viruses_in(bottle, line) & ~(occupied >> 1)
    return rows & CELLS >> 1


def clear(bottle: Array) -> bool:
    """Remove every run of four or more. Returns whether there was one."""
    lines = 0
    for line in range(LINES):
        lines |= int(has_four(bottle, line)) << line
    # Runs may cross, so all are found before any is removed: a byte for each row, in two words.
    upper = under = 0
    while lines:
        line = lowest_bit(lines)
        lines &= lines - 1
        cells = matched(bottle, line)
        while cells:
            x, y = cell_of(line, lowest_bit(cells))
            cells &= cells - 1
            if y < HEIGHT // 2:
                upper |= shift_left(1, 8 * y + x)
            else:
                under |= shift_left(1, 8 * y + x - 64)
    for first, doomed in ((0, upper), (64, under)):
        while doomed:
            bit = lowest_bit(doomed)
            doomed ^= shift_left(1, bit)
            take(bottle, bit & 7, first + bit >> 3)
    return upper | under != 0
