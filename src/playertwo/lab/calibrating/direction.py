"""Whether a smaller handicap really is stronger. The curves cannot show that, since they rise by
construction, so this goes by the scores alone."""

import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from playertwo.lab.calibrating.curves import Curves, Point
from playertwo.lab.calibrating.evidence import Series
from playertwo.lab.calibrating.planning import Meeting
from playertwo.lab.calibrating.scale import Scale
from playertwo.lab.stats.intervals import Z_95
from playertwo.lab.stats.sequential import evidence

#: The chance of seeing any fall on a dial that has none, however often it is looked for.
FALSE_ALARM = 0.05
_BAND = 0.25  # of handicap
_GAP_SHARE = 0.03  # of a round's seeds, for each half of a gap


class Fall(NamedTuple):
    """A stretch of one character's handicaps that runs backwards."""

    character: int
    #: Its ends. The harder one, which is the smaller, loses to the easier.
    harder: float
    easier: float
    #: The harder one's.
    score: float
    games: int

    def lies_within(self, handicaps: Sequence[float]) -> bool:
        """Whether a dial with these handicaps runs through it."""
        return min(handicaps) < (self.harder + self.easier) / 2 < max(handicaps)


def is_rising(series: Sequence[Series], curves: Curves, character: int | None = None) -> bool:
    """Whether it is shown, beyond chance, for this character or for all together."""
    kept = [x for x in _self_play(series, curves) if character in (None, x.pair[0].player)]
    leads = np.concatenate([[], *(each.scores.mean(axis=1) - 0.5 for each in kept)])
    return bool(leads.sum() > Z_95 * np.linalg.norm(leads))


def find_fall(series: Sequence[Series], curves: Curves) -> Fall | None:
    """Games are pooled by character; by the band of their harder end too; and by both ends'."""
    pools = defaultdict[tuple[int, ...], list[Series]](list)
    for each in _self_play(series, curves):
        key = (each.pair[0].player, *(int(max(x.handicap, 0) / _BAND) for x in each.pair))
        for length in (1, 2, 3):
            pools[key[:length]].append(each)

    def strength(pool: list[Series]) -> float:
        losses = np.concatenate([1 - each.scores.mean(axis=1) for each in pool])
        return evidence(Counter(losses.tolist()), 0.5)

    pool = max(pools.values(), key=strength, default=None)
    if not pool or strength(pool) < math.log(len(pools) / FALSE_ALARM):
        return None
    seeds = [len(each.scores) for each in pool]
    ends = np.average([[x.handicap for x in each.pair] for each in pool], axis=0, weights=seeds)
    score = np.average([each.scores.mean() for each in pool], weights=seeds)
    harder, easier = (round(float(end), 4) for end in ends)
    return Fall(pool[0].pair[0].player, harder, easier, float(score), 2 * sum(seeds))


def gap_meetings(scale: Scale, character: int, seeds_of_the_rest: int) -> list[Meeting]:
    """Games inside the widest gap between its half levels. The curves are flat there, so the fit
    would never look; but a fall is flat to them too."""
    points = scale.points(character, 2)
    easier, harder = max(itertools.pairwise(points), key=lambda x: x[0].handicap - x[1].handicap)
    if easier.handicap - max(harder.handicap, 0) < _BAND:
        return []
    middle = Point(character, round((easier.handicap + harder.handicap) / 2, 4))
    seeds = math.ceil(_GAP_SHARE * seeds_of_the_rest)
    return [Meeting((harder, middle), seeds, "gap 1"), Meeting((middle, easier), seeds, "gap 2")]


def _self_play(series: Sequence[Series], curves: Curves) -> Iterator[Series]:
    """Those within the handicaps that are still in use. The harder one always comes first."""
    for each in series:
        first, second = each.pair
        is_a_step = first.player == second.player and first.handicap < second.handicap
        if is_a_step and curves.is_in_range(each.pair):
            yield each
