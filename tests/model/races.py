"""One small game, written in the many ways that people write theirs.

Each seat has two pawns, and moves one of them one or two squares. Landing on a rival's pawn sends
it back to the start, as a new object where there are objects. The first to square 6 wins. A move's
name is the pawn's number and the step, such as "12".
"""

import copy
import itertools
from dataclasses import dataclass

import numpy as np

from playertwo import End, MutableRules, Number, Rules

GOAL, LONGEST = 6, 24


def landing(squares, pawn, step):
    """The squares after a move."""
    target = squares[pawn] + step
    after = [
        0 if at == target and each // 2 != pawn // 2 else at for each, at in enumerate(squares)
    ]
    after[pawn] = target
    return after


class Race(Rules):
    """On tuples. The others are held to this one."""

    style = (Number("mine", 1.0), Number("theirs", -1.0))

    def start(self):
        return (0, 0, 0, 0), 0

    def read(self, state):
        """The squares, and the moves made."""
        return state

    def turn(self, state):
        return self.read(state)[1] % 2

    def moves(self, state):
        seat = self.turn(state)
        return [(pawn, step) for pawn in (2 * seat, 2 * seat + 1) for step in (1, 2)]

    def play(self, state, move):
        return tuple(landing(state[0], *move)), state[1] + 1

    def outcome(self, state):
        squares, made = self.read(state)
        won = [pawn // 2 for pawn, square in enumerate(squares) if square >= GOAL]
        return won[0] if won else End.DRAW if made == LONGEST else None

    def features(self, state, seat):
        squares = self.read(state)[0]
        lengths = [squares[0] ** 2 + squares[1], squares[2] ** 2 + squares[3]]
        return {"mine": float(lengths[seat]), "theirs": float(lengths[1 - seat])}

    def move_name(self, move):
        return f"{move[0]}{move[1]}"


class OnArrays(Race):
    def start(self):
        return np.zeros(5, int)

    def read(self, state):
        return state[:4].tolist(), int(state[4])

    def moves(self, state):
        return np.array(super().moves(state))

    def play(self, state, move):
        return np.array([*landing(state[:4], *move), state[4] + 1])


class Track(list):
    made = 0


class Step:
    def __init__(self, pawn, squares):
        self.pawn, self.squares = pawn, squares


class OnAListWithAttributes(Race):
    def start(self):
        return Track([0] * 4)

    def read(self, track):
        return track, track.made

    def moves(self, track):
        return (Step(*move) for move in super().moves(track))

    def play(self, track, step):
        after = Track(landing(track, step.pawn, step.squares))
        after.made = track.made + 1
        return after

    def move_name(self, step):
        return f"{step.pawn}{step.squares}"


class Mark:
    pass


SQUARES = [Mark() for _ in range(GOAL + 2)]


class OnConstants(Race):
    """Squares are objects that differ only by identity."""

    def start(self):
        return {"pawns": [SQUARES[0]] * 4, "made": 0, "ids": (n for n in itertools.count())}

    def read(self, state):
        return [SQUARES.index(square) for square in state["pawns"]], state["made"]

    def play(self, state, move):
        pawns = [SQUARES[at] for at in landing(self.read(state)[0], *move)]
        return {**state, "pawns": pawns, "made": state["made"] + 1}


class WithHistory(Race):
    def start(self):
        state = None
        for _ in range(1500):
            state = {"squares": [0] * 4, "made": 0, "previous": state}
        return state

    def read(self, state):
        return state["squares"], state["made"]

    def play(self, state, move):
        squares = landing(state["squares"], *move)
        return {"squares": squares, "made": state["made"] + 1, "previous": state}


@dataclass(eq=False)
class Pawn:
    board: "Board"
    number: int
    square: int = 0


class Board:
    def __init__(self):
        self.pawns = [Pawn(self, number) for number in range(4)]
        self.made, self.taken = 0, []

    def push(self, pawn, step):
        assert pawn.board is self and self.pawns[pawn.number] is pawn
        pawn.square += step
        rivals = self.pawns[2:] if pawn.number < 2 else self.pawns[:2]
        self.taken.append([each for each in rivals if each.square == pawn.square])
        for each in self.taken[-1]:
            self.pawns[each.number] = Pawn(self, each.number)
        self.made += 1

    def pop(self, pawn, step):
        for each in self.taken.pop():
            self.pawns[each.number] = each
        pawn.square -= step
        self.made -= 1


class MovesHoldPieces(Race):
    def start(self):
        return Board()

    def read(self, board):
        return [pawn.square for pawn in board.pawns], board.made

    def moves(self, board):
        return [(board.pawns[pawn], step) for pawn, step in super().moves(board)]

    def play(self, board, move):
        board, move = copy.deepcopy((board, move))
        board.push(*move)
        return board

    def move_name(self, move):
        return f"{move[0].number}{move[1]}"


class InPlace(MutableRules):
    style, start, read = Race.style, MovesHoldPieces.start, MovesHoldPieces.read
    turn, outcome, features = Race.turn, Race.outcome, Race.features
    move_name = MovesHoldPieces.move_name

    def moves(self, board):
        return [(board.pawns[pawn], step) for pawn, step in Race.moves(self, board)]

    def make(self, board, move):
        board.push(*move)


class Unmaking(InPlace):
    def unmake(self, board, move):
        board.pop(*move)


class Keyed(Unmaking):
    def key(self, board):
        return self.read(board)


STRANGERS = [
    OnArrays,
    OnAListWithAttributes,
    OnConstants,
    WithHistory,
    MovesHoldPieces,
    InPlace,
    Unmaking,
    Keyed,
]
