"""Choosing games: those that most reduce the fit's uncertainty for each second that they take.

This is greedy A-optimal design. What a game will tell does not depend on who wins it, so the same
sum forecasts the precision that a budget will buy.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from playertwo.lab.calibrating.curves import Curves, Pair
from playertwo.lab.calibrating.evidence import Evidence
from playertwo.lab.margins import Array


class Meeting(NamedTuple):
    """A pairing that is about to be played, with its seeds."""

    pair: Pair
    seeds: int
    #: Names its seeds, within its round.
    label: int | str


class Purchase(NamedTuple):
    """Games to play for one pairing, and the time that they will take."""

    #: Its place among the candidates.
    pair: int
    seeds: int
    seconds: float


class Plan:
    """`targets` has the gradient of each figure that matters, in units of its tolerance."""

    def __init__(
        self, curves: Curves, evidence: Evidence, candidates: Sequence[Pair], targets: Array
    ) -> None:
        self._targets, self._seconds = targets, evidence.seconds_a_seed(candidates)
        #: As it will be once the games that have been chosen are played.
        self.covariance = curves.covariance.copy()
        worth, (leads, gradients) = evidence.worth(candidates), curves.leads(candidates)
        information = worth.games * expit(leads) * expit(-leads)
        #: Of a result, and of a margin: a row for each candidate, whose square is its information.
        self._rows = np.zeros((1 + bool(evidence.margin), *gradients.shape))
        self._rows[0] = np.sqrt(information)[:, None] * gradients
        if kept := np.flatnonzero(worth.margin_precision).tolist():
            margins = curves.margins([candidates[index] for index in kept], worth.overlap[kept])
            self._rows[1, kept] = np.sqrt(worth.margin_precision[kept])[:, None] * margins.gradients

    def purchases(self, seconds_each: float) -> Iterator[Purchase]:
        """The best use of about so many seconds, again and again."""
        seeds = np.maximum(1, np.round(seconds_each / self._seconds))
        rows = np.sqrt(seeds)[:, None] * self._rows
        spread = rows @ self.covariance
        effects = spread @ self._targets.T
        while True:
            gains = np.sum(effects**2, axis=2) / (1 + np.sum(spread * rows, axis=2))
            best = int(np.argmax(gains.sum(axis=0) / (seeds * self._seconds)))
            for kind in range(len(rows)):
                change = spread[kind, best] / np.sqrt(1 + spread[kind, best] @ rows[kind, best])
                overlap = (rows @ change)[..., None]
                self.covariance -= np.outer(change, change)
                spread -= overlap * change
                effects -= overlap * (self._targets @ change)
            yield Purchase(best, int(seeds[best]), seeds[best] * self._seconds[best])
