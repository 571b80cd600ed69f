"""Whether Petals' seven keep their styles along the dial, and are equal to Rosalia."""

from benchmarks.common import FRESH_SEED, RUNNER, heading, row
from benchmarks.naming import named_rightly
from benchmarks.petals_habits import NAMES
from playertwo.lab import play_match
from playertwo.lab.stats.tally import Tally

GAMES = 20  # for each pairing, so 120 for each character
DUEL_GAMES = 600


def naming() -> None:
    heading("Level", "Named rightly (95% interval)", "The hardest to name")
    for level in (3, 6, 9):
        shares, in_all = named_rightly("petals", [f"{name}@{level}.0" for name in NAMES], GAMES)
        hardest = f"`{NAMES[shares.index(min(shares))]}`, {min(shares):.0%}"
        row(level, in_all, hardest)


def against_rosalia() -> None:
    heading(
        f"{DUEL_GAMES} games each", "Elo over `rosalia`, both at 6.0", "At 10.0, over the original"
    )
    for name in NAMES:
        row(f"`{name}`", lead(f"{name}@6", "rosalia@6"), lead(f"{name}@10", "rosalia"))


def lead(*pair: str) -> str:
    result = play_match("petals", pair, games=DUEL_GAMES, seed=FRESH_SEED, runner=RUNNER)
    elo = Tally.of(result.games).elo
    return f"{elo.value:+.0f} ± {elo.margin:.0f}"


def main() -> None:
    naming()
    against_rosalia()


if __name__ == "__main__":
    main()
