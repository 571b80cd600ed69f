"""An easyAI TwoPlayerGame as Rules. States are copies of the game object."""

import contextlib
import copy
import io
from collections.abc import Mapping, Sequence
from typing import Any

from playertwo.bridges.borrowed import Features, own_rules
from playertwo.core.errors import InputError, quote
from playertwo.core.rules import End, Rules

_NEEDED = ("possible_moves", "make_move", "is_over", "switch_player", "current_player")


def from_easyai(game: Any, features: Features | None = None) -> Rules[Any, Any]:
    """`game` is an instance in its opening position, or its class if that takes just the players.

    Its `scoring()` says who has won, and is the one feature unless `features(game, seat)` is given.
    """
    if isinstance(game, type):
        try:
            game = game([_Player(), _Player()])
        except TypeError as error:
            raise InputError(f"give an instance, since {quote(game)} needs more: {error}") from None
    if lacking := [name for name in _NEEDED if not hasattr(game, name)]:
        raise InputError(f"{quote(game)} is not an easyAI TwoPlayerGame: it has no {lacking[0]}")
    if not any(hasattr(game, name) for name in ("scoring", "lose", "win")):
        raise InputError(f"{type(game).__name__} needs scoring(), to say who has won")
    title = type(game).__name__
    features = features or (_scoring if hasattr(game, "scoring") else None)
    return own_rules(_Rules, game, title, features, __doc__=f"{title}, from easyAI.")


class _Player:
    """Some games keep a player's pieces on its object."""


def _scoring(game: Any, seat: int) -> Mapping[str, float]:
    return {"scoring": float(game.scoring()) * (1 if game.current_player == seat + 1 else -1)}


class _Rules(Rules[Any, Any]):
    def __init__(self, game: Any) -> None:
        self._first = copy.deepcopy(game)

    def start(self) -> Any:
        return copy.deepcopy(self._first)

    def turn(self, state: Any) -> int:
        return int(state.current_player) - 1

    def moves(self, state: Any) -> Sequence[Any]:
        return list(state.possible_moves())

    def play(self, state: Any, move: Any) -> Any:
        # An AI among the players may hold a large table, which no move changes.
        minds = [
            getattr(player, "AI_algo", None) for player in getattr(state, "players", None) or ()
        ]
        after = copy.deepcopy(state, {id(mind): mind for mind in minds})
        after.make_move(move)
        after.switch_player()
        return after

    def outcome(self, state: Any) -> int | None:
        """easyAI speaks for the player who would move next."""
        if not state.is_over():
            return None
        if hasattr(state, "scoring"):
            lead = state.scoring()
        else:
            lead = -state.lose() if hasattr(state, "lose") else state.win()
        mover = self.turn(state)
        return End.DRAW if lead == 0 else mover if lead > 0 else 1 - mover

    def show(self, state: Any) -> str:
        with contextlib.redirect_stdout(io.StringIO()) as text:
            getattr(state, "show", lambda: print(vars(state)))()
        return text.getvalue().strip("\n")
