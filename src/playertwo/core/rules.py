"""Rules: the model of a game that a search uses."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from enum import IntEnum
from typing import Any, Generic, TypeAlias, TypeVar

from playertwo.core.errors import IllegalMoveError, InputError, quote
from playertwo.core.params import Number

State = TypeVar("State")
Move = TypeVar("Move")
Style: TypeAlias = Mapping[str, float]


class End(IntEnum):
    """The ways for a game to end with no winner."""

    DRAW = -1
    LOSS = -2  # a solo game that was lost


class Rules(ABC, Generic[State, Move]):
    """A game's moves and their results, in plain Python on your own objects.

    A state may be any object, and a move anything but None. No method may change the state that
    it is given. Only `moves` and `play` are required.
    """

    #: The numbers that a character may set: a weight for each feature, and any that `reward` reads.
    style: Sequence[Number] = ()
    #: The depth of a character that names none, and the most that one may ask for.
    default_depth = 2
    max_depth = 8
    #: Thinking speed in game time. A modest machine should search this many nodes in 2 ms.
    nodes_per_frame = 100
    #: A position in the notation of `parse_position`, and a line that explains the notation.
    example_position = ""
    notation = ""

    @abstractmethod
    def moves(self, state: State) -> Sequence[Move]:
        """The legal moves, always in the same order. A tie goes to the earliest."""

    @abstractmethod
    def play(self, state: State, move: Move) -> State:
        """A new state, after the move."""

    def outcome(self, state: State) -> int | None:
        """None while the game goes on; then the winner's seat, `End.DRAW` or `End.LOSS`."""
        return None

    def features(self, state: State, seat: int) -> Mapping[str, float]:
        """Named measures of a position, as `seat` sees it.

        The position's value is the sum of each feature times its weight, added in this order.
        """
        return {}

    def reward(self, state: State, move: Move, after: State, style: Style) -> Mapping[str, float]:
        """The named terms of what one move earns in this style. They add up along a line."""
        return {}

    def follow_ups(self, state: State, last: bool) -> Sequence[Move]:
        """The moves to try below the root of a search. Override it to go faster, by leaving out
        moves that cannot beat those that are kept.

        `last` means that none will follow them, and that the rules' own terms will score them.
        """
        return self.moves(state)

    def fallback(self, state: State, moves: Sequence[Move]) -> Move | None:
        """The move to make when every one loses. None keeps the move that loses last."""
        return None

    def adjust(self, state: State, style: Style) -> Style:
        """The style to search this position with, where the game has a safeguard of its own."""
        return style

    def worth_deeper_look(self, state: State, move: Move, value: float) -> bool:
        """Whether the best move is so poor, or so final, that `max` should look a move further."""
        return False

    def move_name(self, move: Move) -> str:
        """The move as people and replays write it. Moves in one position need different names."""
        return str(move)

    def parse_position(self, text: str) -> State:
        """Read the game's one-line notation, raising InputError for a bad one."""
        raise InputError("this game has no notation for positions; use a frame of a replay")

    def position_name(self, state: State) -> str:
        """A state in the notation of `parse_position`; empty if the game has none."""
        return ""

    def prepare(self) -> None:
        """Do any slow set-up now, so that no frame has to."""


def parse_move(rules: Rules[Any, Move], state: Any, name: str) -> Move:
    """The legal move that has this name."""
    for move in rules.moves(state):
        if rules.move_name(move) == name:
            return move
    raise IllegalMoveError(f"{quote(name)} is not a legal move here")
