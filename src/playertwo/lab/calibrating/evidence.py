"""The games of a fit, and what they show besides strength: how much they vary at each part of the
dial, what a game there costs, and whether a seat has the advantage."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from playertwo.lab.calibrating.curves import Curves, Margin, Pair, Result, distances
from playertwo.lab.margins import Array, Margins, luck_by_seed, share_of_luck
from playertwo.lab.results import GameResult
from playertwo.lab.stats.intervals import Z_95
from playertwo.opponent.calibration import Estimate

_NEIGHBOURHOOD = 0.2  # of handicap, over which variance and cost are taken to be alike
#: What games elsewhere on the dial count for; and for a cost, those of other characters.
_FAR_WEIGHT, _OTHER_WEIGHT = 1e-3, 0.05
#: A variance is blended with that of this many seeds of plain wins and losses, which bounds it.
_PRIOR_SEEDS = 5
_LEAST_SEEDS_FOR_MARGINS = 12
_LEAST_NEW_VARIANCE = 0.1  # the share of a margin's variance that its result does not explain


class Series(NamedTuple):
    """The games of one pair in one round. Each seed is played from both seats."""

    pair: Pair
    #: The first one's: a row for each seed, with its game in the first seat first.
    scores: Array
    #: For each seed: its mean luck, and its mean lead in each figure that may be a margin. There
    #: are none between characters, where style alone can make a lead.
    luck: Array
    leads: Mapping[str, Array]
    seconds: float


class Worth(NamedTuple):
    """What one seed tells, for each of some pairs."""

    #: In independent wins and losses. Draws, seeds or seats that tilt the game, and luck that can
    #: be taken out all raise it.
    games: Array
    #: Its margin's unit, with a minus sign if less is better; and as in Margin.
    margin_unit: Array
    overlap: Array
    margin_precision: Array


class _Surprises(NamedTuple):
    """How far one figure is from what the curves expect: an array for each of some series."""

    series: list[Series]
    expected: Array
    as_played: list[Array]
    without_luck: list[Array]
    share_of_luck: float

    def mean(self, index: int) -> float:
        """The figure itself, with the luck taken out."""
        return float(self.expected[index] + self.without_luck[index].mean())


class Evidence:
    """The games that a calibration has played so far."""

    def __init__(self, curves: Curves, margins: Margins) -> None:
        self._curves, self._margins = curves, margins
        self.series: list[Series] = []

    @property
    def margin(self) -> str:
        """The name of the margin of victory that is in use; empty if there is none."""
        name = self._margins.name
        seeds = sum(np.count_nonzero(each.leads.get(name, ())) for each in self.series)
        return name if seeds >= _LEAST_SEEDS_FOR_MARGINS else ""

    def add(self, pair: Pair, games: Sequence[GameResult]) -> None:
        scores = np.reshape([game.score for game in games], (-1, 2))
        leads = self._margins.add(games) if pair[0].player == pair[1].player else {}
        seconds = sum(game.seconds for game in games)
        self.series.append(Series(pair, scores, luck_by_seed(games), leads, seconds))

    def refit(self) -> None:
        """Luck and variance are judged by a fit, so it takes two passes."""
        self._curves.fit(*self._observations())
        self._curves.fit(*self._observations())

    def worth(self, pairs: Sequence[Pair]) -> Worth:
        nothing, scores = np.zeros(len(pairs)), self._scores()
        games = self._games_a_seed(pairs, scores.expected, scores.without_luck)
        if not self.margin:
            return Worth(games, nothing + 1, nothing, nothing)
        return Worth(games, *self._margin_worth(pairs, scores))

    def seconds_a_seed(self, pairs: Sequence[Pair]) -> Array:
        players = [{first.player, second.player} for first, second in pairs]
        played = [{x.pair[0].player, x.pair[1].player} for x in self.series]
        is_same = np.array([[one == other for other in played] for one in players])
        # The stronger of the two thinks longer, so it is the one that sets the cost.
        nearby = _nearness(pairs, self.series, by_stronger=True) ** 4 + 1e-12
        nearby *= np.where(is_same, 1, _OTHER_WEIGHT)
        seeds = np.array([len(each.scores) for each in self.series])
        seconds = np.array([max(each.seconds, 1e-6) for each in self.series])
        # In logarithms, so that the first game, which also loads the code, counts for little.
        return np.asarray(np.exp(nearby @ (seeds * np.log(seconds / seeds)) / (nearby @ seeds)))

    def first_seat_score(self) -> Estimate:
        """Between equal opponents."""
        expected = self._scores().expected
        gains = np.concatenate([(x.scores[:, 0] - x.scores[:, 1]) / 2 for x in self.series])
        # An advantage shows less in a game that is lopsided anyway.
        shown = np.repeat(4 * expected * (1 - expected), [len(x.scores) for x in self.series])
        gain = gains.sum() / shown.sum()
        error = np.sqrt(np.sum((gains - gain * shown) ** 2) + 0.25) / shown.sum()
        return Estimate(float(np.clip(0.5 + gain, 0, 1)), min(float(Z_95 * error), 0.5))

    def _observations(self) -> tuple[list[Result], list[Margin]]:
        worth, scores = self.worth([each.pair for each in self.series]), self._scores()
        # Games where the dial falls would flatten the rest of it.
        seeds = [len(each.scores) * self._curves.is_in_range(each.pair) for each in self.series]
        results = [
            Result(x.pair, x.scores.mean(), count * games, scores.share_of_luck * x.luck.mean())
            for x, count, games in zip(self.series, seeds, worth.games, strict=True)
        ]
        if not self.margin:
            return results, []
        leads, margins = self._leads(), []
        for place, index in enumerate(self._with_margins()):
            pair, score = self.series[index].pair, scores.mean(index)
            overlap, precision = worth.overlap[index], worth.margin_precision[index]
            mean = leads.mean(place) / worth.margin_unit[index] - overlap * (score - 0.5)
            margins.append(Margin(pair, mean, overlap, seeds[index] * precision))
        return results, margins

    def _scores(self) -> _Surprises:
        expected = expit(self._curves.leads([each.pair for each in self.series]).values)
        scores = [each.scores.mean(axis=1) for each in self.series]
        # Luck decides fewer of the games that are lopsided anyway.
        return _surprises(self.series, scores, expected, expected * (1 - expected))

    def _with_margins(self) -> list[int]:
        name = self._margins.name
        return [index for index, each in enumerate(self.series) if name in each.leads]

    def _leads(self) -> _Surprises:
        """The margins of victory. Nearby on the dial, they are in proportion to the lead in Elo."""
        series, name = [self.series[index] for index in self._with_margins()], self._margins.name
        pairs, margins = [each.pair for each in series], [each.leads[name] for each in series]
        leads, nearby = self._curves.leads(pairs).values, _nearness(pairs, series) + _FAR_WEIGHT
        seeds, totals = np.array(list(map(len, margins))), np.array(list(map(np.sum, margins)))
        expected = leads * (nearby @ (leads * totals)) / (nearby @ (seeds * leads**2) + 1e-12)
        return _surprises(series, margins, expected, np.ones(len(series)))

    def _games_a_seed(self, pairs: Sequence[Pair], expected: Array, errors: list[Array]) -> Array:
        nearby, prior = _nearness(pairs, self.series) + _FAR_WEIGHT, _PRIOR_SEEDS / 8
        plain = nearby @ (np.array(list(map(len, errors))) * expected * (1 - expected) / 2)
        return np.asarray(2 * (plain + prior) / (nearby @ _dots(errors, errors) + prior))

    def _margin_worth(
        self, pairs: Sequence[Pair], scores: _Surprises
    ) -> tuple[Array, Array, Array]:
        leads = self._leads()
        errors, results = leads.without_luck, [scores.without_luck[i] for i in self._with_margins()]
        nearby = _nearness(pairs, leads.series) + _FAR_WEIGHT
        nearby /= (nearby @ np.array(list(map(len, errors))))[:, None]
        variance, together = nearby @ _dots(errors, errors) + 1e-12, nearby @ _dots(errors, results)
        slope = together / (nearby @ _dots(results, results) + 1e-12)
        new_variance = np.maximum(variance - slope * together, _LEAST_NEW_VARIANCE * variance)

        # The unit is the deviation that it would have if its results varied as plain wins and
        # losses do. Otherwise a stand-off, which narrows both, would inflate the margin alone.
        narrowing = self._games_a_seed(pairs, scores.expected, scores.as_played) / 2
        unit = np.sqrt(narrowing * (nearby @ _dots(leads.as_played, leads.as_played)) + 1e-12)
        elos = self._curves.leads([each.pair for each in leads.series]).values
        seeds = np.array(list(map(len, errors)))
        unit = np.copysign(unit, (elos * seeds) @ leads.expected)
        is_one_character = [first.player == second.player for first, second in pairs]
        return unit, slope / unit, is_one_character * unit**2 / new_variance


def _surprises(
    series: list[Series], figures: list[Array], expected: Array, sway: Array
) -> _Surprises:
    """`sway` has how far luck moves the figure in each series, up to a factor that they share."""
    as_played = [each - mean for each, mean in zip(figures, expected, strict=True)]
    luck = [each.luck * factor for each, factor in zip(series, sway, strict=True)]
    share = share_of_luck(np.concatenate(as_played), np.concatenate(luck))
    without_luck = [each - share * part for each, part in zip(as_played, luck, strict=True)]
    return _Surprises(series, expected, as_played, without_luck, share)


def _nearness(pairs: Sequence[Pair], series: Sequence[Series], by_stronger: bool = False) -> Array:
    """From 0 to 1: a row for each pair, and a column for each series."""
    places = []
    for group in (pairs, [each.pair for each in series]):
        handicaps = np.array([[point.handicap for point in pair] for pair in group])
        places.append(handicaps.min(axis=1) if by_stronger else handicaps.mean(axis=1))
    return np.asarray(np.exp(-((distances(*places) / _NEIGHBOURHOOD) ** 2) / 2))


def _dots(first: Sequence[Array], second: Sequence[Array]) -> Array:
    return np.array([one @ other for one, other in zip(first, second, strict=True)])
