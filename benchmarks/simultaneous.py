"""Simultaneous moves: how far `ace` can be exploited, and what habits cost and earn."""

import random
import statistics
import sys
from collections.abc import Sequence

import numpy as np
from scipy.optimize import linprog

from benchmarks.common import FRESH_SEED, RUNNER, heading, row, score
from playertwo import End, Opponent, Points, SimultaneousRules
from playertwo.bridges import from_openspiel
from playertwo.lab import play_match

TEMPLATE = "src/playertwo/cli/template/simultaneous/my_game.py"
DECISIONS = 5


class Matrix(SimultaneousRules, Points):
    """The second seat pays the first what stands in the row and column that they choose."""

    def __init__(self, stakes: Sequence[Sequence[float]]) -> None:
        self.stakes = stakes

    def start(self) -> tuple[int, ...]:
        return ()

    def moves(self, chosen: tuple[int, ...], seat: int) -> range:
        return range(len(self.stakes[0] if seat else self.stakes))

    def play(self, chosen: tuple[int, ...], moves: tuple[int, ...]) -> tuple[int, ...]:
        return moves

    def outcome(self, chosen: tuple[int, ...]) -> int | None:
        return End.DRAW if chosen else None

    def points(self, chosen: tuple[int, ...], seat: int) -> float:
        return 0.0 if seat else self.stakes[chosen[0]][chosen[1]]


def value_of(stakes: np.ndarray) -> float:
    """To the first seat, by linear programming."""
    rows, columns = stakes.shape
    solved = linprog(
        [0] * rows + [-1],
        A_ub=np.hstack([-stakes.T, np.ones((columns, 1))]),
        b_ub=np.zeros(columns),
        A_eq=[[1] * rows + [0]],
        b_eq=[1],
        bounds=[(0, 1)] * rows + [(None, None)],
    )
    return float(-solved.fun)


def exploitability(stakes: Sequence[Sequence[float]], seat: int, seed: int, level: object) -> float:
    """What the best reply to one decision's odds gains, as a share of the largest stake."""
    own = np.array(stakes, float) if seat == 0 else -np.array(stakes, float).T
    odds = Opponent(Matrix(stakes), "ace", level, seat=seat, seed=seed).decide(()).ranking.odds
    return float((value_of(own) - (np.array(odds) @ own).min()) / abs(own).max())


def matrices() -> None:
    luck = random.Random(FRESH_SEED)

    def drawn(size: int) -> list[list[list[float]]]:
        return [[[luck.randint(-9, 9) for _ in range(size)] for _ in range(size)] for _ in range(6)]

    games = {
        "Rock, paper, scissors for 1, 2 and 5": [[[0, -1, 2], [1, 0, -5], [-2, 5, 0]]],
        "Rock, paper, scissors for 25, 50 and 5": [[[0, -25, 50], [25, 0, -5], [-50, 5, 0]]],
        "Pennies for 1 and 9": [[[9, -1], [-1, 1]]],
        "Six random 4 by 4": drawn(4),
        "Six random 10 by 10": drawn(10),
    }
    heading("The best reply gains, of the largest stake", "`max`, mean", "`max`, worst", "Level 1")
    for name, stakes in games.items():
        seeds = range(FRESH_SEED, FRESH_SEED + (DECISIONS if len(stakes) == 1 else 1))
        cases = [(each, seat, seed) for each in stakes for seat in (0, 1) for seed in seeds]
        strong, weak = ([exploitability(*case, level) for case in cases] for level in ("max", 1))
        figures = (statistics.fmean(strong), max(strong), statistics.fmean(weak))
        row(name, *(f"{figure:.1%}" for figure in figures))


def matches() -> None:
    heading("Game", "Match", "Games", "Score")
    for name, game, first, second, games in (
        ("Goofspiel, 13 cards", from_openspiel("goofspiel"), "ace@10", "random", 60),
        ("The template", TEMPLATE, "ace@9", "ace@5", 100),
        ("The template", TEMPLATE, "ace@5", "ace@2", 200),
        ("The template", TEMPLATE, "ace@7", "mule@7", 100),
        ("The template", TEMPLATE, "reader@7", "mule@7", 100),
    ):
        result = play_match(game, [first, second], games=games, seed=FRESH_SEED, runner=RUNNER)
        row(name, f"`{first}` v `{second}`", games, score(result))


if __name__ == "__main__":
    for part in (matrices, matches):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
