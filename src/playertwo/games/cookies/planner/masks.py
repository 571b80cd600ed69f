"""One kind's cookies as a mask, with bit 5 * y + x. The board wraps both ways."""

from playertwo.games.cookies.values import SIDE

BOARD = (1 << SIDE * SIDE) - 1
ROW, COLUMN = 0b11111, 0b00001_00001_00001_00001_00001


def line_mask(line: int) -> int:
    """A line is a row, or SIDE plus a column."""
    return ROW << SIDE * line if line < SIDE else COLUMN << line - SIDE


def full_lines(mask: int) -> int:
    """A bit for each line that the mask fills."""
    rows = mask & mask >> 1 & mask >> 2 & mask >> 3 & mask >> 4 & COLUMN
    columns = mask & mask >> 5 & mask >> 10 & mask >> 15 & mask >> 20
    return (rows | rows >> 4 | rows >> 8 | rows >> 12 | rows >> 16) & ROW | columns << SIDE


def shifted(mask: int, dx: int, dy: int) -> int:
    """The whole board moved right and up, by 0 to 4 cells each. `mask` may be an array of them."""
    stays = COLUMN * (ROW >> dx)
    mask = (mask & stays) << dx | (mask & ~stays) >> SIDE - dx
    return (mask << SIDE * dy | mask >> SIDE * (SIDE - dy)) & BOARD


def slid(mask: int, line: int, step: int) -> int:
    """One line moved along itself, by 1 (right or up) or by 4 (left or down)."""
    inside = line_mask(line)
    moved = shifted(mask, step, 0) if line < SIDE else shifted(mask, 0, step)
    return mask & ~inside | moved & inside
