"""Playing a real-time game within a person's limits.

It sees the game as it was `delay_frames` ago, and changes its buttons at most once in `tap_frames`.
"""

import itertools
import sys
from abc import abstractmethod
from collections import deque
from typing import Any

from playertwo.core.counter_rng import Stream, child_seed, draws
from playertwo.core.real_time import Player
from playertwo.core.rules_game import RulesView
from playertwo.core.sandbox.luck import Roll
from playertwo.core.sandbox.moment import Moment
from playertwo.core.view import View
from playertwo.opponent.character import Mood
from playertwo.opponent.decision import Decision
from playertwo.opponent.driver import REST, Act, Driver
from playertwo.opponent.noise import AIM_SECONDS, aim_error
from playertwo.opponent.thinker import Thinker
from playertwo.search.instant import reflex_ranking, unfit_reflex
from playertwo.search.steering.anticipation import Recollection, Sighting

_PADS = range(256)
_HOLDING = [Act(None, bytes([held])) for held in _PADS]


class _Past(deque[tuple[View, int]]):
    """Each frame's view, and what the opponent held. Copies of the opponent share the views."""

    def __deepcopy__(self, memo: object) -> "_Past":
        return _Past(self, self.maxlen)


def _moment_of(view: View) -> Moment | None:
    return view.moment if isinstance(view, RulesView) else None


class _RealTimeDriver(Driver):
    """Delays what the opponent sees, and limits how often its buttons change."""

    def drop(self) -> None:
        super().drop()
        #: From what it is only now seeing, to the present.
        self._past = _Past()
        self.held = self._due = self._slices_left = 0

    def act(self, view: View) -> Act:
        frame = view.frame
        if view.turn is None or (self._past and frame <= self._past[-1][0].frame):
            self.drop()
            if view.turn is None:
                return Act(None, REST)
        past, seen_from = self._past, frame - self._thinker.parameters.limits.delay_frames
        while past and past[0][0].frame < seen_from:
            past.popleft()
        try:
            self._steer(past[0][0] if past else view, frame)
        except BaseException:
            self._thinker.drop()  # so that the next call starts afresh
            raise
        past.append((view, self.held))
        return _HOLDING[self.held]

    @abstractmethod
    def _steer(self, seen: View, frame: int) -> None:
        """Set the buttons to hold on this frame."""


