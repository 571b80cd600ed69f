"""Script: an opponent written as named steps, with no search."""

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from playertwo.core.errors import RulesError
from playertwo.core.params import Number
from playertwo.core.rng import Sampler

_KEPT_TRANSITIONS = 200


class Transition(NamedTuple):
    """One change of a script's step, and why it was made."""

    frame: int
    step: str
    reason: str


class Script:
    """Each step is a method that takes the game's state. One runs on each frame.

    `pad` stays held until a step changes it. A step named `aim` has a delay if the style has a
    number named `aim_delay`; the level scales it. Keep whatever else you need on `self`.
    """

    #: The name of the step that it starts in.
    first: ClassVar[str]
    #: The numbers that its characters may set. A step reads them from `numbers`.
    style: ClassVar[Sequence[Number]] = ()
    #: Set it if the Game's `turn` changes whenever anything does that a step or the guard reads.
    #: The script is then not run while it waits or sleeps, which makes headless matches cheap.
    wakes_on_turn: ClassVar[bool] = False

    # The opponent sets these before each step.
    seat = 0
    frame = 0
    numbers: Mapping[str, float]
    rng: Sampler
    delay_scale = 1.0

    def __init__(self) -> None:
        if not callable(getattr(self, getattr(self, "first", ""), None)):
            raise RulesError(f"{type(self).__name__} needs `first`, the name of its first step")
        self.pad = 0
        self.step = self.first
        #: Frames still to wait.
        self.delay = 0
        #: The latest changes of step, oldest first.
        self.transitions: deque[Transition] = deque(maxlen=_KEPT_TRANSITIONS)
        #: After a step: the frames for which it has said that it has nothing to do.
        self.rest = 0

    def guard(self, state: Any) -> None:
        """Runs before the step on every frame. If it moves to another, that one runs instead."""

    def notes(self) -> Mapping[str, str]:
        """What it has in mind, for the overlay and `explain`."""
        return {}

    def enter(self, step: Callable[[Any], None], reason: str) -> None:
        """Go to a step from the next frame on, and load its delay."""
        self.jump(step, reason)
        self.delay = int(self.numbers.get(f"{self.step}_delay", 0) * self.delay_scale + 0.5)

    def jump(self, step: Callable[[Any], None], reason: str) -> None:
        """As `enter`, but the delay is left as it is."""
        if getattr(step, "__self__", None) is not self:
            raise RulesError(f"a step is a method, such as self.{self.first}, not {step!r}")
        self.step = step.__name__
        self.transitions.append(Transition(self.frame, self.step, reason))

    def wait(self) -> bool:
        """Spend this frame on the delay, if any is left. Write `if self.wait(): return`."""
        if self.delay == 0:
            return False
        self.rest = self.delay = self.delay - 1
        return True

    def sleep(self) -> None:
        """Say that this step would do the same on every frame, until something changes."""
        self.rest = 1000
