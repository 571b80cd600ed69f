"""What the benchmarks against OpenSpiel share."""

from collections.abc import Callable

from open_spiel.python.algorithms import minimax


def alpha_beta_nodes(run: Callable[[], object]) -> int:
    """The positions that its alpha-beta visits during `run`. Counting is kept out of timed runs."""
    plain, calls = minimax._alpha_beta, []
    minimax._alpha_beta = lambda *args, **more: calls.append(1) or plain(*args, **more)
    try:
        run()
    finally:
        minimax._alpha_beta = plain
    return len(calls)
