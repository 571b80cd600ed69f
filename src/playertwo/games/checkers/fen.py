"""Positions in draughts FEN, such as `B:W18,K27:B12,K22`."""

import re

import numpy as np

from playertwo import Array, InputError
from playertwo.games.checkers import board
from playertwo.games.checkers.board import BLACK, KINGS, SIDE, WHITE

START = "B:W21-32:B1-12"
HELP = "A FEN: the side to move, then White's and Black's squares, with K before a king."

_COLOURS = {"B": BLACK, "W": WHITE}
_PIECES = re.compile(r"(K?)0*([0-9]{1,3})(?:-0*([0-9]{1,3}))?")
_LONGEST = 400


def parse(text: str) -> Array:
    """Takes ranges, leading zeros, empty lists, a final full stop, and `?` for Black to move."""
    if len(text) > _LONGEST:
        raise InputError(f"a FEN has at most {_LONGEST} characters")
    side, *lists = "".join(text.upper().split()).strip('"').rstrip(".").split(":")
    if side not in ("B", "W", "?") or len(lists) != 2:
        raise InputError(f"{text[:40]!r} is not a FEN such as B:W18,K27:B12,K22")
    state = np.zeros(board.SIZE, np.int64)
    state[SIDE] = _COLOURS.get(side, BLACK)
    if lists[0][:1] == lists[1][:1] != "":
        raise InputError("a FEN has one list for W and one for B")
    for listed in filter(None, lists):
        if listed[0] not in _COLOURS:
            raise InputError(f"the list {listed[:20]!r} in the FEN has to begin with W or B")
        for item in filter(None, listed[1:].split(",")):
            _add(state, _COLOURS[listed[0]], item)
    return state


def write(state: Array) -> str:
    def listed(colour: int) -> str:
        kings = board.squares_of(int(state[KINGS]))
        return ",".join(f"{'K' * (s in kings)}{s}" for s in board.squares_of(int(state[colour])))

    return f"{'BW'[state[SIDE]]}:W{listed(WHITE)}:B{listed(BLACK)}"


def _add(state: Array, colour: int, item: str) -> None:
    found = _PIECES.fullmatch(item)
    if not found:
        raise InputError(f"{item[:20]!r} in the FEN is no square, such as 18, K27 or 1-12")
    first, last = int(found[2]), int(found[3] or found[2])
    if not 1 <= first <= last <= 32:
        raise InputError(f"{item[:20]} in the FEN is off the board: squares run from 1 to 32")
    mask = board.mask_of(*range(first, last + 1))
    if taken := board.squares_of(mask & int(state[BLACK] | state[WHITE])):
        raise InputError(f"square {taken[0]} is in the FEN twice")
    state[colour] |= mask
    state[KINGS] |= mask if found[1] else 0
