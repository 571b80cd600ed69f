"""Making a planned slide by the pad."""

from collections.abc import Hashable

from playertwo import Buttons, GridHands, View
from playertwo.games.cookies.seat import Phase
from playertwo.games.cookies.values import CURSOR_REST, CURSOR_STEP, SIDE

#: [a row or a column][whether towards lower coordinates]
_ALONG = ((int(Buttons.RIGHT), int(Buttons.LEFT)), (int(Buttons.UP), int(Buttons.DOWN)))
#: The frames for which a direction is held to cross into the next cell, upwards and downwards.
_CROSSING = ((16 - CURSOR_REST) // CURSOR_STEP, CURSOR_REST // CURSOR_STEP + 1)


class CookiesHands(GridHands):
    """Moves the cursor to a line, and slides it."""

    wraps = (SIDE, SIDE)
    action_releases = True

    def turn(self, view: View) -> Hashable:
        """It thinks once for each slide, and again if its window or its sight changes."""
        own = view.position.own
        if own.phase != Phase.IDLE or own.panic or own.slave:
            return None
        return own.cells, own.window, own.blind > 0

    def cursor(self, view: View) -> tuple[int, int]:
        """The game counts its rows from the bottom."""
        x, y = view.position.own.cursor
        return x, SIDE - 1 - y

    def target(self, view: View, move: int) -> tuple[int, int]:
        """A row or a column slides from any of its cells."""
        (x, y), (axis, index) = self.cursor(view), divmod(move >> 1, SIDE)
        return (index, y) if axis else (x, SIDE - 1 - index)

    def action(self, move: int) -> int:
        return Buttons.A | _ALONG[(move >> 1) // SIDE][move & 1]

    def is_released(self, view: View) -> bool:
        return bool(view.position.own.at_rest)

    def hold_frames(self, way: Buttons) -> int:
        return _CROSSING[way in (Buttons.LEFT, Buttons.DOWN)]
