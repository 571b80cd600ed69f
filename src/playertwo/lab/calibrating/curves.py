"""Strength as a smooth, strictly falling function of the handicap, fitted straight to the games.

The handicap is cut into short stretches, and the logarithm of the slope on each is unknown. Its
prior is a Gaussian process that all characters share, plus a smaller one of each character's own.
So neighbouring handicaps and other characters lend their games, and no noise can bend a curve back.

Elo is only a model. A steady character beats itself a level lower more surely than an erratic one
does, so each has a factor of its own for those games. For the same reason, landmarks are rated
afterwards: an erratic one that met two levels would make them look close.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.linalg import block_diag
from scipy.optimize import brentq

from playertwo.lab.stats.intervals import ELO_PER_LOGIT, Z_95
from playertwo.opponent.calibration import Estimate
from playertwo.opponent.dial import MOST_HANDICAP

_STRETCHES = 50
_KNOTS = np.linspace(0, MOST_HANDICAP, _STRETCHES + 1)
_USUAL_RANGE = 6.0  # log-odds from handicap 0 to 1, about 1,000 Elo: the prior's centre
# (deviation of the log-slope, handicap over which it stays alike)
_OVERALL, _SHARED, _OWN = (1.2, 100.0), (0.9, 0.35), (0.35, 0.3)
_STEADINESS_DEVIATION = 0.15  # of the logarithm of that factor
_RATING_DEVIATION = 12.0  # log-odds; only to keep a rating finite when it wins or loses everything
_MOST_STEPS = 100


class Point(NamedTuple):
    """A character at a handicap. Players of known strength have an index past the characters'."""

    player: int
    handicap: float = 0.0


class Meeting(NamedTuple):
    first: Point
    second: Point
    points: float
    games: float


