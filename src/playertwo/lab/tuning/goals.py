"""What tuning aims for: wins, a figure from solo games, or a figure at a given strength."""

import statistics
from collections.abc import Sequence

from playertwo.lab.figures import Figure
from playertwo.lab.margins import Margins, merits
from playertwo.lab.results import GameResult

# At a given strength, missing it by this much costs as much as one game's spread of the figure.
_SCORE_SCALE = 0.2


class Goal:
    """`formula` is a Figure's.

    `sign` is 1 to raise it and -1 to lower it. With no formula, the goal is to win, and
    a candidate is judged by its `merits`.
    """

    def __init__(self, formula: str, sign: int, fps: float, sample: GameResult) -> None:
        self._sign = sign
        self._figure = Figure(formula, fps, sample) if formula else None
        self.solo = len(sample.seats) == 1
        #: The score to stay at, if any.
        self.score: float | None = None
        self._price, self._margins = 0.0, Margins()

    def figure(self, game: GameResult) -> float:
        return self._figure.of(game) if self._figure else game.score

    def costs(self, generation: Sequence[Sequence[GameResult]]) -> list[float]:
        """For each candidate, from its games; lower is better."""
        if not (self._figure or self.solo):
            return list(-merits(generation, self._margins).mean(axis=1))
        costs = [[-self._sign * self.figure(game) for game in games] for games in generation]
        if self._figure and self.solo:
            _punish_losses(generation, costs)
        means = list(map(statistics.fmean, costs))
        if self.score is None:
            return means
        # An augmented Lagrangian: the price of strength drifts until the population is on target.
        spread = statistics.fmean(map(statistics.pstdev, costs)) or 1.0
        scores = [statistics.fmean(game.score for game in games) for games in generation]
        misses = [(score - self.score) / _SCORE_SCALE for score in scores]
        self._price += statistics.fmean(misses) / 2
        return [m / spread + x * (self._price + x) for m, x in zip(means, misses, strict=True)]


def _punish_losses(generation: Sequence[Sequence[GameResult]], costs: list[list[float]]) -> None:
    """Or the fewest capsules would go to whoever tops out first. In a game that can be won, a loss
    counts as the worst win, and as much again as that is behind the best."""
    pairs = [list(zip(*each, strict=True)) for each in zip(generation, costs, strict=True)]
    won = [cost for games in pairs for game, cost in games if game.score]
    if won:
        penalty = 2 * max(won) - min(won) + (max(won) == min(won))
        costs[:] = [[cost if game.score else penalty for game, cost in games] for games in pairs]
