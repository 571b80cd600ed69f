"""Finding each level's handicap, by rounds of games that are played where the levels seem to be."""

import itertools
import statistics
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from playertwo.core.rng import derive_seed
from playertwo.lab.calibrating.curves import Curves, Meeting, Point
from playertwo.lab.running.budget import Budget
from playertwo.lab.running.dispatcher import Dispatcher
from playertwo.lab.running.entrants import Cpu, at_handicap
from playertwo.lab.stats.intervals import Z_95, score_of
from playertwo.opponent.calibration import STEPS, Estimate
from playertwo.opponent.dial import MOST_HANDICAP, handicap_at

RUNGS = STEPS + 1
#: Level 1.0 leads `random` by no more than this, if the dial reaches so low: a score of 85%.
BEGINNER_LEAD = 300.0
_UNDER_LANDMARKS = 150.0  # and it is this far below any other landmark

_POINTS = 2 * STEPS + 1  # a handicap is kept for every half level
_BALANCED_STEP = 130.0  # Elo; such a step needs as many games as equal levels do
_GROWTH = 1.4
_MOST_GAMES_A_ROUND = 400  # for one step

_Side = tuple[Point, Cpu]
#: A landmark stands first, by its index.
_Duel = tuple[tuple[Point | int, Cpu], _Side, int]


@dataclass(frozen=True)
class Existing:
    """A calibrated dial to join: its step, and its characters at each whole level."""

    step_elo: float
    rungs: Sequence[Sequence[Cpu]]


class Fit:
    """The first landmark is `random`."""

    def __init__(
        self,
        dispatcher: Dispatcher,
        cast: list[Cpu],
        landmarks: list[Cpu],
        existing: Existing | None,
    ) -> None:
        self._dispatcher, self._cast, self._landmarks = dispatcher, cast, landmarks
        self._existing = existing
        self._meetings: list[Meeting] = []
        self._met: list[list[tuple[Point, float, float]]] = [[] for _ in landmarks]
        self.games = 0
        self._refit()

    def run(self, budget: Budget, share: float, seed: int) -> None:
        """Play until this share of the budget is spent; and one small round, whatever it is."""
        size, number = 2.0, 0
        while True:
            before, games = budget.spent, _even(size)
            duels = self._duels(number, games)
            tallies = self._dispatcher.tally(
                [
                    (first, second, derive_seed(seed, "fit", number, index), count)
                    for index, ((_, first), (_, second), count) in enumerate(duels)
                ],
                lambda: budget.show("Fitting"),
            )
            for ((first, _), (second, _), _), tally in zip(duels, tallies, strict=True):
                if isinstance(first, Point):
                    self._meetings.append(Meeting(first, second, tally.points, tally.games))
                else:
                    self._met[first].append((second, tally.points, tally.games))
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

    def shows_uneven(self, handicaps: Sequence[float]) -> bool:
        """Whether a dial with these handicaps is further from even than the fit's own error.

        That may be in its steps, or in how far apart the characters are at a level.
        """
        curves, everyone = self._curves, range(len(self._cast))
        ladders = [
            [Point(each, handicap_at(handicaps, level)) for level in range(1, RUNGS + 1)]
            for each in everyone
        ]
        steps = [(high, low) for ladder in ladders for low, high in itertools.pairwise(ladder)]
        gaps = [pair for a, b in itertools.pairwise(ladders) for pair in zip(a, b, strict=True)]
        for pairs in filter(None, (steps, gaps)):
            leads = np.array([curves.elo(*one) - curves.elo(*other) for one, other in pairs])
            errors = np.array([curves.margin(*pair) / Z_95 for pair in pairs])
            if np.linalg.norm(leads - leads.mean() * (pairs is steps)) > np.linalg.norm(errors):
                return True
        return False

    def landmark_levels(self) -> dict[str, Estimate]:
        step = self.step_elo
        return {
            landmark.name: Estimate(1 + (elo.value - self._floor) / step, elo.margin / step)
            for landmark, elo in zip(self._landmarks, self._landmark_elos, strict=True)
        }

    def _refit(self) -> None:
        count, existing = len(self._cast), self._existing
        known = [existing.step_elo * rung for rung in range(RUNGS)] if existing else []
        self._curves = curves = Curves(count, self._meetings, known)
        self._landmark_elos = [curves.rate(met) for met in self._met]
        if existing:
            self._floor, self._top = known[0], known[-1]
            return
        everyone = range(count)
        self._top = min(curves.elo(each, 0) for each in everyone)
        self._floor = max(curves.elo(each, MOST_HANDICAP) for each in everyone)
        if self._meetings:  # the first round looks at every handicap
            easiest = statistics.fmean(curves.elo(each, 1) for each in everyone)
            random, *others = (each.value for each in self._landmark_elos)
            gentle = [random + BEGINNER_LEAD, *(elo - _UNDER_LANDMARKS for elo in others)]
            self._floor = max(self._floor, min(easiest, *gentle))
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

    def _duels(self, number: int, games: int) -> list[_Duel]:
        """Each step of each character; characters at one level; landmarks against their nearest."""
        count, half = len(self._cast), _even(games / 2)
        ladders = [self._rungs(character) for character in range(count)]
        # The steps need fewer games than equal levels do, if their length is easy to measure.
        need = _cost_of(self.step_elo) / _cost_of(_BALANCED_STEP) if count > 1 and number else 1
        steps = _even(games * min(need, 1))
        duels: list[_Duel] = [
            (ladder[k + 1], ladder[k], steps) for ladder in ladders for k in range(STEPS)
        ]
        for rung in range(RUNGS):
            for own, ladder in enumerate(ladders):
                if self._existing:
                    peers = self._existing.rungs[rung]
                    point = Point(count + rung)
                    duels.append((ladder[rung], (point, peers[(number + own) % len(peers)]), games))
                elif count > 1:
                    other = (own + 1 + (number + rung) % (count - 1)) % count
                    duels.append((ladder[rung], ladders[other][rung], half))
        for index, level in enumerate(self.landmark_levels().values()):
            below = min(max(int(level.value) - 1, 0), STEPS - 1)
            near = (below, below + 1) if self._meetings else range(0, RUNGS, 3)
            side, each = (index, self._landmarks[index]), _even(games / 2 / count)
            duels += [(side, ladder[rung], each) for ladder in ladders for rung in near]
        return duels


def _cost_of(step: float) -> float:
    """In proportion to the games that measure a step of so many Elo to a given share of itself."""
    score = score_of(step)
    return 1 / max(step**2 * score * (1 - score), 1e-9)


def _even(games: float) -> int:
    return 2 * max(1, int(games / 2))
