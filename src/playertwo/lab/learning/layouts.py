"""Understanding a board: its width, its symmetries, and what to count on it."""

import dataclasses
import math
import statistics
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from playertwo.core.learned.evaluation import RESULT
from playertwo.core.learned.judge import sighter
from playertwo.core.learned.parts import Board, Part, Sight, Tally, reader_of
from playertwo.core.learned.paths import Viewer
from playertwo.core.learned.proof import start_of
from playertwo.core.model import Model
from playertwo.lab.learning.boards import Found
from playertwo.lab.learning.grids import Grid, Mapping
from playertwo.lab.learning.journal import Trail
from playertwo.lab.learning.network import Network
from playertwo.lab.learning.samples import edges_of
from playertwo.lab.learning.symmetry import verified
from playertwo.lab.learning.terms import Reversal, Terms
from playertwo.lab.learning.trainer import Aim, Trainer

#: A game's stages, by how many cells are empty; and the most ranges of any other count.
_STAGES, _MOST_RANGES = 3, 32


#: Ways of understanding a board are compared on so many of each game's last positions.
_PROBED, _PROBING_PACE = 4, 0.1
#: Most boards that could be square are, so another width's error counts as this much more.
_OBLONG_ERROR = 1.05
#: A reversal has to cut that error to this share, in a game whose first seat's mean result, from -1
#: to 1, is no further than this from 0.
_REVERSED_ERROR, _MOST_IMBALANCE = 0.95, 0.4


class Layout(NamedTuple):
    """One board. Its first tally tells the stage of the game."""

    board: Board
    grid: Grid
    symmetries: list[Mapping]
    reversal: Reversal | None = None

    def occupancy(self) -> "Layout":
        """The same, read only for whether each cell holds what most do."""
        board = self.board
        labels = (board.labels[0], "") if board.labels else ()
        plain = dataclasses.replace(board, labels=labels, edges=board.edges[:1], tallies=())
        return self._replace(board=plain, reversal=None)


def lay_out(
    model: Model, found: Found, trails: Sequence[Trail[Sight]], is_zero_sum: bool
) -> Layout:
    """Of a flat board's possible widths, it takes the one with the most verified symmetries; and
    of several such, the one whose patterns best tell the results of unseen games."""
    board, seats = found.board, model.traits.seats
    cells = codes_of([board], [sight for trail in trails for sight in trail.positions], seats)
    live = frozenset(np.flatnonzero(cells.min(axis=0) < cells.max(axis=0)).tolist())
    grids = [Grid(board.size, width, live) for width in found.widths]
    true = _symmetries(model, board, {each for grid in grids for each in grid.turnings()})
    layouts = [Layout(board, grid, [x for x in grid.turnings() if x in true]) for grid in grids]
    most = max(len(layout.symmetries) for layout in layouts)
    tied = [layout for layout in layouts if len(layout.symmetries) == most]
    # A track loses little by being read as a grid, and a grid much by being read as a track.
    best, *rest = [layout for layout in tied if layout.grid.rows > 1] or tied
    if rest:
        best = min(best, *rest, key=lambda x: _misfit(x, trails, seats) * _doubt_of(x.grid))
    if is_zero_sum:
        best = best._replace(reversal=_reversal(best, trails, seats))
    counts = [(cells == code).sum(axis=1) for code in range(board.codes)]
    tallies = [Tally(0, edges_of(counts[0], _STAGES))]
    if board.labels or board.codes <= 8:
        tallies += [Tally(code, edges_of(each, _MOST_RANGES)) for code, each in enumerate(counts)]
    return best._replace(board=dataclasses.replace(board, tallies=tuple(tallies)))


def _doubt_of(grid: Grid) -> float:
    return 1.0 if grid.columns**2 == grid.size else _OBLONG_ERROR


def codes_of(parts: Sequence[Part], sights: Sequence[Sight], seats: int) -> Any:
    """An array with a row for each sight."""
    readers = [reader_of(parts, Viewer(seat, seats)) for seat in range(seats)]
    rows = b"".join(readers[sight.seat](sight) for sight in sights)
    return np.frombuffer(rows, np.uint8).reshape(len(sights), -1)


