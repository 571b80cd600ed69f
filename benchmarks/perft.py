"""Counting the lines of a checkers position with the game's own compiled moves."""

import numpy as np

from playertwo import Array, compiled
from playertwo.games.checkers import board, moves
from playertwo.games.checkers.rules import RULES


def _count(states: Array, lists: Array, tried: Array, counts: Array, depth: int) -> int:
    """Every leaf is played, not just counted."""
    leaves = ply = tried[0] = 0
    counts[0] = moves.list_moves(states[0], lists[0])
    while ply >= 0:
        if tried[ply] == counts[ply]:
            ply -= 1
            continue
        for word in range(board.SIZE):
            states[ply + 1, word] = states[ply, word]
        moves.play(states[ply + 1], lists[ply, tried[ply]])
        tried[ply] += 1
        if ply + 1 == depth:
            leaves += 1
        else:
            ply += 1
            tried[ply], counts[ply] = 0, moves.list_moves(states[ply], lists[ply])
    return leaves


_fast = compiled(_count)


def perft(state: Array, depth: int) -> int:
    lists, numbers = np.zeros((depth, RULES.max_moves), np.int64), np.zeros((2, depth), np.int64)
    return _fast(np.tile(state, (depth + 1, 1)), lists, *numbers, depth)
