"""Ready-made hands for a game with a cursor on a grid."""

import functools
from abc import abstractmethod
from collections.abc import Hashable, Sequence
from typing import Any

from playertwo.core.buttons import Buttons
from playertwo.core.hands import Hands, Plan

#: (column, row), counted from the top left.
Cell = tuple[int, int]
_WAYS = ((Buttons.LEFT, Buttons.RIGHT), (Buttons.UP, Buttons.DOWN))


class GridHands(Hands):
    """They tap the cursor across and then up or down, the shortest way, and press the action."""

    harmless = (Buttons.UP, Buttons.RIGHT, Buttons.DOWN, Buttons.LEFT)
    #: The grid's (columns, rows), if the cursor wraps round its edges.
    wraps: Cell | None = None
    #: Whether the action itself lets go of the last direction, which then needs a frame less.
    action_releases = False

    @abstractmethod
    def cursor(self, view: Any) -> Cell: ...

    @abstractmethod
    def target(self, view: Any, move: Any) -> Cell:
        """Where the cursor has to be for a move."""

    @abstractmethod
    def action(self, move: Any) -> int:
        """The buttons that make it, once the cursor is there."""

    def is_released(self, view: Any) -> bool:
        """If not, a plan begins with an empty frame, so that its first press counts."""
        return True

    def hold_frames(self, way: Buttons) -> int:
        """How long a direction is held to move the cursor by a cell."""
        return 1

    def pose(self, view: Any) -> Hashable:
        return self.cursor(view)

    def plan(self, view: Any, moves: Sequence[Any], tap_frames: int) -> Plan:
        """Every cell can be reached, so it is always the first move."""
        move, cell = moves[0], self.cursor(view)
        buttons = bytearray(not self.is_released(view))
        cells = [cell] * len(buttons)
        for way, after in self.route(cell, self.target(view, move)):
            held = self._holds[way]
            rest = max(tap_frames - held, 1)
            buttons += bytes([way] * held) + bytes(rest)
            cells += [cell] * held + [after] * rest
            cell = after
        if self.action_releases and cell != self.cursor(view):
            del buttons[-1], cells[-1]
        buttons.append(self.action(move))
        # Where a cursor glides, the frame on which it changes cell is the game's own affair.
        glides = max(self._holds.values()) > 1
        return Plan(move, bytes(buttons), () if glides else [*cells, cell])

    def route(self, start: Cell, goal: Cell) -> list[tuple[Buttons, Cell]]:
        """Each direction to tap, and the cell that it leads to."""
        cell, steps = list(start), []
        for axis, ways in enumerate(_WAYS):
            size, gap = self.wraps[axis] if self.wraps else 0, goal[axis] - cell[axis]
            if size:
                gap = min(gap % size, gap % size - size, key=abs)
            for _ in range(abs(gap)):
                cell[axis] += 1 if gap > 0 else -1
                cell[axis] = cell[axis] % size if size else cell[axis]
                steps.append((ways[gap > 0], (cell[0], cell[1])))
        return steps

    @functools.cached_property
    def _holds(self) -> dict[int, int]:
        return {way: self.hold_frames(Buttons(way)) for way in GridHands.harmless}
