"""What one decision of a match passes on to the next."""

from typing import NamedTuple

from playertwo.opponent.moods import MoodMemory
from playertwo.opponent.turn import Turn

#: A lead is clear at this many times the usual spread of the candidates.
_CLEAR_LEAD = 3
#: After so many decisions with a clear lead that has not grown, an opponent starts to try harder;
#: and after so many more, it plays as the top of the dial does.
_PATIENCE, _RAMP = 8, 10


class Memory(NamedTuple):
    """It never changes, so a decision that is dropped leaves no trace."""

    moods: MoodMemory = MoodMemory()
    #: How many have been made.
    decisions: int = 0
    #: Those of the largest search that was finished.
    nodes: int = 0
    #: The running average of the candidates' spread; 0 if it is not known.
    usual_spread: float = 0.0
    #: Whether the match began at the game's first position, or one move after it.
    began_at_start: bool = False
    #: While it is clearly ahead: its largest lead, and the decisions since that last grew.
    best_lead: float = 0.0
    stalled: int = 0
    #: From 0 to 1: how far its level gives way, so that it finishes a game that it has won.
    resolve: float = 0.0
    turn: Turn = Turn()
    #: For each of its latest turns in a row that it has passed: the moves that the rival then had.
    passes: tuple[str, ...] = ()


def after_decision(
    memory: Memory, moods: MoodMemory, nodes: int, usual_spread: float, lead: float | None
) -> Memory:
    """`lead` is how much better than an even game its best move is, if that is known."""
    best_lead, stalled, clear = memory.best_lead, memory.stalled, _CLEAR_LEAD * usual_spread
    if lead is not None:
        if not usual_spread or lead < clear:
            best_lead, stalled = 0.0, 0
        elif lead > best_lead + clear:
            best_lead, stalled = lead, 0
        else:
            stalled += 1
    return Memory(
        moods,
        memory.decisions + 1,
        max(memory.nodes, nodes),
        usual_spread,
        memory.began_at_start,
        best_lead,
        stalled,
        min(max(stalled - _PATIENCE, 0) / _RAMP, 1.0),
    )
