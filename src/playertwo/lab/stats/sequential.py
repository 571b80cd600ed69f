"""Tests that may be looked at after every seed, and stopped as soon as they have an answer."""

import math
from collections.abc import Mapping

from playertwo.lab.stats.intervals import score_of
from playertwo.lab.stats.tally import Tally

#: Either error of `is_ahead` has about this chance.
ERROR = 0.05
_BOUND = math.log((1 - ERROR) / ERROR)
# Shares of the largest stake that cannot lose everything. Small ones win on small effects.
_STAKES = (0.04, 0.08, 0.16, 0.32, 0.6, 0.95)


def is_ahead(tally: Tally, margin: float) -> bool | None:
    """Wald's sequential test of "level" against "ahead by `margin` Elo". None while undecided.

    The likelihood is the normal one of the seeds' scores, with their own measured variance.
    """
    lead = score_of(margin) - 0.5
    middle = 0.5 + lead / 2
    ratio = lead * tally.games * (tally.points - middle * tally.games) / tally.variance(middle)
    return None if abs(ratio) < _BOUND else ratio > 0


def evidence(counts: Mapping[float, int], at_most: float) -> float:
    """The log of an e-value against "the mean is `at_most` or less", for values from 0 to 1.

    It is the wealth from betting on each value, averaged over a few stakes. If the claim is true
    the bets are at best fair, so by Ville's inequality the chance that the wealth ever reaches
    1 / a is at most a. That holds for any distribution and however the sampling is stopped.
    """
    logs = [
        sum(n * math.log1p(stake * (value - at_most) / at_most) for value, n in counts.items())
        for stake in _STAKES
    ]
    most = max(logs)
    return most + math.log(sum(math.exp(each - most) for each in logs) / len(logs))
