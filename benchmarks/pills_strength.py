"""Clearing level 20, and the dial in versus."""

import statistics

from benchmarks.common import FRESH_SEED, RUNNER, heading, row, score
from playertwo.games.pills import Pills
from playertwo.lab import play_match


def main() -> None:
    heading(
        "Level 20, 1,000 bottles", "Cleared (95% interval)", "Median capsules", "Median seconds"
    )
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
        capsules = statistics.median(game.stats[0]["capsules"] for game in cleared)
        seconds = statistics.median(game.frames for game in cleared) / Pills.fps
        row(f"`{name}`, {control}, {speed}", score(result), f"{capsules:g}", f"{seconds:.0f}")

    heading("Versus, level 10, med, 200 matches", "Score (95% interval)")
    for pair in (
        "classic@4 classic@1",
        "classic@7 classic@4",
        "classic@10 classic@7",
        "classic classic@10",
        "ace classic",
    ):
        result = play_match("pills", pair.split(), games=200, seed=FRESH_SEED, runner=RUNNER)
        row("`{}` against `{}`".format(*pair.split()), score(result))


if __name__ == "__main__":
    main()
