"""How a level comes to a choice: what it searches, and how it errs.

A weakened opponent first glances at each move, and checks the best for a winning reply. If that
settles the matter, it moves. Otherwise it searches as far as its budget goes, and misjudges what it
finds. So it mostly errs by not seeing far, and overlooking a threat is a limit of its own.

`decide` keeps nothing. If a search is not done within the frame, it returns None. Later it is
called again from the top, and is given the finished searches' rankings once more.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

from playertwo.core.counter_rng import CounterRng, Stream
from playertwo.core.score import loses_at_once, wins_at_once
from playertwo.opponent.memory import Memory
from playertwo.opponent.noise import blurred
from playertwo.opponent.parameters import Parameters
from playertwo.opponent.setup import NewChooser
from playertwo.search.chooser import UNLIMITED, Request, Review
from playertwo.search.ranking import Ranking
from playertwo.search.regret import leaning_to

_OPENING_DECISIONS = 3
_A_SLIP = "a slip"

#: Of the nodes that the turn has left, the share for a check of a choice; and the most in any case.
_CHECK_SHARE, _MOST_CHECK_NODES = 0.3, 3000
#: A level with this much more noise than the top one never asks for a second opinion.
_HEEDLESS_NOISE = 0.5

#: Gives a chooser's ranking for a request; or None, if that will take more frames.
Search: TypeAlias = Callable[[NewChooser | None, Request], Ranking | None]


@dataclass(slots=True)
class Verdict:
    """A ranking as the opponent sees it, after noise and oversights."""

    ranking: Ranking
    #: The ranking's values as the opponent sees them; None if there is no noise.
    noisy: list[float] | None
    #: The moves' indices, in the order that it prefers them.
    order: list[int]
    usual_spread: float
    #: The indices of moves that it does not think of, however good they are.
    overlooked: Sequence[int] = ()
    #: Why the first in `order` has been put there, if a check has done that.
    reason: str = ""


def decide(
    parameters: Parameters, memory: Memory, request: Request, search: Search
) -> Verdict | None:
    limits, setup = parameters.limits, parameters.setup
    rng = CounterRng(request.seed, Stream.ERRORS)
    verdict = _choose(parameters, memory, request, search, rng)

    # 5. Ask the own bot's play-outs for a second opinion; and make no mistake that looks stupid.
    checks = []
    if setup.new_second_opinion:
        heeds = rng.random() * _HEEDLESS_NOISE >= limits.noise - parameters.top.noise
        checks += [setup.new_second_opinion] if heeds else []
    if setup.new_common_sense and (limits.weakens or setup.plans):
        checks.append(setup.new_common_sense)
    for new_check in checks:
        if verdict is None or len(verdict.ranking.values) < 2:
            break
        checked = search(new_check, _review(parameters, memory, request, verdict, 1))
        if checked is None:
            return None
        if checked.correction:
            index, reason = checked.correction
            order = sorted(verdict.order, key=lambda each: each != index)
            verdict = replace(verdict, order=order, reason=reason)
            if setup.new_lookout:
                verdict = _check_replies(parameters, memory, request, verdict, 1, search)
    return verdict


def _choose(
    parameters: Parameters, memory: Memory, request: Request, search: Search, rng: CounterRng
) -> Verdict | None:
    limits, setup = parameters.limits, parameters.setup
    looks_out = setup.new_lookout is not None and request.style.get("depth", 2) > 1

    if looks_out and limits.weakens:
        # 1. Glance at each move.
        ranking = search(setup.new_chooser, replace(request, budget=1))
        if ranking is None:
            return None
        glance, values = misjudge(parameters, memory, ranking, rng), ranking.values
        if len(values) < 2:
            return glance
        wins = [index for index in range(len(values)) if wins_at_once(values[index])]
        if wins:
            is_careless = rng.random() < _with_resolve(memory, parameters.win_oversight, 0.0)
            return _overlooking(glance, wins) if is_careless else glance

        # 2. Check the best ones for a reply that wins at once.
        checked = _check_replies(parameters, memory, request, glance, 2, search)
        if checked is None:
            return None
        found, order = checked.ranking.values, glance.order
        refuted = [index for index in order if found[index] != values[index]]
        if refuted and rng.random() < _with_resolve(memory, limits.oversight, 0.0):
            return _overlooking(glance, order[: order.index(refuted[0])])
        if sum(map(loses_at_once, found)) == len(values) - 1 or request.budget <= len(values):
            return checked

    # 3. Search; and again a move deeper, if the best move calls for that.
    ranking = search(setup.new_chooser, request)
    if ranking is not None and setup.searches and limits.look_deeper and len(ranking.values) > 1:
        best = ranking.order()[0]
        move, value = ranking.moves[best], ranking.values[best]
        is_worth_it = setup.rules.worth_deeper_look(request.state, move, value)
        if is_worth_it and rng.random() < limits.look_deeper:
            deeper = {**request.style, "depth": ranking.depth + 1}
            ranking = search(setup.new_chooser, replace(request, style=deeper))
    if ranking is None:
        return None

    # 4. Misjudge what it has found, though never so far as to walk into a loss in one.
    verdict = misjudge(parameters, memory, ranking, rng)
    has_seen_replies = ranking.has_all_replies and not setup.has_long_turns
    if looks_out and len(ranking.values) > 1 and not has_seen_replies:
        return _check_replies(parameters, memory, request, verdict, 1, search)
    return verdict


def misjudge(parameters: Parameters, memory: Memory, ranking: Ranking, rng: CounterRng) -> Verdict:
    noise, usual = parameters.limits.noise, memory.usual_spread
    if memory.began_at_start and memory.decisions < _OPENING_DECISIONS:
        noise = max(noise, parameters.opening_noise)
    elif memory.resolve:
        noise = _with_resolve(memory, noise, parameters.top.noise)
    if not (noise and parameters.setup.judges):
        return Verdict(ranking, None, ranking.order(), usual)
    if ranking.slips is not None:
        verdict = Verdict(ranking, None, ranking.order(), usual)
        if ranking.slips and rng.random() < noise / (1 + noise):
            order = list(dict.fromkeys([*ranking.slips, *verdict.order]))
            return replace(verdict, order=order, reason=_A_SLIP)
        return verdict
    if ranking.odds:  # errors that are new each time would only make it harder to read
        odds = leaning_to(ranking.odds, ranking.habit, noise / (1 + noise))
        ranking = ranking.drawn_by(odds, rng)
        return Verdict(ranking, None, ranking.order(), usual)
    noisy, usual = blurred(parameters.noise_law, ranking.values, noise, rng, usual)
    return Verdict(ranking, noisy, ranking.order(noisy), usual)


def _review(
    parameters: Parameters, memory: Memory, request: Request, verdict: Verdict, safe_moves: int
) -> Request:
    left = parameters.turn_nodes * parameters.share_left(memory.turn)
    budget = max(round(min(_CHECK_SHARE * left, _MOST_CHECK_NODES)), 1)
    review = Review(verdict.ranking, verdict.order, safe_moves, parameters.setup.has_long_turns)
    return replace(request, budget=budget, review=review)


def _check_replies(
    parameters: Parameters,
    memory: Memory,
    request: Request,
    verdict: Verdict,
    safe_moves: int,
    search: Search,
) -> Verdict | None:
    review, setup = _review(parameters, memory, request, verdict, safe_moves), parameters.setup
    review.budget = review.budget if setup.has_long_turns else UNLIMITED
    ranking = search(setup.new_lookout, review)
    if ranking is None:
        return None
    noisy, values = verdict.noisy, ranking.values
    if noisy:
        noisy = [x if loses_at_once(x) else seen for x, seen in zip(values, noisy, strict=True)]
    if verdict.reason and not loses_at_once(values[verdict.order[0]]):
        return replace(verdict, ranking=ranking, noisy=noisy)
    if verdict.reason:  # the lookout has gone down this order, and no other
        order = sorted(verdict.order, key=lambda index: loses_at_once(values[index]))
        return Verdict(ranking, noisy, order, verdict.usual_spread)
    return Verdict(ranking, noisy, ranking.order(noisy), verdict.usual_spread)


def _overlooking(verdict: Verdict, overlooked: list[int]) -> Verdict:
    order = sorted(verdict.order, key=overlooked.__contains__)
    return replace(verdict, order=order, overlooked=overlooked)


def _with_resolve(memory: Memory, limit: float, at_the_top: float) -> float:
    return limit + min(at_the_top - limit, 0) * memory.resolve
