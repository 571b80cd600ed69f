"""The lab's statistics, on simulated players whose strengths are known."""

from random import Random

from benchmarks.common import heading, row
from playertwo.lab import Runner, audit
from playertwo.lab.stats.intervals import score_of
from playertwo.lab.stats.ratings import Ratings
from playertwo.lab.stats.sequential import is_ahead
from playertwo.lab.stats.tally import Tally
from tests.lab.simulated import round_robin, simulate

TRIALS = 1000
ELOS = (200, 90, 0, -30, -260)
#: (how far a seed tilts the game, how many draws)
WORLDS = {"Plain": (0, 0), "Seeds tilt the game": (0.8, 0), "Tilted, with many draws": (0.5, 0.6)}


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
    false_alarms()
