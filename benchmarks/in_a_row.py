"""Games of stones in a row on an open board, judged as the Connect Four example is: by lines."""

import random

from playertwo import End, Number, Rules


class InARow(Rules):
    """A state is a mask of each seat's stones. The list of moves is shuffled for each position."""

    style = (Number("attack", 1.0), Number("danger", -1.0))

    def __init__(self, columns=9, rows=4, length=4):
        self.cells = columns * rows
        self.lines = [
            sum(1 << columns * (y + k * dy) + x + k * dx for k in range(length))
            for y in range(rows)
            for x in range(columns)
            for dx, dy in ((1, 0), (0, 1), (1, 1), (-1, 1))
            if 0 <= x + (length - 1) * dx < columns and y + (length - 1) * dy < rows
        ]

    def start(self):
        return 0, 0

    def turn(self, stones):
        return stones[0].bit_count() - stones[1].bit_count()

    def moves(self, stones):
        filled = stones[0] | stones[1]
        free = [cell for cell in range(self.cells) if not filled >> cell & 1]
        random.Random(filled).shuffle(free)
        return free

    def play(self, stones, cell):
        first, second = stones
        return (first, second | 1 << cell) if self.turn(stones) else (first | 1 << cell, second)

    def outcome(self, stones):
        last = 1 - self.turn(stones)
        if any(stones[last] & line == line for line in self.lines):
            return last
        return End.DRAW if (stones[0] | stones[1]).bit_count() == self.cells else None

    def features(self, stones, seat):
        mine, theirs, lines = stones[seat], stones[1 - seat], self.lines
        return {
            "attack": sum((mine & line).bit_count() ** 2 for line in lines if not theirs & line),
            "danger": sum((theirs & line).bit_count() ** 2 for line in lines if not mine & line),
        }


class Gomoku(InARow):
    def __init__(self):
        super().__init__(15, 15, 5)
