"""The three-move openings that tournaments draw from."""

import functools
from pathlib import Path

from playertwo.games.checkers import fen
from playertwo.games.checkers.rules import RULES


def all_openings() -> dict[str, tuple[int, ...]]:
    """Every position after three moves, and one way to it, by the names of those moves."""
    lines = [((), RULES.start())]
    for _ in range(3):
        lines = [
            ((*line, move), RULES.play(state, move))  # type: ignore[misc]
            for line, state in lines
            for move in RULES.moves(state)
        ]
    named = sorted((" ".join(map(RULES.move_name, line)), line, fen.write(s)) for line, s in lines)
    first = {position: (name, line) for name, line, position in reversed(named)}
    return dict(sorted(first.values()))


@functools.cache
def ballots() -> list[tuple[int, ...]]:
    """The 157 that are playable."""
    barred = Path(__file__).with_name("barred_openings.txt").read_text("utf-8").splitlines()
    return [line for name, line in all_openings().items() if name not in barred]
