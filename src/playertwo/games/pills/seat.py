"""One player's counters, and the console's tables of speeds."""

from dataclasses import dataclass
from enum import IntEnum

SPEEDS = ("low", "med", "hi")

_SPEED_BASES = (0, 10, 16)
_MOST_SPEED_UPS = 49
_FRAMES_PER_ROW = (
    *range(40, 19, -2),
    *range(19, 10, -1),
    *(10, 10, 9, 9, 8, 8, 7, 7),
    *[6] * 12,
    *[5] * 5,
    *[4] * 5,
    *[3] * 5,
    *[2] * 10,
    1,
)


class Phase(IntEnum):
    """What a seat does on its next frame. From RESET to PAUSE each leads to the next."""

    THROW = 0
    SPAWNED = 1
    FALLING = 2
    RESET = 3
    BREATH_1 = 4
    BREATH_2 = 5
    FALL = 6
    BEFORE_MARKING = 7
    MARK_ROWS = 8
    MARK_COLUMNS = 9
    REMOVE = 10
    BEFORE_ATTACK = 11
    ATTACK = 12
    PAUSE = 13
    CLEARED = 14
    TOPPED_OUT = 15


@dataclass(slots=True)
class Seat:
    """One player's record in the compiled game."""

    level: int
    #: An index into SPEEDS.
    speed: int
    score: int
    wins: int
    # Totals for the match, which are also its statistics.
    spawned: int
    locked: int
    lines_cleared: int
    combos: int
    garbage_sent: int
    garbage_received: int

    # The rest starts again with each bottle.
    phase: int
    viruses: int
    #: How many capsules have appeared; the current one's index in the table.
    number: int
    #: Those before the current one, as a `queue` with the latest in front.
    earlier: int
    x: int
    y: int
    o: int
    held: int
    throw_ticks: int
    gravity: int
    repeat: int
    #: The console redraws a row a frame, and falling waits for that.
    redraw: int
    #: Viruses removed by this capsule so far; each doubles the next one's score.
    streak: int
    #: Whether this round of marking has found a run.
    found: int
    #: Runs made by this capsule, garbage waiting to be sent, and its four colours, two bits each.
    lines: int
    attack: int
    attack_colours: int


FIRST_OF_BOTTLE = "phase"


def frames_per_row(speed: int, number: int) -> int:
    """Gravity for the `number`-th capsule of a bottle. It quickens at the 9th, 19th and so on."""
    return _FRAMES_PER_ROW[_SPEED_BASES[speed] + min(_MOST_SPEED_UPS, (number + 1) // 10)]
