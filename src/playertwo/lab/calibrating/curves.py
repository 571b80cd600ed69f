"""Strength as a smooth, strictly falling function of the handicap, fitted straight to the games.

The handicap is cut into short stretches, and the logarithm of the slope on each is unknown. Its
prior is a Gaussian process that all characters share, plus a smaller one of each character's own.
So neighbouring handicaps and other characters lend their games, and no noise can bend a curve back.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from playertwo.lab.stats.intervals import ELO_PER_LOGIT, Z_95
from playertwo.opponent.dial import MOST_HANDICAP

_STRETCHES = 50
_KNOTS = np.linspace(0, MOST_HANDICAP, _STRETCHES + 1)
_USUAL_RANGE = 6.0  # log-odds from handicap 0 to 1, about 1,000 Elo: the prior's centre
# (deviation of the log-slope, handicap over which it stays alike)
_OVERALL, _SHARED, _OWN = (1.2, 100.0), (0.9, 0.35), (0.35, 0.3)
_RATING_DEVIATION = 12.0  # log-odds; only to keep a rating finite when it wins or loses everything
_MOST_STEPS = 100


class Point(NamedTuple):
    """A character at a handicap. Other players have an index past the characters'."""

    player: int
    handicap: float = 0.0


class Meeting(NamedTuple):
    first: Point
    second: Point
    points: float
    games: float


class Curves:
    """`known` gives the Elo of the last players, whose strength is not to be fitted."""

    def __init__(
        self, characters: int, others: int, meetings: Sequence[Meeting], known: Sequence[float] = ()
    ) -> None:
        self._characters, self._players = characters, characters + others
        self._prior = self._precision(len(known))
        self._centre = np.zeros(len(self._prior))
        self._centre[self._players :] = np.log(_USUAL_RANGE)
        self._centre[self._players - len(known) : self._players] = np.divide(known, ELO_PER_LOGIT)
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

    def _strengths(self, points: Sequence[Point]) -> tuple[Any, Any]:
        """In log-odds, and their gradients by the unknowns: ratings at 0, then log-slopes."""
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

        def cost() -> tuple[float, Any, Any]:
            (ahead, one), (behind, other) = self._strengths(firsts), self._strengths(seconds)
            lead, away = ahead - behind, self._numbers - self._centre
            misfit = games @ np.logaddexp(0, lead) - points @ lead
            return misfit + away @ self._prior @ away / 2, lead, one - other

        best, lead, slopes = cost()
        for _ in range(_MOST_STEPS):
            expected = (1 + np.tanh(lead / 2)) / 2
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

    def _precision(self, known: int) -> Any:
        middles = (_KNOTS[1:] + _KNOTS[:-1]) / 2
        apart = np.abs(middles[:, None] - middles)

        def matern(deviation: float, reach: float) -> Any:
            scaled = 3**0.5 * apart / reach
            return deviation**2 * (1 + scaled) * np.exp(-scaled)

        count, players = self._characters, self._players
        slopes = np.kron(np.ones((count, count)), matern(*_OVERALL) + matern(*_SHARED))
        slopes += np.kron(np.eye(count), matern(*_OWN))
        precision = np.zeros((players + len(slopes),) * 2)
        precision[players:, players:] = np.linalg.inv(slopes)
        deviations = [_RATING_DEVIATION] * (players - known) + [1e-3] * known
        precision[:players, :players] = np.diag(np.power(deviations, -2.0))
        return precision
