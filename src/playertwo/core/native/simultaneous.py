"""Simultaneous moves in machine code."""

from collections.abc import Mapping
from typing import Any

from playertwo.core.errors import IllegalMoveError, RulesError, quote
from playertwo.core.native.rules import Array, CompiledRules
from playertwo.core.simultaneous import SimultaneousRules


class CompiledSimultaneousRules(CompiledRules, SimultaneousRules[Array, int]):
    """Its kernel has `moves(state, seat, out)` and `play(state, moves)`.

    Each seat needs a move in every round, and no move may be negative. With chance,
    `odds(state, out)` gives the odds of events that are numbered from 0, and `roll(state, event)`
    changes the state.
    """

    def __init__(self) -> None:
        super().__init__()
        if self.state_type != "int64":
            raise RulesError(f"{type(self).__name__}: with simultaneous moves, states are int64")

    def moves(self, state: Array, seat: int) -> list[int]:  # type: ignore[override]
        return self._listed("moves", "int64", self.own(state), seat)

    def odds(self, state: Array) -> Mapping[int, float]:  # type: ignore[override]
        return dict(enumerate(super().odds(state)))

    def play(self, state: Array, moves: Any) -> Array:
        import numpy as np

        is_legal = len(moves) == self.seats and all(
            move in self.moves(state, seat) for seat, move in enumerate(moves)
        )
        if not is_legal:
            raise IllegalMoveError(f"{quote(moves)} is not a legal move for each seat here")
        return self.changed_by("play", state, np.array(moves, np.int64))

    def roll(self, state: Array, event: int) -> Array:
        if not self.odds(state).get(event):
            raise IllegalMoveError(f"{quote(event)} cannot happen here")
        return self.changed_by("roll", state, event)

    def prepare(self) -> None:
        """An opponent compiles the kernel as part of its search."""
