"""The one logical pad that people, opponents and replays all use."""

from enum import IntFlag

from playertwo.core.errors import RulesError, quote


class Buttons(IntFlag):
    """The buttons held during one frame. A game maps them to its own console's bits."""

    NONE = 0
    RIGHT = 0x01
    LEFT = 0x02
    DOWN = 0x04
    UP = 0x08
    START = 0x10
    SELECT = 0x20
    B = 0x40
    A = 0x80
    #: A third and a fourth action button, for a game that has no use for START and SELECT.
    X = START
    Y = SELECT


class Combo:
    """A named sequence of buttons, such as a special move: Combo("fireball", DOWN, RIGHT, A).

    Each step is held for `frames`, or for as long as the level's hands need.
    """

    def __init__(self, name: str, *steps: Buttons, frames: int = 1) -> None:
        if not (isinstance(name, str) and steps and all(isinstance(x, Buttons) for x in steps)):
            raise RulesError(f"a Combo takes a name and then Buttons, not {quote((name, *steps))}")
        self.name, self.steps, self.frames = name, steps, frames

    def __repr__(self) -> str:
        return f"Combo({self.name!r})"

    def tape(self, tap_frames: int) -> bytes:
        return bytes(step for step in self.steps for _ in range(max(self.frames, tap_frames)))


def newly_pressed(held: int, before: int) -> int:
    """The buttons that are down now and were up on the previous frame."""
    return held & (0xFF ^ before)
