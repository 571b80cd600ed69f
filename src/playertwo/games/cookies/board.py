"""The five by five board, as `cells[y, x]` with y from the bottom.

Each function that draws random numbers takes the generator's state, and returns its new one.
"""

from playertwo import Array, random_below
from playertwo.games.cookies.values import SIDE, YOSHI

NO_LINE = -1


def rotate(cells: Array, x: int, y: int, dx: int, dy: int) -> None:
    """Slide the row or column through (x, y) by a cell, with wrapping."""
    carried = cells[y, x]
    for _ in range(SIDE):
        x, y = (x + dx) % SIDE, (y + dy) % SIDE
        carried, cells[y, x] = cells[y, x], carried


def find_line(cells: Array, width: int, height: int) -> int:
    """The first row that spans the rectangle in one kind, or SIDE plus the first such column."""
    for y in range(height if width >= 2 else 0):
        if _is_run(cells, 0, y, 1, 0, width):
            return y
    for x in range(width if height >= 2 else 0):
        if _is_run(cells, x, 0, 0, 1, height):
            return SIDE + x
    return NO_LINE


def remove_line(cells: Array, line: int) -> None:
    """The rest closes up towards the bottom left."""
    for index in range(line % SIDE, SIDE - 1):
        for along in range(SIDE):
            if line < SIDE:
                cells[index, along] = cells[index + 1, along]
            else:
                cells[along, index] = cells[along, index + 1]


def refill(cells: Array, width: int, height: int, yoshis: int, rng: int) -> int:
    """Fill all that is outside the rectangle, again and again until no line is complete."""
    while True:
        holes, wanted = SIDE * SIDE - width * height, yoshis
        for y in range(SIDE):
            for x in range(SIDE):
                if x >= width or y >= height:
                    luck, rng = random_below(rng, holes)
                    plain, rng = random_below(rng, YOSHI)
                    cells[y, x] = YOSHI if luck < wanted else plain
                    holes, wanted = holes - 1, wanted - (luck < wanted)
        if find_line(cells, SIDE, SIDE) == NO_LINE:
            return rng


def shuffle(cells: Array, rng: int) -> int:
    while True:
        for last in range(SIDE * SIDE - 1, 0, -1):
            other, rng = random_below(rng, last + 1)
            one, two = divmod(last, SIDE), divmod(other, SIDE)
            cells[one], cells[two] = cells[two], cells[one]
        if find_line(cells, SIDE, SIDE) == NO_LINE:
            return rng


def _is_run(cells: Array, x: int, y: int, dx: int, dy: int, length: int) -> bool:
    alike = 0
    for step in range(length):
        alike += cells[y + step * dy, x + step * dx] == cells[y, x]
    return alike == length
