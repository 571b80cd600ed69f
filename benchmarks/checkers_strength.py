"""`ace` against OpenSpiel's tree search, its endings, and the six originals' ratings.

Needs the `peers` extra.
"""

import itertools
import math
import time
from collections import Counter

import numpy as np
import pyspiel

from benchmarks.common import FRESH_SEED, RUNNER, heading, row
from playertwo import Opponent
from playertwo.core.rng import Rng
from playertwo.games.checkers import Checkers, board, endings, fen
from playertwo.lab import play_match
from playertwo.lab.stats.intervals import wilson

ORIGINALS = ("ahl", "gw", "micro-original", "micro-fixed", "micro-fixed-ascending", "jim8")
PAIRS = 500  # of games, for each pairing of originals
SPIEL = pyspiel.load_game("checkers")


def tally(results: list[float]) -> str:
    counts, share = Counter(results), sum(results) / len(results)
    low, high = wilson(share, len(results))
    return f"{counts[1]}-{counts[0.5]}-{counts[0]}: {share:.1%} ({100 * low:.1f}-{100 * high:.1f})"


def spiel_hops(move: int) -> list[str]:
    """Its first player sits at the bottom, so its board is ours turned half round."""
    places = map(board.place_of, board.route_of(move))
    names = [f"{'hgfedcba'[column]}{row + 1}" for column, row in places]
    return [a + b for a, b in itertools.pairwise(names)]


def against_tree_search(index: int, clocks: list[float], simulations: int) -> float:
    """Our rules are the referee. OpenSpiel calls a draw sooner, and its call stands."""
    game, seat = Checkers(Checkers.nth_seed(FRESH_SEED, index // 2)), index % 2
    ace, state, told = (
        Opponent(Checkers, "ace", 10, seed=index, slice_ms=None),
        SPIEL.new_initial_state(),
        0,
    )
    evaluator = pyspiel.RandomRolloutEvaluator(1, index)
    bot = pyspiel.MCTSBot(SPIEL, evaluator, 1.4, simulations, 1000, True, index, False)
    while not game.outcome:
        for _, move in game.history[told:]:
            for hop in spiel_hops(move):
                state.apply_action(state.string_to_action(hop))
        told = len(game.history)
        if state.is_terminal():
            return 0.5
        began, ours = time.process_time(), game.mover == seat
        if ours:
            move = ace.act(game.view(seat)).move or ace.decision.move
        else:
            trial, hops = state.clone(), []
            while not (moves := [m for m in game.legal if spiel_hops(m) == hops]):
                action = bot.step(trial)
                hops.append(trial.action_to_string(action))
                trial.apply_action(action)
            move = moves[0]
        clocks[ours] += time.process_time() - began
        game.step([move if each == game.mover else None for each in (0, 1)])
    return 0.5 if game.outcome.winner is None else float(game.outcome.winner == seat)


def ace_matches() -> None:
    heading("`ace`", "Won-drawn-lost: score (95% interval)")
    clocks = [0.0, 0.0]
    results = [against_tree_search(index, clocks, 60) for index in range(100)]
    label = (
        f"`ace@10` ({clocks[1]:.0f} s in all) against OpenSpiel's tree search ({clocks[0]:.0f} s)"
    )
    row(label, tally(results))


def won_endings() -> None:
    heading("Won endings against `ace@10`, 40 each", "Level 2", "Level 5")
    rng = Rng(FRESH_SEED)
    for strong, weak in ((2, 1), (3, 2)):
        positions: list[str] = []
        while len(positions) < 40:
            kings = [f"K{square}" for square in sorted(range(1, 33), key=lambda _: rng.random())]
            text = f"B:W{','.join(kings[:weak])}:B{','.join(kings[-strong:])}"
            positions += [text] * (endings.moves_to_end(fen.parse(text)) % 2)
        wins = [
            sum(
                play_match(
                    Checkers, [f"ace@{level}", "ace@10"], games=1, settings={"opening": text}
                ).score
                == 1
                for text in positions
            )
            for level in (2, 5)
        ]
        row(f"{strong} kings against {weak}", *wins)


def fit_ratings(shares: np.ndarray) -> np.ndarray:
    """Bradley-Terry, in Elo around 0, from each one's share against each other."""
    strength = np.ones(len(shares))
    for _ in range(300):
        meetings = (1 - np.eye(len(shares))) / (strength[:, None] + strength)
        strength = shares.sum(axis=1) / meetings.sum(axis=1)
    elo = 400 / math.log(10) * np.log(strength)
    return elo - elo.mean()


def originals() -> None:
    count = len(ORIGINALS)
    pairs = np.zeros((PAIRS, count, count))
    for i, j in itertools.combinations(range(count), 2):
        names, settings = [ORIGINALS[i], ORIGINALS[j]], {"opening": "random"}
        result = play_match(
            "checkers", names, games=2 * PAIRS, seed=FRESH_SEED, settings=settings, runner=RUNNER
        )
        pairs[:, i, j] = np.reshape([game.score for game in result.games], (-1, 2)).mean(axis=1)
        pairs[:, j, i] = 1 - pairs[:, i, j]
    # Openings are resampled whole, since every pairing plays the same ones with both colours.
    rng = np.random.default_rng(0)
    samples = [fit_ratings(pairs[rng.integers(PAIRS, size=PAIRS)].mean(axis=0)) for _ in range(300)]
    lows, highs = np.percentile(samples, (2.5, 97.5), axis=0)
    ratings = fit_ratings(pairs.mean(axis=0))
    heading("Original", "Elo (95% interval)", "Its score against `micro-fixed`")
    fixed = ORIGINALS.index("micro-fixed")
    for i in np.argsort(-ratings):
        scores = pairs[:, i, fixed]
        direct = f"{scores.mean():.1%} ± {196 * scores.std() / math.sqrt(PAIRS):.1f}"
        row(
            f"`{ORIGINALS[i]}`",
            f"{ratings[i]:+.0f} ({lows[i]:+.0f} to {highs[i]:+.0f})",
            direct if i != fixed else "-",
        )


if __name__ == "__main__":
    ace_matches()
    won_endings()
    originals()
