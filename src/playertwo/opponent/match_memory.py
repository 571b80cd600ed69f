"""What one decision of a match passes on to the next."""

from dataclasses import dataclass

from playertwo.opponent.moods import MoodTracker

#: A lead is clear at this many times the usual spread of the candidates.
_CLEAR_LEAD = 3
#: After so many decisions with a clear lead that has not grown, an opponent starts to try harder;
#: and after so many more, it plays as the top of the dial does.
_PATIENCE, _RAMP = 8, 10


@dataclass(slots=True)
class MatchMemory:
    """An opponent's moods and running figures in one match."""

    #: The next decision's memory shares it, so it is copied before it is used.
    moods: MoodTracker
    decisions: int = 0
    #: Those of the largest search that was finished.
    nodes: int = 0
    #: As `Misjudged.usual_spread`.
    usual_spread: float = 0.0
    #: Whether the match began at the game's first position, or one move after it.
    began_at_start: bool = False
    #: While it is clearly ahead: its largest lead, and the decisions since that last grew.
    best_lead: float = 0.0
    stalled: int = 0

    def for_next_decision(self) -> "MatchMemory":
        return MatchMemory(
            self.moods,
            self.decisions + 1,
            self.nodes,
            self.usual_spread,
            self.began_at_start,
            self.best_lead,
            self.stalled,
        )

    @property
    def resolve(self) -> float:
        """From 0 to 1: how far its level gives way, so that it finishes a game that it has won."""
        return min(max(self.stalled - _PATIENCE, 0) / _RAMP, 1.0)

    def note_lead(self, lead: float) -> None:
        """`lead` is how much better than an even game its best move is."""
        if not self.usual_spread or lead < _CLEAR_LEAD * self.usual_spread:
            self.best_lead, self.stalled = 0.0, 0
        elif lead > self.best_lead + _CLEAR_LEAD * self.usual_spread:
            self.best_lead, self.stalled = lead, 0
        else:
            self.stalled += 1
