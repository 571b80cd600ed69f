"""Measuring a finished dial on games that its fit never saw."""

import itertools
import math
from collections.abc import Callable, Sequence

import numpy as np

from playertwo.core.rng import derive_seed
from playertwo.lab.calibrating.fitting import RUNGS
from playertwo.lab.running.dispatcher import Dispatcher
from playertwo.lab.running.entrants import Cpu, at_handicap
from playertwo.lab.stats.ratings import Ratings
from playertwo.opponent.calibration import STEPS, Estimate, digest
from playertwo.opponent.character import Character
from playertwo.opponent.dial import handicap_at

_Estimates = tuple[Estimate, ...]
_PROBE_LEVELS = (2, 9)


def rungs_of(character: Character, handicaps: Sequence[float]) -> list[Cpu]:
    """The character at each whole level."""
    return [
        at_handicap(f"{character.key}@{level}.0", character, level, handicap_at(handicaps, level))
        for level in range(1, RUNGS + 1)
    ]


def games_in_all(characters: int, peers: int, games: int) -> int:
    return characters * STEPS * games + RUNGS * sum(_parity(characters, peers, games).values())


def verify(
    dispatcher: Dispatcher,
    ladders: list[list[Cpu]],
    peers: list[list[Cpu]],
    games: int,
    seed: int,
    each: Callable[[], None],
) -> list[tuple[_Estimates, _Estimates]]:
    """For each ladder: its steps, and at each level its lead over the mean of everyone there.

    A step is `games` games against itself a level lower. At each level it also plays about as many
    against the others. `peers` are further ladders, which are met but not measured.
    """
    everyone, parity = ladders + peers, _parity(len(ladders), len(peers), games)
    meetings = [(ladder[k + 1], ladder[k], games) for ladder in ladders for k in range(STEPS)]
    for rung in range(RUNGS):
        meetings += [(everyone[a][rung], everyone[b][rung], n) for (a, b), n in parity.items()]
    duels = [(a, b, derive_seed(seed, "verify", a.name, b.name), n) for a, b, n in meetings]
    tallies = iter(dispatcher.tally(duels, each))
    steps = [tuple(next(tallies).elo for _ in range(STEPS)) for _ in ladders]
    count = len(everyone)
    levels = [
        Ratings(count, {pair: next(tallies) for pair in parity}) for _ in range(RUNGS) if parity
    ]
    leads = np.eye(count) - 1 / count
    offsets = [tuple(level.contrast(lead) for level in levels) for lead in leads[: len(ladders)]]
    return list(zip(steps, offsets, strict=True))


def play_digest(dispatcher: Dispatcher, rungs: list[Cpu]) -> str:
    """Of two games. It changes with the rules, the search or the toolkit, if they change play."""
    table = [rungs[level - 1] for level in _PROBE_LEVELS]
    results = [result for _, result in dispatcher.play(dispatcher.series(table, 0, (0, 3)))]
    return digest([result.inputs for result in results])


def _parity(measured: int, peers: int, games: int) -> dict[tuple[int, int], int]:
    count = measured + peers
    pairs = [pair for pair in itertools.combinations(range(count), 2) if pair[0] < measured]
    return {pair: 2 * math.ceil(games / (count - 1) / 2) for pair in pairs}
