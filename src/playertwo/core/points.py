"""Games that are played for points."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from typing import Any


class Points(ABC):
    """Add it to the base classes of your Rules: for a solo score, placings or teams.

    `outcome` then says only whether the game is over; return `End.DRAW` when it is. Each seat plays
    for its lead, which is its team's mean points less those of its rivals, if it has any.
    """

    #: Each seat's team, such as (0, 1, 0, 1). Left empty, each seat plays for itself.
    teams: Sequence[Hashable] = ()

    @abstractmethod
    def points(self, state: Any, seat: int) -> float:
        """The seat's points in a finished game. More is better."""
