"""Scores as people read them, for the overlay and for `explain`."""

import math
from collections.abc import Sequence

from playertwo.search.scoring import DECISIVE, WIN

_MOST_DECIMALS = 5


def show_values(values: Sequence[float | None]) -> list[str]:
    """A column of scores, with as many decimals as it takes to tell them apart."""
    ordinary = sorted(
        {round(v, _MOST_DECIMALS) for v in values if v is not None and abs(v) < DECISIVE}
    )
    gaps = [high - low for low, high in zip(ordinary, ordinary[1:], strict=False)]  # noqa: RUF007
    typical = sorted(gaps)[len(gaps) // 2] if gaps else 0.01
    decimals = min(max(1 - math.floor(math.log10(typical)), 2), _MOST_DECIMALS)
    if all(value.is_integer() for value in map(float, ordinary)):
        decimals = 0
    return [_show(value, decimals) for value in values]


def _show(value: float | None, decimals: int) -> str:
    if value is None:
        return "-"
    if abs(value) < DECISIVE:
        return f"{value + 0.0:.{decimals}f}"
    return f"{'wins' if value > 0 else 'loses'} in {max(WIN - abs(value), 0):.0f}"
