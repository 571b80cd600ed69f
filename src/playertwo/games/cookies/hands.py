"""Making a planned slide by the pad."""

from collections.abc import Hashable, Sequence

from playertwo import Buttons, Hands, Plan, View
from playertwo.games.cookies.seat import Phase
from playertwo.games.cookies.values import CURSOR_REST, CURSOR_STEP, SIDE

#: [a row or a column][whether towards lower coordinates]
_ALONG = ((int(Buttons.RIGHT), int(Buttons.LEFT)), (int(Buttons.UP), int(Buttons.DOWN)))
#: The frames for which a direction is held to cross into the next cell, upwards and downwards.
_CROSSING = ((16 - CURSOR_REST) // CURSOR_STEP, CURSOR_REST // CURSOR_STEP + 1)


class CookiesHands(Hands):
    def turn(self, view: View) -> Hashable:
        """It thinks once for each slide, and again if its window or its sight changes."""
        own = view.position.own
        if own.phase != Phase.IDLE or own.panic or own.slave:
            return None
        return own.cells, own.window, own.blind > 0

    def plan(self, view: View, moves: Sequence[int], tap_frames: int) -> Plan:
        own, (axis, index) = view.position.own, divmod(moves[0] >> 1, SIDE)
        steps = (index - own.cursor[1 - axis]) % SIDE
        back, steps = steps > SIDE // 2, min(steps, SIDE - steps)
        tap = bytes([_ALONG[1 - axis][back]] * _CROSSING[back])
        rest = bytes(max(tap_frames - len(tap), 1))
        # The slide itself lets go of the direction, so the last tap needs no frame for that.
        travel = ((tap + rest) * steps)[:-1]
        slide = bytes([Buttons.A | _ALONG[axis][moves[0] & 1]])
        return Plan(moves[0], bytes(not own.at_rest) + travel + slide)
