"""The geometry of the page's charts. The template draws them, and escapes their text."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from playertwo.opponent.calibration import Estimate


@dataclass(frozen=True)
class Axis:
    """Maps a range of values onto a chart."""

    low: float
    high: float
    ticks: tuple[float, ...]

    def at(self, value: float) -> float:
        """As a percentage of its length."""
        return round(100 * min(max((value - self.low) / (self.high - self.low), 0), 1), 2)


def axis_for(estimates: Iterable[Estimate], most_ticks: int = 5) -> Axis:
    """From one round number to another, taking in 0 and every interval."""
    ends = [each.value + side * each.margin for each in estimates for side in (-1, 1)]
    low, high = min(0, *ends), max(1, *ends)
    rough = (high - low) / most_ticks
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
    first, last = math.floor(low / step), math.ceil(high / step)
    return Axis(first * step, last * step, tuple(step * each for each in range(first, last + 1)))
