"""Petal Crash's tweet-sized puzzle codes. docs/petals.md has the layout."""

import base64
import itertools
from collections.abc import Iterator, Sequence

import numpy as np

from playertwo import Array, InputError
from playertwo.games.petals import board
from playertwo.games.petals.board import (
    ALLOWANCES,
    ANY_WAY,
    BLOCKS,
    CELLS,
    CLOCK,
    FIRST_COLOUR,
    GARBAGE,
    GARBAGE_IN,
    SPAWN_IN,
    SPAWNERS,
    TARGETS,
    bit,
)
from playertwo.games.petals.values import WAVE_TURNS

_LONGEST_CODE = 600  # the longest possible has under 400 characters
_LONGEST = {"author": 12, "title": 16}
_ALLOWANCE_ORDER = (ANY_WAY, board.UP, board.RIGHT, board.DOWN, board.LEFT)
_TARGET_KINDS = range(FIRST_COLOUR, GARBAGE + 1)


def encode(author: str, title: str, state: Array) -> str:
    names = b"".join(
        _checked(*item).encode() + b"\0" for item in zip(_LONGEST, (author, title), strict=True)
    )
    if not state[TARGETS]:
        raise InputError("a puzzle needs clear=KINDS, and some pushes, such as r.r:any=1,clear=r")
    if board.marked(state, GARBAGE_IN):
        raise InputError("a puzzle code has no room for pending garbage")
    cells = [bit(cell) for cell in range(CELLS)]
    colours = [board.read(state, SPAWNERS, cell) for cell in cells]
    waits = [board.read(state, SPAWN_IN, cell) for cell in itertools.compress(cells, colours)]
    if 0 in waits:
        raise InputError("in a puzzle code, a spawner has from 1 to 8 turns to go")
    flags = sum((int(state[TARGETS]) >> kind & 1) << GARBAGE - kind for kind in _TARGET_KINDS)
    values = [
        0,
        *(board.allowance(state, way) for way in _ALLOWANCE_ORDER),
        *divmod(flags, 8),
        *_pack_runs([board.read(state, BLOCKS, cell) for cell in cells]),
        *_pack_runs(colours),
        *_pack_runs([WAVE_TURNS - wait for wait in waits]),
    ]
    bits = "".join(f"{value:03b}" for value in values)
    size = (len(bits) + 7) // 8
    payload = int(bits.ljust(8 * size, "0"), 2).to_bytes(size, "big")
    return base64.b64encode(names + payload + bytes([_check_byte(payload)])).decode()


def decode(code: str) -> tuple[str, str, Array]:
    """The author, title and position. Spaces, lost padding and URL-safe letters do no harm."""
    if len(code) > _LONGEST_CODE:
        raise InputError(f"a puzzle code has at most {_LONGEST_CODE} characters")
    letters = "".join(code.split()).strip("\"'=")
    try:
        data = base64.b64decode(letters + "=" * (-len(letters) % 4), b"-_", validate=True)
    except ValueError:
        raise InputError("the puzzle code is not Base64, or is cut short") from None
    parts = data.split(b"\0", 2)
    if len(parts) < 3 or len(parts[2]) < 2:
        raise InputError("the puzzle code is cut short: it lacks its author, title or board")
    payload = parts[2][:-1]
    if _check_byte(payload) != parts[2][-1]:
        raise InputError("the puzzle code is mistyped or cut short: its check byte does not match")
    author, title = (_checked(*item) for item in zip(_LONGEST, map(_text, parts[:2]), strict=True))
    return author, title, _position(_values(payload))


def _position(values: Iterator[int]) -> Array:
    if version := next(values):
        raise InputError(f"the puzzle code has version {version}, and only 0 is known")
    state = np.zeros(board.SIZE, np.int64)
    state[CLOCK] = WAVE_TURNS
    state[ALLOWANCES] = sum(next(values) << 8 * way for way in _ALLOWANCE_ORDER)
    flags = 8 * next(values) + next(values)
    state[TARGETS] = sum((flags >> GARBAGE - kind & 1) << kind for kind in _TARGET_KINDS)
    if not flags:
        raise InputError("the puzzle code names nothing to clear")
    for cell, kind in enumerate(_unpack_runs(values, CELLS)):
        board.write(state, BLOCKS, bit(cell), kind)
    spawners = {cell: kind for cell, kind in enumerate(_unpack_runs(values, CELLS)) if kind}
    done = _unpack_runs(values, len(spawners))
    for (cell, kind), steps in zip(spawners.items(), done, strict=True):
        if not FIRST_COLOUR <= kind < GARBAGE:
            raise InputError("the puzzle code has a spawner of walls or garbage; ours grow petals")
        board.write(state, SPAWNERS, bit(cell), kind)
        board.write(state, SPAWN_IN, bit(cell), WAVE_TURNS - steps)
    return state


def _values(payload: bytes) -> Iterator[int]:
    bits = "".join(f"{byte:08b}" for byte in payload)
    for start in range(0, len(bits) - 2, 3):
        yield int(bits[start : start + 3], 2)
    raise InputError("the puzzle code is cut short: its board is incomplete")


def _pack_runs(values: Sequence[int]) -> Iterator[int]:
    for value, run in itertools.groupby(values):
        length = len(list(run))
        yield from (value,) if length == 1 else (value, value, *divmod(length - 2, 8))


def _unpack_runs(values: Iterator[int], count: int) -> list[int]:
    found: list[int] = []
    single = None  # the previous value, unless it closed a run
    while len(found) < count:
        value = next(values)
        found += [value] * (1 + 8 * next(values) + next(values) if value == single else 1)
        single = None if value == single else value
    if len(found) > count:
        raise InputError("the puzzle code is damaged: a run of cells overshoots the board")
    return found


def _check_byte(payload: bytes) -> int:
    return -(3 * sum(payload[::2]) + sum(payload[1::2])) % 10


def _text(data: bytes) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("latin-1")


def _checked(what: str, text: str) -> str:
    if len(text) > _LONGEST[what] or not text.isprintable():
        raise InputError(f"a puzzle's {what} has at most {_LONGEST[what]} printable characters")
    return text
