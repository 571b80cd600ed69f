"""Score: an estimate, or a result that a search has proved.

A search's inner loop compares plain floats, so there a score is *packed* into one. The functions
here are the only code that knows how, and compiled code can call all but `unpack`.
"""

import math
from dataclasses import dataclass
from typing import Literal

from playertwo.core.errors import NotANumberError

#: A win in n moves packs to WIN - n, and a loss to -(WIN - n). Doubles hold these exactly.
WIN = 1e15
#: A packed score at least this large, either way, is a win or a loss.
DECISIVE = WIN / 2
#: A larger estimate, even an infinite one, counts as this.
LARGEST_ESTIMATE = 1e14

_POINT = 2.0**100  # a power of two, so that a lead in points packs and unpacks exactly
_LEAST_LEAD = 1e-9


@dataclass(frozen=True, slots=True)
class Score:
    """What a move is worth to the seat that makes it."""

    #: The number to rank it by. For a win in n moves it is 10**15 - n, and for a loss the negative.
    value: float
    #: The result, if it is certain whatever chance does. Otherwise `value` is an estimate.
    proved: Literal["win", "loss", "draw"] | None = None
    #: A proved win or loss comes within this many moves, counting every seat's and chance's.
    moves: int = 0
    #: In a game for points, the lead that is proved.
    lead: float | None = None

    @property
    def terms(self) -> dict[str, float]:
        """The one term of a proved result; none for an estimate."""
        return {self.proved: self.value} if self.proved else {}


def won_in(moves: int) -> float:
    return WIN - moves


def lost_in(moves: int) -> float:
    return moves - WIN


def ended_with(lead: float, draw: float) -> float:
    """For a game of points: any lead beats every estimate, and a larger one is better."""
    return draw if abs(lead) < _LEAST_LEAD else lead * _POINT


def is_decisive(packed: float) -> bool:
    return abs(packed) >= DECISIVE


def is_within(packed: float, moves: int) -> bool:
    """Whether it is a win or loss in at most so many moves, which no deeper search can change."""
    return WIN - moves <= abs(packed) <= WIN


def wins_at_once(packed: float) -> bool:
    return packed == won_in(1)


def loses_at_once(packed: float) -> bool:
    """Whether a move loses by the rival's next at the latest; or, for points, at any time."""
    return packed <= lost_in(2)


def as_estimate(value: float) -> float:
    """So that no evaluation can pass for a proved result."""
    if value > LARGEST_ESTIMATE:
        return LARGEST_ESTIMATE
    if value < -LARGEST_ESTIMATE:
        return -LARGEST_ESTIMATE
    if math.isnan(value):
        raise NotANumberError
    return value


def softened(packed: float, win_worth: float) -> float:
    """What it counts for in a mean over chance, where a win has a finite worth."""
    return math.copysign(win_worth, packed) if is_decisive(packed) else packed


def delayed(packed: float, moves: int) -> float:
    """The same result, counted from a position that is so many moves earlier."""
    if packed >= DECISIVE:
        return packed - moves
    return packed + moves if packed <= -DECISIVE else packed


def unpack(packed: float, line_length: int = 0) -> Score:
    if not is_decisive(packed):
        return Score(packed)
    proved: Literal["win", "loss"] = "win" if packed > 0 else "loss"
    if abs(packed) <= WIN:
        return Score(packed, proved, round(WIN - abs(packed)))
    lead = packed / _POINT
    return Score(math.copysign(WIN, packed) + lead, proved, line_length, lead)