class ReflexDriver(_RealTimeDriver):
    """Asks a reflex for the buttons. There is nothing to rank, so it makes no Thought."""

    _me: Player
    _mood: Mood | None = None
    #: What `_me` was worked out for: the table of parameters, the seat, and a range of frames.
    _valid_for: tuple[object, int, range] = (None, 0, range(0))
    #: What the reflex was last shown, and its answer.
    _latest: _Past

    def __init__(self, thinker: Thinker) -> None:
        super().__init__(thinker)
        self._latest, self._seed = _Past(maxlen=1), child_seed(thinker.seed, 1)

    @property
    def decision(self) -> Decision | None:
        if not self._latest:
            return super().decision
        (seen, held), parameters = self._latest[0], self._parameters
        ranking = reflex_ranking(held, self._me.aim_error)
        return Decision(
            turn=seen.turn,
            position=seen.position,
            ranking=ranking,
            noisy=None,
            order=[0],
            move=ranking.moves[0],
            mood=self._mood.name if self._mood else "",
            limits=parameters.limits,
            nodes=0,
            style=parameters.style,
            rules=parameters.setup.rules,
        )

    def _steer(self, seen: View, frame: int) -> None:
        if frame < self._due:
            return
        thinker, model = self._thinker, self._thinker.setup.model
        table, seat, frames = self._valid_for
        is_current = table is thinker.table and seat == seen.seat and seen.frame in frames
        if not model.is_sandboxed:
            held = self._ask(seen, is_current)
        else:
            with thinker.thinking() as world:
                assert world
                world.begin(Roll(self._seed + frame), _moment_of(seen))
                held = self._ask(seen, is_current)
        if (int(held) if isinstance(held, int) else held) not in _PADS:  # a plain int is quicker
            raise unfit_reflex(held)
        self._latest.append((seen, held))
        if held != self.held:
            self.held, self._due = int(held), frame + self._parameters.limits.tap_frames

    def _ask(self, seen: View, is_current: bool) -> Any:
        thinker = self._thinker
        if thinker.reads_signals or not is_current:
            self._mood, fps = thinker.note_step(seen), thinker.info.fps
            parameters = self._parameters = thinker.parameters
            aim = aim_error(thinker.seed, seen.frame / fps) * parameters.limits.noise
            self._me = Player(seen.seat, parameters.style, aim)
            aim_ends = int((seen.frame / fps // AIM_SECONDS + 1) * AIM_SECONDS * fps)
            ends = min(aim_ends, thinker.table.end_of_spell(seen.frame))
            self._valid_for = thinker.table, seen.seat, range(seen.frame, ends)
        reflex: Any = thinker.setup.reflex
        return reflex(seen.position, self._me)


class RolloutDriver(_RealTimeDriver):
    """Each decision is for the frame on which it falls due, a fixed number of frames ahead."""

    def drop(self) -> None:
        super().drop()
        self._recollection: Recollection | None = None
        #: The buttons for each frame up to `_due`; and the frame on which they last changed.
        self._tape, self._changed = b"\0", -sys.maxsize

    def _steer(self, seen: View, frame: int) -> None:
        thinker = self._thinker
        # Frames go by with no call while a large state is copied. They do not cut a search short.
        self._slices_left -= 1
        is_time_up, wanted = self._slices_left <= 0, bytes([self.held])
        if (
            frame >= self._due
            and thinker.pending
            and (thinker.pending.is_finished or (is_time_up and thinker.settle()))
            and (decision := thinker.commit(is_late=frame > self._due))
        ):
            wanted = self._take_up(decision)
        if frame >= self._due and thinker.pending is None:
            with thinker.thinking():
                self._begin(seen, frame, wanted)
                thinker.think()
        elif thinker.pending:
            thinker.think()
        held = self._tape[min(frame - self._due, -1)]
        if held != self.held:
            self.held, self._changed = held, frame

    def _take_up(self, decision: Decision) -> bytes:
        """The buttons that it wants from now on."""
        recollection = self._recollection = decision.ranking.carried
        if recollection:
            decision.position = recollection.expected.state
        course = recollection and recollection.course
        is_as_planned = course and course.tape[0] == decision.move
        return course.tape if is_as_planned else bytes([decision.move])

    def _begin(self, seen: View, frame: int, wanted: bytes) -> None:
        thinker, frames = self._thinker, self._frames_to_think(seen.position)
        self._due, self._slices_left = frame + frames, frames
        self._tape = self._as_hands_allow(wanted.ljust(frames, wanted[-1:])[:frames], frame)
        # It knows what its own hands have done since, though not what else has happened.
        starts = [*(view.frame for view, _ in self._past), frame]
        spans = zip(self._past, itertools.pairwise(starts), strict=True)
        own = bytes(held for (_, held), (start, end) in spans for _ in range(start, end))
        thought = thinker.begin(seen)
        request, limits = thought.request, thought.parameters.limits
        watches = (
            not limits.oversight or draws(request.seed, Stream.AIM, 0, 1)[0] >= limits.oversight
        )
        request.situation = Sighting(
            seen.frame, own + self._tape, limits.tap_frames, watches, self._recollection
        )

    def _as_hands_allow(self, wanted: bytes, first: int) -> bytes:
        tape, held, changed = bytearray(), self.held, self._changed
        for frame, buttons in enumerate(wanted, first):
            if buttons != held and frame - changed >= self._thinker.parameters.limits.tap_frames:
                held, changed = buttons, frame
            tape.append(held)
        return bytes(tape)

    def _frames_to_think(self, position: object) -> int:
        """From one decision to the next. It has to be known before the search."""
        setup, parameters = self._thinker.setup, self._thinker.parameters
        if parameters.cycle_frames:
            return parameters.cycle_frames
        nodes = 0
        if setup.searches:
            choices, depth = len(setup.model.moves(position)), int(parameters.style["depth"])
            nodes = sum(choices**ply for ply in range(1, depth + 1))
            nodes = min(nodes, parameters.limits.nodes or nodes, parameters.most_nodes)
        return max(parameters.limits.tap_frames, int(nodes / parameters.nodes_per_frame) + 1)
