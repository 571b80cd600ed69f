"""Rules for a game in which the seats choose their moves at the same time."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any

from playertwo.core.errors import RulesError
from playertwo.core.rules import Rules
from playertwo.core.variables import Move, State


class SimultaneousRules(Rules[State, Move]):
    """In each round every seat chooses a move unseen, and one call of `play` takes them all.

    Write `start`, `moves`, `outcome`, and `play(state, moves)`, which is given a tuple with each
    seat's move. There is no `turn`.
    """

    seats = 2
    notation = "The moves so far, each seat's in turn, with commas between; or 'start'."

    @abstractmethod
    def moves(self, state: State, seat: int) -> Sequence[Move]:  # type: ignore[override]
        """The seat's legal moves. With none, it sits this round out, and `play` is given None."""

    def odds(self, state: State) -> Mapping[Any, float]:  # type: ignore[override]
        """Where chance comes before the next round, the relative odds of each thing that can
        happen. Otherwise empty."""
        return {}

    def roll(self, state: State, event: Any) -> State:
        """A new state, after one of the events in `odds`."""
        raise RulesError(f"{type(self).__name__} has odds(), so it needs roll(self, state, event)")

    def history(self, state: State) -> Sequence[Sequence[Move | None]]:
        """The moves of the rounds so far, or of the last few, with the latest last.

        With it, an opponent can have habits that follow its own moves, and adapt to its rivals'.
        """
        return ()
