"""One decision in the making: its reasoning so far, and when it falls due."""

from dataclasses import dataclass, replace
from typing import Any

from playertwo.core.rng import Rng
from playertwo.core.sandbox.uncopied import Immutable
from playertwo.core.view import View
from playertwo.opponent.character import Mood
from playertwo.opponent.decision import Decision
from playertwo.opponent.hesitation import hesitation
from playertwo.opponent.reasoning import Judgement, Question, Reasoning, Steps
from playertwo.search.chooser import UNLIMITED, Request
from playertwo.search.ranking import Ranking

_LEAST_PATIENCE = 8  # frames; a move that is only so late does less harm than an unfinished search


class Deliberation:
    """It changes nothing outside itself, so dropping it leaves no trace."""

    #: What a chooser is working on, and the nodes that it has spent on that so far.
    question: Question
    spent = 0
    finished = False
    was_cut_short = False
    #: Once it is finished: None if there is no legal move.
    decision: Decision | None = None

    def __init__(
        self,
        reasoning: Reasoning,
        view: View,
        position: object,
        mood: Mood | None,
        stall_frames: int,
    ) -> None:
        """`position` is the view's, as the hands would have it searched."""
        self._reasoning, self._position = reasoning, _Held(position)
        self._turn, self._frame = view.turn, view.frame
        # Hands that search a later position have counted on the usual wait.
        self._may_hesitate = position is view.position
        self.mood, self.stall_frames = mood, stall_frames
        self.parameters = reasoning.parameters
        #: As it will be if this decision is carried out.
        self.memory = reasoning.memory
        self._answers: list[Ranking] = []
        self._nodes = 0
        self._wait_factor = 1.0
        self._steps: Steps | None = self._retrace()

    def __getstate__(self) -> dict[str, object]:
        """A generator cannot be copied. A copy takes the same steps again, when it needs them."""
        return {**vars(self), "_steps": None}

    @property
    def rng(self) -> Rng:
        return self._reasoning.rng

    @property
    def request(self) -> Request:
        return self._reasoning.request

    @property
    def due(self) -> int:
        """The frame for the move. It follows from nodes and pace, never from the clock."""
        return self._frame + self.parameters.wait_frames(self._nodes, self._wait_factor)

    def is_overdue(self, frame: int) -> bool:
        """Whether this machine has fallen behind the game's thinking speed, and a quicker one would
        have moved by now. That is judged by the budget, and by the match's largest search."""
        waited = frame - self._frame
        expected = min(self.memory.nodes or UNLIMITED, self.question.request.budget)
        is_behind = self._nodes + self.spent < waited * self.parameters.nodes_per_frame
        return is_behind and waited >= max(self.parameters.wait_frames(expected), _LEAST_PATIENCE)

    def cut_short(self, ranking: Ranking) -> None:
        """Settle for the best move so far."""
        self._nodes += ranking.nodes
        self.was_cut_short = True
        self._finish(self._reasoning.misjudge(ranking))

    def take(self, ranking: Ranking) -> None:
        """Accept the answer to `question`. Then either it is finished, or there is a new one."""
        self._steps = self._steps or self._retrace()
        self.spent = 0
        self._nodes += ranking.nodes
        self._answers.append(ranking)
        try:
            self.question = self._steps.send(ranking)
        except StopIteration as end:
            self._finish(end.value)
            self.memory.nodes = max(self.memory.nodes, self._nodes)

    def _retrace(self) -> Steps:
        if hasattr(self, "question"):
            self._reasoning = replace(self._reasoning)  # whose random numbers start again
        steps = self._reasoning.steps()
        self.question = next(steps)
        for answer in self._answers:
            self.question = steps.send(answer)
        return steps

    def _finish(self, judgement: Judgement) -> None:
        self.finished, ranking, order = True, judgement.ranking, judgement.order
        if not order:
            return
        if self._may_hesitate and (amount := self.parameters.hesitation):
            self._wait_factor = hesitation(judgement, self.rng.random) ** amount
        self.memory.usual_spread = judgement.usual_spread
        if ranking.even is not None and len(ranking.values) > 1:
            self.memory.note_lead(max(ranking.values) - ranking.even)
        self.decision = Decision(
            turn=self._turn,
            position=self._position.value,
            ranking=ranking,
            noisy=judgement.noisy,
            order=order,
            move=ranking.moves[order[0]],
            mood=self.mood.name if self.mood else "",
            limits=self.parameters.limits,
            nodes=self._nodes,
            style=self.parameters.style,
            rules=self._reasoning.mind.rules,
            overlooked=judgement.overlooked,
        )


@dataclass(frozen=True, slots=True)
class _Held(Immutable):
    """A state that copies of the opponent share."""

    value: Any
