"""The geometry of the report's charts. The template draws them, and escapes their text."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from playertwo.lab.stats.intervals import widening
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


def shade(lead: float, margin: float, cells: int) -> str:
    """A cell's class. It has none unless its lead is beyond chance, among so many cells."""
    if abs(lead) <= margin * widening(cells):
        return ""
    return "ahead" if lead > 0 else "behind"


def axis_for(estimates: Sequence[Estimate], most_ticks: int = 8) -> Axis:
    """From one round number to another, taking in 0 and every interval."""
    low = min(0, *(each.value - each.margin for each in estimates))
    high = max(1, *(each.value + each.margin for each in estimates))
    rough = (high - low) / most_ticks
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
    first, last = math.floor(low / step), math.ceil(high / step)
    return Axis(first * step, last * step, tuple(step * each for each in range(first, last + 1)))
