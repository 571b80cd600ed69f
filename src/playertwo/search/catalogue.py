"""Which search suits which rules, and the numbers that it adds to their style."""

import math
from collections.abc import Mapping
from typing import Any

from playertwo.core.contracts import check_shape
from playertwo.core.errors import InputError, Problems, RulesError, quote, unknown
from playertwo.core.params import Number, parse_values
from playertwo.core.real_time import RealTimeRules
from playertwo.core.rules import Rules, Style
from playertwo.core.scorer import Scorer
from playertwo.core.script import Script
from playertwo.search.alphabeta import AlphaBeta
from playertwo.search.base import Search
from playertwo.search.beam import Beam
from playertwo.search.lookahead import Lookahead
from playertwo.search.ranking import Ranking
from playertwo.search.rollouts import Rollouts
from playertwo.search.scoring import Evaluator
from playertwo.search.selective import Selective
from playertwo.search.tree import TreeSearch

_KINDS: tuple[type[Search], ...] = (Lookahead, Beam, AlphaBeta, Selective, TreeSearch, Rollouts)
SEARCHES = {kind.name: kind for kind in _KINDS}
USUAL_BUDGET = 10_000


def search_for(rules: Rules[Any, Any]) -> type[Search]:
    name = type(rules).__name__
    if rules.hidden_information:
        raise RulesError(
            f"{name} has hidden information, and these searches would cheat by seeing it. Give "
            "them rules whose state is only what one player knows, with the rest as chance (odds)"
        )
    check_shape(rules)
    able = _able(rules)
    if rules.search:
        if rules.search not in SEARCHES:
            raise RulesError(f"{name}.search: {unknown('search', rules.search, SEARCHES)}")
        kind = SEARCHES[rules.search]
        if kind not in able:
            fit = " or ".join(each.name for each in dict.fromkeys(able))
            raise RulesError(f"{name}.search: {kind.name} cannot play these rules; use {fit}")
    else:
        kind = able[0] if rules.declares("features") else able[-1]
        if rules.declares("reward"):
            kind = next((each for each in able if each in (Lookahead, Beam)), able[0])
    if rules.declares("reward") and kind not in (Lookahead, Beam):
        raise RulesError(
            f"{name}.reward() is for the look-ahead or beam, and these rules need {kind.name}; "
            "keep the running total in the state, and make it a feature"
        )
    _check_style(rules, kind)
    return kind


def _check_style(rules: Rules[Any, Any], kind: type[Search]) -> None:
    name, own = type(rules).__name__, {number.name: number for number in kind.numbers}
    for number in rules.style:
        if number.name in own and not own[number.name].low <= number.low <= number.high < math.inf:
            raise RulesError(
                f"{name}.style: {number.name!r} is a number of the {kind.name} search; rename "
                f"yours, or replace that one with a range from {own[number.name].low:g} or more"
            )
    unused = [number.name for number in rules.style if number.name not in own]
    if unused and not any(map(rules.declares, ("features", "reward", "reflex", "adjust"))):
        raise RulesError(
            f"{name}.style has {unused[0]!r}, but nothing reads it; add features(self, state, seat)"
        )


def _able(rules: Rules[Any, Any]) -> list[type[Search]]:
    """Those that can play these rules: first the best with features, last the best without."""
    if isinstance(rules, RealTimeRules):
        return [Rollouts]
    if rules.seats > 2 or (rules.seats == 2 and rules.declares("odds")):
        return [TreeSearch]
    if rules.declares("odds"):
        return [TreeSearch, Beam, TreeSearch]
    duel: list[type[Search]] = [AlphaBeta, Selective, TreeSearch]
    return duel if rules.seats == 2 else [Lookahead, Beam, *duel]


def style_numbers(
    rules: Rules[Any, Any], mind: str | Scorer | type[Script] = ""
) -> dict[str, Number]:
    """Every number in a style: a scorer's or script's own, or the search's and the rules'."""
    if not isinstance(mind, str):
        return {number.name: number for number in mind.style}
    mind = usual_mind(rules) if mind in ("", "usual") else mind
    own_way = rules.minds.get(mind)
    if isinstance(own_way, Rules):
        rules = own_way
    elif own_way:
        return {number.name: number for number in own_way.style}
    own = search_for(rules).numbers if can_search(rules) else ()
    return {number.name: number for number in (*own, *rules.style)}


def model_of(rules: Rules[Any, Any], mind: object) -> Rules[Any, Any]:
    """The rules that a character with this mind searches."""
    own = rules.minds.get(mind) if isinstance(mind, str) else None
    return own if isinstance(own, Rules) else rules


def can_search(rules: Rules[Any, Any]) -> bool:
    return not isinstance(rules, RealTimeRules) or rules.declares("tick")


def usual_mind(rules: Rules[Any, Any]) -> str:
    """How a character that names no `mind` plays: by reflex, by search, or by the game's own."""
    if isinstance(rules, RealTimeRules) and rules.declares("reflex"):
        return "reflex"
    judges = not isinstance(rules, RealTimeRules) or rules.declares("features")
    return "search" if judges else next(iter(rules.minds), "search")


def full_style(
    rules: Rules[Any, Any], given: Mapping[str, object], mind: str | Scorer | type[Script] = ""
) -> Style:
    """Check part of a style, and fill in the defaults."""
    numbers = style_numbers(rules, mind)
    problems = Problems("style")
    values = parse_values(numbers, given, "name", problems)
    problems.raise_any()
    return {name: values.get(name, number.default) for name, number in numbers.items()}


def check_undecided(rules: Rules[Any, Any], state: Any) -> None:
    if rules.odds(state):
        raise InputError("chance moves next in this position, so there is nothing to decide")


def rank_moves(
    rules: Rules[Any, Any],
    state: Any,
    style: Mapping[str, object] | None = None,
    *,
    nodes: int | None = None,
    evaluator: Evaluator | None = None,
    seed: int = 0,
) -> Ranking:
    """Rank the moves of `state` in one call. What `style` leaves out takes its default.

    With neither `nodes` nor a `depth`, alpha-beta and tree search stop at 10,000 nodes.
    """
    if not isinstance(rules, Rules):
        raise InputError(f"rank_moves needs an instance of Rules, not {quote(rules)}")
    kind, style = search_for(rules), style or {}
    if nodes is None and kind.needs_budget and "depth" not in style:
        nodes = USUAL_BUDGET
    search = kind(rules, evaluator)
    adjusted = rules.adjust(state, full_style(rules, style))
    check_undecided(rules, state)
    search.start(state, adjusted, rules.turn(state), nodes, seed)
    search.run()
    return search.ranking()
