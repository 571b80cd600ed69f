"""Rules for a game that changes its state in place, as most existing code does."""

from abc import abstractmethod
from collections.abc import Hashable

from playertwo.core.rules import Rules
from playertwo.core.sandbox.sandbox import sandbox_of
from playertwo.core.variables import Move, State


class MutableRules(Rules[State, Move]):
    """Write `make` in place of `play`. It is only ever given the toolkit's own copy of a state.

    `unmake` and `key` are optional, and only make a search quicker.
    """

    _changes_states = True

    @abstractmethod
    def make(self, state: State, move: Move) -> None:
        """Change `state` by the move. What it returns is ignored."""

    def unmake(self, state: State, move: Move) -> None:
        """Undo `move`, which is the latest one made. Without it, each move is made on a copy."""
        raise NotImplementedError

    def key(self, state: State) -> Hashable:
        """A value that is equal only for states that play alike from here on.

        Without it, alpha-beta's transposition table compares all that two states hold.
        """
        raise NotImplementedError

    def play(self, state: State, move: Move) -> State:
        """A new state, after the move."""
        after, move = sandbox_of(self).copy((state, move), state)
        self.make(after, move)
        return after
