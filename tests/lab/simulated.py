"""Players of known strength, with draws, a seat's advantage, and seeds that favour one seat."""

from random import Random

import numpy as np
from threadpoolctl import threadpool_limits

from playertwo import Character
from playertwo.lab.calibrating.entering import Field
from playertwo.lab.calibrating.fitting import Fit
from playertwo.lab.results import GameResult
from playertwo.lab.running.entrants import Cpu, at_handicap
from playertwo.lab.stats.intervals import score_of
from playertwo.lab.stats.tally import Tally


def simulate(random, lead, games, luck=0.0, draws=0.0):
    """The expected score is exactly that of `lead` Elo. `luck` and `draws` run from 0 to 1."""
    tally, mean = Tally(), score_of(lead)
    for _ in range(games // 2):
        tilt = luck * min(mean, 1 - mean) * random.choice([1, 1, -1])
        for expected in (mean + tilt, mean - tilt):
            drawn = 2 * draws * min(expected, 1 - expected)
            roll = random.random()
            tally.add(0.5 if roll < drawn else float(roll < drawn / 2 + expected))
    return tally


def round_robin(random, elos, games, luck=0.0, draws=0.0):
    pairs = zip(*np.triu_indices(len(elos), 1), strict=True)
    return {(a, b): simulate(random, elos[a] - elos[b], games, luck, draws) for a, b in pairs}


class SimulatedGame:
    """Stands for a game, its workers and its budget in a fit. Nothing in it reads a clock.

    `elo` gives a character's strength at a handicap, and an outsider's by its name alone. A game
    takes a second, or more for strong players. Its `lines` follow the lead with `line_noise` Elo.
    """

    def __init__(self, elo, seconds, seed=0, first_seat=0, draws=0.0, line_noise=150):
        self.elo, self.seconds, self.spent, self.duels = elo, seconds, 0.0, []
        self._random = Random(seed)
        self._first_seat, self._draws, self._line_noise = first_seat, draws, line_noise

    def fit(self, names, margin_of=None, pins=None, on_forecast=None, least=-1.0):
        def outsider(name):
            return Cpu(name, Character(name), None)

        field = Field(
            cast=[at_handicap(name, Character(name), 10, 0) for name in names],
            least_handicaps=[least] * len(names),
            landmarks=[outsider("random")],
            pins={level: outsider(name) for level, name in (pins or {}).items()},
            existing=None,
        )
        fit = Fit(self.play_duels, field, margin_of, seed=0)
        with threadpool_limits(1, "blas"):
            fit.run(self, 1.0, on_forecast)
        return fit

    def play_duels(self, duels, each):
        for first, second, _, games in duels:
            self.duels.append((first, second, games))
            yield [self._play(first, second, index) for index in range(games)]

    def show(self, what):
        pass

    def _play(self, first, second, index):
        lead = self.elo(first.character.key, *first.character.handicaps[:1])
        lead -= self.elo(second.character.key, *second.character.handicaps[:1])
        expected = score_of(lead + self._first_seat * (-1) ** index)
        drawn, roll = 2 * self._draws * min(expected, 1 - expected), self._random.random()
        winner = None if roll < drawn else int(roll >= drawn / 2 + expected)
        handicaps = [*first.character.handicaps, *second.character.handicaps, 1]
        self.spent += (seconds := 10 ** (1 - max(min(handicaps), 0)))
        stats = ({"lines": self._random.gauss(lead, self._line_noise)}, {"lines": 0})
        return GameResult(index, 0, (0, 1), winner, "", 1, stats, seconds=seconds)
