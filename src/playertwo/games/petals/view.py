"""What a Petals player can see. The generators behind new spawners and garbage are not in it."""

from collections.abc import Mapping
from dataclasses import dataclass

from playertwo import Signal, View

SIGNALS = (
    Signal("crowd", "Occupied cells plus pending garbage, on its own board"),
    Signal("queue", "Garbage waiting to drop on it"),
    Signal("danger", "How far the bar is into its side: 1 is a hit, and -1 a hit on the rival"),
    Signal("rival_chain", "The chain that the rival's push in flight will make; 0 for none"),
    Signal("lives", "Its lives"),
    Signal("rival_lives", "The rival's lives; 0 when solo"),
    Signal("garbage_dropped", "Garbage dropped on it since its last decision", event=True),
    Signal("lives_lost", "Lives lost since its last decision", event=True),
)
_NAMES = tuple(signal.name for signal in SIGNALS)


@dataclass(slots=True)
class PetalsView(View):
    """What a Petals player can see."""

    #: The cell under its cursor, and the buttons that it held on the previous frame.
    cursor: int
    held: int
    #: In the order of SIGNALS.
    readings: tuple[float, ...]

    def signals(self) -> Mapping[str, float]:
        return dict(zip(_NAMES, self.readings, strict=True))
