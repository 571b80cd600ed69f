"""The same Connect Four at native speed. It shares the characters, and makes the same decisions.

playertwo match compiled.py bully@7 turtle@7 --games 200
"""

import numpy as np

from playertwo import CompiledRules, End, Kernel, Number, count_bits

# A state is a mask of each seat's cells, in rows from the top, and then the number of moves made.
MADE = 2
WAYS = {1: range(4), 6: range(3, 7), 7: range(7), 8: range(4)}
STARTS = [(i, s) for s in WAYS for i in range(42 - 3 * s) if i % 7 in WAYS[s]]
LINES = np.array([sum(1 << i + k * s for k in range(4)) for i, s in STARTS])
CENTRE = sum(1 << cell for cell in range(3, 42, 7))


def turn(board):
    return board[MADE] % 2


def moves(board, out):
    count = 0
    for column in (3, 2, 4, 1, 5, 0, 6):
        if not (board[0] | board[1]) >> column & 1:
            out[count] = column
            count += 1
    return count


def play(board, column):
    cell = column + 35
    while (board[0] | board[1]) >> cell & 1:
        cell -= 7
    board[turn(board)] |= 1 << cell
    board[MADE] += 1


def outcome(board):
    last = 1 - turn(board)
    discs, fours = board[last], 0
    for line in LINES:
        fours += discs & line == line
    return last if fours else End.DRAW if board[MADE] == 42 else None


def features(board, seat):
    mine, theirs, attack, danger = board[seat], board[1 - seat], 0, 0
    for line in LINES:
        attack += 0 if theirs & line else count_bits(mine & line) ** 2
        danger += 0 if mine & line else count_bits(theirs & line) ** 2
    return attack, danger, count_bits(mine & CENTRE)


class ConnectFour(CompiledRules):
    kernel = Kernel(moves, play, outcome, features, turn=turn)
    state_size = 3
    max_moves = 7
    style = (Number("attack", 1.0), Number("danger", -1.0), Number("centre", 2.0))
    feature_names = ("attack", "danger", "centre")

    def show(self, board):
        cells = [".XO"[(board[0] >> i & 1) + 2 * (board[1] >> i & 1)] for i in range(42)]
        rows = [" ".join(cells[i : i + 7]) for i in range(0, 42, 7)]
        return "\n".join([*rows, "0 1 2 3 4 5 6"])
