"""Clearing level 20."""

import statistics

from benchmarks.common import FRESH_SEED, RUNNER, heading, row, score
from playertwo.games.pills import Pills
from playertwo.lab import play_match

RECORD_SECONDS = 123.6  # a person's best single level on speedrun.com, in June 2026


def median(values: list[float], places: int) -> str:
    """With its 95% interval, from the ranks around the middle."""
    ranked, reach = sorted(values), round(0.98 * len(values) ** 0.5)
    low, high = (ranked[len(ranked) // 2 + side * reach] for side in (-1, 1))
    return f"{statistics.median(ranked):.{places}f} ({low:.{places}f}-{high:.{places}f})"


def main() -> None:
    medians, record = ("Median capsules", "Median seconds"), f"Under {RECORD_SECONDS} s"
    heading("Level 20, 1,000 bottles", "Cleared (95% interval)", *medians, record)
    for name, control, speed in (
        ("classic", "pad", "low"),
        ("classic", "pad", "med"),
        ("classic", "pad", "hi"),
        ("classic", "instant", "hi"),
        ("ace", "pad", "hi"),
    ):
        settings = {"level": 20, "speed": speed, "control": control}
        result = play_match(
            "pills", [name], games=1000, seed=FRESH_SEED, settings=settings, runner=RUNNER
        )
        cleared = [game for game in result.games if game.winner == 0]
        capsules = median([game.stats[0]["capsules"] for game in cleared], 0)
        times = [game.frames / Pills.fps for game in cleared]
        quick = sum(seconds < RECORD_SECONDS for seconds in times)
        row(f"`{name}`, {control}, {speed}", score(result), capsules, median(times, 1), quick)


if __name__ == "__main__":
    main()
