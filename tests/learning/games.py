"""Small games, with their states kept in the many ways that people keep them."""

import enum
import random
from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from playertwo import CardRules, CompiledRules, End, Kernel, Number, Points, Rules

ROWS, COLUMNS = 4, 5
CELLS = ROWS * COLUMNS
LINES = [
    tuple((row + down * k) * COLUMNS + column + across * k for k in range(3))
    for row in range(ROWS)
    for column in range(COLUMNS)
    for down, across in ((0, 1), (1, 0), (1, 1), (1, -1))
    if row + 2 * down < ROWS and 0 <= column + 2 * across < COLUMNS
]


class Drop(Rules):
    """Three in a row, with discs that fall. A state is a tuple of 0, 1 and 2."""

    lines = LINES

    def start(self):
        return (0,) * CELLS

    def turn(self, cells):
        return cells.count(1) - cells.count(2)

    def moves(self, cells):
        return [column for column in range(COLUMNS) if not cells[column]]

    def play(self, cells, column):
        cell = max(at for at in range(column, CELLS, COLUMNS) if not cells[at])
        return (*cells[:cell], self.turn(cells) + 1, *cells[cell + 1 :])

    def outcome(self, cells):
        for a, b, c in self.lines:
            if cells[a] and cells[a] == cells[b] == cells[c]:
                return cells[a] - 1
        return None if 0 in cells else End.DRAW


class Lopsided(Drop):
    """Only one of the two diagonals wins, so the mirror is false."""

    lines = tuple(line for line in LINES if line[1] - line[0] != COLUMNS + 1)


class Judged(Drop):
    style = (Number("middle", 1.0), Number("corners", -0.5))

    def features(self, cells, seat):
        corners = [cells[-1], cells[-COLUMNS]]
        return {"middle": cells[2::COLUMNS].count(seat + 1), "corners": corners.count(seat + 1)}


class Colour(enum.Enum):
    RED = "red"
    BLUE = "blue"


class Disc:
    def __init__(self, colour, table=None):
        self.colour, self.table = colour, table


@dataclass
class Token:
    owner: str
    col: int
    row: int


class Table:
    __slots__ = ("cells", "name", "rng")

    def __init__(self, cells):
        self.name, self.rng = "table", random.Random(0)
        self.cells = [Disc(list(Colour)[x - 1], self) if x else None for x in cells]


def rows_of(cells):
    return [list(cells[at : at + COLUMNS]) for at in range(0, CELLS, COLUMNS)]


def places(cells, disc):
    return [divmod(at, COLUMNS) for at in range(CELLS) if cells[at] == disc]


def bits(cells, disc, width=COLUMNS):
    return sum(1 << row * width + column for row, column in places(cells, disc))


def text(cells):
    return "".join(".XO"[cell] for cell in cells)


def planes(cells):
    return np.array([np.equal(rows_of(cells), disc) for disc in (1, 2)], np.float32)


SHAPES = {
    "tuple": tuple,
    "string": text,
    "bytes": bytes,
    "lines of text": lambda cells: "\n".join(map(text, rows_of(cells))),
    "list of strings": lambda cells: list(map(text, rows_of(cells))),
    "nested lists": rows_of,
    "signs": lambda cells: [[(0, 1, -1)[cell] for cell in row] for row in rows_of(cells)],
    "with counters": lambda cells: [CELLS - cells.count(0), *cells, 100 + cells.count(1)],
    "columns of discs": lambda x: [[d for d in x[at::COLUMNS][::-1] if d] for at in range(COLUMNS)],
    "array": lambda cells: np.array(rows_of(cells)),
    "flat array": np.array,
    "planes first": planes,
    "planes last": lambda cells: np.moveaxis(planes(cells), 0, -1),
    "bitboards": lambda cells: (bits(cells, 1), bits(cells, 2)),
    "padded bitboards": lambda cells: {"x": bits(cells, 1, 6), "o": bits(cells, 2, 6)},
    "sets of places": lambda cells: [set(places(cells, 1)), frozenset(places(cells, 2))],
    "sets of numbers": lambda x: [{at for at in range(CELLS) if x[at] == disc} for disc in (1, 2)],
    "dict of places": lambda x: defaultdict(
        str, {at: "XO"[disc - 1] for disc in (1, 2) for at in places(x, disc)}
    ),
    "list of pieces": lambda x: [
        Token("XO"[disc - 1], column, row) for disc in (1, 2) for row, column in places(x, disc)
    ],
    "objects that know their table": Table,
    "enums": lambda cells: [[[None, *Colour][cell] for cell in row] for row in rows_of(cells)],
}


