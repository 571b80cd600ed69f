"""Scorer: a game's own way of choosing a move, for an opponent that is not one of the searches."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from playertwo.core.params import Number
from playertwo.core.score import Score
from playertwo.core.variables import Move


@dataclass(frozen=True)
class Candidate(Generic[Move]):
    """One move, and why it is worth what it is."""

    move: Move
    #: From the searching seat. None if the move has not been scored yet.
    value: float | None
    #: The move, and the best moves found to follow it.
    line: tuple[Move, ...]
    #: The named parts of `value`.
    terms: Mapping[str, float]
    #: Anything else that someone reading an explanation should know.
    note: str = ""
    #: Whether `value` is an estimate or a proved result. A Scorer leaves it out.
    score: Score | None = None


class Scorer(ABC):
    """Listed in `Rules.minds`, and chosen by a character's `mind`. It gets moods and the dial.

    It runs within one frame, so it has to be quick.
    """

    #: The numbers of its characters' styles, in place of the rules'.
    style: Sequence[Number] = ()

    @abstractmethod
    def score(
        self, state: Any, style: Mapping[str, float], random: Callable[[], float]
    ) -> Sequence[Candidate]:
        """Every move that it considers, each with a value. A tie goes to the earliest."""
