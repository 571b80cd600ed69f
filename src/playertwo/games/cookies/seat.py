"""One player's counters, and what can be seen of them."""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from playertwo.games.cookies.values import CURSOR_REST, SIDE

HIDDEN = 255


class Phase(IntEnum):
    """What a board is doing."""

    IDLE = 0
    SLIDE = 1
    CLEAR = 2
    REFILL = 3


@dataclass(slots=True)
class Seat:
    """One player's record in the compiled game."""

    # These start afresh each round. The first ten are those of Side.
    x_byte: int
    y_byte: int
    phase: int
    score: int
    fuse: int
    window: int
    #: Frames left of each status.
    blind: int
    panic: int
    slave: int
    window_frames: int

    phase_frames: int
    fuse_frames: int
    #: The button of the slide in progress.
    sliding: int
    #: What is left of the board during a chain; its lines so far; and how many were of Yoshis.
    width: int
    height: int
    chain: int
    chain_yoshis: int
    #: The latest line: a row, or SIDE plus a column; and its kind.
    line: int
    line_kind: int
    #: 1 on the frame that a Yoshi line fires the window.
    fired: int

    attack: int
    defence: int
    window_period: int
    fuse_period: int
    rng: int
    #: It grows whenever something happens that this seat's player might act on.
    news: int
    # Totals for the match.
    rounds: int
    lines: int
    clears: int
    doubles: int
    effects: int
    harmful: int
    reversed: int
    fuse_outs: int


FIRST_OF_MATCH = "attack"


class Side(NamedTuple):
    """One player's half of the screen."""

    #: Kinds, by 5 * y + x, with y from the bottom.
    cells: bytes
    x_byte: int
    y_byte: int
    phase: int
    score: int
    fuse: int
    window: int
    blind: int
    panic: int
    slave: int
    #: Until the window changes. It does so at a steady rate, so a player can count them.
    window_frames: int = 10**6

    @property
    def cursor(self) -> tuple[int, int]:
        return self.x_byte >> 4, self.y_byte >> 4

    @property
    def at_rest(self) -> bool:
        return self.x_byte & 15 == self.y_byte & 15 == CURSOR_REST

    @property
    def visible(self) -> bytes:
        """The cells, with HIDDEN for those under Blind."""
        if not self.blind:
            return self.cells
        places = enumerate(self.cells)
        return bytes(HIDDEN if self.hides(at % SIDE, at // SIDE) else kind for at, kind in places)

    def hides(self, x: int, y: int) -> bool:
        return self.blind > 0 and 0 < x < SIDE - 1 and 0 < y < SIDE - 1


class Table(NamedTuple):
    """A position, from one seat. It has the cookies under Blind, which the original CPU sees."""

    own: Side
    rival: Side
