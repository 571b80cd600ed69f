"""How the toolkit's own dials, uncalibrated, work on the examples."""

from benchmarks.common import FRESH_SEED, RUNNER, heading, row, score
from benchmarks.four import NoFeatures
from playertwo.lab import play_match

STEPS = ((1, None), (4, 1), (7, 4), (10, 7))
ROWS = (
    ("Connect Four with no features", NoFeatures, "ace", 400),
    ("Pig, `ace`", "examples/pig.py", "ace", 60),
    ("Pong, reflex", "examples/pong.py", "ace", 60),
    ("Pong, roll-outs", "examples/pong.py", "planner", 20),
)


def main() -> None:
    heading(
        "Score (95% interval)",
        "Games",
        *(f"{high} against {low or '`random`'}" for high, low in STEPS),
    )
    for label, game, name, games in ROWS:
        settings = {"random_moves": 2} if "Connect" in label else {}
        pairs = [[f"{name}@{high}", f"{name}@{low}" if low else "random"] for high, low in STEPS]
        results = [
            play_match(game, pair, games=games, settings=settings, seed=FRESH_SEED, runner=RUNNER)
            for pair in pairs
        ]
        row(label, games, *map(score, results))


if __name__ == "__main__":
    main()
