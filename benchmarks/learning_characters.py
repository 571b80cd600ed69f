"""Whether the board template's characters still differ after `learn`, and keep their levels."""

from benchmarks.common import FRESH_SEED, RUNNER, heading, new_project, row, score
from benchmarks.naming import named_rightly
from playertwo import lab

NAMES = ("bully", "jumpy", "turtle")
GAMES = 200


def main() -> None:
    with new_project("lines", "board") as game:
        heading("The board template", "Named rightly at level 3", "At 6", "At 9")
        row("Before `learn`", *naming(game))
        learning = lab.learn(game, seed=FRESH_SEED, fresh=True, runner=RUNNER)
        learning.save()
        row(f"After it, with a trial of {learning.trial.record}", *naming(game))
        heading(f"After it, in {GAMES} games", "Level 4 against 1", "7 against 4", "10 against 7")
        for name in NAMES:
            pairs = ([f"{name}@{level}", f"{name}@{level - 3}"] for level in (4, 7, 10))
            played = (
                lab.play_match(game, x, games=GAMES, seed=FRESH_SEED, runner=RUNNER) for x in pairs
            )
            row(f"`{name}`", *map(score, played))


def naming(game: str) -> list[str]:
    casts = ([f"{name}@{level}.0" for name in NAMES] for level in (3, 6, 9))
    return [named_rightly(game, cast, GAMES // 2)[1] for cast in casts]


if __name__ == "__main__":
    main()
