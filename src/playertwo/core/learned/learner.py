"""Learner: TD(lambda) for an evaluation that is a sum of table entries (Sutton, 1988)."""

import math
from typing import Any, NamedTuple

from playertwo.core.native.function import compiled


class Episodes(NamedTuple):
    """The positions of some games, in order. Each array has a row for each position."""

    #: The numbers of its entries, and what each is multiplied by; a column for each.
    entries: Any
    amounts: Any
    #: How many of the columns make its estimate, and how many learn from its error. The further
    #: ones are for its mirror images.
    reads: Any
    counts: Any
    #: What is added to its estimate, and is not learned.
    bases: Any
    #: What was gained from here to the next position.
    gains: Any
    #: What a search from here found; and how far, from 0 to 1, to go by that and not what followed.
    searched: Any
    trust: Any
    #: At a game's last position, the worth of what came after it. Elsewhere NaN.
    endings: Any


class _Settings(NamedTuple):
    """As a Learner is given them."""

    trace: float
    settling: float
    discount: float
    squash: float
    largest_error: float


class Learner:
    """It has `size` weights. A position's estimate is its base plus the weights of its entries.

    `trace` is the lambda. An entry learns more slowly once it has been visited `settling` times.
    `discount` multiplies the next position's worth. With a `squash`, the estimate is
    tanh(sum / squash), as for a result from -1 to 1. No error counts for over `largest_error`.
    """

    def __init__(
        self,
        size: int,
        *,
        trace: float,
        settling: float,
        discount: float = 1.0,
        squash: float = 0.0,
        largest_error: float = math.inf,
    ) -> None:
        import numpy as np

        # Side by side, since memory is what limits its speed.
        self._entries = np.zeros((size, 2), np.float32)
        self.weights, self.visits = self._entries.T
        self._settings = _Settings(*map(float, (trace, settling, discount, squash, largest_error)))

    @staticmethod
    def room(positions: int, columns: int) -> Episodes:
        """Episodes to fill in. They start with no entries, gains, searches or endings."""
        import numpy as np

        return Episodes(
            entries=np.zeros((positions, columns), np.int32),
            amounts=np.ones((positions, columns), np.float32),
            reads=np.zeros(positions, np.int64),
            counts=np.zeros(positions, np.int64),
            bases=np.zeros(positions),
            gains=np.zeros(positions),
            searched=np.zeros(positions),
            trust=np.zeros(positions),
            endings=np.full(positions, np.nan),
        )

    def learn(self, episodes: Episodes, count: int, rate: Any) -> float:
        """Move the estimates of the first `count` positions towards what followed them, from the
        last to the first. Returns their mean squared error before that.

        `rate` is a number, or an array with one for each column.
        """
        import numpy as np

        rates = np.full(episodes.entries.shape[1], rate, float)
        return _learn(self._entries, episodes, count, rates, self._settings)


def _estimate(table: Any, episodes: Episodes, row: int, squash: float) -> float:
    total = float(episodes.bases[row])
    for column in range(episodes.reads[row]):
        total += table[episodes.entries[row, column], 0] * episodes.amounts[row, column]
    return math.tanh(total / squash) if squash else total


def _learn_backwards(
    table: Any, episodes: Episodes, count: int, rates: Any, settings: _Settings
) -> float:
    later, squares, per_visit = 0.0, 0.0, 1 / settings.settling
    for row in range(count - 1, -1, -1):
        if not math.isnan(episodes.endings[row]):
            later = episodes.endings[row]
        target = episodes.gains[row] + settings.discount * later
        target += episodes.trust[row] * (episodes.searched[row] - target)
        estimate = _estimate(table, episodes, row, settings.squash)
        error = min(max(target - estimate, -settings.largest_error), settings.largest_error)
        squares += error * error if episodes.counts[row] else 0.0
        for column in range(episodes.counts[row]):
            entry = episodes.entries[row, column]
            table[entry, 1] += 1
            change = rates[column] * error * episodes.amounts[row, column]
            table[entry, 0] += change / math.sqrt(1 + table[entry, 1] * per_visit)
        later = settings.trace * target + (1 - settings.trace) * estimate
    return squares / max(count, 1)


_learn = compiled(_learn_backwards, label="the learner")
