"""A position on one line, such as `r-b/Y.y+/R.b..B:rb,yy`."""

import re

import numpy as np

from playertwo import Array, InputError, lowest_bit
from playertwo.games.pills import position
from playertwo.games.pills.bottle import (
    COLUMN,
    EMPTY,
    HEIGHT,
    LINES,
    WIDTH,
    colour_at,
    is_virus,
    join,
    joins_in,
    put,
    put_virus,
)
from playertwo.games.pills.capsule import unpack
from playertwo.games.pills.cascade import has_four, loose

HELP = (
    "Rows down to the bottom one, joined by /; then :current,next. Y R B are viruses, y r b halves "
    "and . is empty. A half followed by - is joined to its right, and by + to the one below."
)

_LETTERS = "yrb"
_CELL = re.compile(r"[.YRB]|[yrb][-+]?")
_CAPSULES = re.compile(r"([yrb])([yrb]),([yrb])([yrb])")
_LONGEST = 400


def parse(text: str) -> Array:
    if len(text) > _LONGEST:
        raise InputError(f"a position has at most {_LONGEST} characters")
    board, _, capsules = "".join(text.split()).partition(":")
    colours = _CAPSULES.fullmatch(capsules.lower())
    if not colours:
        raise InputError("a position ends with the current and next capsule, such as :rb,yy")
    state = np.zeros(position.SIZE, np.int64)
    a, b, c, d = (_LETTERS.index(letter) for letter in colours.groups())
    state[position.CURRENT], state[position.NEXT] = 3 * a + b, 3 * c + d

    rows = board.split("/")
    if len(rows) > HEIGHT:
        raise InputError(f"the position has {len(rows)} rows; a bottle has {HEIGHT}")
    cells = {}
    for y, row in enumerate(rows, HEIGHT - len(rows)):
        stray = _CELL.sub("", row)
        if stray:
            raise InputError(f"{stray[0]!r} is out of place in the row {row!r}. {HELP}")
        found = _CELL.findall(row)
        if len(found) > WIDTH:
            raise InputError(f"the row {row!r} has {len(found)} cells; a bottle has {WIDTH}")
        cells.update({(x, y): cell for x, cell in enumerate(found) if cell != "."})
    _fill(state, cells)
    _check_settled(state)
    return state


def write(state: Array) -> str:
    rows = ["".join(_cell(state, x, y) for x in range(WIDTH)).rstrip(".") for y in range(HEIGHT)]
    top = next((y for y, row in enumerate(rows) if row), HEIGHT - 1)
    capsules = (divmod(int(state[word]), 3) for word in (position.CURRENT, position.NEXT))
    board = "/".join(row or "." for row in rows[top:])
    return board + ":" + ",".join(_LETTERS[a] + _LETTERS[b] for a, b in capsules)


def move_name(move: int) -> str:
    return ",".join(map(str, unpack(move)))


def _cell(state: Array, x: int, y: int) -> str:
    colour = colour_at(state, x, y)
    if colour == EMPTY:
        return "."
    if is_virus(state, x, y):
        return _LETTERS[colour].upper()
    right, below = joins_in(state, y) >> x & 1, joins_in(state, COLUMN + x) >> y & 1
    return _LETTERS[colour] + ("-" if right else "+" if below else "")


def _fill(state: Array, cells: dict[tuple[int, int], str]) -> None:
    singles = {at for at, cell in cells.items() if cell in _LETTERS}
    for (x, y), cell in cells.items():
        (put_virus if cell.isupper() else put)(state, x, y, _LETTERS.index(cell[0].lower()))
        if len(cell) == 2:
            flat = cell[1] == "-"
            partner = (x + 1, y) if flat else (x, y + 1)
            if partner not in singles:
                raise InputError(f"the half at x={x}, y={y} has no free half to be joined to")
            singles.remove(partner)
            join(state, *((y, x) if flat else (COLUMN + x, y)))


def _check_settled(state: Array) -> None:
    for line in range(LINES):
        if has_four(state, line):
            where = f"row y={line}" if line < COLUMN else f"column x={line - COLUMN}"
            raise InputError(f"{where} has four in a line, which would have cleared")
    for y in range(HEIGHT - 1):
        if loose(state, y):
            x = lowest_bit(loose(state, y))
            raise InputError(
                f"the half at x={x}, y={y} has nothing under it, and would have fallen"
            )
