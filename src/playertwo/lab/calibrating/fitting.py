"""Finding each level's handicap, by rounds of games that are played where the levels seem to be."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from playertwo.core.rng import derive_seed
from playertwo.lab.calibrating.curves import Curves, Meeting, Point
from playertwo.lab.running.budget import Budget
from playertwo.lab.running.entrants import Cpu, at_handicap
from playertwo.lab.running.venue import Venue
from playertwo.opponent.calibration import STEPS, Estimate
from playertwo.opponent.dial import MOST_HANDICAP

RUNGS = STEPS + 1
#: Level 1.0 leads `random` by no more than this, if the dial reaches so low: a score of 85%.
BEGINNER_LEAD = 300.0

_POINTS = 2 * STEPS + 1  # a handicap is kept for every half level
_BALANCED_STEP = 130.0
_GROWTH = 1.4
_MOST_GAMES_A_ROUND = 400  # for one step

_Side = tuple[Point, Cpu]


@dataclass(frozen=True)
class Existing:
    """A calibrated dial to join: its step, and its characters at each whole level."""

    step_elo: float
    rungs: Sequence[Sequence[Cpu]]


class Fit:
    """The first landmark is `random`."""

    def __init__(
        self, venue: Venue, cast: list[Cpu], landmarks: list[Cpu], existing: Existing | None
    ) -> None:
        self._venue, self._cast, self._landmarks = venue, cast, landmarks
        self._existing = existing
        self._meetings: list[Meeting] = []
        self.games = 0
        self._refit()

    def run(self, budget: Budget, share: float, seed: int) -> None:
        """Play until this share of the budget is spent; and one small round, whatever it is."""
        size, number = 2.0, 0
        while True:
            before, games = budget.spent, _even(size)
            duels = self._duels(number, games)
            tallies = self._venue.tally(
                [
                    (first, second, derive_seed(seed, "fit", number, index), count)
                    for index, ((_, first), (_, second), count) in enumerate(duels)
                ],
                lambda: budget.show("Fitting"),
            )
            for ((first, _), (second, _), _), tally in zip(duels, tallies, strict=True):
                self._meetings.append(Meeting(first, second, tally.points, tally.games))
                self.games += tally.games
            self._refit()
            room = (
                (share * budget.seconds - budget.spent) / max(budget.spent - before, 1e-9) * games
            )
            if room < max(2, games / 4):
                return
            size, number = min(size * _GROWTH, room, _MOST_GAMES_A_ROUND), number + 1

    def handicaps(self, character: int, count: int = _POINTS) -> tuple[float, ...]:
        found = self._curves.handicaps(character, np.linspace(self._floor, self._top, count))
        return tuple(round(float(handicap), 4) for handicap in found)

    @property
    def step_elo(self) -> float:
        return (self._top - self._floor) / STEPS

    @property
    def step_margin(self) -> float:
        """How well the fit knows a typical step, at 95%."""
        ladders = [self._rungs(character) for character in range(len(self._cast))]
        pairs = [(ladder[k][0], ladder[k + 1][0]) for ladder in ladders for k in range(STEPS)]
        return statistics.median(self._curves.margin(*pair) for pair in pairs)

    def landmark_levels(self) -> dict[str, Estimate]:
        levels = {}
        for index, landmark in enumerate(self._landmarks, len(self._cast)):
            level = 1 + (self._curves.elo(index) - self._floor) / self.step_elo
            nearest = self._rungs(0)[min(max(round(level) - 1, 0), STEPS)][0]
            margin = self._curves.margin(Point(index), nearest) / self.step_elo
            levels[landmark.name] = Estimate(level, margin)
        return levels

    def _refit(self) -> None:
        count, existing = len(self._cast), self._existing
        known = [existing.step_elo * rung for rung in range(RUNGS)] if existing else []
        curves = Curves(count, len(self._landmarks) + len(known), self._meetings, known)
        self._curves = curves
        if existing:
            self._floor, self._top = known[0], known[-1]
            return
        everyone = range(count)
        self._top = min(curves.elo(each, 0) for each in everyone)
        self._floor = max(curves.elo(each, MOST_HANDICAP) for each in everyone)
        if self._meetings:  # the first round looks at every handicap
            easiest = statistics.fmean(curves.elo(each, 1) for each in everyone)
            self._floor = max(self._floor, min(easiest, curves.elo(count) + BEGINNER_LEAD))
        self._floor = min(self._floor, self._top - STEPS)  # where their ranges do not overlap

    def _rungs(self, character: int) -> list[_Side]:
        cpu, handicaps = self._cast[character], self.handicaps(character, RUNGS)
        if not self._meetings:
            handicaps = tuple(np.linspace(MOST_HANDICAP, 0, RUNGS).round(3).tolist())
        return [
            (
                Point(character, each),
                at_handicap(f"{cpu.name}@{level}.0", cpu.character, level, each),
            )
            for level, each in enumerate(handicaps, 1)
        ]

    def _duels(self, number: int, games: int) -> list[tuple[_Side, _Side, int]]:
        """Each step of each character; characters at one level; landmarks against their nearest."""
        count, half = len(self._cast), _even(games / 2)
        ladders = [self._rungs(character) for character in range(count)]
        # Long steps need fewer games than equal levels do, to come within their tolerance.
        need = (_BALANCED_STEP / self.step_elo) ** 2 if count > 1 and self._meetings else 1
        steps = _even(games * min(max(need, 0.08), 1))
        duels = [(ladder[k + 1], ladder[k], steps) for ladder in ladders for k in range(STEPS)]
        for rung in range(RUNGS):
            for own, ladder in enumerate(ladders):
                if self._existing:
                    peers = self._existing.rungs[rung]
                    point = Point(count + len(self._landmarks) + rung)
                    duels.append((ladder[rung], (point, peers[(number + own) % len(peers)]), games))
                elif count > 1:
                    other = (own + 1 + (number + rung) % (count - 1)) % count
                    duels.append((ladder[rung], ladders[other][rung], half))
        for index, landmark in enumerate(self._landmarks, count):
            place = (self._curves.elo(index) - self._floor) / self.step_elo
            below = min(max(int(place), 0), STEPS - 1)
            near = (below, below + 1) if self._meetings else range(0, RUNGS, 3)
            side = (Point(index), landmark)
            duels += [(side, ladder[rung], _even(steps / 2)) for ladder in ladders for rung in near]
        return duels


def _even(games: float) -> int:
    return 2 * max(1, int(games / 2))
