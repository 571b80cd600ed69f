"""A fighter on a game that was attached as it is: against its own bot, two others, and live."""

import os
import random
import statistics
import time
from collections import deque
from concurrent.futures import ProcessPoolExecutor

from benchmarks import brawl_game
from benchmarks.brawl import Brawl
from benchmarks.common import FRESH_SEED, RUNNER, frame_loop, heading, milliseconds, row, score
from playertwo import Buttons, Opponent
from playertwo.core.loading import find_game
from playertwo.lab import play_match
from playertwo.lab.stats.intervals import wilson

GAMES, LIVE_FRAMES, REACTION = 40, 1800, 12


def toward(gap):
    return Buttons.RIGHT if gap > 0 else Buttons.LEFT


class Punisher:
    """Blocks a blow that it sees coming, punishes one that has missed, and otherwise rushes.

    It sees its rival's blows 12 frames late, but always knows the true gap.
    """

    def __init__(self, seed):
        self.seen = deque([(None, False)], maxlen=REACTION + 1)

    def __call__(self, me, rival):
        self.seen.append((rival.attack, rival.struck))
        (attack, has_struck), gap = self.seen[0], rival.rect.centerx - me.rect.centerx
        if attack and not has_struck and abs(gap) < 170:
            return Buttons.DOWN
        if attack == "kick" and 95 <= abs(gap) < 145:
            return Buttons.B
        return Buttons.A if abs(gap) < 95 else toward(gap)


class Kicker:
    """Keeps at the end of its kick, and picks a new distance every half second."""

    def __init__(self, seed):
        self.rng, self.frames, self.wanted = random.Random(seed), 0, 0

    def __call__(self, me, rival):
        if self.frames % 30 == 0:
            self.wanted = self.rng.randint(120, 190)
        self.frames, gap = self.frames + 1, rival.rect.centerx - me.rect.centerx
        if abs(gap) > self.wanted:
            return toward(gap)
        return Buttons.A if abs(gap) < 90 else Buttons.B


def against(name, bot_kind, seed):
    """The opponent's score in one match against a bot that is outside the game."""
    kind, seat = find_game(Brawl), seed % 2
    game, bot = kind(seed), bot_kind(seed)
    cpu = Opponent(kind, name, seed=seed, slice_ms=None)
    while game.outcome is None:
        me = game.match.fighters[1 - seat]
        pads = [cpu.update(game.view(seat)), bot(me, me.rival)]
        game.step(pads[::-1] if seat else pads)
    return game.outcome.share(seat, 2)


def series(name, bot_kind, games=GAMES, first_seed=FRESH_SEED):
    with ProcessPoolExecutor() as pool:
        seeds = range(first_seed, first_seed + games)
        mean = statistics.fmean(pool.map(against, [name] * games, [bot_kind] * games, seeds))
    low, high = wilson(mean, games)
    return f"{mean:.1%} ({100 * low:.1f}-{100 * high:.1f})"


class Loop:
    """The game's own loop, on the real clock and keyboard, with its own bot in the first seat."""

    def __init__(self):
        self.cpu, self.results, self.late, self.decisions = Opponent(Brawl(), level=10), [], 0, 0
        self.start()

    def start(self):
        self.game, self.latest = brawl_game.Game(), None
        self.game.fighters[0].bot = brawl_game.rusher

    def frame(self):
        began, late = time.perf_counter(), self.cpu.late
        keys = self.cpu.update(self.game)
        taken = time.perf_counter() - began
        self.late += self.cpu.late > late
        self.decisions += self.cpu.decision is not self.latest
        self.latest = self.cpu.decision
        with keys.on_keyboard():
            self.game.update()
        brawl_game.pygame.event.clear()
        if self.game.over:
            self.results.append(self.game.winner)
            self.start()
            self.cpu.new_match()
        return taken


def main() -> None:
    heading(f"Brawl, {GAMES} games each", "Score", "CPU seconds a game")
    for pair in (("ace@10", "bot"), ("ace@5", "ace@2"), ("ace@9", "ace@5")):
        result = play_match(Brawl, pair, games=GAMES, seed=FRESH_SEED, runner=RUNNER)
        seconds = statistics.fmean(game.seconds for game in result.games)
        row("`{}` against `{}`".format(*pair), score(result), f"{seconds:.2f}")
    heading(f"Bots that it is not given, {GAMES} games each", "`ace@10` scores", "`bot` scores")
    for kind in (Punisher, Kicker):
        row(kind.__name__, series("ace@10", kind), series("bot", kind))
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    brawl_game.pygame.init()
    loop = Loop()
    times, dropped = frame_loop(loop.frame, LIVE_FRAMES)
    heading("30 s live", "Won", "Late", "`update`: median, 99th percentile, worst", "Dropped")
    won = f"{loop.results.count(1)} of {len(loop.results)}"
    row("`ace@10`", won, f"{loop.late} of {loop.decisions}", milliseconds(times), dropped)


if __name__ == "__main__":
    main()
