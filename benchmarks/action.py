"""The action template: its levels with no calibration, and live play beside the lab's."""

import math
import statistics
from collections.abc import Callable
from time import perf_counter
from typing import Any
from unittest import mock

from benchmarks.common import (
    FRESH_SEED,
    RUNNER,
    command,
    frame_loop,
    heading,
    new_project,
    row,
    score,
    seconds,
)
from playertwo import Game, Opponent
from playertwo.core.loading import find_game
from playertwo.lab import play_match
from playertwo.search.placements import Placements

GAMES, LIVE_MATCHES, LIVE_SECONDS, LEVEL = 200, 6, 15, 9


def levels() -> None:
    heading(f"`ace`, {GAMES} games", "Score (95% interval)", "Seconds of a core for a match")
    for high, low in ((5, 2), (9, 5)):
        pair = (f"ace@{high}", f"ace@{low}")
        result = play_match("duel.py", pair, games=GAMES, seed=FRESH_SEED, runner=RUNNER)
        cost = seconds(lambda pair=pair: play_match("duel.py", pair, games=6, seed=FRESH_SEED)) / 6
        row(f"Level {high} against {low}", score(result), f"{cost:.2f}")


class Solo:
    """One opponent, beside a seat that presses nothing."""

    def __init__(self, kind: type[Game], index: int, slice_ms: float | None) -> None:
        self.game = kind(kind.nth_seed(FRESH_SEED, index))
        self.cpu = Opponent(kind, "ace", LEVEL, seed=index, slice_ms=slice_ms)

    def frame(self) -> float:
        began = perf_counter()
        pad = self.cpu.update(self.game.view(0))
        taken = perf_counter() - began
        self.game.step([pad, None])
        return taken


def mean(values: list[float]) -> str:
    error = statistics.stdev(values) / math.sqrt(len(values))
    return f"{statistics.mean(values):.1f} ± {error:.1f}"


def live(label: str, slice_ms: float | None) -> None:
    kind, frames = find_game("duel.py"), 60 * LIVE_SECONDS
    matches, dropped = [Solo(kind, index, slice_ms) for index in range(LIVE_MATCHES)], 0
    for match in matches:
        if slice_ms:
            dropped += frame_loop(match.frame, frames)[1]
        else:
            for _ in range(frames):
                match.frame()
    stats = [match.game.stats(0) for match in matches]
    late, moves = sum(match.cpu.late for match in matches), sum(each["moves"] for each in stats)
    figures = [mean([each[name] for each in stats]) for name in ("moves", "lines", "holes")]
    row(label, *figures, f"{late} of {moves}", dropped if slice_ms else "-")


def at_half_speed(work: Callable[..., Any]) -> Callable[..., Any]:
    """It slows the copying as well as the game's own rules."""

    def slowed(*arguments: Any) -> Any:
        began = perf_counter()
        result = work(*arguments)
        until = 2 * perf_counter() - began
        while perf_counter() < until:
            pass
        return result

    return slowed


def main() -> None:
    with new_project("duel", "action"):
        command("speed duel.py")
        levels()
        title = f"`ace@{LEVEL}`, {LIVE_MATCHES} matches of {LIVE_SECONDS} s"
        heading(title, "Pieces", "Lines", "Holes", "Decisions late", "Frames dropped")
        live("Headless", None)
        live("Live at 60 fps", 2)
        with mock.patch.object(Placements, "run", at_half_speed(Placements.run)):
            live("Live, with every try at half speed", 2)


if __name__ == "__main__":
    main()
