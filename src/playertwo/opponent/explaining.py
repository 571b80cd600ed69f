"""Filling in the values that a search had no need of, after it has chosen."""

from dataclasses import replace

from playertwo.opponent.decision import Decision
from playertwo.search.chooser import UNLIMITED, Chooser, Request

#: To value every move takes a few times the nodes that it takes to find the best.
_EXTRA_BUDGET = 5


def with_all_values(decision: Decision, chooser: Chooser, request: Request) -> Decision:
    """The same choice, explained. `request` is the one that it answered."""
    first, budget = decision.ranking, decision.limits.nodes
    is_forced = len(first.moves) == 1 and first.nodes > 0
    if is_forced:
        request = replace(request, budget=budget or UNLIMITED)
    elif first.bounds:
        style = {**request.style, "depth": max(first.depth, 1)}
        request = replace(request, style=style, budget=_EXTRA_BUDGET * decision.nodes)
    else:
        return decision
    chooser.start(replace(request, exact=True, skips_forced=False))
    chooser.run()
    second = chooser.ranking()
    nodes = decision.nodes + second.nodes
    if is_forced:
        return replace(
            decision, ranking=second, noisy=decision.noisy and second.values, nodes=nodes
        )
    # A shallower or selective search may think more of a move than the one that chose did.
    agreed = [i for i in first.bounds - {decision.order[0]} if second.values[i] <= first.values[i]]
    ranking = first.filled_in(second, agreed)
    order = sorted(ranking.order(), key=decision.order[0].__ne__)
    return replace(decision, ranking=ranking, order=order, nodes=nodes)