def _symmetries(model: Model, board: Board, candidates: set[Mapping]) -> set[Mapping]:
    unchanged = tuple(range(board.size))
    if model.traits.has_secrets or not model.traits.takes_turns:
        return {unchanged}
    read, sight = reader_of([board], Viewer(0, model.traits.seats)), sighter(model)
    others = sorted(candidates - {unchanged})
    return {unchanged, *verified(model, start_of(model), lambda x: read(sight(x, 0, {})), others)}


def _reversal(layout: Layout, trails: Sequence[Trail[Sight]], seats: int) -> Reversal | None:
    """The way to see a duel from the other side, if there is one.

    No game has a twin in which the other seat moves first. So it is verified by results: learning
    each position from both sides must tell those of unseen games better than learning it from one.
    """
    recolouring = _recolouring(layout.board, trails, seats)
    results = [trail.result for trail in trails if not math.isnan(trail.result)]
    if not (recolouring and results) or abs(statistics.fmean(results)) > _MOST_IMBALANCE:
        return None
    # Those that differ only by a symmetry come to the same.
    turnings = {
        min(tuple(turning[cell] for cell in symmetry) for symmetry in layout.symmetries)
        for turning in layout.grid.turnings()
    }
    reversals = [Reversal(turning, recolouring) for turning in sorted(turnings)]
    misfits = [_misfit(layout._replace(reversal=each), trails, seats) for each in reversals]
    is_shown = min(misfits) <= _REVERSED_ERROR * _misfit(layout, trails, seats)
    return reversals[misfits.index(min(misfits))] if is_shown else None


def _recolouring(board: Board, trails: Sequence[Trail[Sight]], seats: int) -> tuple[int, ...]:
    """Pairs each code with the one whose number the other seat's moves change in the same way."""
    changes: list[list[Any]] = [[], []]
    for trail in trails:
        cells = codes_of([board], trail.positions, seats)[:, : board.size]
        counts = np.stack([(cells == code).sum(axis=1) for code in range(board.codes)], axis=1)
        for sight, change in zip(trail.positions, np.diff(counts, axis=0), strict=False):
            if sight.mover >= seats:
                return ()
            changes[sight.mover].append(change)
    if not all(changes):
        return ()
    first, second = (np.mean(each, axis=0) for each in changes)
    gaps = np.abs(first[:, None] - second) + np.abs(second[:, None] - first)
    partners = gaps.argmin(axis=1)
    is_pairing = (partners[partners] == np.arange(board.codes)).all() and partners[0] == 0
    is_swap = (partners != np.arange(board.codes)).any()
    return tuple(partners.tolist()) if is_pairing and is_swap else ()


def _misfit(layout: Layout, trails: Sequence[Trail[Sight]], seats: int) -> float:
    """The error of a few patterns on each game's last positions, before they learn from that game.

    With a reversal, they also learn from each position as the other side sees it.
    """
    board, reversal, error = layout.board, layout.reversal, 0.0
    terms = Terms(board.sizes)
    terms.add_probe(layout.grid)
    network = Network(list(terms), board.sizes, np.zeros((1, 1)))
    trainer = Trainer(network, Aim(RESULT, 1.0, 1.0, 0), is_warm=True)

    def learn(rows: Any, result: float, pace: float) -> float:
        return trainer.learn([Trail(0, [x.tobytes()], [0, 0], {}, result) for x in rows], pace)

    for trail in trails:
        if trail.seat == 0:
            rows = codes_of([board], trail.positions[-_PROBED:], seats)
            error += learn(rows, trail.result, pace=0)
            learn(rows, trail.result, _PROBING_PACE)
            if reversal:
                opposite = np.array(reversal.recolouring, np.uint8)[rows[:, reversal.mapping]]
                learn(opposite, -trail.result, _PROBING_PACE)
    return error
