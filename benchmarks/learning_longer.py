"""2048 through OpenSpiel, with no learning and after longer and longer runs."""

import dataclasses
import statistics

from benchmarks.common import FRESH_SEED, RUNNER, heading, row
from playertwo import Character, Rules, lab
from playertwo.bridges import from_openspiel
from playertwo.lab.stats.intervals import mean_of
from playertwo.opponent.character import ACE

#: By default it ends at the first tile of 2048, which leaves room for only about 20,000 points.
GAME = "2048(max_tile=65536)"
#: The minutes in all, and those of the run that gets there.
RUNS = ((1, 1), (2, 1), (10, 8), (30, 20))
GAMES, UNLEARNED_GAMES = 16, 6


def play(label: str, rules: Rules, player: tuple[Character, float | str], games: int) -> None:
    result = lab.play_match(rules, [player], games=games, seed=FRESH_SEED, runner=RUNNER)
    points = [game.stats[0]["points"] for game in result.games]
    moves = sum(game.stats[0]["moves"] for game in result.games)
    seconds = sum(game.thinking[0] for game in result.games)
    mean = f"{statistics.fmean(points):,.0f} ± {mean_of(points).margin:,.0f}"
    row(label, games, mean, f"{1000 * seconds / moves:.1f}", f"{seconds / games:.0f}")


def main() -> None:
    rules = from_openspiel(GAME)
    heading("2048", "Games", "Mean points", "Milliseconds a move", "Seconds a game")
    play("`ace@10`, unlearned", rules, (ACE, 10), UNLEARNED_GAMES)
    for in_all, minutes in RUNS:
        is_first = in_all == minutes
        learning = lab.learn(rules, minutes=minutes, seed=FRESH_SEED, fresh=is_first, runner=RUNNER)
        character = dataclasses.replace(ACE, learned=learning.learned, style={"depth": 3})
        play(f"After {in_all} min, and {learning.games:,} games", rules, (character, "max"), GAMES)


if __name__ == "__main__":
    main()
