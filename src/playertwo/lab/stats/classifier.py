"""Naming who played a game from its statistics alone: linear discriminant analysis."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from playertwo.lab.results import GameResult

_SHRINKAGE = 0.001  # towards independent features, so that constant or duplicate ones do no harm


def traits(game: GameResult, who: int = 0) -> dict[str, float]:
    return {**game.stats[who], " frames": game.frames}


class Classifier:
    """It works on a logarithmic scale, where a ratio of two counts is just a difference."""

    def __init__(self, examples: Sequence[Sequence[Mapping[str, float]]]) -> None:
        self._names = sorted({name for group in examples for each in group for name in each})
        groups = [self._features(group) for group in examples]
        self._means = np.array([group.mean(axis=0) for group in groups])
        spread = np.concatenate([group - group.mean(axis=0) for group in groups])
        covariance = spread.T @ spread / len(spread)
        ridge = np.diag(_SHRINKAGE * np.diag(covariance) + 1e-9)
        self._precision = np.linalg.inv(covariance + ridge)

    def name(self, example: Mapping[str, float]) -> int:
        """The index of the likeliest group."""
        away = self._features([example]) - self._means
        return int(np.argmin(((away @ self._precision) * away).sum(axis=1)))

    def _features(self, examples: Sequence[Mapping[str, float]]) -> Any:
        values = np.array([[each.get(name, 0) for name in self._names] for each in examples], float)
        return np.arcsinh(np.nan_to_num(values))
