"""Playing a real-time game within a person's limits.

It sees the game as it was `delay_frames` ago, and changes its buttons at most once in `tap_frames`.
"""

import itertools
from abc import abstractmethod
from collections import deque
from dataclasses import dataclass, replace
from typing import Any

from playertwo.core.rules_game import RulesView
from playertwo.core.sandbox.uncopied import Immutable
from playertwo.core.view import View
from playertwo.opponent.driver import REST, Act, Driver
from playertwo.search.catalogue import can_search


@dataclass(frozen=True, slots=True)
class _Frame(Immutable):
    """One past frame: what was to be seen, and what the opponent held."""

    view: View
    held: int


class _RealTimeDriver(Driver):
    """Delays what the opponent sees, and limits how often its buttons change."""

    def drop(self) -> None:
        super().drop()
        #: From what it is only now seeing, to the present.
        self._frames: deque[_Frame] = deque()
        self.held = self._due = self._slices_left = 0

    def act(self, view: View) -> Act:
        if view.turn is None or (self._frames and view.frame <= self._frames[-1].view.frame):
            self.drop()
        if view.turn is None:
            return Act(None, REST)
        seen_from = view.frame - self._decider.parameters.limits.delay_frames
        while self._frames and self._frames[0].view.frame < seen_from:
            self._frames.popleft()
        try:
            self._steer(self._frames[0].view if self._frames else view, view.frame)
        except BaseException:
            self._decider.drop()  # so that the next call starts afresh
            raise
        self._frames.append(_Frame(view, self.held))
        return Act(None, bytes([self.held]))

    @abstractmethod
    def _steer(self, seen: View, frame: int) -> None:
        """Set the buttons to hold on this frame."""

    def _adopt(self, is_late: bool) -> None:
        if decision := self._decider.commit(is_late):
            self.held = int(decision.move)


class ReflexDriver(_RealTimeDriver):
    """Asks a reflex for the buttons."""

    def _steer(self, seen: View, frame: int) -> None:
        if frame >= self._due:
            before = self.held
            with self._decider.thinking():
                self._decider.begin(seen)
                self._decider.think()
            self._adopt(is_late=False)
            if self.held != before:
                self._due = frame + self._decider.parameters.limits.tap_frames


class RolloutDriver(_RealTimeDriver):
    """Each decision is for the frame on which it falls due, a fixed number of frames ahead."""

    def _steer(self, seen: View, frame: int) -> None:
        decider = self._decider
        # Frames go by with no call while a large state is copied. They do not cut a search short.
        self._slices_left -= 1
        is_time_up = self._slices_left <= 0
        if (
            frame >= self._due
            and decider.pending
            and (decider.pending.finished or (is_time_up and decider.settle()))
        ):
            self._adopt(is_late=frame > self._due)
        if frame >= self._due and decider.pending is None:
            with decider.thinking():
                self._begin(seen, frame)
                if decider.pending:
                    decider.think()
        elif decider.pending:
            decider.think()

    def _begin(self, seen: View, frame: int) -> None:
        model = self._decider.mind.model
        frames = self._frames_to_think(seen.position)
        self._due, self._slices_left = frame + frames, frames
        # It knows what its own hands have done since, though not what else has happened.
        starts = [*(each.view.frame for each in self._frames), frame]
        spans = zip(self._frames, itertools.pairwise(starts), strict=True)
        own = [each.held for each, (start, end) in spans for _ in range(start, end)]
        own = own + [self.held] * frames if can_search(model) else []
        moment = seen.moment if isinstance(seen, RulesView) else None
        expected, moment = model.hold(seen.position, seen.seat, own, moment)
        if model.outcome(expected) is None:
            changes: dict[str, Any] = {"moment": moment} if isinstance(seen, RulesView) else {}
            self._decider.begin(replace(seen, position=expected, **changes))

    def _frames_to_think(self, position: object) -> int:
        """From one decision to the next. It has to be known before the search."""
        mind, parameters = self._decider.mind, self._decider.parameters
        nodes = 0
        if mind.way == "search":
            choices, depth = len(mind.model.moves(position)), int(parameters.style["depth"])
            nodes = sum(choices**ply for ply in range(1, depth + 1))
            nodes = min(nodes, parameters.limits.nodes or nodes, parameters.most_nodes)
        return max(parameters.limits.tap_frames, int(nodes / parameters.nodes_per_frame) + 1)