class Shown(Drop):
    def __init__(self, shape):
        self.shape = shape

    def observation(self, cells, seat):
        return SHAPES[self.shape](cells)


def _moves(state, out):
    count = 0
    for column in range(COLUMNS):
        if not (state[0] | state[1]) >> column & 1:
            out[count] = column
            count += 1
    return count


def _play(state, column):
    cell = CELLS - COLUMNS + column
    while (state[0] | state[1]) >> cell & 1:
        cell -= COLUMNS
    state[state[2] % 2] |= 1 << cell
    state[2] += 1


MASKS = np.array([sum(1 << cell for cell in line) for line in LINES])


def _outcome(state):
    last, threes = 1 - state[2] % 2, 0
    for mask in MASKS:
        threes += state[last] & mask == mask
    return last if threes else End.DRAW if state[2] == CELLS else None


def _turn(state):
    return state[2] % 2


def _features(state, seat):
    return state[seat] >> CELLS - 3 & 1, 0.5 * state[2]


class CompiledDrop(CompiledRules):
    kernel = Kernel(_moves, _play, _outcome, _features, turn=_turn)
    state_size, max_moves = 3, COLUMNS
    style = (Number("middle", 2.0), Number("time", 0.0))
    feature_names = ("middle", "time")


@dataclass
class Race:
    at: list = field(default_factory=lambda: [0, 0])
    turn: int = 0


class Gamble(Rules):
    """Walk one step, or run three and risk going back to the start. It rolls its own dice."""

    def start(self):
        return Race()

    def turn(self, race):
        return race.turn

    def moves(self, race):
        return ["walk", "run"]

    def play(self, race, move):
        at = list(race.at)
        at[race.turn] += 1 if move == "walk" else 3 if random.random() < 0.6 else -at[race.turn]
        return Race(at, 1 - race.turn)

    def outcome(self, race):
        return next((seat for seat in (0, 1) if race.at[seat] >= 10), None)


class Savings(Rules, Points):
    """Alone. A coin that is spent gives a point, and one that is saved gives three at the end."""

    def start(self):
        return {"day": 0, "spent": 0, "saved": 0}

    def moves(self, state):
        return ["spent", "saved"]

    def play(self, state, move):
        return {**state, "day": state["day"] + 1, move: state[move] + 1}

    def outcome(self, state):
        return End.DRAW if state["day"] == 8 else None

    def points(self, state, seat):
        return state["spent"] + 3 * state["saved"] * (state["day"] == 8)


class Hands(NamedTuple):
    hands: tuple
    stock: tuple
    played: tuple = ()
    tricks: tuple = (0, 0)


class Tricks(CardRules, Points):
    """The higher card takes the trick."""

    seats = 2
    deck = tuple(range(1, 11))
    piles = {"hands[seat]": "owner", "stock": "nobody", "played": "everyone"}  # noqa: RUF012

    def set_up(self, deck):
        return Hands((tuple(deck[:4]), tuple(deck[4:8])), tuple(deck[8:]))

    def turn(self, table):
        return len(table.played) % 2

    def moves(self, table):
        return sorted(table.hands[self.turn(table)])

    def play(self, table, card):
        hands = tuple(tuple(each for each in hand if each != card) for hand in table.hands)
        played, (first, second) = (*table.played, card), table.tricks
        if len(played) % 2 == 0:
            first, second = first + (played[-2] > card), second + (played[-2] < card)
        return Hands(hands, table.stock, played, (first, second))

    def outcome(self, table):
        return End.DRAW if len(table.played) == 8 else None

    def points(self, table, seat):
        return table.tricks[seat]
