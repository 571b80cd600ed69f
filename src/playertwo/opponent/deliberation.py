"""One decision in the making: requests to a chooser, then noise."""

import copy
import functools
from dataclasses import dataclass, field, replace
from typing import Any

from playertwo.core.rng import Rng, derive_seed
from playertwo.core.states.copying import Immutable
from playertwo.core.view import View
from playertwo.opponent.character import Mood
from playertwo.opponent.decision import Decision
from playertwo.opponent.mind import Mind
from playertwo.opponent.moods import MoodTracker
from playertwo.opponent.noise import Law
from playertwo.opponent.parameters import Parameters
from playertwo.search.chooser import UNLIMITED, Request
from playertwo.search.ranking import Ranking

_LEAST_BUDGET = 0.457  # (this + u) squared, for u from 0 to 1, averages 1 and runs from 0.2 to 2.1
_LEAST_PATIENCE = 8  # frames; a move that is only so late does less harm than an unfinished search


@dataclass
class MatchMemory:
    """All that one decision passes on to the next.

    The next shares `moods` and `noise` with it, so each is copied before it is used.
    """

    moods: MoodTracker
    noise: Law
    decisions: int = 0
    #: Those of the largest search that was finished.
    nodes: int = 0

    def for_next_decision(self) -> "MatchMemory":
        return MatchMemory(self.moods, self.noise, self.decisions + 1, self.nodes)


@dataclass
class Deliberation:
    """It changes nothing outside itself, so dropping it leaves no trace."""

    mind: Mind
    mood: Mood | None
    stall_frames: int
    parameters: Parameters
    #: As it will be if this decision is carried out.
    memory: MatchMemory
    #: This decision's own, so that no other's random numbers depend on it.
    seed: int
    #: What the chooser is working on, and the nodes that it has spent on that so far.
    request: Request = field(init=False)
    spent: int = 0
    finished: bool = False
    was_cut_short: bool = False
    #: Once it is finished: None if there is no legal move.
    decision: Decision | None = None
    _nodes: int = 0
    _has_looked_deeper: bool = False

    def open(self, view: View, position: Any, aim_error: float) -> None:
        """Make the first request. `position` is the view's, as the hands would have it searched."""
        model, limits = self.mind.model, self.parameters.limits
        self._turn, self._frame = view.turn, view.frame
        self._position = _Held(position)
        state, style, budget = position, self.parameters.style, limits.nodes or UNLIMITED
        if self.mind.way == "search":
            state = model.rules.adopt(position)
            style = model.adjust(state, style)
            if not self.mind.has_fixed_work and len(model.moves(state)) == 1:
                budget = 1
            elif limits.nodes and limits.noise:  # or strength would jump as a budget buys a depth
                budget = max(1, round(budget * (_LEAST_BUDGET + self.rng.random()) ** 2))
            budget = min(budget, self.parameters.most_nodes or budget)
        is_weakened = limits.noise > 0
        self.request = Request(
            state,
            style,
            view.seat,
            budget,
            seed=derive_seed(self.seed, "chooser"),
            exact=is_weakened,
            shuffles=is_weakened,
            aim_error=aim_error,
        )

    @functools.cached_property
    def rng(self) -> Rng:
        return Rng(self.seed)

    @property
    def due(self) -> int:
        """The frame for the move. It follows from nodes and pace, never from the clock."""
        return self._frame + self.parameters.wait_frames(self._nodes)

    def is_overdue(self, frame: int) -> bool:
        """Whether this machine has fallen behind the game's thinking speed, and a quicker one would
        have moved by now. That is judged by the budget, and by the match's largest search."""
        waited = frame - self._frame
        expected = min(self.memory.nodes or UNLIMITED, self.request.budget)
        is_behind = self._nodes + self.spent < waited * self.parameters.nodes_per_frame
        return is_behind and waited >= max(self.parameters.wait_frames(expected), _LEAST_PATIENCE)

    def cut_short(self, ranking: Ranking, judges: bool) -> None:
        """Settle for the best move so far."""
        self._nodes += ranking.nodes
        self.finished = self.was_cut_short = True
        self.decision = self._decide(ranking, judges)

    def take(self, ranking: Ranking, judges: bool) -> None:
        """Accept the answer to `request`. Then either it is finished, or there is a new request."""
        self.spent = 0
        self._nodes += ranking.nodes
        if not self._has_looked_deeper and self._looks_deeper(ranking):
            self._has_looked_deeper = True
            self.request = replace(
                self.request, style={**self.request.style, "depth": ranking.depth + 1}
            )
        else:
            self.finished, self.decision = True, self._decide(ranking, judges)
            self.memory.nodes = max(self.memory.nodes, self._nodes)

    def _looks_deeper(self, ranking: Ranking) -> bool:
        chance = self.parameters.limits.look_deeper
        if not chance or self.mind.way != "search" or len(ranking.values) < 2:
            return False
        best, rules = ranking.order()[0], self.mind.model.rules
        worth = rules.worth_deeper_look(
            self.request.state, ranking.moves[best], ranking.values[best]
        )
        return bool(worth) and self.rng.random() < chance

    def _decide(self, ranking: Ranking, judges: bool) -> Decision | None:
        limits, noisy = self.parameters.limits, None
        if limits.noise and judges:
            self.memory.noise = copy.copy(self.memory.noise)
            noisy = self.memory.noise(ranking.values, limits.noise, self.rng.random)
        order = ranking.order(noisy)
        if not order:
            return None
        return Decision(
            turn=self._turn,
            position=self._position.value,
            ranking=ranking,
            noisy=noisy,
            order=order,
            move=ranking.moves[order[0]],
            mood=self.mood.name if self.mood else "",
            limits=limits,
            nodes=self._nodes,
            style=self.parameters.style,
            rules=self.mind.rules,
        )


@dataclass(frozen=True, slots=True)
class _Held(Immutable):
    """A state that copies of the opponent share."""

    value: Any
