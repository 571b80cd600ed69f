"""The score of a series, kept by seed, since the games that share one are not independent."""

import math
from collections import Counter
from collections.abc import Iterable

from playertwo.lab.results import GameResult, Record
from playertwo.lab.stats.intervals import ELO_PER_LOGIT, Z_95, elo_of, widening, wilson
from playertwo.opponent.calibration import Estimate

#: A measured variance is blended with this many seeds' worth of that of independent wins and
#: losses. Otherwise a few seeds that happened to agree would seem to leave no doubt.
_PRIOR_SEEDS = 3


class Tally:
    """For the first opponent. Its size does not grow with the number of games."""

    def __init__(self) -> None:
        self.wins = self.draws = self.losses = 0
        self.points = 0.0
        #: How many finished seeds gave each (points, games).
        self.seeds: Counter[tuple[float, int]] = Counter()
        self._open = (0.0, 0)

    @classmethod
    def of(cls, results: Iterable[GameResult]) -> "Tally":
        tally = cls()
        for result in results:
            tally.add(result.score, len(result.seats))
        return tally

    def add(self, score: float, games_a_seed: int = 2) -> None:
        """Games have to come in their order."""
        self.points += score
        self.wins += score == 1
        self.losses += score == 0
        self.draws += 0 < score < 1
        self._open = (self._open[0] + score, self._open[1] + 1)
        if self._open[1] == games_a_seed:
            self.seeds[self._open] += 1
            self._open = (0.0, 0)

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def score(self) -> float:
        return self.points / self.games if self.games else 0.5

    def variance(self, expected: float | None = None) -> float:
        """Of the total points, around an expected score or else around their own."""
        seeds = self.seeds + Counter([self._open] if self._open[1] else [])
        mean, count = self.score if expected is None else expected, seeds.total()
        squares = sum(n * (points - mean * games) ** 2 for (points, games), n in seeds.items())
        independent = mean * (1 - mean) * self.games / count
        freedom = count - (expected is None)
        return count * (squares + _PRIOR_SEEDS * independent) / (freedom + _PRIOR_SEEDS)

    @property
    def worth(self) -> float:
        """The number of independent wins and losses that would be as telling as these games."""
        score = self.score
        return (
            score * (1 - score) * self.games**2 / self.variance() if 0 < score < 1 else self.games
        )

    @property
    def interval(self) -> tuple[float, float]:
        """The score's 95% interval."""
        return wilson(self.score, self.worth)

    def side(self, comparisons: int = 1) -> int:
        """1 if it is ahead beyond chance, among so many comparisons; -1 if behind; or else 0."""
        if not self.games:
            return 0
        low, high = wilson(self.score, self.worth / widening(comparisons) ** 2)
        return (low > 0.5) - (high < 0.5)

    @property
    def elo(self) -> Estimate:
        """The first opponent's lead. One drawn game is added, so that it is always finite."""
        score = (self.points + 0.5) / (self.games + 1)
        error = ELO_PER_LOGIT / math.sqrt(score * (1 - score) * (self.worth + 1))
        return Estimate(elo_of(score), Z_95 * error)

    def record(self) -> Record:
        return Record(self.wins, self.draws, self.losses, self.score, self.interval)

    def reversed(self) -> "Tally":
        """The second opponent's."""
        other = Tally()
        other.wins, other.draws, other.losses = self.losses, self.draws, self.wins
        other.points = self.games - self.points
        other.seeds = Counter({(n - points, n): k for (points, n), k in self.seeds.items()})
        other._open = (self._open[1] - self._open[0], self._open[1])
        return other
