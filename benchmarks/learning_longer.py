"""2048 through OpenSpiel, with no learning and after longer and longer runs."""

import dataclasses
import statistics

from benchmarks.common import FRESH_SEED, RUNNER, heading, row
from playertwo import Character, Rules, lab
from playertwo.bridges import from_openspiel
from playertwo.lab.stats.intervals import mean_of
from playertwo.opponent.character import ACE

#: The minutes in all; those of the run that gets there; and whether that starts afresh.
RUNS = ((1, 1, True), (2, 2, True), (10, 8, False), (30, 20, False))
LEVEL, GAMES, UNLEARNED_GAMES = 5, 30, 6


def play(label: str, rules: Rules, character: Character, level: int, games: int) -> None:
    result = lab.play_match(
        rules, [(character, level)], games=games, seed=FRESH_SEED, runner=RUNNER
    )
    points = [game.stats[0]["points"] for game in result.games]
    moves = sum(game.stats[0]["moves"] for game in result.games)
    seconds = sum(game.thinking[0] for game in result.games)
    mean = f"{statistics.fmean(points):,.0f} ± {mean_of(points).margin:,.0f}"
    row(label, level, games, mean, f"{1000 * seconds / moves:.1f}", f"{seconds / games:.1f}")


def main() -> None:
    rules = from_openspiel("2048")
    heading("2048", "Level", "Games", "Mean points", "Milliseconds a move", "Seconds a game")
    play("`ace`, unlearned", rules, ACE, 10, UNLEARNED_GAMES)
    for in_all, minutes, fresh in RUNS:
        learning = lab.learn(rules, minutes=minutes, seed=FRESH_SEED, fresh=fresh, runner=RUNNER)
        character = dataclasses.replace(ACE, learned=learning.learned)
        play(f"After {in_all} min, and {learning.games:,} games", rules, character, LEVEL, GAMES)


if __name__ == "__main__":
    main()
