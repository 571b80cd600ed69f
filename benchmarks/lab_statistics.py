"""The lab's statistics, on simulated players whose strengths are known."""

import statistics
from random import Random

import numpy as np

from benchmarks.common import FRESH_SEED, heading, row
from playertwo.lab import Runner, audit
from playertwo.lab.stats.intervals import score_of
from playertwo.lab.stats.ratings import Ratings
from playertwo.lab.stats.sequential import is_ahead
from playertwo.lab.stats.tally import Tally
from tests.lab.simulated import SimulatedFight, round_robin, simulate

TRIALS = 1000
ELOS = (200, 90, 0, -30, -260)
#: (how far a seed tilts the game, how many draws)
WORLDS = {"Plain": (0, 0), "Seeds tilt the game": (0.8, 0), "Tilted, with many draws": (0.5, 0.6)}
FITS, HANDICAPS = 200, (0, 0.33, 0.67, 1, 1.5)
#: The true Elo at those handicaps, and what else a fight is like.
FIGHTS = {
    "Half luck, flat at the top": ((0, -10, -320, -520, -560), {"dice": 0.5}),
    "No dice, steep at the top": ((0, -250, -440, -510, -560), {"dice": 0}),
    "Half luck, many draws": ((0, -150, -350, -600, -700), {"dice": 0.5, "draws": 0.6}),
    "Flat all the way": ((0, 0, 0, 0, 0), {"dice": 0.5}),
}


def coverage(random: Random) -> None:
    heading("Games a pairing", "World", "Ratings covered", "Scores covered")
    for games in (20, 200):
        for name, world in WORLDS.items():
            ratings = scores = 0
            for _ in range(TRIALS):
                tallies = round_robin(random, ELOS, games, *world)
                fitted = Ratings(len(ELOS), tallies)
                found = map(fitted.of, range(len(ELOS)))
                ratings += sum(
                    abs(x.value - e) <= x.margin for x, e in zip(found, ELOS, strict=True)
                )
                for (a, b), tally in tallies.items():
                    scores += tally.interval[0] <= score_of(ELOS[a] - ELOS[b]) <= tally.interval[1]
            shares = (ratings / len(ELOS) / TRIALS, scores / len(tallies) / TRIALS)
            row(games, name, *(f"{share:.1%}" for share in shares))


def sequential(random: Random) -> None:
    heading("True lead, with a margin of 20 Elo", 'Answered "yes", of 400', "Mean games")
    for lead in (0, 20, 100):
        yes = games = 0
        for _ in range(400):
            tally = Tally()
            while not tally.games or (answer := is_ahead(tally, 20)) is None:
                (points, _), *_ = simulate(random, lead, 2, 0.5, 0.3).seeds
                tally.add(min(points, 1))
                tally.add(points - min(points, 1))
            yes, games = yes + answer, games + tally.games
        row(lead, f"{yes / 400:.1%}", f"{games / 400:,.0f}")


def calibrations() -> None:
    figures = ("Thirds covered", "Steps covered", "Margin of a step", "Thirds within 25%", "Falls")
    heading(f"{FITS} fits of 400 games", "Shortcuts", *figures)
    for name, (elos, options) in FIGHTS.items():

        def elo(_: str, handicap: float | None = None, elos: tuple[int, ...] = elos) -> float:
            return -1500 if handicap is None else float(np.interp(handicap, HANDICAPS, elos))

        for has_stats in (False, True):
            thirds, steps, margins, even, falls = [], [], [], [], []
            for seed in range(FRESH_SEED, FRESH_SEED + FITS):
                fit = SimulatedFight(elo, 400, seed, has_stats=has_stats, **options).fit(["ann"])
                truth = np.array([elo("ann", each) for each in fit.ladder(0).handicaps[::2]])
                gains = np.diff(truth[::3])
                thirds += [
                    abs(x.value - y) <= x.margin for x, y in zip(fit.thirds(0), gains, strict=True)
                ]
                margins.append(fit.step_margin())
                steps += list(abs(np.diff(truth) - fit.scale.step_elo) <= margins[-1])
                even.append(abs(gains - gains.mean()).max() < 0.25 * gains.mean())
                falls.append(bool(fit.falls))
            shares = [f"{statistics.fmean(each):.1%}" for each in (thirds, steps, even, falls)]
            if not any(elos):  # no step or third has any size
                shares[:3] = [""] * 3
            margin = f"± {statistics.median(margins):.0f}" * any(elos)
            row(name, "all" if has_stats else "none", *shares[:2], margin, *shares[2:])


def false_alarms() -> None:
    heading("Stated chance of a false alarm", "Audits of a sound character with any finding")
    options = {"checks": ("weights", "seats"), "games": 400, "runner": Runner(1, timeout=0)}
    for alarm in (0.05, 0.5):
        audits = [
            audit("tests/lab/toy/darts.py", ["ruby"], alarm=alarm, seed=seed, **options)
            for seed in range(100)
        ]
        row(f"{alarm:.0%}", f"{sum(bool(each.findings) for each in audits)} of {len(audits)}")


if __name__ == "__main__":
    coverage(Random(1))
    sequential(Random(2))
    calibrations()
    false_alarms()
