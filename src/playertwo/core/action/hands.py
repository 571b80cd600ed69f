"""What an opponent sees of an action game, and the hands that follow a route in it."""

import functools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from playertwo.core.action.routes import Placement, Router, Spot
from playertwo.core.action.rules import ActionRules, controls_of
from playertwo.core.action.trial import Position, Trial, capture, is_same_decision
from playertwo.core.hands import Hands, Plan
from playertwo.core.view import Signal, View

_GAIN = "new_"


def signals_for(rules: ActionRules) -> list[Signal]:
    names = [number.name for number in rules.style]
    gains = [Signal(_GAIN + x, "Its growth since the last decision", event=True) for x in names]
    return [Signal(name, "The feature of that name") for name in names] + gains


class ActionView(View):
    """It copies the game only when that is first asked for, which on most frames it is not."""

    def __init__(self, frame: int, seat: int, turn: int | None, take: Callable[[], Position]):
        self.frame, self.seat, self.turn, self.wants_move = frame, seat, turn, False
        self._take: Callable[[], Position] | None = None if turn is None else take

    @functools.cached_property
    def frozen(self) -> Position | None:
        """None while there is no decision to make."""
        return self._take() if self._take else None

    @functools.cached_property
    def position(self) -> Any:
        return self.frozen and position_to_search(self.frozen)

    def detached(self) -> "ActionView":
        """With the copy made, so that the game can move on."""
        self.position, self._take = self.position, None
        return self

    def signals(self) -> Mapping[str, float]:
        assert self.frozen
        rules, trial = self.frozen.rules, Trial(self.frozen)
        with trial.world:
            found = rules.features(trial.copy().board)
        now = {number.name: found.get(number.name, 0.0) for number in rules.style}
        return {_GAIN + name: value for name, value in now.items()} | now


class SeatTracker:
    """Numbers one seat's decisions in a live match."""

    def __init__(self, rules: ActionRules, seat: int) -> None:
        self._rules, self._seat = rules, seat
        self._decision: object = None
        self.count = 0
        self.turn: int | None = None
        #: The seat's buttons on the latest frame.
        self.held = 0

    def look(self, match: object, is_over: bool) -> None:
        now = None if is_over else self._rules.decision(self._rules.board(match, self._seat))
        self.count += now is not None and not is_same_decision(now, self._decision)
        self._decision, self.turn = now, None if now is None else self.count

    def press(self, buttons: int) -> Any:
        """The seat's keys for the coming frame."""
        before, self.held = self.held, buttons
        return controls_of(self._rules, self._seat).keys(buttons, before)

    def view(self, match: object, frame: int) -> ActionView:
        take = functools.partial(capture, self._rules, match, self._seat, self.held)
        return ActionView(frame, self._seat, self.turn, take)


def position_to_search(frozen: Position) -> Any:
    if frozen.rules.model is None:
        return frozen
    trial = Trial(frozen)
    with trial.world:
        return frozen.rules.position(trial.copy().board)


class RoutedHands(Hands):
    """Each plan is one tap, which has just been tried on a copy of the game as it now is. So
    garbage, a slow frame or a late start cannot put the hands off their course."""

    def __init__(self, rules: ActionRules) -> None:
        steering = controls_of(rules, 0).steering
        self.harmless = tuple(button for button in Hands.harmless if button in steering)

    def position(self, view: ActionView, delay_frames: int, tap_frames: int) -> Any:
        if view.frozen is None or view.position is not view.frozen:
            return view.position
        return replace(view.frozen, delay_frames=delay_frames, tap_frames=tap_frames)

    def plan(self, view: ActionView, moves: Sequence[object], tap_frames: int) -> Plan | None:
        assert view.frozen
        trial = Trial(view.frozen)
        with trial.world:
            router = Router(trial, tap_frames)
            here = router.start()
            if isinstance(moves[0], Placement) and (tape := _next_step(router, here, moves[0])):
                return Plan(moves[0], tape)
            by_pose = {_pose_of(move): move for move in reversed(moves) if not _is_tuck(move)}
            poses = [_pose_of(move) for move in moves if not _is_tuck(move)]
            found = router.route_to(here, poses) if poses else None
        return Plan(by_pose[found[0]], found[1]) if found else None


def _next_step(router: Router, here: Spot, move: Placement) -> bytes:
    """Empty if the piece has left the move's route."""
    is_tucked = move.row is None or not any(step[:2] == here[:2] for step in move.route)
    if here.pose == move.pose and is_tucked:
        return router.dropping
    places = [index for index, step in enumerate(move.route) if step.pose == here.pose]
    if not places:
        return b""
    index = next((i for i in places if move.route[i].row == here.row), places[0])
    button = move.route[index].button
    reached = router.tap(here, button) if button in router.steering else router.sink(here, button)
    expected = move.route[index + 1].pose if index + 1 < len(move.route) else move.pose
    return reached.tape if reached and reached.pose == expected else b""


def _pose_of(move: object) -> Any:
    return move.pose if isinstance(move, Placement) else move


def _is_tuck(move: object) -> bool:
    return isinstance(move, Placement) and move.row is not None
