"""Playing Petals by the pad: tap the cursor to a block, and push."""

from playertwo import Buttons, GridHands
from playertwo.games.petals.board import SIDE, SKIP
from playertwo.games.petals.frames import WAY_BUTTONS
from playertwo.games.petals.view import PetalsView

_PUSHES = [Buttons.A | way for way in WAY_BUTTONS]


class PetalsHands(GridHands):
    """Moves the cursor to a block, and pushes it."""

    def cursor(self, view: PetalsView) -> tuple[int, int]:
        return view.cursor % SIDE, view.cursor // SIDE

    def target(self, view: PetalsView, move: int) -> tuple[int, int]:
        cell = view.cursor if move == SKIP else move >> 2
        return cell % SIDE, cell // SIDE

    def action(self, move: int) -> int:
        return Buttons.B if move == SKIP else _PUSHES[move & 3]

    def is_released(self, view: PetalsView) -> bool:
        return view.held == 0
