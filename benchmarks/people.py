"""How the default dial errs, beside people.

The people's moves are from van Opheusden, Kuperwajs, Galbiati, Bnaya, Li and Ma, "Expertise
increases planning depth in human gameplay" (Nature, 2023). PLAYERTWO_REFERENCE names the folder
that holds four-in-a-row/moves.csv.
"""

import csv
import itertools
import os
import random
import statistics
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

from benchmarks.common import FRESH_SEED, heading, row
from benchmarks.in_a_row import Gomoku, InARow
from examples.connect_four.connect_four import ConnectFour
from playertwo import Character, Opponent, Rules
from playertwo.lab.stats.intervals import Z_95

LEVELS = (1, 3, 5, 8, 10)
BLOCKS = 300


class Turn(NamedTuple):
    state: object
    move: object
    #: In any unit.
    time: float


class ShuffledConnectFour(ConnectFour):
    def moves(self, board):
        return random.Random(board).sample(super().moves(board), len(super().moves(board)))


class NoFeatures(InARow):
    style, features = (), Rules.features


def wins_at_once(rules, state, first=()):
    """The moves that do, found lazily. Those in `first` are tried first."""
    moves, seat = rules.moves(state), rules.turn(state)
    moves.sort(key=lambda move: move not in first)
    return (move for move in moves if rules.outcome(rules.play(state, move)) == seat)


def safe_moves(rules, state, most=2):
    """Up to so many moves after which the rival has no win in one."""
    safe, threats = [], []
    for move in rules.moves(state):
        after = rules.play(state, move)
        replies = wins_at_once(rules, after, threats) if rules.outcome(after) is None else iter(())
        if found := list(itertools.islice(replies, 1)):
            threats = found
        elif len(safe := [*safe, move]) == most:
            break
    return safe


def only_block(rules, state):
    """The one move that does not lose at once, if there is no win and there are other moves."""
    if len(rules.moves(state)) < 3 or list(wins_at_once(rules, state)):
        return None
    safe = safe_moves(rules, state)
    return safe[0] if len(safe) == 1 else None


def is_quiet(rules, state):
    return not list(wins_at_once(rules, state)) and len(safe_moves(rules, state)) == 2


def turns_of(rules, character, level, states):
    """One opponent meets the positions in order, and its frames of waiting are counted."""
    cpu, turns = Opponent(rules, character, level, seed=FRESH_SEED, slice_ms=None), []
    for number, state in enumerate(states):
        frames = 0
        while (move := cpu.update(state, turn=number)) is None:
            frames += 1
        turns.append(Turn(state, move, frames))
    return turns


def share(hits):
    rate = statistics.fmean(hits)
    return f"{rate:.1%} ± {100 * Z_95 * (rate * (1 - rate) / len(hits)) ** 0.5:.1f}"


def uncalibrated(**parts):
    return Character("Ace", handicaps=[1.0, 0.0], **parts)


def beside_people(pool):
    path = Path(os.environ["PLAYERTWO_REFERENCE"], "four-in-a-row", "moves.csv")
    with path.open(encoding="utf-8") as file:
        lines = [{name: int(text) for name, text in each.items()} for each in csv.DictReader(file)]
    people = [Turn((x["first"], x["second"]), x["move"], x["milliseconds"]) for x in lines]
    rules, states = InARow(), [turn.state for turn in people]
    blocks = {i: move for i, x in enumerate(states) if (move := only_block(rules, x)) is not None}
    quiet = [index for index, state in enumerate(states) if is_quiet(rules, state)]
    ours = {f"Level {x}": pool.submit(turns_of, rules, "ace", x, states) for x in LEVELS}
    heading(
        "Four in a row",
        f"Misses the only block, of {len(blocks)}",
        f"Plays the person's move, of {len(people):,}",
        "Median time over a block, against a quiet move",
    )
    for label, turns in {"People": people, **{k: v.result() for k, v in ours.items()}}.items():
        times = [statistics.median(turns[index].time for index in part) for part in (blocks, quiet)]
        same = [turn.move == person.move for turn, person in zip(turns, people, strict=True)]
        row(
            label,
            share([turns[index].move != block for index, block in blocks.items()]),
            "" if turns is people else share(same),
            f"{times[0] / times[1]:.2f}",
        )


def first_forced(rules, cells, seed):
    """The first position with only one block, in a game of random moves among `cells`; or None."""
    rng, state = random.Random(seed), rules.start()
    while rules.outcome(state) is None:
        if (block := only_block(rules, state)) is not None:
            return state, block
        moves = rules.moves(state)
        state = rules.play(state, rng.choice([move for move in moves if move in cells] or moves))
    return None


def forced_positions(pool, rules, count=BLOCKS, cells=()):
    found, seeds = {}, itertools.count(FRESH_SEED)
    while missing := count - len(found):
        tries = [pool.submit(first_forced, rules, cells, next(seeds)) for _ in range(missing)]
        found.update(filter(None, (each.result() for each in tries)))
    return found


def in_other_games(pool):
    heading("Misses the only block", "Positions", *(f"Level {level}" for level in LEVELS))
    middle = {15 * y + x for x in range(4, 11) for y in range(4, 11)}
    gomoku = forced_positions(pool, Gomoku(), BLOCKS // 3, middle)
    four = forced_positions(pool, InARow())
    connect_four = forced_positions(pool, ShuffledConnectFour())
    for label, rules, character, blocks in (
        ("Connect Four", ShuffledConnectFour(), uncalibrated(), connect_four),
        ("Connect Four, `turtle` as calibrated", ConnectFour(), "turtle", connect_four),
        ("Gomoku, with about 200 moves", Gomoku(), "ace", gomoku),
        ("Four in a row with no features, by tree search", NoFeatures(), "ace", four),
    ):
        runs = [pool.submit(turns_of, rules, character, level, list(blocks)) for level in LEVELS]
        misses = ([turn.move != blocks[turn.state] for turn in run.result()] for run in runs)
        row(label, len(blocks), *map(share, misses))


if __name__ == "__main__":
    with ProcessPoolExecutor() as workers:
        beside_people(workers)
        in_other_games(workers)
