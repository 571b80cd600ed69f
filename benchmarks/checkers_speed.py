"""Perft and search beside OpenSpiel, and how reading PDN scales. Needs the `peers` extra."""

import functools
import tempfile
from pathlib import Path

import pyspiel
from open_spiel.python.algorithms import minimax

from benchmarks.common import heading, row, side_by_side
from benchmarks.perft import perft
from benchmarks.spiel import alpha_beta_nodes
from playertwo import rank_moves
from playertwo.core.rng import Rng
from playertwo.games.checkers import Checkers, Record, read_pdn, write_pdn
from playertwo.games.checkers.rules import RULES

SPIEL = pyspiel.load_game("checkers")
GAMES = 724  # as many as in Tinsley's collection


def spiel_perft(state, depth: int) -> int:
    """It makes each hop of a jump an action, so a move lasts until the player changes."""
    if depth == 0:
        return 1
    children, mover = map(state.child, state.legal_actions()), state.current_player()
    return sum(spiel_perft(child, depth - (child.current_player() != mover)) for child in children)


def spiel_search() -> None:
    minimax.alpha_beta_search(SPIEL, SPIEL.new_initial_state(), lambda state: 0, 11)


def our_search() -> int:
    openings = [Checkers(seed).state for seed in range(0, 150, 25)]
    return sum(rank_moves(RULES, state, nodes=1_000_000).nodes for state in openings)


def random_record(seed: int) -> Record:
    state, names, rng = RULES.start(), [], Rng(seed)
    while len(names) < 50 and (moves := RULES.moves(state)):
        move = rng.choice(moves)
        state = RULES.play(state, move)
        names.append(RULES.move_name(move))
    return Record({"Event": f"Game {seed}", "Result": "*"}, tuple(names))


def main() -> None:
    runs = {
        "Perft to depth 7, OpenSpiel from Python": lambda: spiel_perft(
            SPIEL.new_initial_state(), 7
        ),
        "Perft to depth 10, playertwo": lambda: perft(RULES.start(), 10),
        "Alpha-beta, OpenSpiel, with a constant evaluation": spiel_search,
        "Alpha-beta, `ace`, from six ballots": our_search,
    }
    counts = {name: run() or alpha_beta_nodes(run) for name, run in runs.items()}
    heading("Checkers", "Leaves or nodes", "Million a second")
    for name, seconds in side_by_side(5, **runs).items():
        row(name, f"{counts[name]:,}", f"{counts[name] / seconds / 1e6:.2f}")

    text = write_pdn(map(random_record, range(GAMES))) + "\n"
    with tempfile.TemporaryDirectory() as folder:
        loads = {}
        for times in (1, 10):
            path = Path(folder, f"{times}.pdn")
            path.write_text(text * times)
            label = f"{GAMES * times:,} games, {len(text) * times // 1000:,} kB"
            loads[label] = functools.partial(lambda file: sum(1 for _ in read_pdn(file)), path)
        heading("Reading and validating PDN", "Seconds")
        for label, seconds in side_by_side(3, **loads).items():
            row(label, f"{seconds:.2f}")


if __name__ == "__main__":
    main()
