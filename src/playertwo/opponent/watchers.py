"""Following a match from what `update` is given on each frame: a Game's views, or bare states."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple

from playertwo.core.action.hands import SeatTracker, position_to_search
from playertwo.core.action.rules import ActionRules, controls_of
from playertwo.core.action.steered import Steered
from playertwo.core.action.trial import capture
from playertwo.core.buttons import Buttons
from playertwo.core.errors import InputError, quote
from playertwo.core.model import Model
from playertwo.core.rules_game import RulesView
from playertwo.core.sandbox.moment import Moment
from playertwo.core.view import View

_PADS = tuple(Buttons(held) for held in range(256))


class Sighting(NamedTuple):
    """What a watcher makes of one frame."""

    view: View
    is_new_match: bool = False
    #: Whether the state keeps changing before any decision on it falls due.
    is_restless: bool = False


class Watcher(ABC):
    """Turns what `update` is given into a View, and notices a new match.

    With a large state, `see` may be paused, and end some frames after it began.
    """

    #: Whether each call of `see` copies the state.
    copies_every_frame = False

    def __init__(self, model: Model, seat: int | None) -> None:
        self._model = model
        self._seat = seat
        self.new_match()

    @abstractmethod
    def see(self, given: object, turn: object) -> Sighting: ...

    def see_for_certain(self, given: object, turn: object) -> Sighting | None:
        """Before a move is handed over: a whole look, if `see` may have missed a change."""
        return None

    def new_match(self) -> None:
        self._frame = -1

    def begin_frame(self) -> None:
        self._frame += 1

    def has_started_again(self, view: View) -> bool:
        """For a Game, whose views count the frames."""
        if not isinstance(view, View):
            raise InputError(f"update() needs game.view(seat), not {quote(view)}")
        before, self._frame = self._frame, view.frame
        return view.frame < before

    def look_again(self) -> None:  # noqa: B027 (optional)
        """The decision in progress has been cancelled."""

    def hand_over(self, move: object) -> Any:
        """A move is being given to the game. Returns it as the game can use it."""
        return move

    def press(self, buttons: int) -> Any:
        """Buttons are being given to the game. Returns them as the game can use them."""
        return _PADS[buttons]

    def position_of(self, given: object) -> Any:
        """The state to search, for what `decide` is given."""
        model = self._model
        given = model.whole(given)
        if model.traits.has_secrets and (seat := model.mover(given)) is not None:
            return model.position_for(given, seat)
        return given

    def own_moves(self, moves: Sequence[object], given: object) -> Sequence[Any]:
        """Moves of `position_of(given)`, with the pieces of `given` itself."""
        return moves

    def seat_in(self, state: object) -> int:
        """Whose decision a state is."""
        if not self._model.traits.real_time:
            return self._model.turn(state)
        return self._model.traits.seats - 1 if self._seat is None else self._seat


class ViewWatcher(Watcher):
    """The watcher for a Game, which gives Views already."""

    def begin_frame(self) -> None:
        """The views count the frames."""

    def see(self, given: Any, turn: object) -> Sighting:
        if turn is not None:
            raise InputError("with a Game, leave `turn` out: the view says which decision this is")
        return Sighting(given, self.has_started_again(given))


class FrameWatcher(Watcher):
    """For real-time rules."""

    copies_every_frame = True

    def new_match(self) -> None:
        super().new_match()
        self._was_over = False

    def see(self, given: object, turn: object) -> Sighting:
        if turn is not None:
            raise InputError("a real-time game has no turns, so leave `turn` out")
        model = self._model
        state, moment = model.glimpse(model.whole(given)), Moment.now(model.particular.fps)
        is_over = model.rules.outcome(state) is not None
        is_new_match = self._was_over and not is_over
        self._frame, self._was_over = 0 if is_new_match else self._frame, is_over
        view = RulesView(self._frame, self.seat_in(state), 0, state, False, model.rules, moment)
        return Sighting(view, is_new_match)


class SteeredWatcher(FrameWatcher):
    """For ActionRules that are steered all the time, in the game's own loop."""

    def __init__(self, model: Model, seat: int | None, rules: ActionRules) -> None:
        super().__init__(model, seat)
        self._rules, self._held = rules, 0

    def see(self, given: object, turn: object) -> Sighting:
        return super().see(Steered(given, bytes(self._rules.seats)), turn)

    def press(self, buttons: int) -> Any:
        before, self._held = self._held, buttons
        return controls_of(self._rules, self.seat_in(None)).keys(buttons, before)

    def position_of(self, given: object) -> Any:
        return super().position_of(Steered(given, bytes(self._rules.seats)))


class MatchWatcher(Watcher):
    """For ActionRules, in the game's own loop."""

    def __init__(self, model: Model, seat: int | None, rules: ActionRules) -> None:
        self._rules = rules
        self._own_seat = rules.seats - 1 if seat is None else seat
        super().__init__(model, seat)

    def new_match(self) -> None:
        super().new_match()
        self._tracker = SeatTracker(self._rules, self._own_seat)
        self._was_over = False

    def see(self, given: object, turn: object) -> Sighting:
        if turn is not None:
            raise InputError("leave `turn` out: the rules' decision() says which this is")
        is_over = self._rules.outcome(given) is not None
        is_new_match = self._was_over and not is_over
        if is_new_match:
            self.new_match()
            self._frame = 0
        self._was_over = is_over
        self._tracker.look(given, is_over)
        return Sighting(self._tracker.view(given, self._frame), is_new_match)

    def press(self, buttons: int) -> Any:
        return self._tracker.press(buttons)

    def position_of(self, given: object) -> Any:
        return position_to_search(capture(self._rules, given, self._own_seat, 0))
