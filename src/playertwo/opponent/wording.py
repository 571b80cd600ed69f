"""Scores as people read them, for the overlay and for `explain`."""

import itertools
import math
from collections.abc import Sequence

from playertwo.core.score import Score, is_decisive
from playertwo.opponent.decision import Decision

_MOST_DECIMALS = 5


def show_values(values: Sequence[float | None]) -> list[str]:
    """A column of numbers, with as many decimals as it takes to tell them apart."""
    ordinary = sorted({round(float(v), _MOST_DECIMALS) for v in values if v is not None})
    gaps = sorted(high - low for low, high in itertools.pairwise(ordinary))
    typical = gaps[len(gaps) // 2] if gaps else 0.01
    decimals = min(max(1 - math.floor(math.log10(typical)), 2), _MOST_DECIMALS)
    if all(value.is_integer() for value in ordinary):
        decimals = 0
    return ["-" if value is None else f"{value + 0.0:.{decimals}f}" for value in values]


def show_scores(decision: Decision, indices: Sequence[int], noisy: bool = False) -> list[str]:
    """A column with the scores of these of its moves, or with what the noise made of them."""
    ranking = decision.ranking
    scores = ranking.scores
    values = decision.noisy if noisy and decision.noisy else ranking.values
    numbers = show_values([None if is_decisive(values[i]) else values[i] for i in indices])
    return [
        _show(scores[index], number, index in ranking.bounds)
        for index, number in zip(indices, numbers, strict=True)
    ]


def _show(score: Score, number: str, is_bound: bool) -> str:
    if score.proved == "draw":
        return f"draw, {number}"
    if score.proved:
        how = f"in {score.moves}" if score.lead is None else f"by {abs(score.lead):g}"
        return f"{'wins' if score.proved == 'win' else 'loses'} {how}"
    if is_decisive(score.value):
        return "no better"
    return f"<= {number}" if is_bound else number
