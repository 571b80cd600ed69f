"""The games of a fit, and what they show besides strength: how much luck there is at each part of
the dial, what a game there costs, and whether a seat has the advantage."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from playertwo.lab.calibrating.curves import Array, Curves, Margin, Pair, Result, distances
from playertwo.lab.stats.intervals import Z_95
from playertwo.opponent.calibration import Estimate

_NEIGHBOURHOOD = 0.2  # of handicap, over which luck and cost are taken to be alike
#: What games elsewhere on the dial count for; and for a cost, those of other characters.
_FAR_WEIGHT, _OTHER_WEIGHT = 1e-3, 0.05
#: Luck is blended with that of this many seeds of plain wins and losses, which bounds it.
_PRIOR_SEEDS = 5
_LEAST_SEEDS_FOR_MARGINS = 12
_LEAST_NEW_VARIANCE = 0.1  # the share of a margin's variance that its result does not explain


class Series(NamedTuple):
    """The games of one pair in one round. Each seed is played from both seats."""

    pair: Pair
    #: The first one's: a row for each seed, with its game in the first seat first.
    scores: Array
    #: Its mean margin of victory for each seed. Empty where there is none, or it is not to be
    #: trusted: between characters, style alone can make one.
    margins: Array
    seconds: float


class Worth(NamedTuple):
    """What one seed tells, for each of some pairs."""

    #: In independent wins and losses. Draws, and seeds or seats that tilt the game, raise it.
    games: Array
    #: Its margin's standard deviation, with a minus sign if less is better; and as in Margin.
    margin_unit: Array
    overlap: Array
    margin_precision: Array


class Evidence:
    """The games that a calibration has played so far."""

    def __init__(self, curves: Curves) -> None:
        self._curves = curves
        self._series: list[Series] = []

    @property
    def has_margins(self) -> bool:
        margins = np.concatenate([[], *(each.margins for each in self._series)])
        return int(np.count_nonzero(margins)) >= _LEAST_SEEDS_FOR_MARGINS

    @property
    def is_rising(self) -> bool:
        """Whether the games show, beyond chance, that a character is stronger at a higher level.

        The curves cannot show that, since they rise by construction.
        """
        leads = [
            np.sign(second.handicap - first.handicap) * (scores.mean(axis=1) - 0.5)
            for (first, second), scores, _, _ in self._series
            if first.player == second.player
        ]
        by_seed = np.concatenate([[], *leads])
        return bool(by_seed.sum() > Z_95 * np.linalg.norm(by_seed))

    def add(self, series: Sequence[Series]) -> None:
        """Fit the curves again. Luck is judged by a fit, so that takes two passes."""
        self._series += series
        self._curves.fit(*self._observations())
        self._curves.fit(*self._observations())

    def worth(self, pairs: Sequence[Pair]) -> Worth:
        nothing = np.zeros(len(pairs))
        if not self._series:
            return Worth(nothing + 2, nothing + 1, nothing, nothing)
        expected = expit(self._curves.leads([each.pair for each in self._series]).values)
        luck = [x.scores.mean(axis=1) - p for x, p in zip(self._series, expected, strict=True)]
        nearby = _nearness(pairs, self._series) + _FAR_WEIGHT
        plain = nearby @ (np.array(list(map(len, luck))) * expected * (1 - expected) / 2)
        prior = _PRIOR_SEEDS / 8
        games = 2 * (plain + prior) / (nearby @ _dots(luck, luck) + prior)
        if not self.has_margins:
            return Worth(games, nothing + 1, nothing, nothing)
        return Worth(games, *self._margin_worth(pairs, luck))

    def seconds_a_seed(self, pairs: Sequence[Pair]) -> Array:
        """Before any game is played, 1 for all."""
        if not self._series:
            return np.ones(len(pairs))
        players = [{first.player, second.player} for first, second in pairs]
        played = [{x.pair[0].player, x.pair[1].player} for x in self._series]
        is_same = np.array([[one == other for other in played] for one in players])
        # The stronger of the two thinks longer, so it is the one that sets the cost.
        nearby = _nearness(pairs, self._series, by_stronger=True) ** 4 + 1e-12
        nearby *= np.where(is_same, 1, _OTHER_WEIGHT)
        seeds = np.array([len(each.scores) for each in self._series])
        seconds = np.array([max(each.seconds, 1e-6) for each in self._series])
        # In logarithms, so that the first game, which also loads the code, counts for little.
        return np.asarray(np.exp(nearby @ (seeds * np.log(seconds / seeds)) / (nearby @ seeds)))

    def first_seat_score(self) -> Estimate:
        """Between equal opponents."""
        expected = expit(self._curves.leads([each.pair for each in self._series]).values)
        gains = np.concatenate([(x.scores[:, 0] - x.scores[:, 1]) / 2 for x in self._series])
        # An advantage shows less in a game that is lopsided anyway.
        shown = np.repeat(4 * expected * (1 - expected), [len(x.scores) for x in self._series])
        gain = gains.sum() / shown.sum()
        error = np.sqrt(np.sum((gains - gain * shown) ** 2) + 0.25) / shown.sum()
        return Estimate(float(np.clip(0.5 + gain, 0, 1)), float(Z_95 * error))

    def _observations(self) -> tuple[list[Result], list[Margin]]:
        worth = self.worth([each.pair for each in self._series])
        results, margins = [], []
        for each, games, unit, overlap, precision in zip(self._series, *worth, strict=True):
            score, seeds = float(each.scores.mean()), len(each.scores)
            results.append(Result(each.pair, score, seeds * games))
            if len(each.margins) and precision:
                mean = each.margins.mean() / unit - overlap * (score - 0.5)
                margins.append(Margin(each.pair, mean, overlap, seeds * precision))
        return results, margins

    def _margin_worth(self, pairs: Sequence[Pair], luck: list[Array]) -> tuple[Array, Array, Array]:
        kept = [index for index, each in enumerate(self._series) if len(each.margins)]
        series, luck = [self._series[i] for i in kept], [luck[i] for i in kept]
        leads = self._curves.leads([each.pair for each in series]).values
        seeds = np.array([len(each.margins) for each in series])
        totals = np.array([each.margins.sum() for each in series])
        nearby = _nearness([each.pair for each in series], series) + _FAR_WEIGHT
        expected = leads * (nearby @ (leads * totals)) / (nearby @ (seeds * leads**2) + 1e-12)
        errors = [each.margins - mean for each, mean in zip(series, expected, strict=True)]

        nearby = _nearness(pairs, series) + _FAR_WEIGHT
        nearby /= (nearby @ seeds)[:, None]
        variance, together = nearby @ _dots(errors, errors) + 1e-12, nearby @ _dots(errors, luck)
        slope = together / (nearby @ _dots(luck, luck) + 1e-12)
        unit = np.copysign(np.sqrt(variance), leads @ totals)
        new_variance = np.maximum(1 - slope * together / variance, _LEAST_NEW_VARIANCE)
        is_one_character = [first.player == second.player for first, second in pairs]
        return unit, slope / unit, is_one_character / new_variance


def _nearness(pairs: Sequence[Pair], series: Sequence[Series], by_stronger: bool = False) -> Array:
    """From 0 to 1: a row for each pair, and a column for each series."""
    places = []
    for group in (pairs, [each.pair for each in series]):
        handicaps = np.array([[point.handicap for point in pair] for pair in group])
        places.append(handicaps.min(axis=1) if by_stronger else handicaps.mean(axis=1))
    return np.asarray(np.exp(-((distances(*places) / _NEIGHBOURHOOD) ** 2) / 2))


def _dots(first: Sequence[Array], second: Sequence[Array]) -> Array:
    return np.array([one @ other for one, other in zip(first, second, strict=True)])
