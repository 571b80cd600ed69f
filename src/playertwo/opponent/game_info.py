"""What an opponent needs to know about its game, whether that is a Game or bare Rules."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from types import FunctionType
from typing import Any, TypeAlias

from playertwo.core.errors import InputError, quote
from playertwo.core.game import Game, source_of
from playertwo.core.hands import Hands
from playertwo.core.loading import find_game
from playertwo.core.params import Option
from playertwo.core.real_time import RealTimeRules, Reflex
from playertwo.core.rules import Rules
from playertwo.core.rules_game import signals_of
from playertwo.core.script import Script
from playertwo.core.view import Signal

Playable: TypeAlias = "type[Game] | Game | Rules[Any, Any]"

#: The signals that every game has.
COMMON_SIGNALS = (
    Signal("seconds", "Game time since the match began"),
    Signal("decisions", "Decisions that it has made so far"),
    Signal("level", "Its level; 11 at max"),
)


@dataclass(frozen=True)
class GameInfo:
    rules: Rules[Any, Any]
    hands: Hands | None
    signals: Sequence[Signal]
    fps: float
    #: The Python files that define the game, nearest first.
    sources: Sequence[Path]
    options: Sequence[Option] = ()

    @property
    def signal_names(self) -> list[str]:
        return [signal.name for signal in (*self.signals, *COMMON_SIGNALS)]

    def beside(self, name: str) -> list[Path]:
        """For each source `x.py`: `x_NAME` if that exists, so that games can share a folder, and
        otherwise NAME."""
        pairs = [(x.with_name(f"{x.stem}_{name}"), x.with_name(name)) for x in self.sources]
        return [own if own.exists() else shared for own, shared in pairs]


class _JustAReflex(RealTimeRules[Any]):
    def __init__(self, function: Reflex) -> None:
        self.reflex = function  # type: ignore[assignment]

    def declares(self, method: str) -> bool:
        return method == "reflex"


def as_playable(game: "Playable | Reflex | type[Script] | str") -> Playable:
    """A reflex or a script alone is given rules that have nothing else."""
    if isinstance(game, str):
        return find_game(game)
    if isinstance(game, type) and issubclass(game, Script):
        details = {"minds": {"script": game}, "__module__": game.__module__}
        rules: Playable = type(game.__name__, (RealTimeRules,), details)()
        return rules
    return _JustAReflex(game) if isinstance(game, FunctionType) else game  # type: ignore[return-value]


def info_of(game: Playable) -> GameInfo:
    if isinstance(game, Rules):
        sources = [] if isinstance(game, _JustAReflex) else source_of(type(game))
        return GameInfo(game, None, signals_of(game), getattr(game, "fps", Game.fps), sources)
    if isinstance(game, Game) or (isinstance(game, type) and issubclass(game, Game)):
        return GameInfo(
            game.rules, game.hands, game.signals, game.fps, game.sources(), game.options
        )
    if isinstance(game, type) and issubclass(game, Rules):
        raise InputError(f"pass an instance of the rules: {game.__name__}(), not {game.__name__}")
    raise InputError(f"{quote(game)} is neither a playertwo.Game nor playertwo.Rules")
