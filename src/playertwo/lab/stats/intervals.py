"""How sure a measured figure is, and the Elo scale."""

import math
import statistics
from collections.abc import Sequence

from playertwo.opponent.calibration import Estimate

Z_95 = 1.959964
#: Elo for each unit of log-odds: a lead of 400 is odds of 10 to 1.
ELO_PER_LOGIT = 400 / math.log(10)


def wilson(share: float, count: float) -> tuple[float, float]:
    """Wilson's 95% interval for a share of `count` independent trials."""
    z2 = Z_95**2 / count
    middle = (share + z2 / 2) / (1 + z2)
    half = math.sqrt(z2 * share * (1 - share) + z2 * z2 / 4) / (1 + z2)
    return max(0.0, middle - half), min(1.0, middle + half)


def widening(comparisons: int) -> float:
    """What so many 95% margins are multiplied by, for all to hold at once (Bonferroni's rule)."""
    return statistics.NormalDist().inv_cdf(1 - 0.025 / max(comparisons, 1)) / Z_95


def mean_of(values: Sequence[float]) -> Estimate:
    """The mean of independent values, by Student's t."""
    from scipy.special import stdtrit

    count = len(values)
    if count < 2:
        return Estimate(values[0] if values else math.nan, math.inf)
    error = statistics.stdev(values) / math.sqrt(count)
    return Estimate(statistics.fmean(values), float(stdtrit(count - 1, 0.975)) * error)


def elo_of(score: float) -> float:
    return ELO_PER_LOGIT * math.log(score / (1 - score))


def score_of(elo: float) -> float:
    return (1 + math.tanh(elo / ELO_PER_LOGIT / 2)) / 2
