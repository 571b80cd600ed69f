"""Score noise: how an opponent misjudges its candidates. Wins and losses are left as they are."""

import math

from playertwo.core.counter_rng import CounterRng, Stream, draws
from playertwo.core.native.bits import total
from playertwo.core.score import LARGEST_ESTIMATE, as_estimate, is_decisive

_UNIT_DEVIATION = math.sqrt(6)  # scales the difference of two uniform draws to a deviation of 1
AIM_SECONDS = 1.5  # how long one misjudgement of aim lasts
_MEMORY = 0.2  # the weight of the latest decision in the usual spread
# A move is ruinous if the gap above it is this many times the range of all the better ones. Where
# those are a minority, they may be close together by chance, so it takes more. Where they are all
# alike, there is only their size to go by.
_RUIN_BELOW_MOST, _RUIN_BELOW_FEW, _RUIN_BELOW_ALIKE = 10, 100, 1000
_ALIKE = 1e-9  # a relative difference that may be no more than rounding

LAWS = ("spread", "multiply")


def blurred(
    law: str, values: list[float], amount: float, rng: CounterRng, usual: float
) -> tuple[list[float], float]:
    """The values with noise, and the match's usual spread with these; 0 while it is not known."""
    if law == "multiply":
        return multiply(values, amount, rng), usual
    return spread(values, amount, rng, usual)


def spread(
    values: list[float], amount: float, rng: CounterRng, usual: float = 0.0
) -> tuple[list[float], float]:
    """Add an error whose standard deviation is `amount` times the candidates' own spread.

    The spread is that of the middle half, so one outstanding move does not blur all the others. It
    is capped at the match's usual spread, so a choice with much at stake is seldom got wrong.
    Ruinous moves have no part in it, and stay below all the others.
    """
    plausible = _without_ruin(sorted([v for v in values if not is_decisive(v)], reverse=True))
    if len(plausible) < 2:
        return values, usual
    if width := _width(plausible):
        usual += (width - usual) * (_MEMORY if usual else 1)
        width = min(width, usual)
    else:  # all alike: any will do, so that a weak opponent does not take the first
        width = max(1.0, abs(plausible[0])) * _ALIKE
    scale, worst = amount * width * _UNIT_DEVIATION, plausible[-1]

    errors, seen = rng.take(2 * len(values)), values.copy()
    for index, value in enumerate(values):
        if -LARGEST_ESTIMATE <= value < worst:
            seen[index] = as_estimate(min(value, worst - 2 * scale))
        elif worst <= value <= LARGEST_ESTIMATE:
            seen[index] = as_estimate(value + scale * (errors[2 * index] - errors[2 * index + 1]))
    return seen, usual


def _width(values: list[float]) -> float:
    """`values` has the best first."""
    quarter, middle = len(values) // 4, values[len(values) // 2]
    middle_half = values[quarter] - values[len(values) - 1 - quarter]
    return middle_half or total([abs(value - middle) for value in values]) / len(values)


def _without_ruin(values: list[float]) -> list[float]:
    """`values` has the best first."""
    for count in range(1, len(values)):
        size, reach = max(1.0, abs(values[0])), values[0] - values[count - 1]
        if reach <= _ALIKE * size:
            limit = _RUIN_BELOW_ALIKE * size
        else:
            limit = reach * (_RUIN_BELOW_MOST if 2 * count > len(values) else _RUIN_BELOW_FEW)
        if values[count - 1] - values[count] > limit:
            return values[:count]
    return values


def multiply(values: list[float], amount: float, rng: CounterRng) -> list[float]:
    """Blend each score, plus 1, towards itself times 1/16 to 16. Negative scores are left alone.

    For scores that start at 0 and count something, as in Petal Crash. `amount` is 0 to 1.
    """
    amount, errors, seen = min(amount, 1.0), rng.take(len(values)), values.copy()
    for index, value in enumerate(values):
        if 0 <= value <= LARGEST_ESTIMATE:
            scaled = (value + 1) * (1 - amount + amount * 2.0 ** (8 * errors[index] - 4))
            seen[index] = scaled if scaled < LARGEST_ESTIMATE else LARGEST_ESTIMATE
    return seen


def aim_error(seed: int, seconds: float) -> float:
    """A bounded error with a standard deviation of 1, at this time in a match."""
    one, other = draws(seed, Stream.AIM, 2 * int(seconds / AIM_SECONDS), 2)
    return _UNIT_DEVIATION * (one - other)
