"""Strength as a smooth, strictly falling function of the handicap, fitted straight to the games.

The handicap is cut into short intervals, and the logarithm of the slope on each is unknown. Its
prior is a Gaussian process that all characters share, plus a smaller one of each character's own.
So neighbouring handicaps and other characters lend their games, and no noise can bend a curve back.

Elo is only a model. A steady character beats itself a level lower more surely than an erratic one
does, so each has a factor of its own for those games. For the same reason, landmarks are rated
afterwards: an erratic one that met two levels would make them look close.

A margin of victory follows the same slopes, times a factor that is unknown but changes only slowly
along the dial. So margins give a curve its detail, and results alone give it its scale.
"""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import block_diag
from scipy.optimize import brentq
from scipy.special import expit

from playertwo.lab.margins import Array
from playertwo.lab.stats.intervals import ELO_PER_LOGIT, Z_95
from playertwo.opponent.calibration import Estimate
from playertwo.opponent.dial import LEAST_HANDICAP, MOST_HANDICAP, NEAR_MAX

_KNOTS = np.concatenate(
    [np.linspace(LEAST_HANDICAP, 0, 17)[:-1], np.linspace(0, MOST_HANDICAP, 51)]
)
_MIDDLES, _WIDTHS = (_KNOTS[1:] + _KNOTS[:-1]) / 2, np.diff(_KNOTS)
_INTERVALS = len(_WIDTHS)
# The prior's centre, in log-odds for a handicap of 1: about 1,000 Elo, and a quarter of it below 0.
_USUAL_SLOPE, _STRETCHED_SHARE = 6.0, 0.25
# (deviation of the log-slope, handicap over which it stays alike)
_OVERALL, _SHARED, _OWN = (1.2, 100.0), (0.9, 0.35), (0.35, 0.3)
_MARGIN_OVERALL, _MARGIN_LOCAL = (1.0, 100.0), (0.3, 0.9)
# Deviations of logarithms: of the slope in each part of the stretch, and of a character's factors.
_STRETCH_DEVIATION, _STEADINESS_DEVIATION, _OWN_MARGIN_DEVIATION = 0.7, 0.15, 0.2
_RATING_DEVIATION = 12.0  # log-odds; only to keep a rating finite when it wins or loses everything
_MOST_STEPS = 100


class Point(NamedTuple):
    """A character at a handicap. Other players have an index past the characters'."""

    player: int
    handicap: float = 0.0


Pair: TypeAlias = tuple[Point, Point]


class Result(NamedTuple):
    """The score between one pair of handicaps, and its number of games."""

    pair: Pair
    #: The first one's share, and the number of independent wins and losses that it is worth.
    score: float
    games: float
    #: What the dice have added to its log-odds.
    luck: float = 0.0


class Margin(NamedTuple):
    """A mean margin of victory, in its unit, between two handicaps of one character.

    The part that merely repeats the result is taken out: `overlap` times the score above a half.
    """

    pair: Pair
    mean: float
    overlap: float
    precision: float


class Linearised(NamedTuple):
    """Values of the fit, and their gradients in its parameters."""

    values: Array
    #: By the unknowns: a row for each value.
    gradients: Array


