"""How a level comes to a choice: what it asks its choosers, and how it errs.

A weakened opponent first glances at each move, and checks the best for a winning reply. If that
settles the matter, it moves. Otherwise it searches as far as its budget goes, and misjudges what it
finds. So it mostly errs by not seeing far, and overlooking a threat is a limit of its own.
"""

import functools
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias

from playertwo.core.rng import Rng
from playertwo.core.score import loses_at_once, wins_at_once
from playertwo.opponent.match_memory import MatchMemory
from playertwo.opponent.mind import Mind
from playertwo.opponent.parameters import Parameters
from playertwo.search.chooser import UNLIMITED, Chooser, Request, Review
from playertwo.search.ranking import Ranking
from playertwo.search.regret import leaning_to

_LEAST_BUDGET = 0.457  # (this + u) squared, for u from 0 to 1, averages 1 and runs from 0.2 to 2.1
_OPENING_DECISIONS = 3


class Question(NamedTuple):
    """A request, and the kind of chooser that is to answer it."""

    new_chooser: Callable[[], Chooser]
    request: Request


class Judgement(NamedTuple):
    """A ranking as the opponent sees it, after noise and oversights."""

    ranking: Ranking
    #: The ranking's values as the opponent sees them; None if there is no noise.
    noisy: list[float] | None
    usual_spread: float
    #: The indices of moves that it does not think of, however good they are.
    overlooked: Sequence[int] = ()

    @property
    def order(self) -> list[int]:
        order = self.ranking.order(self.noisy)
        if self.overlooked:
            order.sort(key=self.overlooked.__contains__)
        return order


#: It yields each question, and is sent the answer.
Steps: TypeAlias = Generator[Question, Ranking, Judgement]


@dataclass
class Reasoning:
    """Its steps follow from these fields and the answers alone, so they can be taken again."""

    mind: Mind
    parameters: Parameters
    memory: MatchMemory
    #: With no limit on its budget.
    request: Request
    seed: int

    @functools.cached_property
    def rng(self) -> Rng:
        return Rng(self.seed)

    def steps(self) -> Steps:
        mind, request = self.mind, self.request
        if mind.way != "search":
            return self.misjudge((yield self._ask(request)))
        moves = 0 if mind.has_fixed_work else len(mind.model.moves(request.state))
        request = replace(request, budget=1 if moves == 1 else self._budget())
        if (chance := self.parameters.limits.extra_depth) and self.rng.random() < chance:
            request = self._one_deeper(request)
        looks_out = mind.new_lookout and moves > 1 and request.style.get("depth", 2) > 1

        if looks_out and self.parameters.limits.weakens:
            glance = self.misjudge((yield self._ask(replace(request, budget=1))))
            wins = [i for i, value in enumerate(glance.ranking.values) if wins_at_once(value)]
            if wins:
                misses = self._is_careless(self.parameters.win_oversight)
                return glance._replace(overlooked=wins) if misses else glance
            checked = yield from self._check_replies(glance, safe_moves=2)
            order, values = glance.order, checked.ranking.values
            refuted = [index for index in order if values[index] != glance.ranking.values[index]]
            if refuted and self._is_careless(self.parameters.limits.oversight):
                return glance._replace(overlooked=order[: order.index(refuted[0])])
            if sum(map(loses_at_once, values)) == moves - 1 or request.budget <= moves:
                return checked

        ranking = yield self._ask(request)
        if self._looks_deeper(ranking):
            deeper = {**request.style, "depth": ranking.depth + 1}
            ranking = yield self._ask(replace(request, style=deeper))
        judgement = self.misjudge(ranking)
        if looks_out and not ranking.has_all_replies:
            return (yield from self._check_replies(judgement, safe_moves=1))
        return judgement

    def misjudge(self, ranking: Ranking) -> Judgement:
        usual, noise = self.memory.usual_spread, self._noise
        if not (noise and self.mind.judges):
            return Judgement(ranking, None, usual)
        if ranking.odds:  # errors that are new each time would only make it harder to read
            odds = leaning_to(ranking.odds, ranking.habit, noise / (1 + noise))
            return Judgement(ranking.drawn_by(odds, self.rng), None, usual)
        noisy, usual = self.parameters.noise_law(ranking.values, noise, self.rng.random, usual)
        return Judgement(ranking, noisy, usual)

    @property
    def _noise(self) -> float:
        memory, noise = self.memory, self.parameters.limits.noise
        if memory.began_at_start and memory.decisions <= _OPENING_DECISIONS:
            return max(noise, self.parameters.opening_noise)
        return self._with_resolve(noise, self.parameters.top.noise)

    def _is_careless(self, chance: float) -> bool:
        return self.rng.random() < self._with_resolve(chance, 0.0)

    def _with_resolve(self, limit: float, at_the_top: float) -> float:
        return limit + min(at_the_top - limit, 0) * self.memory.resolve

    def _budget(self) -> int:
        limits, most = self.parameters.limits, self.parameters.most_nodes or UNLIMITED
        if not limits.nodes:
            return most
        times_more_at_the_top = max(self.parameters.top.nodes / limits.nodes, 1)
        nodes = limits.nodes * times_more_at_the_top**self.memory.resolve
        if limits.noise:  # or strength would jump as a budget buys a depth
            nodes *= (_LEAST_BUDGET + self.rng.random()) ** 2
        return min(max(1, round(nodes)), most)

    def _one_deeper(self, request: Request) -> Request:
        number = self.mind.numbers.get("depth")
        if number is None or request.style["depth"] >= number.high:
            return request
        return replace(request, style={**request.style, "depth": request.style["depth"] + 1})

    def _ask(self, request: Request) -> Question:
        assert self.mind.new_chooser
        return Question(self.mind.new_chooser, request)

    def _check_replies(self, judgement: Judgement, safe_moves: int) -> Steps:
        assert self.mind.new_lookout
        review = Review(judgement.ranking, judgement.order, safe_moves)
        ranking = yield Question(self.mind.new_lookout, replace(self.request, review=review))
        if noisy := judgement.noisy:
            pairs = zip(ranking.values, noisy, strict=True)
            noisy = [value if loses_at_once(value) else seen for value, seen in pairs]
        return Judgement(ranking, noisy, judgement.usual_spread)

    def _looks_deeper(self, ranking: Ranking) -> bool:
        chance = self.parameters.limits.look_deeper
        if not chance or len(ranking.values) < 2:
            return False
        best, rules = ranking.order()[0], self.mind.model.rules
        worth = rules.worth_deeper_look(
            self.request.state, ranking.moves[best], ranking.values[best]
        )
        return bool(worth) and self.rng.random() < chance
