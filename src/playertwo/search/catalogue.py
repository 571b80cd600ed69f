"""Which search suits which rules, and the numbers that it adds to their style."""

import functools
import math
from collections.abc import Collection, Iterable, Mapping

from playertwo.core.errors import InputError, Problems, RulesError, quote, unknown
from playertwo.core.learned.evaluation import LEARNED
from playertwo.core.model import Model, model_of
from playertwo.core.model.steps import Evaluator
from playertwo.core.params import Number, parse_values
from playertwo.core.rules import Rules, Style
from playertwo.core.sandbox.moment import Moment
from playertwo.core.variables import Move, State
from playertwo.search.alphabeta import AlphaBeta
from playertwo.search.base import NamedSearch
from playertwo.search.beam import Beam
from playertwo.search.chooser import UNLIMITED, USUAL_BUDGET, Chooser, Request
from playertwo.search.external import ProgramsOwn
from playertwo.search.information_sets import InformationSets
from playertwo.search.lookahead import Lookahead
from playertwo.search.placements import Placements
from playertwo.search.ranking import Ranking
from playertwo.search.regret import RegretMatching
from playertwo.search.rollouts import Rollouts
from playertwo.search.sandboxed import sandboxed
from playertwo.search.selective import Selective
from playertwo.search.steering.plans import Steering
from playertwo.search.tree import TreeSearch
from playertwo.search.turns.planner import TurnPlanner
from playertwo.search.turns.survey import survey_of
from playertwo.search.with_dice import with_dice

_KINDS: tuple[type[NamedSearch], ...] = (
    Lookahead,
    Beam,
    AlphaBeta,
    Selective,
    TreeSearch,
    TurnPlanner,
    InformationSets,
    RegretMatching,
    Steering,
    Rollouts,
    Placements,
    ProgramsOwn,
)
SEARCHES = {kind.name: kind for kind in _KINDS}


def search_for(model: Model[State, Move], numbers: Iterable[str] = ()) -> type[NamedSearch]:
    """The one that the rules name, or else the strongest for them.

    A style that sets `numbers` which only the next strongest has gets that one.
    """
    name, named = model.traits.name, model.rules.search
    if model.traits.hidden_information and not model.has("view"):
        raise RulesError(
            f"{name} has hidden information, and a search would cheat by seeing it; subclass "
            "CardRules or HiddenRules, which say what each seat can see"
        )
    if named and named not in SEARCHES:
        raise RulesError(f"{name}.search: {unknown('search', named, SEARCHES)}")
    kind = SEARCHES[named] if named else _having(_usual_searches(model), model, numbers)
    if not _fits(kind, model):
        fit = " or ".join(each.name for each in _KINDS if _fits(each, model))
        raise RulesError(f"{name}.search: {kind.name} cannot play these rules; use {fit}")
    if model.has("reward") and not kind.rewards:
        raise RulesError(
            f"{name}.reward() is for the look-ahead or beam, and these rules need {kind.name}; "
            "keep the running total in the state, and make it a feature"
        )
    _check_style(model, kind)
    return kind


def new_search(kind: type[NamedSearch], model: Model, evaluator: Evaluator | None) -> Chooser:
    """One that thinks inside the rules' sandbox. A search of secrets samples dice as it deals."""
    if evaluator and model.is_sandboxed:
        model.sandbox.scope.meet(evaluator)
    samples_dice = kind.keeps_secrets is not False
    for_dice = None if samples_dice else functools.partial(with_dice, kind, evaluator)
    return sandboxed(model, functools.partial(kind, evaluator=evaluator), for_dice)


def _fits(kind: type[NamedSearch], model: Model[State, Move]) -> bool:
    return kind.keeps_secrets in (None, model.traits.has_secrets) and kind.accepts(model.traits)


def _usual_searches(model: Model[State, Move]) -> list[type[NamedSearch]]:
    """The strongest first, by the measurements in docs/benchmarks/searches.md."""
    traits, general = model.traits, _general_search(model)
    if _suits_the_planner(model, general):
        return [TurnPlanner, general]
    is_duel = (traits.seats == 2 or bool(model.learned)) and AlphaBeta.accepts(traits)
    if general is TreeSearch and is_duel and model.has("features"):
        return [AlphaBeta, TreeSearch]
    return [general]


