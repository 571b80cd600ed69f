"""One decision in the making: its searches so far, and when it falls due."""

import copy
from dataclasses import dataclass, field
from typing import Any

from playertwo.opponent.character import Mood
from playertwo.opponent.decide import Verdict
from playertwo.opponent.decision import Decision
from playertwo.opponent.hesitation import hesitation
from playertwo.opponent.memory import Memory, after_decision
from playertwo.opponent.moods import MoodMemory
from playertwo.opponent.parameters import Parameters
from playertwo.opponent.setup import NewChooser
from playertwo.opponent.standoff import replies_to
from playertwo.opponent.turn import Turn, after_action
from playertwo.search.chooser import UNLIMITED, Request
from playertwo.search.ranking import Ranking

_NO_TURN = Turn()
_LEAST_PATIENCE = 8  # frames; a move that is only so late does less harm than an unfinished search


@dataclass(slots=True)
class Thought:
    """It changes nothing outside itself, so dropping it leaves no trace."""

    turn: int | None
    frame: int
    #: As the hands would have it searched. If that is a later one, they count on the usual wait.
    position: Any
    may_hesitate: bool
    request: Request
    parameters: Parameters
    #: As it was before this decision; and once that is made, as it will be if it is carried out.
    memory: Memory
    mood: Mood | None
    moods: MoodMemory
    stall_frames: int
    #: Those of the searches that are done, and their nodes in all.
    rankings: list[Ranking] = field(default_factory=list)
    nodes: int = 0
    #: The search that is not done, and the nodes that it has spent.
    unfinished: tuple[NewChooser, Request] | None = None
    spent: int = 0
    #: The nodes that there was time to ponder, and so that it need not wait for.
    head_start: int = 0
    is_finished: bool = False
    was_cut_short: bool = False
    #: Once it is finished: None if there is no legal move; and the frame for the move, which
    #: follows from nodes and pace, never from the clock.
    decision: Decision | None = None
    due: int = 0

    def __deepcopy__(self, memo: dict[int, object]) -> "Thought":
        """The states are shared. Nothing changes them, and they may not be fit to copy."""
        twin = copy.copy(self)
        twin.rankings, twin.decision = self.rankings.copy(), copy.deepcopy(self.decision, memo)
        return twin

    def is_overdue(self, frame: int) -> bool:
        """Whether this machine has fallen behind the game's thinking speed, and a quicker one would
        have moved by now. That is judged by the budget, and by the match's largest search."""
        waited, request = (
            frame - self.frame,
            self.unfinished[1] if self.unfinished else self.request,
        )
        expected = max(min(self.memory.nodes or UNLIMITED, request.budget) - self.head_start, 0)
        done = self.nodes + self.spent - self.head_start
        is_behind = done < waited * self.parameters.nodes_per_frame
        return is_behind and waited >= max(self.parameters.wait_frames(expected), _LEAST_PATIENCE)

    def is_far_behind(self, frame: int) -> bool:
        """Whether it has searched less than half as much as the game's thinking speed says."""
        expected = (frame - self.frame) * self.parameters.nodes_per_frame
        return self.nodes + self.spent < expected / 2

    def finish(self, verdict: Verdict) -> None:
        parameters, ranking = self.parameters, verdict.ranking
        factor, lead = 1.0, None
        if parameters.hesitation and self.may_hesitate:
            factor = hesitation(verdict, self.request.seed) ** parameters.hesitation
        to_wait_for = self.nodes - self.head_start if self.nodes > self.head_start else 0
        wait = parameters.wait_frames(to_wait_for, factor)
        turn, setup = _NO_TURN, parameters.setup
        passes: tuple[str, ...] = ()
        if setup.has_long_turns and verdict.order:
            so_far = self.memory.turn
            with setup.model.thinking():
                first = verdict.order[0]
                turn = after_action(setup.model, so_far, self.request, ranking, first, self.nodes)
                if first == ranking.passing and not so_far.actions:
                    replies = replies_to(setup.model, self.request, ranking.moves[first])
                    passes = (*self.memory.passes, replies)
            if len(ranking.moves) == 1 and (so_far.actions or turn.actions):
                wait = self.stall_frames = 0
            elif so_far.has_waited:
                wait, self.stall_frames = parameters.beat_frames(self.nodes, so_far), 0
        self.is_finished, self.due = True, self.frame + wait
        if ranking.even is not None and len(ranking.values) > 1:
            lead = max(ranking.values) - ranking.even
        nodes = 0 if self.was_cut_short else self.nodes
        self.memory = after_decision(self.memory, self.moods, nodes, verdict.usual_spread, lead)
        if turn.actions or passes:
            self.memory = self.memory._replace(turn=turn, passes=passes)
        if verdict.order:
            self.decision = Decision(
                turn=self.turn,
                position=self.position,
                ranking=ranking,
                noisy=verdict.noisy,
                order=verdict.order,
                move=ranking.moves[verdict.order[0]],
                mood=self.mood.name if self.mood else "",
                limits=parameters.limits,
                nodes=self.nodes,
                style=parameters.style,
                rules=parameters.setup.rules,
                overlooked=verdict.overlooked,
                reason=verdict.reason,
            )
