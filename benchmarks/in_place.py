"""The chess example: searching by `unmake` beside copying, and its strength. Needs `peers`."""

import functools
import random

from benchmarks.common import FRESH_SEED, RUNNER, heading, row, score, side_by_side
from examples.chess_game import Chess
from playertwo import MutableRules, rank_moves
from playertwo.lab import play_match

NODES, POSITIONS, GAMES = 3000, 6, 40


class ByCopying(MutableRules):
    """The same rules, without `unmake`."""

    style, turn, moves, make, key = Chess.style, Chess.turn, Chess.moves, Chess.make, Chess.key
    outcome, features = Chess.outcome, Chess.features


def boards(plies: int) -> list:
    """After random moves. A board keeps its history, which a copy has to copy too."""
    found, rng = [], random.Random(plies)
    while len(found) < POSITIONS:
        board = Chess().start()
        while board.ply() < plies and not board.is_game_over():
            board.push(rng.choice(list(board.legal_moves)))
        found += [] if board.is_game_over() else [board]
    return found


def search(rules: MutableRules, positions: list) -> int:
    return sum(rank_moves(rules, board, nodes=NODES).nodes for board in positions)


def main() -> None:
    heading("Chess, thousand nodes a second", "With `unmake`", "By copying", "Ratio")
    for plies in (0, 20, 60):
        positions = boards(plies)
        nodes = search(Chess(), positions)
        assert nodes == search(ByCopying(), positions)
        times = side_by_side(
            5,
            unmake=functools.partial(search, Chess(), positions),
            copy=functools.partial(search, ByCopying(), positions),
        )
        speeds = (f"{nodes / seconds / 1000:.1f}" for seconds in times.values())
        row(f"After {plies} moves", *speeds, f"{times['copy'] / times['unmake']:.1f}")
    heading(f"Chess against `random`, {GAMES} games", "Score")
    for opponent in ("ace@5", "ace@10"):
        result = play_match(
            Chess, [opponent, "random"], games=GAMES, seed=FRESH_SEED, runner=RUNNER
        )
        row(f"`{opponent}`", score(result))


if __name__ == "__main__":
    main()
