"""Levels against BigMoney at pyminion's Dominion, and how long their turns take, live."""

import random
import statistics
import time

from benchmarks.common import FRESH_SEED, RUNNER, frame_loop, heading, row, score
from benchmarks.dominion_rules import Dominion
from playertwo import Opponent
from playertwo.lab import play_match

DUELS = (("ace@2", 40), ("ace@5", 40), ("ace@10", 200))
LIVE_FRAMES = 1800


class Loop:
    """A game's own loop, in which BigMoney answers at once."""

    def __init__(self) -> None:
        self.rules, self.rng = Dominion(), random.Random(FRESH_SEED)
        self.cpu = Opponent(self.rules, level=10, seat=0, seed=FRESH_SEED)
        self.game, self.frames = self.rules.first_deal(self.rng), 0
        #: The frames of each whole turn.
        self.turns: list[int] = []

    def frame(self) -> float:
        rules, game, began = self.rules, self.game, time.perf_counter()
        move = self.cpu.update(game)
        taken, self.frames = time.perf_counter() - began, self.frames + 1
        if game.seat == 1:
            move, self.frames = rules.bot(game, 1), 0
        elif move == "end":
            self.turns.append(self.frames)
        if move is not None:
            rules.make(game, move)
        if game.is_finished:
            self.game, self.frames = rules.first_deal(self.rng), 0
        return taken


def main() -> None:
    heading("Dominion, against BigMoney", "Games", "Score", "CPU seconds a game")
    for name, games in DUELS:
        result = play_match(Dominion, [name, "bot"], games=games, seed=FRESH_SEED, runner=RUNNER)
        seconds = statistics.fmean(game.seconds for game in result.games)
        row(f"`{name}`", games, score(result), f"{seconds:.1f}")
    heading("30 s live, at 60 fps", "Turns", "Median turn", "Longest", "Frames dropped")
    loop = Loop()
    _, dropped = frame_loop(loop.frame, LIVE_FRAMES)
    seconds_taken = (statistics.median(loop.turns) / 60, max(loop.turns) / 60)
    row("`ace@10`", len(loop.turns), *(f"{x:.1f} s" for x in seconds_taken), dropped)


if __name__ == "__main__":
    main()
