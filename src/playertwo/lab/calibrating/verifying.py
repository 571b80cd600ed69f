"""Measuring a finished dial on games that its fit never saw."""

import dataclasses
import itertools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from playertwo.core.rng import derive_seed
from playertwo.lab.running.dispatcher import Dispatcher
from playertwo.lab.running.entrants import Cpu, at_handicap
from playertwo.lab.stats.ratings import Ratings
from playertwo.lab.stats.tally import Tally
from playertwo.opponent.calibration import RUNGS, STEPS, THIRD, Estimate, Ladder, digest
from playertwo.opponent.character import Character
from playertwo.opponent.dial import handicap_at

_PROBE_LEVELS = (2, 9)
#: In Elo. A longer lead nearly always wins, and so tells little. Such a step is measured in
#: fractions of a level, and such a third is not measured.
_LONGEST_STEP, _LONGEST_THIRD = 350.0, 700.0
#: For a third of the dial. They measure it to about 70 Elo.
_TELLING_GAMES = 100


class Levelled(NamedTuple):
    """A character with its calibrated handicaps."""

    character: Character
    ladder: Ladder

    def at(self, level: float) -> Cpu:
        name = f"{self.character.key}@{level:.1f}"
        handicap = handicap_at(self.ladder.handicaps, level)
        return at_handicap(name, self.character, round(float(level), 1), handicap)


class Duel(NamedTuple):
    """Two opponents to be compared, and the number of games."""

    first: Cpu
    second: Cpu
    games: int


@dataclass(frozen=True)
class Schedule:
    """Each character meets itself a level lower, and a third of the dial lower. At each level it
    also plays about a step's games against the others. `peers` are met, but not measured.

    With no games a step, only the thirds are played.
    """

    cast: list[Levelled]
    peers: list[Levelled]
    step_elo: float
    games_a_step: int
    games_a_third: int

    def within(self, seconds: float, seconds_for: Callable[[Sequence[Duel]], float]) -> Self:
        """With as many games as fit. If they are too few for steps, all go to the thirds."""
        if seconds <= 0:
            return dataclasses.replace(self, games_a_step=0, games_a_third=0)
        whole = self._scaled(seconds / seconds_for(self.duels))
        if THIRD * whole.games_a_step >= _TELLING_GAMES or not self._thirds:
            return whole
        thirds = dataclasses.replace(self, games_a_step=0)
        return thirds._scaled(seconds / seconds_for(thirds.duels))

    @property
    def is_telling(self) -> bool:
        """Whether it has enough games to be worth their time, which the fit could have had."""
        return max(THIRD * self.games_a_step, self.games_a_third) >= _TELLING_GAMES

    @property
    def duels(self) -> list[Duel]:
        duels, everyone = [], self.cast + self.peers
        levels = np.linspace(1, RUNGS, self._steps * self._parts + 1).tolist()
        for each in self.cast:
            for low, high in itertools.pairwise(levels):
                duels.append(Duel(each.at(high), each.at(low), self._step_shared(self._parts)))
            for low in self._thirds:
                duels.append(Duel(each.at(low + THIRD), each.at(low), self.games_a_third))
        for level, (a, b) in itertools.product(range(1, RUNGS + 1), self._pairs):
            games = self._step_shared(len(everyone) - 1)
            duels.append(Duel(everyone[a].at(level), everyone[b].at(level), games))
        return duels

    def play(self, dispatcher: Dispatcher, seed: int, each: Callable[[], None]) -> list[Ladder]:
        """The cast's ladders, with their measurements. `each` is called after every game."""
        duels = [(a, b, derive_seed(seed, "verify", a.name, b.name), n) for a, b, n in self.duels]
        tallies = iter(list(map(Tally.of, dispatcher.play_duels(duels, each))))

        def next_lead(parts: int = 1) -> Estimate:
            leads = [next(tallies).elo for _ in range(parts)]
            margin = math.hypot(*(lead.margin for lead in leads))
            return Estimate(sum(lead.value for lead in leads), margin).rounded()

        ladders = [
            dataclasses.replace(
                levelled.ladder,
                steps=tuple(next_lead(self._parts) for _ in range(self._steps)),
                games_a_step=self.games_a_step,
                thirds=tuple(next_lead() for _ in self._thirds),
                games_a_third=self.games_a_third if self._thirds else 0,
            )
            for levelled in self.cast
        ]
        count = len(self.cast + self.peers)
        levels = [
            Ratings(count, {pair: next(tallies) for pair in self._pairs})
            for _ in range(RUNGS if self._pairs else 0)
        ]
        return [
            dataclasses.replace(ladder, offsets=tuple(x.contrast(lead).rounded() for x in levels))
            for ladder, lead in zip(ladders, np.eye(count) - 1 / count, strict=False)
        ]

    def _scaled(self, factor: float) -> Self:
        def scale(games: int) -> int:
            return 2 * max(1, round(factor * games / 2)) if games else 0

        return dataclasses.replace(
            self, games_a_step=scale(self.games_a_step), games_a_third=scale(self.games_a_third)
        )

    @property
    def _steps(self) -> int:
        """The number that are measured."""
        return STEPS if self.games_a_step else 0

    @property
    def _parts(self) -> int:
        """Of a step."""
        return min(max(1, math.ceil(self.step_elo / _LONGEST_STEP)), 10)

    @property
    def _thirds(self) -> range:
        """The levels at which those that are measured start."""
        is_measured = self.games_a_third and THIRD * self.step_elo <= _LONGEST_THIRD
        return range(1, RUNGS if is_measured else 0, THIRD)

    @property
    def _pairs(self) -> list[tuple[int, int]]:
        pairs = itertools.combinations(range(len(self.cast + self.peers)), 2)
        return [pair for pair in pairs if pair[0] < len(self.cast) and self.games_a_step]

    def _step_shared(self, parts: int) -> int:
        return 2 * math.ceil(self.games_a_step / parts / 2)


def digest_duel(levelled: Levelled) -> Duel:
    first, second = map(levelled.at, _PROBE_LEVELS)
    return Duel(first, second, 2)


def play_digests(dispatcher: Dispatcher, cast: Sequence[Levelled]) -> list[str]:
    """Of two games each. It changes with the rules, the search or the toolkit, if play does."""
    tables = (digest_duel(each)[:2] for each in cast)
    fixtures = (fixture for table in tables for fixture in dispatcher.series(table, 0, (0, 3)))
    inputs = [result.inputs for _, result in dispatcher.play(fixtures)]
    return [digest(inputs[first : first + 2]) for first in range(0, len(inputs), 2)]
