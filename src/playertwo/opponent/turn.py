"""Following a turn of several actions, so that it is planned, and waited for, only once.

A game's own loop may call an opponent only when it is to move, so the rival's moves are not always
seen. Instead each action is tried beforehand, to learn whether the turn will go on, and how.
"""

from typing import Any, NamedTuple

from playertwo.core.model import Model
from playertwo.search.chooser import Request
from playertwo.search.ranking import Ranking
from playertwo.search.stepwise import at_once
from playertwo.search.turns.labels import TurnPlan, label_of, without
from playertwo.search.turns.simulator import Simulator


class Turn(NamedTuple):
    """The turn so far. The default is one that has not begun."""

    actions: int = 0
    nodes: int = 0
    #: Whether it has come to a real choice, and so has paid the level's wait.
    has_waited: bool = False
    plan: TurnPlan = ()
    #: The digests of the position before its last action, and of those that may follow in the turn.
    before: str = ""
    expected: frozenset[str] = frozenset()
    #: Whether that action involved dice or hidden cards; and whether it keeps the turn regardless.
    rolled: bool = False
    may_surprise: bool = False
    is_sure_to_go_on: bool = False


def turn_so_far(model: Model, turn: Turn, state: Any, seat: int) -> tuple[Turn, bool]:
    """The turn that this position is part of, and whether all has gone according to plan."""
    if not turn.expected:
        return Turn(), False
    digest = model.digest(state, seat)
    if digest in turn.expected:
        return turn, not turn.rolled
    goes_on = turn.is_sure_to_go_on and turn.may_surprise and digest != turn.before
    return turn if goes_on else Turn(), False


def after_action(
    model: Model, turn: Turn, request: Request, ranking: Ranking, index: int, nodes: int
) -> Turn:
    """It has no `expected` positions if the action is sure to end the turn."""
    simulator, seat = Simulator(model, None, request), request.seat
    move = ranking.moves[index]
    outcomes = at_once(simulator.outcomes(request.state, move))
    kept = [state for _, state in outcomes if model.mover(state) == seat]
    if not kept:
        return Turn()
    return Turn(
        actions=turn.actions + 1,
        nodes=turn.nodes + nodes,
        has_waited=turn.has_waited or len(ranking.moves) > 1,
        plan=without(ranking.plan, label_of(model, move)),
        before=model.digest(request.state, seat),
        expected=frozenset(model.digest(state, seat) for state in kept),
        rolled=len(outcomes) > 1,
        may_surprise=len(outcomes) > 1 or model.traits.hidden_information,
        is_sure_to_go_on=len(kept) == len(outcomes),
    )
