"""What a Pills player can see."""

from collections.abc import Mapping
from dataclasses import dataclass

from playertwo import Signal, View
from playertwo.games.pills.seat import Seat

SIGNALS = (
    Signal("viruses", "Viruses left in its bottle"),
    Signal("rival_viruses", "Viruses left in the rival's bottle; 0 when solo"),
    Signal("garbage", "Garbage halves received since its last decision", event=True),
    Signal("incoming", "Garbage that will fall on it after this capsule"),
    Signal("round_lead", "Rounds that it has won, less the rival's"),
)


@dataclass(slots=True)
class PillsView(View):
    """A player's own bottle and counters, and a summary of the rival's."""

    #: Its own counters. A player can work out each of them from the screen and the pad.
    me: Seat
    #: Whether the console's frame counter is odd on the next frame; Down works only then.
    odd_frame: int
    rival_viruses: int
    rival_wins: int
    incoming: int

    def signals(self) -> Mapping[str, float]:
        return {
            "viruses": self.me.viruses,
            "rival_viruses": self.rival_viruses,
            "garbage": self.me.garbage_received,
            "incoming": self.incoming,
            "round_lead": self.me.wins - self.rival_wins,
        }
