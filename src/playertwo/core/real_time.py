"""Rules for a game that runs frame by frame on held buttons, with no turns."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from playertwo.core.buttons import Buttons, Combo
from playertwo.core.errors import RulesError
from playertwo.core.rules import Rules, Style
from playertwo.core.sandbox.moment import begin_tried_frame
from playertwo.core.sandbox.sandbox import sandbox_of
from playertwo.core.variables import State

#: The `luck` that a search plays with, since it cannot know the game's.
TYPICAL_LUCK = 0.5


@dataclass(frozen=True, slots=True)
class Player:
    """What a reflex knows about itself."""

    seat: int
    style: Style
    #: How far off its aim is just now, in sizes of its target. Add it to whatever it steers for.
    aim_error: float


#: (state, me) -> the buttons to hold. The state is as it was a reaction time ago.
Reflex: TypeAlias = Callable[[Any, Player], int]


class RealTimeRules(Rules[State, Buttons]):
    """Write `reflex`, or `tick` and `features` for roll-outs, or both.

    With `start`, `tick` and `outcome`, the rules are also a whole game for every command.
    """

    seats = 2
    fps = 60.0
    #: A match is a draw after this long.
    seconds_limit = 600.0
    #: What the search tries: buttons, chords of them, and Combos. The first is for resting.
    buttons: Sequence[Buttons | Combo] = (
        Buttons.NONE,
        Buttons.UP,
        Buttons.RIGHT,
        Buttons.DOWN,
        Buttons.LEFT,
        Buttons.A,
    )
    notation = "The buttons that the first seat has held, one frame each, or 'start'."

    def tick(self, state: State, pads: Sequence[int], luck: float) -> None:
        """Change `state` by one frame, with each seat's held buttons.

        `luck` is a new number from 0 to 1 on each frame. It may use `random` as well.
        """
        raise RulesError(f"{type(self).__name__} needs tick(self, state, pads, luck)")

    def reflex(self, state: State, me: Player) -> int:
        """The buttons to hold, straight from what is on the screen."""
        raise RulesError(f"{type(self).__name__} needs reflex(self, state, me)")

    def copy(self, state: State) -> State:
        """A state that shares nothing changeable with this one. Override it to go faster."""
        return sandbox_of(self).copy(state)

    def moves(self, state: State) -> Sequence[Buttons]:
        return [each for each in self.buttons if not isinstance(each, Combo)]

    def play(self, state: State, move: Buttons) -> State:
        return self.hold(state, 0, [move])

    def hold(self, state: State, seat: int, buttons: Sequence[int]) -> State:
        """A new state, after a frame of each of `buttons`, with the other seats' pads released."""
        return hold_in_place(self, self.copy(state), seat, buttons)

    def move_name(self, move: Buttons) -> str:
        return (Buttons(move).name or "none").lower().replace("|", "+")

    def _resume(self, state: State, pads: Sequence[int]) -> None:
        """A copy is about to be run on, as if these had been held on the frame before."""


def hold_in_place(
    rules: RealTimeRules[State], state: State, seat: int, buttons: Sequence[int]
) -> State:
    pads = [0] * rules.seats
    for held in buttons:
        if rules.outcome(state) is not None:
            break
        pads[seat] = held
        begin_tried_frame()
        rules.tick(state, pads, TYPICAL_LUCK)
    return state
