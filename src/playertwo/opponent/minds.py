"""Turning a character into its chooser and its driver. Nothing else reads a character's `mind`."""

import functools
from collections.abc import Callable
from typing import TypeAlias

from playertwo.core.errors import InputError, unknown
from playertwo.core.model import Model, model_of
from playertwo.core.params import Number
from playertwo.core.scorer import Scorer
from playertwo.core.script import Script
from playertwo.opponent.character import Character
from playertwo.opponent.driver import Driver, IdleDriver
from playertwo.opponent.game_info import GameInfo
from playertwo.opponent.mind import Mind
from playertwo.opponent.real_time_driver import ReflexDriver, RolloutDriver
from playertwo.opponent.script_driver import ScriptDriver
from playertwo.opponent.turn_driver import TurnDriver
from playertwo.search.catalogue import can_search, new_search, search_for, style_numbers
from playertwo.search.chooser import Chooser
from playertwo.search.instant import ByReflex, ByScorer, First, Random
from playertwo.search.lookout import Lookout

Way: TypeAlias = str | Scorer | type[Script]

_BUILT_IN = ("usual", "search", "reflex", "random", "idle")


def mind_of(info: GameInfo, character: Character) -> Mind:
    """Raises InputError if the character cannot play this game."""
    names = (*_BUILT_IN, *info.rules.minds)
    if isinstance(character.mind, str) and character.mind not in names:
        raise unknown("mind", character.mind, names)
    way, model = _resolve(info.model, character.mind)
    _check_fit(character, way, model)
    search, evaluator = search_for(model), character.evaluator
    chooser: Callable[[], Chooser] | None = None
    lookout: Callable[[], Chooser] | None = None
    driver: type[Driver] = RolloutDriver if model.traits.real_time else TurnDriver
    if isinstance(way, type):
        driver = ScriptDriver
    elif isinstance(way, Scorer):
        chooser = functools.partial(ByScorer, model, way)
    elif way == "search":
        chooser = functools.partial(new_search, search, model, evaluator)
        if Lookout.accepts(model.traits):
            lookout = functools.partial(new_search, Lookout, model, None)
    elif way == "reflex":
        chooser, driver = functools.partial(ByReflex, model), ReflexDriver
    elif way == "random":
        chooser = functools.partial(Random, model)
    elif info.waits_for_moves:  # so even `idle` has to make one
        chooser = functools.partial(First, model)
    else:
        driver = IdleDriver
    return Mind(
        way=way,
        rules=model.rules,
        evaluator=evaluator,
        model=model,
        numbers=_numbers(way, model),
        new_chooser=chooser,
        new_lookout=lookout,
        driver=driver,
        nodes_per_frame=model.nodes_per_frame(evaluator, search.plain_nodes_per_frame),
    )


def numbers_of(info: GameInfo, mind: Way = "usual") -> dict[str, Number]:
    """Every number in the style of a character with this `mind`."""
    return _numbers(*_resolve(info.model, mind))


def usual_mind(model: Model) -> str:
    """How a character that names no `mind` plays: by reflex, by search, or by the game's own."""
    if model.has("reflex"):
        return "reflex"
    judges = not model.traits.real_time or model.has("features")
    return "search" if judges else next(iter(model.rules.minds), "search")


def _resolve(model: Model, mind: Way) -> tuple[Way, Model]:
    """The way of choosing that a `mind` stands for, and the model that it works on."""
    if not isinstance(mind, str):
        return mind, model
    name = usual_mind(model) if mind == "usual" else mind
    own = model.rules.minds.get(name, name)
    if isinstance(own, str | Scorer | type):
        return own, model
    return "search", model_of(own)


def _numbers(way: Way, model: Model) -> dict[str, Number]:
    if isinstance(way, str):
        return style_numbers(model)
    return {number.name: number for number in way.style}


def _check_fit(character: Character, way: Way, model: Model) -> None:
    if way == "reflex" and not model.has("reflex"):
        raise InputError(f"{character.name} plays by reflex, but these rules have none")
    if way == "search" and not can_search(model):
        raise InputError(f"{character.name} plays by roll-outs, but these rules have no tick()")
    if (
        way == "search"
        and model.has("reflex")
        and not (character.evaluator or model.has("features"))
    ):
        raise InputError(f"{character.name} plays by roll-outs, which need features()")
