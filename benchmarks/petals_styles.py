"""Whether Petals' seven keep their styles along the dial, and match the original at its top."""

from benchmarks.common import FRESH_SEED, RUNNER, heading, row, score
from benchmarks.naming import named_rightly
from benchmarks.petals_habits import NAMES
from playertwo.lab import play_match

GAMES = 20  # for each pairing, so 120 for each character
TOP_GAMES = 400


def naming() -> None:
    heading("Level", "Named rightly (95% interval)", "The hardest to name")
    for level in (3, 6, 9):
        shares, in_all = named_rightly("petals", [f"{name}@{level}.0" for name in NAMES], GAMES)
        hardest = f"`{NAMES[shares.index(min(shares))]}`, {min(shares):.0%}"
        row(level, in_all, hardest)


def top_of_the_dial() -> None:
    heading("At level 10.0", f"Score against the published `rosalia`, in {TOP_GAMES} games")
    for name in NAMES:
        pair = (f"{name}@10", "rosalia")
        result = play_match("petals", pair, games=TOP_GAMES, seed=FRESH_SEED, runner=RUNNER)
        row(f"`{name}`", score(result))


def main() -> None:
    naming()
    top_of_the_dial()


if __name__ == "__main__":
    main()
