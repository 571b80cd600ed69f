"""Any game as an environment for reinforcement learning."""

import importlib.util
from collections.abc import Mapping
from typing import Any

from playertwo.bridges.learning.encoding import Encoding
from playertwo.core.errors import InputError, missing_package
from playertwo.core.loading import GameSpec


def gymnasium_env(
    game: "GameSpec | Encoding",
    opponent: Any = "ace@1",
    *,
    seat: int | None = None,
    settings: Mapping[str, object] | None = None,
    render_mode: str | None = None,
) -> Any:
    """A `gymnasium.Env` in which `opponent` has every other seat; with None, a solo game.

    An opponent is an OPP, a Character, or (either, level). With no `seat`, each episode draws one.
    """
    _require("gymnasium_env", "gymnasium")
    from playertwo.bridges.learning.gym_env import GameEnv

    encoding = _encoding(game, settings, 1 if opponent is None else None)
    if opponent is None and encoding.seats > 1:
        raise InputError(f"this encoding is for {encoding.seats} seats, so it needs an opponent")
    return GameEnv(encoding, "idle" if opponent is None else opponent, seat, render_mode)


def pettingzoo_env(
    game: "GameSpec | Encoding",
    *,
    settings: Mapping[str, object] | None = None,
    render_mode: str | None = None,
) -> Any:
    """A `pettingzoo.AECEnv` with an agent for each seat, from `player_0`."""
    _require("pettingzoo_env", "pettingzoo")
    from pettingzoo.utils import OrderEnforcingWrapper

    from playertwo.bridges.learning.zoo_env import GameAECEnv

    return OrderEnforcingWrapper(GameAECEnv(_encoding(game, settings, None), render_mode))


def _require(purpose: str, package: str) -> None:
    if importlib.util.find_spec(package) is None:
        raise missing_package(purpose, package)


def _encoding(
    game: "GameSpec | Encoding", settings: Mapping[str, object] | None, seats: int | None
) -> Encoding:
    if not isinstance(game, Encoding):
        return Encoding(game, settings=settings, seats=seats)
    if settings is not None:
        raise InputError("give the settings to the Encoding, since they shape it")
    return game
