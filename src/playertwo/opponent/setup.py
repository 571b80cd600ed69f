"""Working out how a character chooses, once. Nothing else reads its `mind`."""

import functools
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from playertwo.core.errors import InputError, unknown
from playertwo.core.model import Model, model_of
from playertwo.core.model.steps import Evaluator
from playertwo.core.model.traits import Timing
from playertwo.core.params import Number
from playertwo.core.sandbox.uncopied import Immutable
from playertwo.core.scorer import Scorer
from playertwo.core.script import Script
from playertwo.opponent.character import Character
from playertwo.opponent.game_info import GameInfo
from playertwo.search.catalogue import can_search, new_search, search_for, style_numbers
from playertwo.search.chooser import Chooser
from playertwo.search.instant import ByReflex, ByScorer, First, Random
from playertwo.search.lookout import Lookout

Way: TypeAlias = str | Scorer | type[Script]

_BUILT_IN = ("usual", "search", "reflex", "random", "idle")


@dataclass(frozen=True)
class Setup(Immutable):
    """Make one with `set_up`. Within a game, two are equal if they choose alike."""

    #: "search", "reflex", "random" or "idle"; or else the Scorer, or the Script class.
    _way: Way
    #: The rules that it searches, which are the game's unless it names one of their `minds`.
    rules: Any
    evaluator: Evaluator | None
    model: Model = field(compare=False)
    #: The numbers of its style, and the most that their `depth` can be.
    numbers: Mapping[str, Number] = field(compare=False)
    deepest: float = field(compare=False)
    #: Makes its Chooser. None if it ranks no moves.
    new_chooser: Callable[[], Chooser] | None = field(compare=False)
    #: Makes the Chooser that looks for a rival's win in one, if the game can have any.
    new_lookout: Callable[[], Chooser] | None = field(compare=False)
    nodes_per_frame: int = field(compare=False)
    searches: bool
    is_reflex: bool
    script: type[Script] | None
    #: Whether its values are judgements, which a level's noise can blur.
    judges: bool
    #: Whether listing the moves is all of its work, so that no budget can shorten it.
    has_fixed_work: bool
    #: Whether code of the character's own makes its choices, and so can be at fault.
    runs_own_code: bool


def set_up(info: GameInfo, character: Character) -> Setup:
    """Raises InputError if the character cannot play this game."""
    names = (*_BUILT_IN, *info.rules.minds)
    if isinstance(character.mind, str) and character.mind not in names:
        raise unknown("mind", character.mind, names)
    way, model = _resolve(info.model, character.mind)
    _check_fit(character, way, model)
    search, evaluator, numbers = search_for(model), character.evaluator, _numbers(way, model)
    chooser: Callable[[], Chooser] | None = None
    lookout: Callable[[], Chooser] | None = None
    if isinstance(way, Scorer):
        chooser = functools.partial(ByScorer, model, way)
    elif way == "search":
        chooser = functools.partial(new_search, search, model, evaluator)
        if Lookout.accepts(model.traits):
            lookout = functools.partial(new_search, Lookout, model, None)
    elif way == "reflex":
        chooser = functools.partial(ByReflex, model)
    elif way == "random":
        chooser = functools.partial(Random, model)
    elif way == "idle" and info.waits_for_moves:  # so even it has to make one
        chooser = functools.partial(First, model)
    return Setup(
        _way=way,
        rules=model.rules,
        evaluator=evaluator,
        model=model,
        numbers=numbers,
        deepest=numbers["depth"].high if "depth" in numbers else 0,
        new_chooser=chooser,
        new_lookout=lookout,
        nodes_per_frame=model.nodes_per_frame(evaluator, search.plain_nodes_per_frame),
        searches=way == "search",
        is_reflex=way == "reflex",
        script=way if isinstance(way, type) else None,
        judges=way == "search" or isinstance(way, Scorer),
        has_fixed_work=model.traits.timing is Timing.STEERED,
        runs_own_code=evaluator is not None or way not in ("search", "random", "idle"),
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
