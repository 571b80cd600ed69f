"""Three board games with no features, whose states are shaped differently."""

from dataclasses import dataclass

import numpy as np

from playertwo import End, MutableRules, Rules

SIDE = 6


@dataclass(frozen=True)
class Armies:
    """Each side's pawns, as (x, y)."""

    white: frozenset
    black: frozenset
    is_whites_turn: bool = True


class Breakthrough(Rules):
    """Pawns step forwards and capture diagonally. The first to reach the far row wins."""

    def start(self):
        rows = [frozenset((x, y) for x in range(SIDE) for y in ys) for ys in ((0, 1), (4, 5))]
        return Armies(*rows)

    def turn(self, armies):
        return 0 if armies.is_whites_turn else 1

    def moves(self, armies):
        own, other, forwards = armies.white, armies.black, 1
        if not armies.is_whites_turn:
            own, other, forwards = other, own, -1
        return [
            ((x, y), to)
            for x, y in sorted(own)
            for to in ((x - 1, y + forwards), (x, y + forwards), (x + 1, y + forwards))
            if 0 <= to[0] < SIDE and to not in own and not (to[0] == x and to in other)
        ]

    def play(self, armies, move):
        pawn, to = move
        if armies.is_whites_turn:
            return Armies(armies.white - {pawn} | {to}, armies.black - {to}, False)
        return Armies(armies.white - {to}, armies.black - {pawn} | {to}, True)

    def outcome(self, armies):
        if not armies.black or any(y == SIDE - 1 for _, y in armies.white):
            return 0
        return 1 if not armies.white or any(y == 0 for _, y in armies.black) else None


class GomokuBoard:
    def __init__(self):
        self.stones = np.zeros((9, 9), np.int8)
        self.history = []
        self.winner = None


class Gomoku(MutableRules):
    """Five in a row on nine by nine, in a NumPy array that each move changes."""

    def start(self):
        return GomokuBoard()

    def turn(self, board):
        return len(board.history) % 2

    def moves(self, board):
        return np.flatnonzero(board.stones == 0).tolist()

    def make(self, board, cell):
        seat, (row, column) = self.turn(board), divmod(cell, 9)
        board.stones[row, column] = seat + 1
        board.history.append(cell)
        for down, across in ((0, 1), (1, 0), (1, 1), (1, -1)):
            count = 1
            for way in (1, -1):
                y, x = row + way * down, column + way * across
                while 0 <= y < 9 and 0 <= x < 9 and board.stones[y, x] == seat + 1:
                    count, y, x = count + 1, y + way * down, x + way * across
            if count >= 5:
                board.winner = seat

    def unmake(self, board, cell):
        board.stones.flat[board.history.pop()] = 0
        board.winner = None

    def outcome(self, board):
        return End.DRAW if board.winner is None and len(board.history) == 81 else board.winner


WIDTH = 7
LEFT = sum(1 << WIDTH * row for row in range(WIDTH))
RIGHT, TOP = LEFT << WIDTH - 1, (1 << WIDTH) - 1
EDGES = ((TOP, TOP << WIDTH * (WIDTH - 1)), (LEFT, RIGHT))


class Hex(Rules):
    """Join your two sides of a seven by seven board. A state is two bitboards."""

    def start(self):
        return 0, 0

    def turn(self, stones):
        return (stones[0] | stones[1]).bit_count() % 2

    def moves(self, stones):
        taken = stones[0] | stones[1]
        return [cell for cell in range(WIDTH * WIDTH) if not taken >> cell & 1]

    def play(self, stones, cell):
        red, blue = stones
        return (red, blue | 1 << cell) if self.turn(stones) else (red | 1 << cell, blue)

    def outcome(self, stones):
        seat = 1 - self.turn(stones)
        own, (near, far) = stones[seat], EDGES[seat]
        reached, before = own & near, 0
        while reached != before:
            before, leftwards, rightwards = reached, reached & ~LEFT, reached & ~RIGHT
            beside = (
                leftwards >> 1 | leftwards << WIDTH - 1 | rightwards << 1 | rightwards >> WIDTH - 1
            )
            reached = own & (reached | reached << WIDTH | reached >> WIDTH | beside)
        return seat if reached & far else None
