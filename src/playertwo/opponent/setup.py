"""Working out how a character chooses, once. Nothing else reads its `mind`."""

import functools
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from playertwo.core.errors import InputError, unknown
from playertwo.core.learned.evaluation import LEARNED, Learned
from playertwo.core.model import Model, model_of
from playertwo.core.model.bot import bot_buttons
from playertwo.core.model.steps import Evaluator
from playertwo.core.model.traits import Timing
from playertwo.core.params import Number
from playertwo.core.real_time import Player, Reflex
from playertwo.core.sandbox.uncopied import Immutable
from playertwo.core.scorer import Scorer
from playertwo.core.script import Script
from playertwo.opponent.character import Character
from playertwo.opponent.game_info import GameInfo
from playertwo.search.base import NamedSearch
from playertwo.search.catalogue import can_search, new_search, search_for, style_numbers
from playertwo.search.chooser import Chooser
from playertwo.search.instant import ByBot, ByReflex, ByScorer, First, Random
from playertwo.search.lookout import Lookout
from playertwo.search.rollouts import Rollouts
from playertwo.search.steering.anticipation import Anticipating
from playertwo.search.turns.common_sense import CommonSense
from playertwo.search.turns.planner import TurnPlanner
from playertwo.search.turns.second_opinion import SecondOpinion
from playertwo.search.turns.survey import survey_of
from playertwo.search.turns.threats import TurnLookout

Way: TypeAlias = str | Scorer | type[Script]

_BUILT_IN = ("usual", "search", "reflex", "bot", "random", "idle")

NewChooser: TypeAlias = Callable[[], Chooser]


@dataclass(frozen=True)
class Setup(Immutable):
    """Make one with `set_up`. Within a game, two are equal if they choose alike."""

    #: "search", "reflex", "bot", "random" or "idle"; or else the Scorer, or the Script class.
    _way: Way
    #: The rules that it searches, which are the game's unless it names one of their `minds`.
    rules: Any
    evaluator: Evaluator | None
    model: Model = field(compare=False)
    #: The model's, if it has one.
    learned: Learned | None
    #: The numbers of its style, and the most that their `depth` can be.
    numbers: Mapping[str, Number] = field(compare=False)
    deepest: float = field(compare=False)
    #: The search that it would use. Rules may have two, and its style says which.
    search: type[NamedSearch]
    #: Makes its Chooser. None if it ranks no moves.
    new_chooser: NewChooser | None = field(compare=False)
    #: These make the Choosers that check its choice, where they apply: for a rival's win in its
    #: next turn, against the own bot, and for a gain that it passes up.
    new_lookout: NewChooser | None = field(compare=False)
    new_second_opinion: NewChooser | None = field(compare=False)
    new_common_sense: NewChooser | None = field(compare=False)
    #: In real time: what gives its buttons straight from the state, if anything does.
    reflex: Reflex | None = field(compare=False)
    nodes_per_frame: float = field(compare=False)
    searches: bool
    ponders: bool
    #: Whether a turn may have several actions.
    has_long_turns: bool
    script: type[Script] | None
    #: Whether its values are judgements, which a level's noise can blur.
    judges: bool
    #: Whether listing the moves is all of its work, so that no budget can shorten it.
    has_fixed_work: bool
    #: Whether code of the character's own makes its choices, and so can be at fault.
    runs_own_code: bool

    @property
    def plans(self) -> bool:
        return self.searches and self.search is TurnPlanner

    @property
    def new_choosers(self) -> list[NewChooser]:
        checks = self.new_lookout, self.new_second_opinion, self.new_common_sense
        return [new for new in (self.new_chooser, *checks) if new]


