"""The numbers being tuned, as the unbounded and evenly scaled space that CMA-ES works in."""

import math
import statistics
from collections.abc import Sequence

from playertwo.lab.knobs import Knob

_DIGITS = 3


class Space:
    """0 is the character as it is, and 1 is a change as large as the number itself."""

    def __init__(self, knobs: Sequence[Knob]) -> None:
        self.knobs = knobs
        sizes = [abs(knob.value) for knob in knobs if knob.value and knob.is_weight]
        self._for_zero = statistics.median_low(sizes) if sizes else 1.0

    def values(self, point: Sequence[float]) -> dict[Knob, float]:
        return {
            knob: self._value(knob, float(x)) for knob, x in zip(self.knobs, point, strict=False)
        }

    def strays(self, point: Sequence[float]) -> float:
        """How far a point lies outside the numbers' ranges, where nothing would pull it back."""
        raw = [(knob, self._raw(knob, x)) for knob, x in zip(self.knobs, point, strict=False)]
        return sum(abs(value - _clipped(knob, value)) / self._scale(knob) for knob, value in raw)

    def _scale(self, knob: Knob) -> float:
        number = knob.number
        size = min(
            abs(knob.value) or abs(number.default) or self._for_zero, number.high - number.low
        )
        return max(size, 2.0) if number.whole else size or 1.0

    def _raw(self, knob: Knob, x: float) -> float:
        return knob.value + self._scale(knob) * x

    def _value(self, knob: Knob, x: float) -> float:
        value = self._raw(knob, x)
        if x == 0 or knob.number.whole:
            return _clipped(knob, round(value)) if x else knob.value
        places = _DIGITS - 1 - math.floor(math.log10(max(abs(value), self._scale(knob) / 10)))
        return float(_clipped(knob, round(value, places)))


def _clipped(knob: Knob, value: float) -> float:
    clipped = min(max(value, knob.number.low), knob.number.high)
    return int(clipped) if isinstance(value, int) else clipped
