"""The one logical pad that people, opponents and replays all use."""

from enum import IntFlag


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


def newly_pressed(held: int, before: int) -> int:
    """The buttons that are down now and were up on the previous frame."""
    return held & (0xFF ^ before)
