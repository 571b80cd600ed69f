"""The toolkit's own dials, uncalibrated, on varied games. Words on the command line pick games."""

import sys

from benchmarks import uncalibrated_games as games
from benchmarks.common import FRESH_SEED, RUNNER, THIRDS, heading, row, score
from playertwo.lab import play_match

#: A game's label, where it is, its character, and the games for each figure.
ROWS = (
    ("The `board` template", "src/playertwo/cli/template/board/my_game.py", "ace", 400),
    ("Connect Four", games.ConnectFour, "ace", 200),
    ("Four in a row on 9 by 4", games.FourInARow, "ace", 200),
    ("Pig", "examples/pig.py", "ace", 400),
    ("Pong, by reflex", "examples/pong.py", "ace", 60),
    ("Pong, by steering", "examples/pong.py", "planner", 20),
    ("OpenSpiel's Breakthrough, 6 by 6", f"{games.__file__}:breakthrough", "ace", 40),
    ("OpenSpiel's Mancala", f"{games.__file__}:mancala", "ace", 40),
    ("easyAI's Awele", f"{games.__file__}:awele", "ace", 20),
    ("easyAI's Knights", f"{games.__file__}:knights", "ace", 60),
)


def main(wanted: list[str]) -> None:
    thirds = (f"{high} against {low}" for low, high in THIRDS)
    heading("Score (95% interval)", "Games", "1 against `random`", *thirds)
    for label, game, name, count in ROWS:
        if not wanted or any(word.lower() in label.lower() for word in wanted):
            pairs = [[f"{name}@1", "random"]]
            pairs += [[f"{name}@{high}", f"{name}@{low}"] for low, high in THIRDS]
            results = [
                play_match(game, pair, games=count, seed=FRESH_SEED, runner=RUNNER)
                for pair in pairs
            ]
            row(label, count, *(score(result, places=0) for result in results))


if __name__ == "__main__":
    main(sys.argv[1:])
