"""The quickest buttons that lock a capsule in each place, under real gravity.

It is a shortest-path search over small gestures, each played out with the game's own frame. So a
route always works, though a rare place that needs held directions or idle waiting is not found.
"""

from typing import TypeAlias

import numpy as np

from playertwo import Array, Buttons, newly_pressed
from playertwo.games.pills.capsule import PLACES, descends, fits, pack, rotate, slide, unpack

#: Room for the longest route: a capsule left to fall 16 rows at 40 frames each.
LONGEST = 700

Workspace: TypeAlias = tuple[Array, Array, Array, Array, Array]
#: Whether the first frame is odd, the frames that a row takes, and the frames between taps.
Timing: TypeAlias = tuple[int, int, int]

# A gesture is a tap, then Down or nothing until the next tap is allowed. The first has no tap: it
# holds Down for one row.
_TAPS = (
    0,
    *(
        int(way | turn)
        for way in (Buttons.LEFT, Buttons.RIGHT)
        for turn in (0, Buttons.A, Buttons.B)
    ),
    int(Buttons.A),
    int(Buttons.B),
)
_GESTURES = 2 * len(_TAPS)
_MOST_NODES = 8 * PLACES
_NONE = -1
_LOCKED = PLACES  # added to a place

# A node is one way of arriving somewhere. COST counts presses, early ones as slightly cheaper, so
# that of two equally quick routes the calmer is taken.
_PLACE, _GRAVITY, _TIME, _COST, _PARENT, _GESTURE, _NEXT = range(7)
_PRESS = 1024


def new_workspace() -> Workspace:
    """The arrays that `plan` works in. The route is left in the last two."""
    nodes = np.empty((_MOST_NODES, _NEXT + 1), np.int64)
    # The newest node for each place, on even and odd frames; then for each locked place.
    newest = np.full((2 * PLACES, 2), _NONE, np.int64)
    due = np.full(LONGEST, _NONE, np.int64)  # for each time, a chain of the nodes to expand
    return nodes, newest, due, np.empty(LONGEST, np.uint8), np.empty(LONGEST, np.int64)


def plan(
    bottle: Array, wanted: Array, place: int, gravity: int, timing: Timing, space: Workspace
) -> tuple[int, int]:
    """Find the route to the first of `wanted` that has one. Returns its index and its frames.

    The pad must be released on the frame before. With no route, the index is -1.
    """
    nodes, newest, _, _, _ = space
    _explore(bottle, wanted[0], place, gravity, timing, space)
    for index in range(len(wanted)):
        end = node = newest[_LOCKED + wanted[index], 0]
        if end != _NONE:
            while nodes[node, _PARENT] != _NONE:
                _perform(bottle, nodes[nodes[node, _PARENT]], nodes[node, _GESTURE], timing, space)
                node = nodes[node, _PARENT]
            return index, nodes[end, _TIME]
    return _NONE, 0


def _explore(
    bottle: Array, goal: int, place: int, gravity: int, timing: Timing, space: Workspace
) -> None:
    """Find the soonest lock in each place, stopping early once `goal` is settled."""
    nodes, newest, due, _, _ = space
    _write(nodes[0], place, gravity, 0, 0, _NONE, 0)
    nodes[0, _NEXT] = _NONE
    newest[place, 0] = due[0] = 0
    count = 1
    for time in range(LONGEST - timing[2] - 2):
        arrived = newest[_LOCKED + goal, 0]
        if arrived != _NONE and nodes[arrived, _TIME] <= time:
            break
        node = due[time]
        while node != _NONE:
            for gesture in range(1, _GESTURES):
                place, gravity, frames = _perform(bottle, nodes[node], gesture, timing, space)
                then = time + frames
                cost = nodes[node, _COST] + _presses(gesture) * (_PRESS + time)
                parity = then & 1 if place < _LOCKED else 0
                rival = newest[place, parity]
                if (
                    rival != _NONE
                    and nodes[rival, _TIME] == then
                    and nodes[rival, _GRAVITY] == gravity
                ):
                    if cost < nodes[rival, _COST]:
                        _write(nodes[rival], place, gravity, then, cost, node, gesture)
                elif count < _MOST_NODES and (
                    rival == _NONE or _beats(nodes[rival], gravity, then)
                ):
                    _write(nodes[count], place, gravity, then, cost, node, gesture)
                    newest[place, parity] = count
                    if place < _LOCKED:
                        nodes[count, _NEXT] = due[then]
                        due[then] = count
                    count += 1
            node = nodes[node, _NEXT]


def _beats(rival: Array, gravity: int, time: int) -> bool:
    """Whether an arrival is worth keeping: it is sooner, or has longer before it must fall."""
    return bool(time < rival[_TIME] or gravity < rival[_GRAVITY])


def _presses(gesture: int) -> int:
    tap = _TAPS[gesture >> 1]
    return int(tap & 0x0F != 0) + int(tap & 0xF0 != 0)


def _write(
    node: Array, place: int, gravity: int, time: int, cost: int, parent: int, gesture: int
) -> None:
    node[_PLACE], node[_GRAVITY], node[_TIME] = place, gravity, time
    node[_COST], node[_PARENT], node[_GESTURE] = cost, parent, gesture


def _perform(
    bottle: Array, start: Array, gesture: int, timing: Timing, space: Workspace
) -> tuple[int, int, int]:
    """Play a gesture from a node, noting each frame. Returns the place, gravity and frames."""
    odd_frame, row_frames, tap_frames = timing
    _, _, _, buttons, poses = space
    x, y, o = unpack(start[_PLACE])
    gravity, time = start[_GRAVITY], start[_TIME]
    tap, rest = _TAPS[gesture >> 1], Buttons.DOWN * (gesture & 1)
    before = 0
    for frame in range(tap_frames):
        held = tap if tap and frame == 0 else rest
        buttons[time + frame], poses[time + frame] = held, pack(x, y, o)
        if descends(held, odd_frame + time + frame & 1, gravity, row_frames):
            if not fits(bottle, x, y + 1, o):
                return _LOCKED + pack(x, y, o), 0, frame + 1
            y, gravity = y + 1, 0
            if not tap:
                return pack(x, y, o), gravity, frame + 1
        else:
            gravity += 1
        if held != rest:
            pressed = newly_pressed(held, before)
            x, _ = slide(bottle, x, y, o, 0, held, pressed)
            x, o = rotate(bottle, x, y, o, held, pressed)
        before = held
    return pack(x, y, o), gravity, tap_frames
