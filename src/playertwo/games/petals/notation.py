"""A position on one line, such as `r.rb/./.....b:g70=3,clock=3`."""

import re

import numpy as np

from playertwo import Array, InputError, Number
from playertwo.games.petals import board
from playertwo.games.petals.board import (
    ALLOWANCES,
    BLOCKS,
    CELLS,
    CLOCK,
    FIRST_COLOUR,
    GARBAGE_IN,
    KINDS,
    SIDE,
    SPAWN_IN,
    SPAWNERS,
    TARGETS,
    bit,
)
from playertwo.games.petals.values import GARBAGE_TURNS, WAVE_TURNS

HELP = (
    "Rows from the top, joined by /: r b y g p are petals, x is garbage, # a wall and . empty. "
    "After a colon, with commas between: g70=3 is a green spawner at x=7, y=0 with 3 turns to go, "
    "x07=2 is pending garbage, and clock=3 the turns to the next wave. A puzzle has clear=KINDS, "
    "and its pushes as any=N, up=N, right=N, down=N and left=N."
)
MOST_ALLOWED = 7

_ALLOWANCES = (*board.WAYS, "any")
_MARKER = re.compile(r"([rbygpx])([0-7])([0-7])")
_LONGEST = 1200


def parse(text: str) -> Array:
    if len(text) > _LONGEST:
        raise InputError(f"a position has at most {_LONGEST} characters")
    blocks, _, extras = "".join(text.lower().split()).partition(":")
    state = np.zeros(board.SIZE, np.int64)
    state[CLOCK] = WAVE_TURNS
    rows = blocks.split("/")
    if len(rows) > SIDE:
        raise InputError(f"the position has {len(rows)} rows; a board has {SIDE}")
    for y, row in enumerate(rows):
        stray = row.strip(KINDS)
        if stray:
            raise InputError(f"{stray[0]!r} is out of place in the row {row[:20]!r}. {HELP}")
        if len(row) > SIDE:
            raise InputError(f"the row {row[:20]!r} has {len(row)} cells; a board has {SIDE}")
        for x, letter in enumerate(row):
            board.write(state, BLOCKS, bit(SIDE * y + x), KINDS.index(letter))
    for extra in filter(None, extras.split(",")):
        key, _, value = extra.partition("=")
        try:
            _add(state, key, value)
        except InputError as error:
            raise InputError(f"{extra[:20]!r} in the position: {error}") from None
    if state[ALLOWANCES] and not state[TARGETS]:
        raise InputError("a position with a number of pushes is a puzzle, and needs clear=KINDS")
    return state


def write(state: Array) -> str:
    rows = [
        "".join(KINDS[board.block_at(state, x, y)] for x in range(SIDE)).rstrip(".")
        for y in range(SIDE)
    ]
    while len(rows) > 1 and not rows[-1]:
        rows.pop()
    extras = []
    for cell in range(CELLS):
        place = f"{cell % SIDE}{cell // SIDE}"
        if colour := board.read(state, SPAWNERS, bit(cell)):
            extras.append(f"{KINDS[colour]}{place}={board.read(state, SPAWN_IN, bit(cell))}")
        if turns := board.read(state, GARBAGE_IN, bit(cell)):
            extras.append(f"x{place}={turns}")
    if state[TARGETS]:
        counts = {name: board.allowance(state, way) for way, name in enumerate(_ALLOWANCES)}
        extras += [f"{name}={count}" for name, count in counts.items() if count]
        extras.append("clear=" + "".join(k for i, k in enumerate(KINDS) if state[TARGETS] >> i & 1))
    elif state[CLOCK] != WAVE_TURNS:
        extras.append(f"clock={state[CLOCK]}")
    return ":".join(filter(None, ("/".join(row or "." for row in rows), ",".join(extras))))


def _add(state: Array, key: str, value: str) -> None:
    def number(low: int, high: int) -> int:
        return int(Number(key, 0, low, high).parse(value))

    if marker := _MARKER.fullmatch(key):
        cell = bit(SIDE * int(marker[3]) + int(marker[2]))
        if marker[1] == "x":
            board.write(state, GARBAGE_IN, cell, number(1, GARBAGE_TURNS))
        else:
            board.write(state, SPAWNERS, cell, KINDS.index(marker[1]))
            board.write(state, SPAWN_IN, cell, number(0, WAVE_TURNS))
    elif key == "clock":
        state[CLOCK] = number(1, WAVE_TURNS)
    elif key in _ALLOWANCES:
        shift = 8 * _ALLOWANCES.index(key)
        state[ALLOWANCES] = state[ALLOWANCES] & ~(0xFF << shift) | number(0, MOST_ALLOWED) << shift
    elif key == "clear":
        if not value or value.strip(KINDS[FIRST_COLOUR:]):
            raise InputError(f"the kinds to clear are some of {KINDS[FIRST_COLOUR:]}")
        state[TARGETS] = sum(1 << KINDS.index(letter) for letter in set(value))
    else:
        raise InputError(f"this is no marker or count. {HELP}")
