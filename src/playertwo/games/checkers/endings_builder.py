"""Makes the table of endings: python -m playertwo.games.checkers.endings_builder"""

import itertools
import lzma

import numpy as np

from playertwo import Array, compiled
from playertwo.games.checkers import board, endings, moves
from playertwo.games.checkers.board import BLACK, KINGS, SIDE, WHITE


def _settle(table: Array, positions: Array, length: int, state: Array, out: Array) -> int:
    """Fill in the positions that end in exactly `length` moves. Returns how many there were."""
    settled = 0
    for mine, theirs, index in positions:
        _set(state, mine, theirs)
        count = moves.list_moves(state, out)
        can_win, all_lose = False, count > 0
        for choice in range(count):
            _set(state, mine, theirs)
            moves.play(state, out[choice])
            if moves.is_stuck(state):
                can_win, all_lose = True, False
            else:
                rest = table[endings.index_of(state[WHITE], state[BLACK])]
                can_win |= 0 < rest < length and rest % 2 == 0
                all_lose &= rest < length and rest % 2 == 1
        if can_win if length % 2 else all_lose:
            table[index] = length
            settled += 1
    return settled


def _set(state: Array, mine: int, theirs: int) -> None:
    state[BLACK], state[WHITE], state[KINGS], state[SIDE] = mine, theirs, mine | theirs, BLACK


def _list_positions(ours: Array, others: Array, out: Array) -> int:
    count = 0
    for mine in ours:
        for theirs in others:
            if not mine & theirs:
                out[count, 0], out[count, 1], out[count, 2] = (
                    mine,
                    theirs,
                    endings.index_of(mine, theirs),
                )
                count += 1
    return count


def build() -> bytes:
    sets = [
        np.array([board.mask_of(*each) for each in itertools.combinations(range(1, 33), kings)])
        for kings in range(4)
    ]
    parts = []
    for mine, theirs in endings.CLASSES:
        out = np.zeros((len(sets[mine]) * len(sets[theirs]), 3), np.int64)
        parts.append(out[: compiled(_list_positions)(sets[mine], sets[theirs], out)])
    positions, table = np.concatenate(parts), np.zeros(endings.SIZE, np.uint8)
    settle, state = compiled(_settle), np.zeros(board.SIZE, np.int64)
    length = 1
    while settle(table, positions, length, state, np.zeros(256, np.int64)):
        positions, length = positions[table[positions[:, 2]] == 0], length + 1
    return table.tobytes()


if __name__ == "__main__":
    endings.FILE.write_bytes(lzma.compress(build(), preset=9 | lzma.PRESET_EXTREME))