class Curves:
    """`least_handicaps` has how far each character can be stretched. `others` has the Elo of each
    further player, or None where that is to be found."""

    def __init__(self, least_handicaps: Sequence[float], others: Sequence[float | None]) -> None:
        #: For each character: the least and the most handicap that its levels may have.
        self.ranges = [(least, MOST_HANDICAP) for least in least_handicaps]
        count = self._characters = len(least_handicaps)
        known = [None] * count + list(others)
        deviations = [_RATING_DEVIATION if elo is None else 1e-3 for elo in known]
        usual_slopes = np.log(_USUAL_SLOPE * np.where(_MIDDLES < 0, _STRETCHED_SHARE, 1))
        # The factors only tell characters apart: their mean is held at 1, unless others set it.
        centred = np.eye(count) - all(elo is None for elo in others) / count
        # The unknowns in their order, each group with the centre and covariance of its prior.
        groups: list[tuple[Array, Array]] = [
            (np.array([elo or 0 for elo in known]) / ELO_PER_LOGIT, np.diag(np.square(deviations))),
            (np.tile(usual_slopes, count), _slope_covariance(count)),
            (np.zeros(count), _STEADINESS_DEVIATION**2 * centred + 1e-6 * np.eye(count)),
            (np.zeros(_INTERVALS), _matern(*_MARGIN_OVERALL) + _matern(*_MARGIN_LOCAL)),
            (np.zeros(count), _OWN_MARGIN_DEVIATION**2 * np.eye(count)),
        ]
        starts = np.cumsum([len(centre) for centre, _ in groups])
        self._slopes_at, self._steadiness_at, self._margins_at, self._own_margins_at, _ = starts
        self._centre = np.concatenate([centre for centre, _ in groups])
        self._precision = block_diag(*(np.linalg.inv(covariance) for _, covariance in groups))
        self._unknowns = self._centre
        self.covariance: Array = block_diag(*(covariance for _, covariance in groups))

    def fit(self, results: Sequence[Result], margins: Sequence[Margin] = ()) -> None:
        """Gauss-Newton on the posterior, halving any step that makes it worse."""
        best, pull, rows = self._misfit(results, margins)
        for _ in range(_MOST_STEPS):
            self.covariance = np.linalg.inv(rows.T @ rows + self._precision)
            before, step = self._unknowns, self.covariance @ pull
            step /= max(1.0, float(np.abs(step[self._slopes_at :]).max()))
            for share in 0.5 ** np.arange(20):
                self._unknowns = before + share * step
                found, pull, rows = self._misfit(results, margins)
                if found <= best:
                    break
            if best - found < 1e-3:
                return
            best = found

    def elo(self, player: int, handicap: float = 0.0) -> float:
        return ELO_PER_LOGIT * float(self.strengths([Point(player, handicap)]).values[0])

    def is_in_range(self, pair: Pair) -> bool:
        """False if either is a character at a handicap that its levels may not have."""
        ranges = dict(enumerate(self.ranges))
        ends = [(ranges[player], handicap) for player, handicap in pair if player in ranges]
        return all(least <= handicap <= most for (least, most), handicap in ends)

    def elo_near(self, character: int, handicap: float) -> float:
        """At the nearest handicap that its levels may have."""
        return self.elo(character, float(np.clip(handicap, *self.ranges[character])))

    def handicaps(self, character: int, elos: Array) -> Array:
        """Where a character has these ratings, or comes nearest to them."""
        knots = np.unique(np.clip(_KNOTS, *self.ranges[character]))
        strengths = self.strengths([Point(character, knot) for knot in knots]).values
        return np.asarray(np.interp(-elos, -ELO_PER_LOGIT * strengths, knots))

    def gaps(self, pairs: Sequence[Pair]) -> Linearised:
        """The first one's strength less the second's, in log-odds."""
        first, second = (self.strengths([pair[side] for pair in pairs]) for side in (0, 1))
        return Linearised(first.values - second.values, first.gradients - second.gradients)

    def leads(self, pairs: Sequence[Pair]) -> Linearised:
        """The log-odds of the first one's score."""
        leads, gradients = self.gaps(pairs)
        rows = [row for row, (first, second) in enumerate(pairs) if first.player == second.player]
        columns = self._steadiness_at + np.array([pairs[row][0].player for row in rows], int)
        factors = np.exp(self._unknowns[columns])
        leads[rows] *= factors
        gradients[rows] *= factors[:, None]
        gradients[rows, columns] = leads[rows]
        return Linearised(leads, gradients)

    def margins(self, pairs: Sequence[Pair], overlaps: Array) -> Linearised:
        """What `Margin.mean` is expected to be."""
        players = np.array([first.player for first, _ in pairs])
        rows, slopes = np.arange(len(pairs)), self._slope_columns(players)
        own, shared = self._own_margins_at + players, self._margins_at + np.arange(_INTERVALS)
        factors = np.exp(self._unknowns[shared] + self._unknowns[own, None])
        parts = self.gaps(pairs).gradients[rows[:, None], slopes] * factors
        gradients = np.zeros((len(pairs), len(self._unknowns)))
        gradients[rows[:, None], slopes] = gradients[:, shared] = parts
        gradients[rows, own] = totals = parts.sum(axis=1)
        leads = self.leads(pairs)
        scores = expit(leads.values)
        gradients -= (overlaps * scores * (1 - scores))[:, None] * leads.gradients
        return Linearised(totals - overlaps * (scores - 0.5), gradients)

    def strengths(self, points: Sequence[Point]) -> Linearised:
        """In log-odds."""
        players = np.array([point.player for point in points])
        handicaps = np.array([point.handicap for point in points])
        rows = np.flatnonzero(players < self._characters)
        columns = self._slope_columns(players[rows])
        covered = _covered(handicaps[rows, None]) - _covered(np.zeros(1))
        gradients = np.zeros((len(points), len(self._unknowns)))
        gradients[rows[:, None], columns] = -covered * np.exp(self._unknowns[columns])
        strengths = self._unknowns[players] + gradients.sum(axis=1)
        gradients[np.arange(len(points)), players] = 1
        return Linearised(strengths, gradients)

    def rate(self, met: Sequence[tuple[Point, float, float]]) -> Estimate:
        """The Elo of an outsider, from (whom it met, its points, games). The curves stand."""
        middle = self.elo(0, 0.5) / ELO_PER_LOGIT
        if not met:
            return Estimate(ELO_PER_LOGIT * middle, Z_95 * ELO_PER_LOGIT * _RATING_DEVIATION)
        rivals, points, games = zip(*met, strict=True)
        strengths, prior = self.strengths(rivals).values, _RATING_DEVIATION**-2

        def pull(rating: float) -> float:
            expected = np.dot(games, expit(rating - strengths))
            return float(sum(points) - expected - prior * (rating - middle))

        rating = brentq(pull, strengths.min() - 1e3, strengths.max() + 1e3)
        scores = expit(rating - strengths)
        error = (np.dot(games, scores * (1 - scores)) + prior) ** -0.5
        return Estimate(ELO_PER_LOGIT * rating, Z_95 * ELO_PER_LOGIT * float(error))

    def _slope_columns(self, characters: NDArray[np.int_]) -> NDArray[np.int_]:
        firsts = self._slopes_at + _INTERVALS * characters
        return np.asarray(firsts[:, None] + np.arange(_INTERVALS))

    def _misfit(
        self, results: Sequence[Result], margins: Sequence[Margin]
    ) -> tuple[float, Array, Array]:
        """Minus the log-posterior; minus its gradient; and rows whose square is the information."""
        away = self._unknowns - self._centre
        scores, games, luck = np.array([each[1:] for each in results]).T
        leads, gradients = self.leads([each.pair for each in results])
        expected = expit(leads)
        misfit = games @ (np.logaddexp(0, leads) - scores * leads + luck * expected)
        misfit += away @ self._precision @ away / 2
        surprises = scores - expected - luck * expected * (1 - expected)
        pull = gradients.T @ (games * surprises) - self._precision @ away
        rows = np.sqrt(games * expected * (1 - expected))[:, None] * gradients
        if margins:
            means, overlaps, precisions = np.array([each[1:] for each in margins]).T
            expected, gradients = self.margins([each.pair for each in margins], overlaps)
            misfit += precisions @ (means - expected) ** 2 / 2
            pull += gradients.T @ (precisions * (means - expected))
            rows = np.vstack([rows, np.sqrt(precisions)[:, None] * gradients])
        return float(misfit), pull, rows


