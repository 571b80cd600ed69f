"""Players of known strength, with draws, a seat's advantage, and seeds that favour one seat."""

import functools
from random import Random

import numpy as np
from scipy.optimize import brentq
from scipy.special import ndtr
from threadpoolctl import threadpool_limits

from playertwo import Character
from playertwo.lab.calibrating.entering import Field
from playertwo.lab.calibrating.fitting import Fit
from playertwo.lab.margins import Margins
from playertwo.lab.results import GameResult
from playertwo.lab.running.entrants import Cpu, at_handicap
from playertwo.lab.running.luck import LUCK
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

    def fit(self, names, margin_of=None, pins=None, on_forecast=None, least=-1.0, tell=bool):
        def outsider(name):
            return Cpu(name, Character(name), None)

        field = Field(
            cast=[at_handicap(name, Character(name), 10, 0) for name in names],
            least_handicaps=[least] * len(names),
            default_handicaps=(1.0, 0.0),
            landmarks=[outsider("random")],
            pins={level: outsider(name) for level, name in (pins or {}).items()},
            existing=None,
        )
        fit = Fit(self.play_duels, field, Margins(margin_of and ("given", margin_of)), seed=0)
        with threadpool_limits(1, "blas"):
            fit.open(self, 1.0, tell)
            fit.run(self, 1.0, on_forecast)
        return fit

    def play_duels(self, duels, each, stop):
        for first, second, _, games in duels:
            played = []
            while len(played) < games and not stop():
                played += [self._play(first, second, len(played) + seat) for seat in (0, 1)]
            self.duels.append((first, second, len(played)))
            yield played

    def duel(self, first, second, games):
        """Between two handicaps."""
        pair = [at_handicap("ann", Character("ann"), 5, handicap) for handicap in (first, second)]
        return [self._play(*pair, index) for index in range(games)]

    def is_over(self, share):
        return self.spent >= share * self.seconds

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


class SimulatedFight(SimulatedGame):
    """A fight for health, in which `dice` is the share of the variance that is measured as luck.
    A lead of under `draws` deviations is a draw. `cost` gives a game's seconds at a handicap."""

    def __init__(self, elo, seconds, seed=0, dice=0.5, draws=0.0, cost=None, has_stats=True):
        super().__init__(elo, seconds, seed, draws=draws)
        self._dice, self._has_stats = dice, has_stats
        self._cost = cost or (lambda handicap: 1.0)

    def _play(self, first, second, index):
        players = (first.character, second.character)
        elos = [self.elo(each.key, *each.handicaps[:1]) for each in players]
        luck = self._random.gauss(0, self._dice**0.5)
        health = _mean_lead(round(elos[0] - elos[1]), self._draws) + luck
        health += self._random.gauss(0, (1 - self._dice) ** 0.5)
        winner = None if abs(health) < self._draws else int(health < 0)
        handicaps = [each.handicaps[0] if each.handicaps else 1 for each in players]
        self.spent += (seconds := sum(map(self._cost, handicaps)) / 2)
        # The stronger one also makes more moves, whoever wins.
        stats = {"health": health, LUCK: luck, "moves": 9 * (handicaps[1] - handicaps[0])}
        stats = (stats if self._has_stats else {}, {})
        return GameResult(index, 0, (0, 1), winner, "", 1, stats, seconds=seconds)


@functools.cache
def _mean_lead(elo, draws):
    """In deviations, such that the expected score is exactly that of `elo`."""
    wanted = min(max(score_of(elo), 1e-9), 1 - 1e-9)
    return brentq(lambda lead: (ndtr(lead - draws) + ndtr(lead + draws)) / 2 - wanted, -20, 20)
