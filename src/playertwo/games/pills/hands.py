"""Playing Pills by the pad."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np

from playertwo import Array, Buttons, Hands, Plan, compiled
from playertwo.games.pills import bottle, routes
from playertwo.games.pills.capsule import SPAWN_X, descends, fits, pack
from playertwo.games.pills.position import DELAY, ROW_FRAMES, TAP_FRAMES
from playertwo.games.pills.seat import Phase, frames_per_row
from playertwo.games.pills.view import PillsView

_plan = compiled(routes.plan, checked=False)
_SLOWEST_TAP = 120


class PillsHands(Hands):
    """Steers a capsule by the quickest route to its place."""

    def plan(self, view: PillsView, moves: Sequence[int], tap_frames: int) -> Plan | None:
        me = view.me
        row_frames = frames_per_row(me.speed, me.number)
        y, gravity, odd_frame = me.y, me.gravity, view.odd_frame
        # A route starts from a released pad, and the frame after a spawn ignores the pad anyway.
        waits = me.phase == Phase.SPAWNED or me.held & ~Buttons.DOWN != 0
        if waits:
            if me.phase == Phase.FALLING:
                y, gravity = (y + 1, 0) if descends(0, 0, gravity, row_frames) else (y, gravity + 1)
                if not fits(view.position, me.x, y, me.o):
                    return None
            odd_frame ^= 1
        timing = (odd_frame, row_frames, min(tap_frames, _SLOWEST_TAP))
        index, buttons, poses = _route(view.position, moves, pack(me.x, y, me.o), gravity, timing)
        if index < 0:
            return None
        return Plan(moves[index], bytes(waits) + buttons, [self.pose(view)] * waits + poses)

    def pose(self, view: PillsView) -> Hashable:
        return pack(view.me.x, view.me.y, view.me.o)

    def position(self, view: PillsView, delay_frames: int, tap_frames: int) -> Array:
        """Tells the search how far the next capsule can be steered before it has fallen."""
        state: Array = view.position.copy()
        state[DELAY], state[TAP_FRAMES] = max(delay_frames - 1, 0), tap_frames
        state[ROW_FRAMES] = frames_per_row(view.me.speed, view.me.number + 1)
        return state

    def prepare(self) -> None:
        spawn = pack(SPAWN_X, 0, 0)
        _route(np.zeros(bottle.SIZE, np.int64), [pack(SPAWN_X, 15, 0)], spawn, 0, (0, 1, 2))


def _route(
    state: Array, moves: Sequence[int], place: int, gravity: int, timing: routes.Timing
) -> tuple[int, bytes, list[Any]]:
    *_, buttons, poses = space = routes.new_workspace()
    index, frames = _plan(state, np.array(moves, np.int64), place, gravity, timing, space)
    return index, buttons[:frames].tobytes(), poses[:frames].tolist()
