"""Players of known strength, with draws, a seat's advantage, and seeds that favour one seat."""

import numpy as np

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
