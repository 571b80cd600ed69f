"""Playing a real-time game within a person's limits.

It sees the game as it was `delay_frames` ago, and changes its buttons at most once in `tap_frames`.
"""

from abc import abstractmethod
from collections import deque
from dataclasses import dataclass, replace

from playertwo.core.states.copying import Immutable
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
        self._held = self._due = 0

    def act(self, view: View) -> Act:
        if view.turn is None or (self._frames and view.frame <= self._frames[-1].view.frame):
            self.drop()
        if view.turn is None:
            return Act(None, REST)
        while len(self._frames) > self._decider.parameters.limits.delay_frames:
            self._frames.popleft()
        try:
            self._steer(self._frames[0].view if self._frames else view, view.frame)
        except BaseException:
            self._decider.drop()  # so that the next call starts afresh
            raise
        self._frames.append(_Frame(view, self._held))
        return Act(None, bytes([self._held]))

    @abstractmethod
    def _steer(self, seen: View, frame: int) -> None:
        """Set the buttons to hold on this frame."""

    def _adopt(self, is_late: bool) -> None:
        if decision := self._decider.commit(is_late):
            self._held = int(decision.move)


class ReflexDriver(_RealTimeDriver):
    """Asks a reflex for the buttons."""

    def _steer(self, seen: View, frame: int) -> None:
        if frame >= self._due:
            before = self._held
            self._decider.begin(seen)
            self._decider.think()
            self._adopt(is_late=False)
            if self._held != before:
                self._due = frame + self._decider.parameters.limits.tap_frames


class RolloutDriver(_RealTimeDriver):
    """Each decision is for the frame on which it falls due, a fixed number of frames ahead."""

    def _steer(self, seen: View, frame: int) -> None:
        decider = self._decider
        if (
            frame >= self._due
            and decider.pending
            and (decider.pending.finished or decider.settle())
        ):
            self._adopt(is_late=frame > self._due)
        if frame >= self._due and decider.pending is None:
            self._begin(seen, frame)
        if decider.pending:
            decider.think()

    def _begin(self, seen: View, frame: int) -> None:
        model = self._decider.mind.model
        frames = self._frames_to_think(seen.position)
        self._due = frame + frames
        # It knows what its own hands have done since, though not what else has happened.
        own = [each.held for each in self._frames] + [self._held] * frames
        expected = model.particular.hold(seen.position, seen.seat, own if can_search(model) else [])
        if model.outcome(expected) is None:
            self._decider.begin(replace(seen, position=expected))

    def _frames_to_think(self, position: object) -> int:
        """From one decision to the next. It has to be known before the search."""
        mind, parameters = self._decider.mind, self._decider.parameters
        nodes = 0
        if mind.way == "search":
            choices, depth = len(mind.model.moves(position)), int(parameters.style["depth"])
            nodes = sum(choices**ply for ply in range(1, depth + 1))
            nodes = min(nodes, parameters.limits.nodes or nodes, parameters.most_nodes)
        return max(parameters.limits.tap_frames, int(nodes / parameters.nodes_per_frame) + 1)
