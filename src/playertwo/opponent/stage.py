"""What an opponent needs to know about its game, whether that is a Game or bare Rules."""

import inspect
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

from playertwo.core.errors import InputError, quote
from playertwo.core.game import Game
from playertwo.core.hands import Hands
from playertwo.core.rules import Rules
from playertwo.core.view import Signal

Playable: TypeAlias = "type[Game] | Game | Rules[Any, Any]"

#: The signals that every game has.
COMMON_SIGNALS = (
    Signal("seconds", "Game time since the match began"),
    Signal("decisions", "Decisions that it has made so far"),
    Signal("level", "Its level; 11 at max"),
)


@dataclass(frozen=True)
class Stage:
    rules: Rules[Any, Any]
    hands: Hands | None
    signals: Sequence[Signal]
    fps: float
    #: Where `characters/` and `dial.toml` are looked for, nearest first.
    folders: Sequence[Path]

    @property
    def signal_names(self) -> list[str]:
        return [signal.name for signal in (*self.signals, *COMMON_SIGNALS)]


def stage_of(game: Playable) -> Stage:
    if isinstance(game, Rules):
        try:
            folders = [Path(inspect.getfile(type(game))).parent]
        except (OSError, TypeError):  # defined at an interactive prompt
            folders = []
        return Stage(game, None, (), 60.0, folders)
    if isinstance(game, Game) or (isinstance(game, type) and issubclass(game, Game)):
        return Stage(game.rules, game.hands, game.signals, game.fps, game.data_folders())
    if isinstance(game, type) and issubclass(game, Rules):
        raise InputError(f"pass an instance of the rules: {game.__name__}(), not {game.__name__}")
    raise InputError(f"{quote(game)} is neither a playertwo.Game nor playertwo.Rules")