class Curves:
    """The unknowns are ratings at handicap 0, log-slopes, and each character's log-steadiness."""

    def __init__(
        self, characters: int, meetings: Sequence[Meeting], known: Sequence[float] = ()
    ) -> None:
        self._characters, self._players = characters, characters + len(known)
        self._prior = self._precision()
        self._centre = np.zeros(len(self._prior))
        self._centre[self._players : -characters] = np.log(_USUAL_RANGE)
        self._centre[characters : self._players] = np.divide(known, ELO_PER_LOGIT)
        self._numbers = self._centre.copy()
        self._covariance = np.linalg.inv(self._prior)
        if meetings:
            self._fit(meetings)

    def elo(self, player: int, handicap: float = 0.0) -> float:
        return ELO_PER_LOGIT * float(self._strengths([Point(player, handicap)])[0][0])

    def handicaps(self, character: int, elos: Any) -> Any:
        """Where a character has these ratings, or comes nearest to them."""
        strengths = self._strengths([Point(character, knot) for knot in _KNOTS])[0]
        return np.interp(-np.asarray(elos), -ELO_PER_LOGIT * strengths, _KNOTS)

    def margin(self, first: Point, second: Point) -> float:
        """Half the width of the 95% interval of their difference, in Elo."""
        gradients = self._strengths([first, second])[1]
        change = gradients[0] - gradients[1]
        return Z_95 * ELO_PER_LOGIT * float(np.sqrt(change @ self._covariance @ change))

    def rate(self, met: Sequence[tuple[Point, float, float]]) -> Estimate:
        """The Elo of an outsider, from (whom it met, its points, games). The curves stand."""
        middle = self.elo(0, 0.5) / ELO_PER_LOGIT
        if not met:
            return Estimate(ELO_PER_LOGIT * middle, Z_95 * ELO_PER_LOGIT * _RATING_DEVIATION)
        rivals, points, games = zip(*met, strict=True)
        strengths, prior = self._strengths(rivals)[0], _RATING_DEVIATION**-2

        def pull(rating: float) -> float:
            expected = np.dot(games, _score(rating - strengths))
            return float(sum(points) - expected - prior * (rating - middle))

        rating = brentq(pull, strengths.min() - 1e3, strengths.max() + 1e3)
        scores = _score(rating - strengths)
        error = (np.dot(games, scores * (1 - scores)) + prior) ** -0.5
        return Estimate(ELO_PER_LOGIT * rating, Z_95 * ELO_PER_LOGIT * float(error))

    def _strengths(self, points: Sequence[Point]) -> tuple[Any, Any]:
        """In log-odds, and their gradients by the unknowns."""
        players = np.array([point.player for point in points])
        handicaps = np.array([point.handicap for point in points])
        rows = np.flatnonzero(players < self._characters)
        columns = self._players + _STRETCHES * players[rows, None] + np.arange(_STRETCHES)
        covered = np.clip(handicaps[rows, None] - _KNOTS[:-1], 0, _KNOTS[1])
        gradients = np.zeros((len(points), len(self._numbers)))
        gradients[rows[:, None], columns] = -covered * np.exp(self._numbers[columns])
        strengths = self._numbers[players] + gradients.sum(axis=1)
        gradients[np.arange(len(points)), players] = 1
        return strengths, gradients

    def _fit(self, meetings: Sequence[Meeting]) -> None:
        """Gauss-Newton on the posterior, halving any step that makes it worse."""
        firsts, seconds, scored, played = zip(*meetings, strict=True)
        points, games = np.array(scored), np.array(played)

        alike = np.flatnonzero([a.player == b.player for a, b in zip(firsts, seconds, strict=True)])
        steadiness = np.array([firsts[row].player for row in alike], int) - self._characters

        def cost() -> tuple[float, Any, Any]:
            (ahead, one), (behind, other) = self._strengths(firsts), self._strengths(seconds)
            lead, slopes, away = ahead - behind, one - other, self._numbers - self._centre
            factors = np.exp(self._numbers[steadiness])
            lead[alike] *= factors
            slopes[alike] *= factors[:, None]
            slopes[alike, steadiness] = lead[alike]
            misfit = games @ np.logaddexp(0, lead) - points @ lead
            return misfit + away @ self._prior @ away / 2, lead, slopes

        best, lead, slopes = cost()
        for _ in range(_MOST_STEPS):
            expected = _score(lead)
            pull = slopes.T @ (points - games * expected)
            pull -= self._prior @ (self._numbers - self._centre)
            curvature = slopes.T @ ((games * expected * (1 - expected))[:, None] * slopes)
            self._covariance = np.linalg.inv(curvature + self._prior)
            before, step = self._numbers, self._covariance @ pull
            step /= max(1.0, float(np.abs(step[self._players :]).max()))
            for share in 0.5 ** np.arange(20):
                self._numbers = before + share * step
                found, lead, slopes = cost()
                if found <= best:
                    break
            if best - found < 1e-5:
                return
            best = found

    def _precision(self) -> Any:
        middles = (_KNOTS[1:] + _KNOTS[:-1]) / 2
        apart = np.abs(middles[:, None] - middles)

        def matern(deviation: float, reach: float) -> Any:
            scaled = 3**0.5 * apart / reach
            return deviation**2 * (1 + scaled) * np.exp(-scaled)

        count, players = self._characters, self._players
        slopes = np.kron(np.ones((count, count)), matern(*_OVERALL) + matern(*_SHARED))
        slopes += np.kron(np.eye(count), matern(*_OWN))
        ratings = [_RATING_DEVIATION] * count + [1e-3] * (players - count)
        # The factors only tell characters apart: their mean is held at 1, unless others set it.
        centred = np.eye(count) - (players == count) / count
        steadiness = _STEADINESS_DEVIATION**2 * centred + 1e-6 * np.eye(count)
        parts = (np.diag(np.square(ratings)), slopes, steadiness)
        return block_diag(*map(np.linalg.inv, parts))


def _score(lead: Any) -> Any:
    return (1 + np.tanh(lead / 2)) / 2
