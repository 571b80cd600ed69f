"""Where the levels lie: the ends of the dial in Elo, and each character's handicap at a level."""

import statistics
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from playertwo.lab.calibrating.curves import Curves, Point
from playertwo.opponent.calibration import STEPS
from playertwo.opponent.dial import HIGHEST, LEAST_HANDICAP, LOWEST, MOST_HANDICAP

#: Level 1.0 leads `random` by no more than this, if the dial reaches so low: a score of 85%.
BEGINNER_LEAD = 300.0
_UNDER_LANDMARKS = 150.0  # and it is this far below any other landmark
_SHORTEST_STEP = 1.0  # Elo, for a dial whose ends have crossed
_NEAR_ENOUGH = 30.0  # Elo by which a character may miss an end, and still count as reaching it


@dataclass(frozen=True)
class Scale:
    """Converts between levels, Elo and each character's handicap."""

    curves: Curves
    #: The Elo of levels 1.0 and 10.0.
    bottom: float
    top: float

    @property
    def step_elo(self) -> float:
        return (self.top - self.bottom) / STEPS

    @property
    def is_empty(self) -> bool:
        return self.step_elo <= _SHORTEST_STEP * 1.001

    def level_of(self, elo: float) -> float:
        return LOWEST + (elo - self.bottom) / self.step_elo

    def points(self, character: int, a_level: int = 1) -> list[Point]:
        """From level 1.0 to 10.0, with so many to each level."""
        elos = np.linspace(self.bottom, self.top, STEPS * a_level + 1)
        return [
            Point(character, round(float(x), 4)) for x in self.curves.handicaps(character, elos)
        ]

    def reach(self, points: Sequence[Point]) -> tuple[float, float]:
        """The lowest and the highest level that a character plays at, given its `points`."""
        low, high = self.curves.elo(*points[0]), self.curves.elo(*points[-1])
        lowest = self.level_of(low) if low > self.bottom + _NEAR_ENOUGH else LOWEST
        highest = self.level_of(high) if high < self.top - _NEAR_ENOUGH else HIGHEST
        return round(min(lowest, HIGHEST), 1), round(max(highest, LOWEST), 1)


def find_scale(
    curves: Curves, landmark_elos: Mapping[str, float], bottom: float | None, top: float | None
) -> Scale:
    """An end that is given is kept, if any character can reach it."""

    def elos(handicap: float) -> list[float]:
        return [curves.elo_near(each, handicap) for each in range(len(curves.ranges))]

    weakest = elos(MOST_HANDICAP)
    top = min(max(elos(0)) if top is None else top, max(elos(LEAST_HANDICAP)))
    if bottom is None:
        gentle = [
            elo + BEGINNER_LEAD if name.partition("@")[0] == "random" else elo - _UNDER_LANDMARKS
            for name, elo in landmark_elos.items()
        ]
        # One that has been left a single handicap says nothing of where the dial should start.
        spans = zip(weakest, curves.ranges, strict=True)
        floor = max((elo for elo, (least, most) in spans if least < most), default=min(weakest))
        bottom = max(floor, min([statistics.fmean(elos(1)), *gentle]))
    return Scale(curves, min(max(bottom, min(weakest)), top - STEPS * _SHORTEST_STEP), top)