def _general_search(model: Model[State, Move]) -> type[NamedSearch]:
    traits = model.traits
    if traits.has_secrets:
        return RegretMatching if traits.simultaneous else InformationSets
    if traits.real_time:
        return Steering if model.is_sandboxed and can_search(model) else Rollouts
    if traits.seats == 1 and model.has("reward"):
        return Beam if traits.chance else Lookahead
    if traits.chance or not model.has("features"):
        return TreeSearch
    return next(kind for kind in (Lookahead, AlphaBeta, TreeSearch) if kind.accepts(traits))


def _suits_the_planner(model: Model[State, Move], general: type[NamedSearch]) -> bool:
    """It cannot be compiled, so compiled rules are better served by the others."""
    has_others_hooks = any(map(model.has, ("reward", *general.hooks)))
    if has_others_hooks or not (model.is_plain and TurnPlanner.accepts(model.traits)):
        return False
    if not model.has("bot"):
        return model.has("features") and survey_of(model).is_wide
    survey = survey_of(model)
    return general is not AlphaBeta or survey.is_wide or survey.has_dice


def _having(
    kinds: list[type[NamedSearch]], model: Model[State, Move], numbers: Iterable[str]
) -> type[NamedSearch]:
    """The first that has all those of the numbers which any has."""
    names = [{number.name for number in kind.numbers} for kind in kinds]
    wanted = {*numbers, *(number.name for number in model.rules.style)} & set().union(*names)
    return next((kind for kind, own in zip(kinds, names, strict=True) if wanted <= own), kinds[0])


def _check_style(model: Model[State, Move], kind: type[NamedSearch]) -> None:
    name, own = model.traits.name, {number.name: number for number in kind.numbers}
    for number in model.rules.style:
        if number.name in own and not own[number.name].low <= number.low <= number.high < math.inf:
            raise RulesError(
                f"{name}.style: {number.name!r} is a number of the {kind.name} search; rename "
                f"yours, or replace that one with a range from {own[number.name].low:g} or more"
            )
    unused = [number.name for number in model.rules.style if number.name not in own]
    is_read = any(map(model.has, ("features", "reward", "reflex", "adjust")))
    if unused and not (is_read or model.traits.is_external):
        raise RulesError(
            f"{name}.style has {unused[0]!r}, but nothing reads it; add features(self, state, seat)"
        )


def can_search(model: Model[State, Move]) -> bool:
    return model.has("tick") if model.traits.real_time else model.traits.is_simulated


def style_numbers(model: Model[State, Move], given: Collection[str] = ()) -> dict[str, Number]:
    """Every number in a style that sets those `given`: its search's, and the rules' own."""
    own = search_for(model, given).numbers if can_search(model) else ()
    numbers = {number.name: number for number in (*own, *model.style)}
    if LEARNED.name in given:  # so that a character still loads when the learned file is gone
        numbers.setdefault(LEARNED.name, LEARNED)
    return numbers


def full_style(numbers: Mapping[str, Number], given: Mapping[str, object]) -> Style:
    """Check part of a style, and fill in the defaults."""
    problems = Problems("style")
    values = parse_values(numbers, given, "name", problems)
    problems.raise_any()
    return {name: values.get(name, number.default) for name, number in numbers.items()}


def check_undecided(model: Model[State, Move], state: State) -> None:
    if model.odds(state):
        raise InputError("chance moves next in this position, so there is nothing to decide")


def rank_moves(
    rules: Rules[State, Move],
    state: State,
    style: Mapping[str, object] | None = None,
    *,
    nodes: int | None = None,
    evaluator: Evaluator | None = None,
    seed: int = 0,
) -> Ranking[Move]:
    """Rank the moves of `state` in one call. What `style` leaves out takes its default.

    With neither `nodes` nor a `depth`, alpha-beta and tree search stop at 10,000 nodes.
    """
    if not isinstance(rules, Rules):
        raise InputError(f"rank_moves needs an instance of Rules, not {quote(rules)}")
    model, style = model_of(rules), style or {}
    if model.traits.simultaneous:
        raise InputError("with simultaneous moves, use Opponent(rules, seat=...).decide(state)")
    kind = search_for(model, style)
    if nodes is None:
        nodes = USUAL_BUDGET if kind.needs_budget and "depth" not in style else UNLIMITED
    position = model.working_copy(model.whole(state))
    moment = Moment.now(model.particular.fps) if model.traits.real_time else None
    search = new_search(kind, model, evaluator)
    with model.thinking():
        check_undecided(model, position.state)
        adjusted = model.adjust(position.state, full_style(style_numbers(model, style), style))
        seat = model.turn(position.state)
        search.start(Request(position.state, adjusted, seat, nodes, seed, moment=moment))
        search.run()
        ranking: Ranking[Move] = search.ranking()
    return ranking.for_original(position)
