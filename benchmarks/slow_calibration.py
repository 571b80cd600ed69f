"""A default `calibrate` of two slow games, with its thirds then measured on fresh games."""

import json
import statistics
import time

import numpy as np

from benchmarks.common import FRESH_SEED, RUNNER, THIRDS, command, copy_of, heading, row
from playertwo.lab import GameResult, read_results
from playertwo.lab.margins import Margins, merits
from playertwo.lab.running.dispatcher import Dispatcher
from playertwo.lab.running.luck import has_luck
from playertwo.lab.stats.tally import Tally

GAMES, WANTED_MARGIN = 600, 20


def fresh_thirds(game: str) -> list[list[GameResult]]:
    dispatcher = Dispatcher(RUNNER, game, None)
    dispatcher.measures_luck = has_luck(dispatcher.kind)
    tables = [dispatcher.enter([f"ace@{high}", f"ace@{low}"]) for low, high in THIRDS]
    duels = [(first, second, FRESH_SEED, GAMES) for first, second in tables]
    return list(dispatcher.play_duels(duels, bool))


def worth_of_merits(games: list[GameResult]) -> float:
    """How many games' plain scores tell a lead as surely as one game's merit does."""
    scores = np.reshape([game.score for game in games], (-1, 2)).mean(axis=1)
    (figures,) = merits([games], Margins())
    sharp, plain = (((each.mean() - 0.5) / each.std()) ** 2 for each in (figures, scores))
    return sharp / plain


def main() -> None:
    runs, thirds = [], []
    for name in ("Skirmish", "Brawl"):
        with copy_of(name) as game:
            began = time.perf_counter()
            result = json.loads(command(f"calibrate {game} --json"))
            seconds = time.perf_counter() - began
            cpu = sum(each.seconds for _, each in read_results(f"{name.lower()}-results.sqlite"))
            played = fresh_thirds(game)
        step, margin = result["calibration"]["step_elo"], result["step_margin"]
        needed = cpu * (margin / WANTED_MARGIN) ** 2
        fit = (result["fit_games"], f"`{result['by']}`", f"{step:.0f} ± {margin:.0f}")
        runs.append(
            (name, f"{seconds:.0f}", *fit, "yes" if result["installed"] else "no", f"{needed:,.0f}")
        )
        leads = [Tally.of(games).elo for games in played]
        mean = statistics.fmean(lead.value for lead in leads)
        furthest = max(abs(lead.value / mean - 1) for lead in leads)
        worth = statistics.fmean(map(worth_of_merits, played))
        cells = (f"{lead.value:.0f} ± {lead.margin:.0f}" for lead in leads)
        thirds.append((name, *cells, f"{furthest:.0%}", f"{worth:.1f}"))

    needed = f"CPU seconds for ± {WANTED_MARGIN}"
    heading("Game", "Seconds", "Games", "Margin found", "Elo a step", "Installed", needed)
    for each in runs:
        row(*each)
    spans = (f"{low} to {high}" for low, high in THIRDS)
    heading(f"Elo, {GAMES} fresh games each", *spans, "Furthest from their mean", "A merit's worth")
    for each in thirds:
        row(*each)


if __name__ == "__main__":
    main()