def set_up(info: GameInfo, character: Character) -> Setup:
    """Raises InputError if the character cannot play this game."""
    names = (*_BUILT_IN, *info.rules.minds)
    if isinstance(character.mind, str) and character.mind not in names:
        raise unknown("mind", character.mind, names)
    way, model = _resolve(model_for(info, character), character.mind)
    _check_fit(character, way, model)
    search, evaluator = search_for(model, character.style_names), character.evaluator
    numbers, reflex = _numbers(way, model, character.style_names), _reflex(way, model)
    sees_turns = info.waits_for_moves and model.traits.plays_whole_turns
    search = Rollouts if reflex else search  # whose dial is a reflex's too
    has_long_turns = sees_turns and survey_of(model).has_long_turns
    chooser: NewChooser | None = None
    if isinstance(way, Scorer):
        chooser = functools.partial(ByScorer, model, way)
    elif way == "search":
        chooser = functools.partial(new_search, search, model, evaluator)
    elif reflex:
        chooser = functools.partial(ByReflex, model, reflex)
    elif way == "bot":
        chooser = functools.partial(ByBot, model)
    elif way == "random":
        chooser = functools.partial(Random, model)
    elif way == "idle" and info.waits_for_moves:  # so even it has to make one
        chooser = functools.partial(First, model)
    if chooser and model.traits.real_time and can_search(model) and not (reflex or way == "random"):
        chooser = functools.partial(Anticipating, model, chooser)

    def check(kind: type[NamedSearch], applies: bool) -> NewChooser | None:
        judge = None if kind is Lookout else evaluator
        new = functools.partial(new_search, kind, model, judge)
        return new if applies and way == "search" else None

    traits, has_values = model.traits, evaluator is not None or model.has("features")
    takes_turns = sees_turns and traits.timing is Timing.TURNS
    is_open = takes_turns and not (traits.chance or traits.has_secrets or search is TurnPlanner)
    return Setup(
        _way=way,
        rules=model.rules,
        evaluator=evaluator,
        model=model,
        learned=model.learned,
        numbers=numbers,
        deepest=numbers["depth"].high if "depth" in numbers else 0,
        search=search,
        new_chooser=chooser,
        new_lookout=check(TurnLookout if has_long_turns else Lookout, Lookout.accepts(traits)),
        new_second_opinion=check(SecondOpinion, is_open and model.has("bot")),
        new_common_sense=check(CommonSense, takes_turns and has_values and model.is_plain),
        reflex=reflex,
        nodes_per_frame=model.nodes_per_frame(evaluator, search.plain_nodes_per_frame),
        searches=way == "search",
        ponders=way == "search" and model.has("foresee"),
        has_long_turns=has_long_turns,
        script=way if isinstance(way, type) else None,
        judges=way in ("search", "bot") or isinstance(way, Scorer),
        has_fixed_work=model.traits.timing is Timing.STEERED,
        runs_own_code=evaluator is not None or way not in ("search", "bot", "random", "idle"),
    )


def model_for(info: GameInfo, character: Character) -> Model:
    """With an evaluator, or no weight on `learned` in any mood, it plays as if there were none."""
    own = character.style.get(LEARNED.name, LEARNED.default)
    is_used = own or any(mood.style.get(LEARNED.name) for mood in character.moods)
    learned = character.learned or info.model.learned
    return info.model.with_learned(learned if is_used and not character.evaluator else None)


def numbers_of(info: GameInfo, mind: Way = "usual", given: Iterable[str] = ()) -> dict[str, Number]:
    """Every number in the style of a character with this `mind`, that sets those `given`."""
    return _numbers(*_resolve(info.model, mind), given)


def usual_mind(model: Model) -> str:
    """How a character that names no `mind` plays: by reflex, by search, or by the game's own."""
    if model.has("reflex"):
        return "reflex"
    judges = can_search(model) and (not model.traits.real_time or model.has("features"))
    if model.has("bot") and not judges:
        return "bot"
    judges = judges or model.has("features")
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


def _reflex(way: Way, model: Model) -> Reflex | None:
    if way == "bot" and model.traits.real_time:
        return functools.partial(_bots_buttons, model)
    return model.particular.reflex if way == "reflex" else None


def _bots_buttons(model: Model, state: Any, me: Player) -> Any:
    return bot_buttons(model, state, me.seat)


def _numbers(way: Way, model: Model, given: Iterable[str]) -> dict[str, Number]:
    if isinstance(way, str):
        return style_numbers(model, list(given))
    return {number.name: number for number in way.style}


def _check_fit(character: Character, way: Way, model: Model) -> None:
    if way == "reflex" and not model.has("reflex"):
        raise InputError(f"{character.name} plays by reflex, but these rules have none")
    if way == "bot" and not model.has("bot"):
        raise InputError(f"{character.name} plays as the own bot, but these rules are no OwnBot")
    if way == "search" and not can_search(model):
        how, needed = ("roll-outs", "tick") if model.traits.real_time else ("a search", "play")
        raise InputError(f"{character.name} plays by {how}, but these rules have no {needed}()")
    if (
        way == "search"
        and model.has("reflex")
        and not (character.evaluator or model.has("features"))
    ):
        raise InputError(f"{character.name} plays by roll-outs, which need features()")
