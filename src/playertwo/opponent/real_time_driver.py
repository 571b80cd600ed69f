"""Playing a real-time game within a person's limits.

It sees the game as it was `delay_frames` ago, and changes its buttons at most once in `tap_frames`.
"""

from collections import deque
from collections.abc import Generator
from dataclasses import replace
from typing import Any

from playertwo.core.real_time import RealTimeRules
from playertwo.core.view import View
from playertwo.opponent.decision import Decision
from playertwo.opponent.driver import REST, Act
from playertwo.opponent.mind import Mind, Thought
from playertwo.search.catalogue import can_search


class RealTimeDriver:
    def __init__(self, mind: Mind, rules: RealTimeRules[Any]) -> None:
        self._mind = mind
        self._rules = rules
        self.decision: Decision | None = None
        self.late = 0
        self.drop()

    def drop(self) -> None:
        """Forget what it has seen, and let go of the pad."""
        #: From what it is only now seeing, to the present: each view, and what it then held.
        self._seen: deque[tuple[View, int]] = deque()
        self._held = self._due = 0
        self._thinking: Generator[None, None, Thought | None] | None = None
        self._thought: Thought | None = None

    def act(self, view: View) -> Act:
        if self._seen and view.frame <= self._seen[-1][0].frame:  # another match has begun
            self.drop()
        if view.turn is None or self._mind.idle:
            self.drop()
            return Act(None, REST)
        while len(self._seen) > self._mind.limits.delay_frames:
            self._seen.popleft()
        if self._mind.reacts:
            self._react(view)
        else:
            self._plan(view)
        self._seen.append((view, self._held))
        return Act(None, bytes([self._held]))

    def _react(self, view: View) -> None:
        if view.frame >= self._due:
            before = self._held
            self._adopt(self._mind.react(self._seen[0][0] if self._seen else view))
            if self._held != before:
                self._due = view.frame + self._mind.limits.tap_frames

    def _plan(self, view: View) -> None:
        """Each search is for the frame on which it falls due, a fixed number of frames ahead."""
        if self._thought and view.frame >= self._due:
            self.late += view.frame > self._due
            self._adopt(self._thought.decision)
            self._thought = None
        if self._thinking is None and self._thought is None and view.frame >= self._due:
            seen = self._seen[0][0] if self._seen else view
            frames = self._mind.frames_to_think(seen.position)
            self._due = view.frame + frames
            # It knows what its own hands have done since, though not what else has happened.
            own = [held for _, held in self._seen] + [self._held] * frames
            expected = self._rules.hold(seen.position, view.seat, own * can_search(self._rules))
            if self._rules.outcome(expected) is None:
                self._thinking = self._mind.think(replace(seen, position=expected))
        thinking, self._thinking = self._thinking, None  # so that an exception starts afresh
        if thinking:
            try:
                next(thinking)
                self._thinking = thinking
            except StopIteration as finished:
                self._thought = finished.value

    def _adopt(self, decision: Decision) -> None:
        self.decision, self._held = decision, int(decision.move)
