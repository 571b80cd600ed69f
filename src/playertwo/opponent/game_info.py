"""What an opponent needs to know about its game, whether that is a Game or bare Rules."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from types import FunctionType
from typing import TypeAlias

from playertwo.core.action.rules import ActionRules
from playertwo.core.commands import command_line, game_word
from playertwo.core.errors import InputError, quote
from playertwo.core.game import Game
from playertwo.core.game_classes import game_names_of, game_of
from playertwo.core.hands import Hands
from playertwo.core.loading import find_game
from playertwo.core.model import Model, model_of
from playertwo.core.model.traits import Adapter, Traits
from playertwo.core.params import Option
from playertwo.core.real_time import RealTimeRules, Reflex
from playertwo.core.rules import Rules
from playertwo.core.rules_game import signals_of
from playertwo.core.sandbox.uncopied import Immutable
from playertwo.core.script import Script
from playertwo.core.sources import source_of
from playertwo.core.view import Signal
from playertwo.opponent.learned_file import find_learned

Playable: TypeAlias = "type[Game] | Game | Rules | ActionRules"

#: The signals that every game has.
COMMON_SIGNALS = (
    Signal("seconds", "Game time since the match began"),
    Signal("decisions", "Decisions that it has made so far"),
    Signal("level", "Its level; 11 at max"),
)


@dataclass(frozen=True)
class GameInfo(Immutable):
    """A game's model, hands, signals and files."""

    model: Model
    #: Whether it is a Game, which gives an opponent views in place of states.
    gives_views: bool
    hands: Hands | None
    signals: Sequence[Signal]
    fps: float
    #: The Python files that define the game, nearest first.
    sources: Sequence[Path]
    options: Sequence[Option]
    #: A Game's; empty for bare Rules.
    game_name: str = ""
    #: Set if the opponent is given the matches of these, in a user's own loop.
    attached: ActionRules | None = None

    @property
    def names(self) -> list[str]:
        """What a calibration of it may call it."""
        return [self.game_name] if self.game_name else game_names_of(self.model)

    @property
    def rules(self) -> Rules:
        return self.model.rules

    @property
    def seats(self) -> int:
        """For bare rules."""
        return self.attached.seats if self.attached else self.model.traits.seats

    @property
    def waits_for_moves(self) -> bool:
        """Whether it stands still until a move is made, rather than running on buttons."""
        return not (self.hands or self.model.traits.real_time)

    @property
    def signal_names(self) -> list[str]:
        return [signal.name for signal in (*self.signals, *COMMON_SIGNALS)]

    @property
    def game_word(self) -> str:
        """What a command calls it."""
        if not self.sources:
            return self.names[0]
        return game_word(self.sources[0], self.names, self.attached or self.model.author)

    def command(self, name: str, *words: object) -> str:
        """The line that runs that command on this game."""
        return command_line(name, self.game_word, *words)

    def beside(self, name: str) -> list[Path]:
        """For each source `x.py`: `x_NAME` if that exists, so that games can share a folder, and
        otherwise NAME."""
        pairs = [(x.with_name(f"{x.stem}_{name}"), x.with_name(name)) for x in self.sources]
        return [own if own.exists() else shared for own, shared in pairs]


class _JustAReflex(RealTimeRules, Adapter):
    """Rules for an opponent that is only a reflex function."""

    def __init__(self, function: Reflex) -> None:
        self.reflex = function  # type: ignore[assignment]

    def traits(self, usual: Traits) -> Traits:
        return replace(usual, name="the reflex", sources=())


class _JustAScript(RealTimeRules, Adapter):
    """Rules for an opponent that is only a script."""

    def __init__(self, script: type[Script]) -> None:
        self._script: type = script
        self.minds = {"script": script}  # type: ignore[misc]

    def traits(self, usual: Traits) -> Traits:
        sources = source_of(self._script)[:1]
        return replace(usual, name=self._script.__name__, sources=sources)


def as_playable(game: "Playable | Reflex | type[Script] | str") -> Playable:
    """A reflex or a script alone is given rules that have nothing else."""
    if isinstance(game, str):
        return find_game(game)
    if isinstance(game, type) and issubclass(game, Script):
        return _JustAScript(game)
    return _JustAReflex(game) if isinstance(game, FunctionType) else game  # type: ignore[return-value]


def info_of(game: Playable) -> GameInfo:
    """Its model has the learned evaluation that lies beside the game, if any does."""
    info = unlearned_info_of(game)
    learned = find_learned(info.model, info.sources[0], info.names) if info.sources else None
    return replace(info, model=info.model.with_learned(learned)) if learned else info


def unlearned_info_of(game: Playable) -> GameInfo:
    if isinstance(game, ActionRules):
        return replace(unlearned_info_of(game_of(game)), gives_views=False, attached=game)
    if isinstance(game, Rules):
        model = model_of(game)
        fps = getattr(game, "fps", Game.fps)
        return GameInfo(model, False, None, signals_of(model), fps, model.traits.sources, ())
    if isinstance(game, Game) or (isinstance(game, type) and issubclass(game, Game)):
        model = model_of(game.rules)
        return GameInfo(
            model=model,
            gives_views=True,
            hands=game.hands,
            signals=game.signals,
            fps=game.fps,
            sources=game.sources(),
            options=game.options,
            game_name=game.name,
        )
    if isinstance(game, type) and issubclass(game, Rules | ActionRules):
        raise InputError(f"pass an instance of the rules: {game.__name__}(), not {game.__name__}")
    raise InputError(f"{quote(game)} is neither a playertwo.Game nor playertwo.Rules")
