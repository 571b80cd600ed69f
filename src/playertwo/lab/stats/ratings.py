"""Bradley-Terry ratings, with a draw as half a win, and intervals that respect paired seeds.

The fit maximises the likelihood of the scores. Its covariance is the sandwich estimate over seeds,
so draws, the seat's advantage and a seed's own luck all count as they really do.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from playertwo.lab.stats.intervals import ELO_PER_LOGIT, Z_95
from playertwo.lab.stats.tally import Tally
from playertwo.opponent.calibration import Estimate

#: Drawn games shared among each player's pairings, so that one who wins all has a finite rating.
_PRIOR_DRAWS = 1.0
_MOST_STEPS = 200


class Ratings:
    """In Elo, with a mean of 0. Every player must be linked to every other through games."""

    def __init__(self, count: int, tallies: Mapping[tuple[int, int], Tally]) -> None:
        tallies = {pair: tally for pair, tally in tallies.items() if tally.games}
        design = np.zeros((len(tallies), count))
        for row, (first, second) in enumerate(tallies):
            design[row, first], design[row, second] = 1, -1
        meetings = np.abs(design).sum(axis=0)
        prior = np.array([_PRIOR_DRAWS / min(meetings[list(pair)]) for pair in tallies])
        games = np.array([tally.games for tally in tallies.values()]) + prior
        points = np.array([tally.points for tally in tallies.values()]) + prior / 2

        strength = np.zeros(count)
        for _ in range(_MOST_STEPS):  # Newton's method, with each step capped
            expected = (1 + np.tanh(design @ strength / 2)) / 2
            weights = games * expected * (1 - expected)
            inverse = np.linalg.pinv(design.T @ (weights[:, None] * design), 1e-12, hermitian=True)
            step = inverse @ design.T @ (points - games * expected)
            strength += step / max(1.0, float(np.abs(design @ step).max()))
            if np.abs(step).max() < 1e-9:
                break
        spread = np.array([t.variance(p) for t, p in zip(tallies.values(), expected, strict=True)])
        spread += prior * expected * (1 - expected)
        self.elo = ELO_PER_LOGIT * strength
        meat = design.T @ (spread[:, None] * design)
        self._covariance = ELO_PER_LOGIT**2 * inverse @ meat @ inverse

    def contrast(self, weights: Any) -> Estimate:
        """A weighted sum of the ratings, such as one less another."""
        weights = np.asarray(weights, float)
        variance = max(0.0, float(weights @ self._covariance @ weights))
        return Estimate(float(weights @ self.elo), Z_95 * variance**0.5)

    def of(self, player: int) -> Estimate:
        return self.contrast(np.eye(len(self.elo))[player])
