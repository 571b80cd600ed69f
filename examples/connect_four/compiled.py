"""The same Connect Four at native speed. It shares the characters, and makes the same decisions.

playertwo match compiled.py bully@7 turtle@7 --games 200
"""

import numpy as np

from playertwo import CompiledRules, End, Kernel, Number

# A state is 42 cells, in rows from the top, and then the number of moves made.
EMPTY, MADE = 0, 42
# What a cell holds for each seat. A line's sum then tells how many discs each has in it.
DISCS = (1, 5)
WAYS = {1: range(4), 6: range(3, 7), 7: range(7), 8: range(4)}
LINES = np.array([(i, s) for s in WAYS for i in range(42 - 3 * s) if i % 7 in WAYS[s]])


def line_sum(board, line):
    cell, step = LINES[line]
    return board[cell] + board[cell + step] + board[cell + 2 * step] + board[cell + 3 * step]


def turn(board):
    return board[MADE] % 2


def moves(board, out):
    count = 0
    for column in (3, 2, 4, 1, 5, 0, 6):
        if board[column] == EMPTY:
            out[count] = column
            count += 1
    return count


def play(board, column):
    cell = column + 35
    while board[cell] != EMPTY:
        cell -= 7
    board[cell] = DISCS[turn(board)]
    board[MADE] += 1


def outcome(board):
    last = 1 - turn(board)
    for line in range(len(LINES)):
        if line_sum(board, line) == 4 * DISCS[last]:
            return last
    return End.DRAW if board[MADE] == 42 else None


def features(board, seat):
    first = second = centre = 0
    for line in range(len(LINES)):
        theirs, ours = divmod(int(line_sum(board, line)), 5)
        first += ours**2 if theirs == 0 else 0
        second += theirs**2 if ours == 0 else 0
    for cell in range(3, 42, 7):
        centre += int(board[cell] == DISCS[seat])
    return (second, first, centre) if seat else (first, second, centre)


class ConnectFour(CompiledRules):
    kernel = Kernel(moves, play, outcome, features, turn=turn)
    state_size, state_type = 43, "int8"
    max_moves = 7
    style = (Number("attack", 1.0), Number("danger", -1.0), Number("centre", 2.0))
    feature_names = ("attack", "danger", "centre")

    def show(self, board):
        rows = [" ".join(".X...O"[cell] for cell in row) for row in board[:MADE].reshape(6, 7)]
        return "\n".join([*rows, "0 1 2 3 4 5 6"])
