"""Score noise: how an opponent misjudges its candidates. Wins and losses are left as they are."""

import math
from collections.abc import Callable
from typing import TypeAlias

from playertwo.search.scoring import DECISIVE

#: (true values, amount, a source of numbers from 0 to 1) -> the values as the opponent sees them.
Law: TypeAlias = Callable[[list[float], float, Callable[[], float]], list[float]]

_UNIT_DEVIATION = math.sqrt(6)  # scales the difference of two uniform draws to a deviation of 1
_MEMORY = 0.2  # the weight of the latest decision in the usual spread


class Spread:
    """Adds an error whose standard deviation is `amount` times the candidates' own spread.

    The spread is that of the middle half, so one outstanding move does not blur all the others. It
    is capped at the match's usual spread, so a choice with much at stake is seldom got wrong. The
    error is bounded, so a move far below the best is never chosen.
    """

    def __init__(self) -> None:
        self._usual = 0.0

    def __call__(
        self, values: list[float], amount: float, random: Callable[[], float]
    ) -> list[float]:
        ordinary = sorted(value for value in values if abs(value) < DECISIVE)
        if len(ordinary) < 2:
            return values
        quarter = len(ordinary) // 4
        width = ordinary[-1 - quarter] - ordinary[quarter]
        if width == 0:
            middle = ordinary[len(ordinary) // 2]
            width = math.fsum(abs(value - middle) for value in ordinary) / len(ordinary)
        if width:
            self._usual += (width - self._usual) * (_MEMORY if self._usual else 1)
            width = min(width, self._usual)
        else:  # all alike: any will do, so that a weak opponent does not always take the first
            width = max(1.0, abs(ordinary[0])) * 1e-9
        scale = amount * width * _UNIT_DEVIATION
        return [v + scale * (random() - random()) if abs(v) < DECISIVE else v for v in values]


def multiply(values: list[float], amount: float, random: Callable[[], float]) -> list[float]:
    """Blend each score, plus 1, towards itself times 1/16 to 16. Negative scores are left alone.

    For scores that start at 0 and count something, as in Petal Crash. `amount` is 0 to 1.
    """
    amount = min(amount, 1.0)
    keep = 1 - amount
    return [
        (v + 1) * (keep + amount * 2.0 ** (8 * random() - 4)) if 0 <= v < DECISIVE else v
        for v in values
    ]


def aim_error(random: Callable[[], float]) -> float:
    """A bounded error with a standard deviation of 1."""
    return _UNIT_DEVIATION * (random() - random())


#: Each makes the law for one opponent.
LAWS: dict[str, Callable[[], Law]] = {"spread": Spread, "multiply": lambda: multiply}
