"""A falling capsule: where it fits, how the pad moves it, and locking it.

Its *place* is (x, y, o). The anchor (x, y) is its bottom-left cell. Even orientations lie flat and
odd ones stand up; the first colour is at the anchor in orientations 0 and 1.
"""

from playertwo import Array, Buttons
from playertwo.games.pills.bottle import COLUMN, HEIGHT, WIDTH, filled, join, put

SPAWN_X = 3
SPAWN_CELLS = 0b11 << SPAWN_X
PLACES = WIDTH * HEIGHT * 4

_DIRECTIONS = 0x0F
_REPEAT_DELAY, _REPEAT_RESTART = 16, 10  # a held direction moves after 16 frames, then every 6


def pack(x: int, y: int, o: int) -> int:
    """A place as one number, which is also how a move is written."""
    return y << 5 | x << 2 | o


def unpack(place: int) -> tuple[int, int, int]:
    return place >> 2 & 7, place >> 5 & 15, place & 3


def spawn_blocked(bottle: Array) -> bool:
    return filled(bottle, 0) & SPAWN_CELLS != 0


def room_flat(bottle: Array, y: int) -> int:
    """The mask of the anchors in row `y` at which a flat capsule fits."""
    if y >= HEIGHT:
        return 0
    empty = 0xFF ^ filled(bottle, y)
    return empty & empty >> 1


def room_upright(bottle: Array, y: int) -> int:
    """As `room_flat`, for an upright capsule. Its top may stick out of the bottle."""
    if y >= HEIGHT:
        return 0
    return 0xFF ^ (filled(bottle, y) | filled(bottle, max(y - 1, 0)))


def fits(bottle: Array, x: int, y: int, o: int) -> bool:
    room = room_upright(bottle, y) if o & 1 else room_flat(bottle, y)
    return x >= 0 and room >> x & 1 == 1


def lock(bottle: Array, place: int, first: int, second: int) -> None:
    """Write a capsule into the bottle. A half above the top is lost."""
    x, y, o = unpack(place)
    anchor, other = (second, first) if o & 2 else (first, second)
    put(bottle, x, y, anchor)
    upright = o & 1
    if y >= upright:
        put(bottle, x + 1 - upright, y - upright, other)
        join(bottle, COLUMN + x if upright else y, y - 1 if upright else x)


def descends(held: int, odd_frame: int, gravity: int, frames_per_row: int) -> bool:
    """Whether the capsule tries to go down on this frame. `gravity` counts frames since it did."""
    soft_drop = odd_frame == 1 and held & _DIRECTIONS == Buttons.DOWN
    return soft_drop or gravity + 1 >= frames_per_row


def slide(
    bottle: Array, x: int, y: int, o: int, repeat: int, held: int, pressed: int
) -> tuple[int, int]:
    """One frame of Left and Right. Returns the new x and auto-repeat counter."""
    sideways = Buttons.LEFT | Buttons.RIGHT
    if pressed & sideways:
        repeat = 0
    elif held & sideways and repeat + 1 >= _REPEAT_DELAY:
        repeat = _REPEAT_RESTART
    else:
        return x, repeat + 1 if held & sideways else repeat
    last = WIDTH - 2 + (o & 1)
    for button, step in ((Buttons.RIGHT, 1), (Buttons.LEFT, -1)):
        if held & button and 0 <= x + step <= last:
            if fits(bottle, x + step, y, o):
                x += step
            else:
                repeat = _REPEAT_DELAY - 1  # blocked by a tile: try again on every frame
    return x, repeat


def rotate(bottle: Array, x: int, y: int, o: int, held: int, pressed: int) -> tuple[int, int]:
    """One frame of A and B. Returns the new x and orientation."""
    first_x, first_o = x, o
    for button, turn in ((Buttons.A, 3), (Buttons.B, 1)):
        if pressed & button:
            o = o + turn & 3
            if o & 1:
                turned = fits(bottle, x, y, o)
            else:
                here, left = fits(bottle, x, y, o), fits(bottle, x - 1, y, o)
                turned = here or left
                if left and (not here or held & Buttons.LEFT):
                    x -= 1
            if not turned:
                x, o = first_x, first_o  # so a failed B also undoes an A of the same frame
    return x, o
