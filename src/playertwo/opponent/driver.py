"""Taking a turn: think, wait until the move is due, put on any show, then work the pad.

Every stretch is a Plan. A live loop takes it a frame at a time and a headless match takes it whole,
and nothing is decided in between, so the two give the same match.
"""

from collections.abc import Generator
from typing import Any, NamedTuple, TypeAlias

from playertwo.core.buttons import Buttons
from playertwo.core.errors import RulesError, quote
from playertwo.core.hands import Hands, Plan
from playertwo.core.rng import Rng
from playertwo.core.view import View
from playertwo.opponent.decision import Decision
from playertwo.opponent.mind import Mind, Thought

_Turn: TypeAlias = Generator[Plan, View, None]

#: What an opponent holds while it has no decision to make.
REST = bytes(1024)

_A_FRAME = Plan(None, bytes(1))
_A_WHILE = Plan(None, REST)
_BEFORE_RETRYING = Plan(None, bytes(8))
_DIRECTIONS = (Buttons.UP, Buttons.RIGHT, Buttons.DOWN, Buttons.LEFT)


class Act(NamedTuple):
    """What a seat does next, unless its turn changes first."""

    #: A move to make now, where the game wants one; otherwise None.
    move: Any
    #: The buttons for the coming frames, a byte each; never empty.
    buttons: bytes


class Driver:
    def __init__(self, mind: Mind, hands: Hands | None, seed: int) -> None:
        self._mind = mind
        self._hands = hands
        self._rng = Rng(seed, "theatre")
        self.decision: Decision | None = None
        self.late = 0
        self.drop()

    def drop(self) -> None:
        """Forget the turn in progress."""
        self._turn: object = None
        self._steps: _Turn | None = None

    def act(self, view: View) -> Act:
        turn = self._hands.turn(view) if self._hands and view.turn is not None else view.turn
        if turn is None or self._mind.idle:
            self.drop()
            return Act(None, REST)
        steps, self._steps = self._steps, None  # so that an exception starts the turn afresh
        if steps is None or turn != self._turn:
            steps = self._take_turn(view)
            self._turn, self._plan, self._since = turn, next(steps), view.frame
        elif not self._on_course(view):
            self._plan, self._since = steps.send(view), view.frame
        self._steps = steps
        done = view.frame - self._since
        move = self._plan.move if view.wants_move and done == 0 else None
        return Act(move, self._plan.buttons[done:])

    def _on_course(self, view: View) -> bool:
        plan, done = self._plan, view.frame - self._since
        if not 0 <= done < len(plan.buttons):
            return False
        if done >= len(plan.poses) or self._hands is None:
            return True
        return self._hands.pose(view) == plan.poses[done]

    def _take_turn(self, view: View) -> _Turn:
        thinking = self._mind.think(view)
        while True:
            try:
                next(thinking)
            except StopIteration as finished:
                thought: Thought | None = finished.value
                break
            view = yield _A_FRAME
        if thought is None and self._hands is None:
            raise RulesError(
                f"moves() is empty, but outcome() says that the game goes on, at "
                f"{quote(view.position)}; end the game there, or add a pass"
            )
        while thought is None:
            yield _A_WHILE

        decision = self.decision = thought.decision
        if view.frame > thought.due:
            self.late += 1
        elif view.frame < thought.due:
            view = yield Plan(None, bytes(thought.due - view.frame))
        if thought.stall_frames:
            view = yield Plan(None, self._fidget(thought, view))

        while True:  # until the game moves on to another turn
            plan = self._make(decision, view)
            if plan:
                decision.move = plan.move
            view = yield plan or _BEFORE_RETRYING

    def _make(self, decision: Decision, view: View) -> Plan | None:
        if view.wants_move:
            return Plan(decision.move, _A_FRAME.buttons)
        if self._hands is None:
            raise RulesError("the game wants buttons, but has no `hands` to turn a move into them")
        moves = decision.ranking.moves
        plan = self._hands.plan(
            view, [moves[i] for i in decision.order], decision.limits.tap_frames
        )
        if plan and not plan.buttons:
            raise RulesError(f"{type(self._hands).__name__}.plan() gave a plan with no frames")
        return plan

    def _fidget(self, thought: Thought, view: View) -> bytes:
        tape = bytearray(thought.stall_frames)
        if thought.fidget_frames and not view.wants_move:
            # The last frame stays empty, so that the hands start from a released pad.
            for frame in range(0, len(tape) - 1, thought.fidget_frames):
                tape[frame] = self._rng.choice(_DIRECTIONS)
        return bytes(tape)
