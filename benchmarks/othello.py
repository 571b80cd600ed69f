"""Othello on nested lists, with the features that its players are taught."""

from typing import NamedTuple

from playertwo import End, Number, Rules

PASS = (-1, -1)
SQUARES = [(row, column) for row in range(8) for column in range(8)]
STEPS = [(down, across) for down in (-1, 0, 1) for across in (-1, 0, 1) if down or across]
CORNERS = {(0, 0): (1, 1), (0, 7): (1, 6), (7, 0): (6, 1), (7, 7): (6, 6)}


def _ray(row, column, down, across):
    squares = ((row + down * far, column + across * far) for far in range(1, 8))
    return [square for square in squares if 0 <= min(square) <= max(square) < 8]


NEIGHBOURS = {at: [ray[0] for step in STEPS if (ray := _ray(*at, *step))] for at in SQUARES}
RAYS = {at: [ray for step in STEPS if len(ray := _ray(*at, *step)) > 1] for at in SQUARES}


class Position(NamedTuple):
    """A disc is 1 for the first player and -1 for the second. Two passes end the game."""

    rows: list
    mover: int
    passes: int


def flips(rows, square, disc):
    flipped = []
    for ray in RAYS[square]:
        for far, (row, column) in enumerate(ray):
            if rows[row][column] != -disc:
                flipped += ray[:far] if rows[row][column] == disc else ()
                break
    return flipped


def placements(rows, disc):
    return [at for at in SQUARES if not rows[at[0]][at[1]] and flips(rows, at, disc)]


class Othello(Rules):
    """Outflank the other colour's discs, and end with more."""

    style = (
        Number("corners", 30.0),
        Number("beside_corners", -12.0),
        Number("anchored", 5.0),
        Number("mobility", 3.0),
        Number("frontier", -1.5),
        Number("late_discs", 1.0),
    )

    def start(self):
        rows = [[0] * 8 for _ in range(8)]
        rows[3][4] = rows[4][3] = 1
        rows[3][3] = rows[4][4] = -1
        return Position(rows, 0, 0)

    def turn(self, position):
        return position.mover

    def moves(self, position):
        return placements(position.rows, 1 - 2 * position.mover) or [PASS]

    def play(self, position, square):
        rows, mover, passes = position
        if square == PASS:
            return Position(rows, 1 - mover, passes + 1)
        after = [list(row) for row in rows]
        for row, column in (square, *flips(rows, square, 1 - 2 * mover)):
            after[row][column] = 1 - 2 * mover
        return Position(after, 1 - mover, 0)

    def outcome(self, position):
        if position.passes < 2:
            return None
        lead = sum(map(sum, position.rows))
        return End.DRAW if lead == 0 else int(lead < 0)

    def features(self, position, seat):
        """Each is the seat's own, less its rival's."""
        rows, disc = position.rows, 1 - 2 * seat
        corners = beside = anchored = frontier = 0
        for (row, column), (down, across) in CORNERS.items():
            if owner := rows[row][column]:
                corners += owner
                for ray in RAYS[row, column]:
                    if ray[0] != (down, across):
                        along = [rows[y][x] == owner for y, x in ray]
                        anchored += owner * [*along, False].index(False)
            else:
                beside += rows[down][across] + (rows[row][across] + rows[down][column]) / 3
        empty = [at for at in SQUARES if not rows[at[0]][at[1]]]
        for row, column in {each for at in empty for each in NEIGHBOURS[at]}:
            frontier += rows[row][column]
        return {
            "corners": disc * corners,
            "beside_corners": disc * beside,
            "anchored": disc * anchored,
            "mobility": len(placements(rows, disc)) - len(placements(rows, -disc)),
            "frontier": disc * frontier,
            "late_discs": disc * sum(map(sum, rows)) * (len(empty) < 12),
        }