def uncertainties(gradients: Array, covariance: Array) -> Array:
    """Half the width of each 95% interval, in Elo."""
    variances = np.maximum(np.sum(gradients @ covariance * gradients, axis=1), 0)
    return np.asarray(Z_95 * ELO_PER_LOGIT * np.sqrt(variances))


def distances(first: Array, second: Array) -> Array:
    """Between handicaps, as a table. Below 0 they are closer, since less changes there."""
    ends = [np.where(each < 0, _STRETCHED_SHARE * each, each) for each in (first, second)]
    return np.asarray(np.abs(np.subtract.outer(*ends)))


def _covered(handicaps: Array) -> Array:
    """How much of each interval lies below a handicap."""
    return np.asarray(np.clip(handicaps - _KNOTS[:-1], 0, _WIDTHS))


def _matern(deviation: float, reach: float) -> Array:
    scaled = 3**0.5 * distances(_MIDDLES, _MIDDLES) / reach
    return np.asarray(deviation**2 * (1 + scaled) * np.exp(-scaled))


def _slope_covariance(characters: int) -> Array:
    # A stretch changes other limits than the dial does, so its slopes may jump.
    parts = np.array([_MIDDLES < NEAR_MAX, (_MIDDLES > NEAR_MAX) & (_MIDDLES < 0)], float)
    jumps = _STRETCH_DEVIATION**2 * parts.T @ parts
    shared = _matern(*_OVERALL) + _matern(*_SHARED) + jumps
    own = _matern(*_OWN) + jumps / 2
    return np.kron(np.ones((characters, characters)), shared) + np.kron(np.eye(characters), own)
