"""Hands: how a game turns a chosen move into button presses."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any

from playertwo.core.buttons import Buttons


@dataclass(slots=True)
class Plan:
    """The buttons that make a move, one byte of `Buttons` a frame, starting with the next frame."""

    move: Any
    buttons: bytes
    #: What `Hands.pose` should be before each frame. On a difference, the opponent plans again.
    poses: Sequence[Hashable] = ()


class Hands(ABC):
    """A game's knowledge of its own controls. It keeps no state, so all opponents share one."""

    #: What a mood's `fidget` may tap: buttons that commit to nothing. Up and Down often drop.
    harmless: Sequence[int] = (Buttons.RIGHT, Buttons.LEFT)

    @abstractmethod
    def plan(self, view: Any, moves: Sequence[Any], tap_frames: int) -> Plan | None:
        """Plan the first of `moves` that can still be made, or return None if none can.

        `tap_frames` is the least number of frames from one press to the next.
        """

    def turn(self, view: Any) -> Hashable:
        """What marks one decision from the next, or None while there is none to make.

        Override it if the Game's `turn` changes more often than a search has to think again.
        """
        return view.turn  # type: ignore[no-any-return]

    def pose(self, view: Any) -> Hashable:
        """Whatever the hands are moving, such as a cursor's cell, to compare with a plan."""
        return None

    def position(self, view: Any, delay_frames: int, tap_frames: int) -> Any:
        """The state to search. Override it if slow hands change which moves are worth a look."""
        return view.position

    def prepare(self) -> None:  # noqa: B027 (optional)
        """Do any slow set-up now, so that no frame has to."""
