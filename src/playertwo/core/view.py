"""What a game shows to one seat."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Signal:
    """A named number that a character's moods can read.

    For an `event`, the view reports a running total, and a mood sees how much that has grown since
    the character's previous decision.
    """

    name: str
    help: str = ""
    event: bool = field(default=False, kw_only=True)


@dataclass(slots=True)
class View:
    """One seat's view of one frame. A game subclasses it to add what its hands need."""

    #: Frames played so far.
    frame: int
    seat: int
    #: As `Game.turn`.
    turn: int | None
    #: The state for the game's Rules; None when there is no decision to make.
    position: Any
    #: Whether the game wants the move itself, rather than buttons.
    wants_move: bool

    def signals(self) -> Mapping[str, float]:
        """The value of each Signal that the game declares."""
        return {}
