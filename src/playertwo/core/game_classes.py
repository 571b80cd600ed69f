"""Making a Game class from rules alone, so that they work with every command."""

import functools
import inspect
from typing import Any

from playertwo.core.action.game import action_game, check_attachment
from playertwo.core.action.rules import ActionRules, has, is_steered
from playertwo.core.action.steered import SteeredRules
from playertwo.core.combinations import check_bases
from playertwo.core.errors import InputError, RulesError
from playertwo.core.external import ExternalGame, ExternalRules
from playertwo.core.game import Game, name_of, title_of
from playertwo.core.model import Model, as_written, model_of
from playertwo.core.real_time_game import RealTimeGame, SteeredGame
from playertwo.core.rules import Rules
from playertwo.core.rules_game import signals_of
from playertwo.core.turn_game import TurnGame

_SCENES = "playertwo.draw.rules_scene"


def game_of(given: Any) -> type[Game]:
    """The Game class for Rules or ActionRules, or a class of them. A Game class is returned."""
    if isinstance(given, type):
        kind: Any = given
        return kind if issubclass(kind, Game) else _game_of_class(kind)
    kind = type(given)
    check_bases(kind)
    if not isinstance(given, ActionRules):
        return _build(given)
    check_attachment(given)
    if not is_steered(given):
        return action_game(given)
    scene = "playertwo.draw.action_scene:ActionScene" if has(given, "draw") else ""
    return _build(SteeredRules(given), SteeredGame, attached=given, scene=scene)


@functools.cache
def _game_of_class(kind: type) -> type[Game]:
    return game_of(_instance(kind))


def _instance(kind: Any) -> Any:
    check_bases(kind)
    if inspect.isabstract(kind):
        missing = " and ".join(f"{name}()" for name in sorted(kind.__abstractmethods__))
        raise RulesError(f"{kind.__name__} needs {missing}")
    try:
        inspect.signature(kind).bind()
    except TypeError:
        raise InputError(
            f"{kind.__name__} takes arguments; make one in the file, and name it as file.py:NAME"
        ) from None
    return kind()


def game_names_of(model: Model) -> list[str]:
    """What the rules' own game is called; and then any Game that has been written around them."""
    games = Game.__subclasses__()
    for game in games:  # grows as subclasses are found
        games += game.__subclasses__()
    own = [game for game in games if game.__module__ != __name__]
    around = [
        game for game in own if type(as_written(getattr(game, "rules", None))) is type(model.author)
    ]
    return [name_of(model.traits.name), *(game.name for game in around)]


def _build(rules: Rules, own_base: type[Game] | None = None, **more: object) -> type[Game]:
    model = model_of(rules)
    traits = model.traits
    base, scene = (RealTimeGame, "RealTimeScene") if traits.real_time else (TurnGame, "TurnScene")
    details = {
        "__module__": __name__,
        "title": title_of(traits.name),
        "about": traits.about,
        "fps": getattr(rules, "fps", Game.fps),
        "seat_counts": (traits.seats,),
        "rules": rules,
        "signals": signals_of(model),
        "default_opponent": "ace",
        "scene": f"{_SCENES}:{scene}" if model.has("draw") else "",
    }
    if isinstance(rules, ExternalRules):
        told = {name: getattr(rules, name) for name in ("seat_counts", "options", "signals")}
        files = classmethod(lambda _: list(traits.sources))
        return type(traits.name, (ExternalGame,), {**details, **told, "sources": files})
    return type(traits.name, (own_base or base,), details | more)
