"""Placing other opponents on a dial as it is fitted."""

import math
from collections.abc import Sequence

from playertwo.lab.calibrating.curves import Curves, Pair, Point
from playertwo.lab.calibrating.planning import Meeting
from playertwo.lab.calibrating.scale import Scale
from playertwo.lab.results import GameResult
from playertwo.lab.running.entrants import Cpu
from playertwo.opponent.calibration import STEPS, Estimate

_SHARE = 0.06  # of a round's seeds, for each


class Landmarks:
    """They are the players from `first` on. Their games do not move the curves."""

    def __init__(self, curves: Curves, cpus: Sequence[Cpu], first: int) -> None:
        self._curves, self.cpus, self.first = curves, cpus, first
        #: For each: whom it has met, its points, and the number of games.
        self._met: list[list[tuple[Point, float, float]]] = [[] for _ in cpus]

    def add(self, pair: Pair, games: Sequence[GameResult]) -> None:
        points = sum(game.score for game in games)
        self._met[pair[0].player - self.first].append((pair[1], points, len(games)))

    def elos(self) -> dict[Cpu, Estimate]:
        return dict(zip(self.cpus, map(self._curves.rate, self._met), strict=True))

    def meetings(self, scale: Scale, seeds_of_the_rest: int, turn: int) -> list[Meeting]:
        """Each meets the two levels that it seems to lie between. The characters take turns."""
        meetings, seeds = [], math.ceil(_SHARE * seeds_of_the_rest)
        for index, elo in enumerate(self.elos().values()):
            below = min(max(int(scale.level_of(elo.value)) - 1, 0), STEPS - 1)
            for side in (0, 1):
                rung, count = below + side, (seeds + (turn + side + 1) % 2) // 2
                rival = scale.points((turn + rung) % len(self._curves.ranges))[rung]
                pair = (Point(self.first + index), rival)
                meetings += [Meeting(pair, count, f"landmark {index} {rung}")] * bool(count)
        return meetings
