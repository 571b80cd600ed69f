"""Levels beside a game's own bot, with default settings; and how long their turns take, live."""

import random
import statistics
import time

from benchmarks.common import FRESH_SEED, RUNNER, frame_loop, heading, row, score
from benchmarks.skirmish import Skirmish, WithNoBot
from playertwo import Character, Opponent
from playertwo.lab import play_match

GREEDY, HUNTER = (Character(name, mind=name) for name in ("greedy", "hunter"))
DUELS = (
    ("`ace@10` against `bot`", Skirmish, "ace@10", "bot", 400),
    ("`ace@5` against `ace@2`", Skirmish, "ace@5", "ace@2", 200),
    ("`ace@9` against `ace@5`", Skirmish, "ace@9", "ace@5", 100),
    ("`ace@10` against a second bot, which it is not given", Skirmish, "ace@10", HUNTER, 100),
    ("`bot` against that one", Skirmish, "bot", HUNTER, 400),
    ("`ace@10` with no `OwnBot`, against the first bot", WithNoBot, "ace@10", GREEDY, 200),
)
LIVE_FRAMES = 1800


class Loop:
    """A game's own loop, in which the bot answers at once."""

    def __init__(self, level: int) -> None:
        self.rules, self.rng = Skirmish(), random.Random(FRESH_SEED)
        self.cpu = Opponent(self.rules, level=level, seat=0, seed=FRESH_SEED)
        self.board, self.frames = self.rules.start(), 0
        #: The frames of each whole turn.
        self.turns: list[int] = []

    def frame(self) -> float:
        rules, board, began = self.rules, self.board, time.perf_counter()
        move = self.cpu.update(board)
        taken, self.frames = time.perf_counter() - began, self.frames + 1
        if odds := rules.odds(board):
            move = self.rng.choices(rules.moves(board), odds)[0]
        elif board.side == 1:
            move, self.frames = rules.bot(board, 1), 0
        elif move == ("end",):
            self.turns.append(self.frames)
        if move is not None:
            board.do(move)
        if rules.outcome(board) is not None:
            self.board, self.frames = rules.start(), 0
        return taken


def main() -> None:
    heading("Skirmish", "Games", "Score", "CPU seconds a game")
    for label, rules, player, rival, games in DUELS:
        result = play_match(rules, [player, rival], games=games, seed=FRESH_SEED, runner=RUNNER)
        seconds = statistics.fmean(game.seconds for game in result.games)
        row(label, games, score(result), f"{seconds:.2f}")
    heading("30 s live, at 60 fps", "Turns", "Median turn", "Longest", "Frames dropped")
    for level in (2, 10):
        loop = Loop(level)
        _, dropped = frame_loop(loop.frame, LIVE_FRAMES)
        seconds_taken = (statistics.median(loop.turns) / 60, max(loop.turns) / 60)
        row(f"Level {level}", len(loop.turns), *(f"{x:.1f} s" for x in seconds_taken), dropped)


if __name__ == "__main__":
    main()
