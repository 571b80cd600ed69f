"""Taking the mean over chance's moves, for the searches that try all of them."""

import math
from typing import NamedTuple

from playertwo.core.model.steps import StateStack
from playertwo.core.model.storage import (
    Floats,
)
from playertwo.core.params import Number
from playertwo.core.score import is_decisive, softened

_INDICES_ARE_SAFE = True  # see core/native/link.py

WIN_WORTH = Number(
    "win_worth", 0.0, 0, 1e12, "Worth of a win that depends on chance; 0 takes it from the values"
)


class Means(NamedTuple):
    """For each ply at which chance moves, over the outcomes so far."""

    #: The sum of each score times its odds, and the sum of the odds.
    totals: Floats
    odds: Floats
    lowest: Floats
    highest: Floats


def new_means(states: StateStack, plies: int) -> Means:
    array = states.array
    return Means(array(plies, float), array(plies, float), array(plies, float), array(plies, float))


def begin_mean(means: Means, ply: int) -> None:
    means.totals[ply] = means.odds[ply] = 0.0
    means.lowest[ply], means.highest[ply] = math.inf, -math.inf


def add_outcome(means: Means, ply: int, odds: float, score: float, win_worth: float) -> None:
    means.totals[ply] += odds * softened(score, win_worth)
    means.odds[ply] += odds
    means.lowest[ply] = min(means.lowest[ply], score)
    means.highest[ply] = max(means.highest[ply], score)


def mean_of(means: Means, ply: int) -> float:
    """It is a proved result only if every outcome ends alike, and then it is the latest of them."""
    lowest, highest = means.lowest[ply], means.highest[ply]
    if lowest > 0 and is_decisive(lowest):
        return lowest
    if highest < 0 and is_decisive(highest):
        return highest
    return means.totals[ply] / means.odds[ply]
