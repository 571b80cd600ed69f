"""What a decision asks of its chooser."""

from typing import Any

from playertwo.core.counter_rng import Stream, child_seed, draws
from playertwo.core.rules import Style
from playertwo.opponent.memory import Memory
from playertwo.opponent.parameters import Parameters
from playertwo.opponent.standoff import is_standoff
from playertwo.opponent.turn import turn_so_far
from playertwo.search.chooser import UNLIMITED, Request

_LEAST_BUDGET = 0.457  # (this + u) squared, for u from 0 to 1, averages 1 and runs from 0.2 to 2.1
_REPLANNING_SHARE = 0.5


def next_request(
    parameters: Parameters, memory: Memory, state: Any, seat: int, match_seed: int
) -> tuple[Request, Memory]:
    """Also returns the memory, with its turn brought up to this position."""
    setup, seed = parameters.setup, child_seed(match_seed, memory.decisions + 1)
    style, budget, is_as_planned = parameters.style, UNLIMITED, False
    if memory.turn.actions:
        turn, is_as_planned = turn_so_far(setup.model, memory.turn, state, seat)
        memory = memory._replace(turn=turn)
    if setup.searches:
        budget = _budget(parameters, memory, seed, is_as_planned)
        style = setup.model.adjust(state, style)
        if parameters.limits.extra_depth:
            style = _with_extra_depth(parameters, style, seed)
    weakens = parameters.limits.weakens
    request = Request(
        state,
        style,
        seat,
        budget,
        seed,
        exact=weakens,
        shuffles=weakens,
        skips_forced=not setup.has_fixed_work,
        plan=memory.turn.plan,
    )
    return request, memory


def _budget(parameters: Parameters, memory: Memory, seed: int, is_as_planned: bool) -> int:
    limits, most = parameters.limits, parameters.most_nodes or UNLIMITED
    if memory.passes and is_standoff(memory.passes):
        return 1  # which leaves the turn to the policy
    if not limits.nodes:
        return most
    times_more_at_the_top = max(parameters.top.nodes / limits.nodes, 1)
    nodes = limits.nodes * times_more_at_the_top**memory.resolve
    if limits.noise:  # or strength would jump as a budget buys a depth
        nodes *= (_LEAST_BUDGET + draws(seed, Stream.EFFORT, 0, 1)[0]) ** 2
    if memory.turn.actions:
        nodes *= parameters.share_left(memory.turn)
    if memory.turn.has_waited and parameters.setup.plans:
        nodes *= 0 if is_as_planned else _REPLANNING_SHARE
    return min(max(1, round(nodes)), most)


def _with_extra_depth(parameters: Parameters, style: Style, seed: int) -> Style:
    can_deepen = style.get("depth", 0) < parameters.setup.deepest
    if can_deepen and draws(seed, Stream.EFFORT, 1, 1)[0] < parameters.limits.extra_depth:
        return {**style, "depth": style["depth"] + 1}
    return style
