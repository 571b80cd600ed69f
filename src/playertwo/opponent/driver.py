"""Driver: the part of an opponent that decides when to think, and turns a decision into input."""

from abc import ABC, abstractmethod
from typing import Any, NamedTuple

from playertwo.core.script import Script
from playertwo.core.view import View
from playertwo.opponent.decision import Decision
from playertwo.opponent.thinker import Thinker

#: What an opponent holds while it has no decision to make.
REST = bytes(1024)


class Act(NamedTuple):
    """What a seat does next, unless its turn changes first."""

    #: A move to make now, where the game wants one; otherwise None.
    move: Any
    #: The buttons for the coming frames, a byte each; never empty.
    buttons: bytes


class Driver(ABC):
    """The base of the drivers for turns, real time and scripts."""

    #: The script that it is running, if any.
    script: Script | None = None
    #: The buttons that stay down on a frame that `act` has no answer for yet.
    held = 0

    def __init__(self, thinker: Thinker) -> None:
        self._thinker = thinker
        self.drop()

    @property
    def decision(self) -> Decision | None:
        """The one to show."""
        return self._thinker.latest

    @abstractmethod
    def act(self, view: View) -> Act: ...

    def catch_up(self, frames: int) -> None:  # noqa: B027 (optional)
        """The latest `act` was paused, and has ended so many frames after its view's."""

    def drop(self) -> None:
        """Forget whatever is in progress, and let go of the pad."""
        self._thinker.drop()


class IdleDriver(Driver):
    """Presses nothing."""

    def act(self, view: View) -> Act:
        return Act(None, REST)
