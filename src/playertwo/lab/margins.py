"""What a duel's statistics add to its results: the luck of its dice, and a margin of victory."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from playertwo.lab.results import GameResult
from playertwo.lab.running.luck import LUCK

Array: TypeAlias = NDArray[np.float64]

#: A statistic can be a margin if its correlation with the result is within this range. Below it,
#: it may measure style or pace. Above it, it only repeats the result.
_LEAST_CORRELATION, _MOST_CORRELATION = 0.65, 0.98
_FEWEST_SEEDS = 12
_ENOUGH_VALUES = 30
#: The share of luck is shrunk as if so many more seeds had shown none.
_PRIOR_SEEDS = 3


class _Swings:
    """How a figure and the score change from the first game of a seed to the second. The opponents
    are the same in both, and the mean change is the seat's doing, so what is left is the figure's
    own tie to the result."""

    def __init__(self) -> None:
        self.seeds, self._sums, self._products = 0, np.zeros(2), np.zeros((2, 2))
        #: The first few different ones that the figure has taken.
        self.values: set[float] = set()

    def add(self, scores: Array, leads: Array) -> None:
        changes = np.hstack([np.diff(scores), np.diff(leads)])
        self.seeds += len(changes)
        self._sums += changes.sum(axis=0)
        self._products += changes.T @ changes
        if len(self.values) < _ENOUGH_VALUES:
            self.values.update(leads.flat)

    @property
    def correlation(self) -> float:
        centred = self._products - np.outer(self._sums, self._sums) / self.seeds
        variances = centred[0, 0] * centred[1, 1]
        return float(centred[0, 1] / math.sqrt(variances)) if variances > 1e-9 else 0.0


class Margins:
    """A margin is the first opponent's lead in some figure. It is the one that is `given`, or a
    game's points; or else the most finely graded statistic that follows the result."""

    def __init__(self, given: tuple[str, Callable[[GameResult], float]] | None = None) -> None:
        self._given = given
        self._swings = defaultdict[str, _Swings](_Swings)

    @property
    def name(self) -> str:
        """The margin, by the games so far; empty if there is none."""
        if self._given:
            return self._given[0]
        if "points" in self._swings:
            return "points"
        fitness = {
            name: (min(len(swings.values), _ENOUGH_VALUES), abs(swings.correlation))
            for name, swings in self._swings.items()
            if _LEAST_CORRELATION < abs(swings.correlation) < _MOST_CORRELATION
            and swings.seeds >= _FEWEST_SEEDS
        }
        return max(fitness, key=fitness.__getitem__, default="")

    def sign(self, name: str) -> float:
        """1 if more of a figure goes with winning, and -1 if less does."""
        return float(np.sign(self._swings[name].correlation))

    def add(self, games: Sequence[GameResult]) -> dict[str, Array]:
        """Learn from whole seeds of two games. Returns each seed's mean lead in every figure."""
        if self._given:
            leads = {self._given[0]: _by_seed(list(map(self._given[1], games)))}
        else:
            names = {name: None for game in games for stats in game.stats for name in stats}
            leads = {name: _leads(games, name) for name in names if name != LUCK}
        scores = _by_seed([game.score for game in games])
        for name, lead in leads.items():
            self._swings[name].add(scores, lead)
        return {name: lead.mean(axis=1) for name, lead in leads.items()}


def merits(series: Sequence[Sequence[GameResult]], margins: Margins) -> Array:
    """For duels of as many seeds each: a row of figures that rise with the score, and vary less.

    Each is a seed's score without its luck. Any margin, scaled alike, counts for half.
    """
    leads = [margins.add(games) for games in series]
    luck = np.array([luck_by_seed(games) for games in series])

    def without_luck(figures: Array) -> Array:
        return figures - share_of_luck((figures - figures.mean()).ravel(), luck.ravel()) * luck

    scores = np.array([_by_seed([x.score for x in games]).mean(axis=1) for games in series])
    name = margins.name
    if not all(name in each for each in leads):
        return without_luck(scores)
    lead = np.array([each[name] for each in leads])
    scale = margins.sign(name) * scores.std() / (lead.std() or 1)
    return np.asarray((without_luck(scores) + 0.5 + scale * without_luck(lead)) / 2)


def luck_by_seed(games: Sequence[GameResult]) -> Array:
    """The first opponent's, less the second's. It is 0 where none was measured."""
    return np.asarray(_leads(games, LUCK).mean(axis=1))


def share_of_luck(surprises: Array, luck: Array) -> float:
    """What each unit of luck adds to a figure, by least squares. `surprises` average 0."""
    if not luck.any():
        return 0.0
    return float(surprises @ luck / (luck @ luck) * len(luck) / (len(luck) + _PRIOR_SEEDS))


def _leads(games: Sequence[GameResult], name: str) -> Array:
    return _by_seed([game.stats[0].get(name, 0) - game.stats[1].get(name, 0) for game in games])


def _by_seed(figures: list[float]) -> Array:
    """A row for each seed. A figure that is not finite counts as 0."""
    return np.nan_to_num(np.reshape(np.array(figures, float), (-1, 2)), posinf=0, neginf=0)
