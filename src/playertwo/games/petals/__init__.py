"""Petals: the rules of Petal Crash (Friend & Fairy, 2020), and its seven opponents.

`block_at` reads a state of `Petals.rules`, for evaluators of your own, plain or compiled.
"""

from playertwo.games.petals.board import KINDS, block_at
from playertwo.games.petals.game import Petals
from playertwo.games.petals.puzzle import Puzzle

__all__ = ["KINDS", "Petals", "Puzzle", "block_at"]
