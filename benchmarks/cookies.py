"""Rounds of Cookies over all sixteen pairings: their length, their habits and their cost."""

import itertools
import statistics
from collections import Counter

from benchmarks.common import FRESH_SEED, heading, row, seconds
from playertwo.lab import GameResult, play_match
from playertwo.lab.stats.intervals import wilson

FOUR = ("mario", "yoshi", "peach", "bowser")
Played = list[tuple[tuple[str, str], GameResult]]


def rounds(first: str, second: str, speed: str, each: int) -> Played:
    played: Played = []
    for index, pair in enumerate(itertools.product(FOUR, FOUR)):
        specs, settings = (
            [f"{pair[0]}@{first}", f"{pair[1]}@{second}"],
            {"rounds": 1, "speed": speed},
        )
        result = play_match(
            "cookies", specs, games=each, seed=FRESH_SEED + index, settings=settings
        )
        played += [(pair, game) for game in result.games]
    return played


def totals(played: Played, name: str) -> Counter[str]:
    found: Counter[str] = Counter()
    for pair, game in played:
        for who, stats in zip(pair, game.stats, strict=True):
            found[who] += stats[name]
    return found


def main() -> None:
    rounds("hard", "hard", "medium", 1)  # compiles
    heading(
        "Setting",
        "Rounds",
        "Median seconds",
        "Frames a clear",
        "Chains",
        "Lost by fuse",
        "Of those, by Bowser",
    )
    everything: Played = []
    cost = 0.0
    for level, speed, each in (
        ("normal", "medium", 50),
        ("hard", "medium", 50),
        ("normal", "fast", 26),
    ):
        before = len(everything)
        cost += seconds(lambda a=level, b=speed, c=each: everything.extend(rounds(a, a, b, c)))
        played = everything[before:]
        clears, fuses = totals(played, "clears").total(), totals(played, "fuse_outs")
        row(
            f"{level}, {speed}",
            len(played),
            f"{statistics.median(game.frames for _, game in played) / 60:.0f}",
            f"{2 * sum(game.frames for _, game in played) / clears:.0f}",
            f"{totals(played, 'doubles').total() / clears:.0%}",
            f"{fuses.total() / len(played):.1%}",
            f"{fuses['bowser'] / max(fuses.total(), 1):.0%}",
        )

    names = ("doubles", "effects", "harmful", "reversals")
    heading(f"In {len(everything) // 2:,} rounds each", *map(str.title, names))
    for who in FOUR:
        row(f"`{who}`", *(f"{totals(everything, name)[who]:,}" for name in names))

    heading("Cookies", "Measured")
    stalled = sum(game.winner is None for _, game in everything)
    longest = max(game.frames for _, game in everything) / 60
    row(
        f"Of those {len(everything):,} rounds, with no winner; and the longest",
        f"{stalled}; {longest:.0f} s",
    )
    row("Headless rounds on one core", f"{len(everything) / cost:.0f} a second")
    uneven = rounds("hard", "normal", "medium", 20)
    share = statistics.mean(game.score for _, game in uneven)
    low, high = wilson(share, len(uneven))
    row(
        f"Hard against normal, {len(uneven)} rounds",
        f"{share:.1%} ({100 * low:.1f}-{100 * high:.1f})",
    )


if __name__ == "__main__":
    main()
