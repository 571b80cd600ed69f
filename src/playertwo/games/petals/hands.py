"""Playing Petals by the pad: tap the cursor across, then down, and push."""

from collections.abc import Hashable, Sequence

from playertwo import Buttons, Hands, Plan
from playertwo.games.petals.board import DOWN, LEFT, RIGHT, SIDE, SKIP, UP
from playertwo.games.petals.frames import WAY_BUTTONS
from playertwo.games.petals.view import PetalsView

_A, _B = int(Buttons.A), int(Buttons.B)


class PetalsHands(Hands):
    def plan(self, view: PetalsView, moves: Sequence[int], tap_frames: int) -> Plan:
        """Only its own turns change a board's blocks, so the first move can always be made."""
        move, cell = moves[0], view.cursor
        buttons = bytearray(view.held != 0)  # a press counts only from a released pad
        poses = [cell] * len(buttons)
        goal = cell if move == SKIP else move >> 2
        while cell != goal:
            across = goal % SIDE - cell % SIDE
            if across:
                way, step = (RIGHT, 1) if across > 0 else (LEFT, -1)
            else:
                way, step = (DOWN, SIDE) if goal > cell else (UP, -SIDE)
            buttons.append(WAY_BUTTONS[way])
            buttons += bytes(tap_frames - 1)
            poses.append(cell)
            cell += step
            poses += [cell] * (tap_frames - 1)
        buttons.append(_B if move == SKIP else _A | WAY_BUTTONS[move & 3])
        return Plan(move, bytes(buttons), [*poses, cell])

    def pose(self, view: PetalsView) -> Hashable:
        return view.cursor
