"""Score noise: how an opponent misjudges its candidates. Wins and losses are left as they are."""

import math
from collections.abc import Callable
from typing import TypeAlias

from playertwo.core.score import LARGEST_ESTIMATE, as_estimate, is_decisive

#: (true values, amount, a source of numbers from 0 to 1) -> the values as the opponent sees them.
Law: TypeAlias = Callable[[list[float], float, Callable[[], float]], list[float]]

_UNIT_DEVIATION = math.sqrt(6)  # scales the difference of two uniform draws to a deviation of 1
_MEMORY = 0.2  # the weight of the latest decision in the usual spread
# A move is ruinous if the gap above it is this many times the range of all the better ones. Where
# those are a minority, they may be close together by chance, so it takes more. Where they are all
# alike, there is only their size to go by.
_RUIN_BELOW_MOST, _RUIN_BELOW_FEW, _RUIN_BELOW_ALIKE = 10, 100, 1000
_ALIKE = 1e-9  # a relative difference that may be no more than rounding


class Spread:
    """Adds an error whose standard deviation is `amount` times the candidates' own spread.

    The spread is that of the middle half, so one outstanding move does not blur all the others. It
    is capped at the match's usual spread, so a choice with much at stake is seldom got wrong.
    Ruinous moves have no part in it, and stay below all the others.
    """

    def __init__(self) -> None:
        self._usual = 0.0

    def __call__(
        self, values: list[float], amount: float, random: Callable[[], float]
    ) -> list[float]:
        plausible = _without_ruin(sorted((v for v in values if not is_decisive(v)), reverse=True))
        if len(plausible) < 2:
            return values
        scale, worst = amount * self._width(plausible) * _UNIT_DEVIATION, plausible[-1]

        def seen(value: float) -> float:
            if is_decisive(value):
                return value
            if value < worst:
                return as_estimate(min(value, worst - 2 * scale))
            return as_estimate(value + scale * (random() - random()))

        return list(map(seen, values))

    def _width(self, values: list[float]) -> float:
        quarter = len(values) // 4
        width = values[quarter] - values[-1 - quarter]
        if width == 0:
            middle = values[len(values) // 2]
            width = math.fsum(abs(value - middle) for value in values) / len(values)
        if width == 0:  # all alike: any will do, so that a weak opponent does not take the first
            return max(1.0, abs(values[0])) * _ALIKE
        self._usual += (width - self._usual) * (_MEMORY if self._usual else 1)
        return min(width, self._usual)


def _without_ruin(values: list[float]) -> list[float]:
    """`values` has the best first."""
    for count in range(1, len(values)):
        size, spread = max(1.0, abs(values[0])), values[0] - values[count - 1]
        if spread <= _ALIKE * size:
            limit = _RUIN_BELOW_ALIKE * size
        else:
            limit = spread * (_RUIN_BELOW_MOST if 2 * count > len(values) else _RUIN_BELOW_FEW)
        if values[count - 1] - values[count] > limit:
            return values[:count]
    return values


def multiply(values: list[float], amount: float, random: Callable[[], float]) -> list[float]:
    """Blend each score, plus 1, towards itself times 1/16 to 16. Negative scores are left alone.

    For scores that start at 0 and count something, as in Petal Crash. `amount` is 0 to 1.
    """
    amount = min(amount, 1.0)

    seen = values.copy()
    for index, value in enumerate(values):
        if 0 <= value <= LARGEST_ESTIMATE:
            blurred = (value + 1) * (1 - amount + amount * 2.0 ** (8 * random() - 4))
            seen[index] = blurred if blurred < LARGEST_ESTIMATE else LARGEST_ESTIMATE
    return seen


def aim_error(random: Callable[[], float]) -> float:
    """A bounded error with a standard deviation of 1."""
    return _UNIT_DEVIATION * (random() - random())


#: Each makes the law for one opponent.
LAWS: dict[str, Callable[[], Law]] = {"spread": Spread, "multiply": lambda: multiply}
