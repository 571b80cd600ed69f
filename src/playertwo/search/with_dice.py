"""The searches of rules that roll dice of their own, and do not declare them by `odds`."""

import functools
import math
from collections.abc import Callable, Sequence
from dataclasses import replace

from playertwo.core.model import Model
from playertwo.core.model.dice import Dice
from playertwo.core.model.steps import Evaluator
from playertwo.core.sandbox.luck import Roll
from playertwo.core.sandbox.present import present
from playertwo.core.score import Score, is_decisive, softened
from playertwo.core.scorer import Candidate
from playertwo.core.variables import Move, State
from playertwo.search.alphabeta import AlphaBeta
from playertwo.search.base import NamedSearch, adding_up_to
from playertwo.search.beam import Beam
from playertwo.search.chooser import UNLIMITED, USUAL_BUDGET, Chooser, Request
from playertwo.search.lookahead import Lookahead
from playertwo.search.lookout import Lookout
from playertwo.search.ranking import Ranking
from playertwo.search.tree import TreeSearch

#: The moves that are made to find outcomes are set against the budget after each so many nodes.
_NODES_A_COUNT = 8
#: Roll-outs are repeated this often: the more, if each can still look two holds ahead.
_FEWEST_RUNS, _MOST_RUNS = 4, 12
_WIN_WORTH = 100  # in a mean over runs, as so many times the largest estimate


class Expecting(Chooser[State, Move]):
    """For a game of turns: a search that takes chance, with a move of it after each roll."""

    def __init__(
        self, model: Model, usual: type[NamedSearch], evaluator: Evaluator | None = None
    ) -> None:
        self._dice = Dice(lists_outcomes=usual is not Lookout)
        model = model.adapted(self._dice, has_chance=True)
        kinds = (usual, Beam if usual is Lookahead else AlphaBeta, TreeSearch)
        self._kind = next(kind for kind in kinds if kind.accepts(model.traits))
        self._search = self._kind(model, evaluator)
        self._is_replaced = self._kind is not usual

    @property
    def nodes(self) -> int:  # type: ignore[override]
        return self._search.nodes + self._counted

    def start(self, request: Request[State]) -> None:
        style = {number.name: number.default for number in self._kind.numbers} | dict(request.style)
        is_endless = self._is_replaced and self._kind is TreeSearch and request.budget == UNLIMITED
        self._budget, self._counted = USUAL_BUDGET if is_endless else request.budget, 0
        self._dice.begin(request.seed)
        self._search.start(replace(request, style=style, budget=self._budget))

    def run(self, nodes: int = UNLIMITED) -> bool:
        search, limit = self._search, self.nodes + nodes
        while self.nodes < limit:
            if search.run(min(limit - self.nodes, _NODES_A_COUNT - search.nodes % _NODES_A_COUNT)):
                return True
            if search.nodes % _NODES_A_COUNT == 0:
                self._counted = self._dice.extra_nodes
                if self._counted and self.nodes >= self._budget:
                    return True
        return False

    def ranking(self) -> Ranking[Move]:
        ranking = replace(self._search.ranking(), nodes=self.nodes)
        if self._dice.is_exact:
            return ranking
        # What holds for every sample is likely, and no more.
        scores = enumerate(ranking.scores)
        doubted = {index: Score(x.value) for index, x in scores if x.proved and x.moves > 1}
        return replace(ranking, special={**ranking.special, **doubted})


class Averaging(Chooser[State, Move]):
    """For real time, where dice may fall on every frame: the mean of several whole searches."""

    def __init__(
        self, model: Model, usual: type[NamedSearch], evaluator: Evaluator | None = None
    ) -> None:
        self._model, self._search = model, usual(model, evaluator)

    @property
    def nodes(self) -> int:  # type: ignore[override]
        under_way = self._search.nodes if len(self._rankings) < self._runs else 0
        return sum(ranking.nodes for ranking in self._rankings) + under_way

    def start(self, request: Request[State]) -> None:
        moves = len(self._model.moves(request.state))
        self._runs = min(max(request.budget // (2 * moves + moves**2), _FEWEST_RUNS), _MOST_RUNS)
        self._request = replace(request, budget=max(request.budget // self._runs, 1))
        self._rankings: list[Ranking[Move]] = []
        self._start_a_run()

    def run(self, nodes: int = UNLIMITED) -> bool:
        limit = self.nodes + nodes
        while len(self._rankings) < self._runs:
            if self.nodes >= limit or not self._search.run(limit - self.nodes):
                return False
            self._rankings.append(self._search.ranking())
            if len(self._rankings) < self._runs:
                self._start_a_run()
        return True

    def ranking(self) -> Ranking[Move]:
        if not self._rankings:
            return self._search.ranking()
        first, columns = (
            self._rankings[0],
            list(zip(*(x.values for x in self._rankings), strict=True)),
        )
        estimates = [abs(value) for column in columns for value in column if not is_decisive(value)]
        win_worth = _WIN_WORTH * max([*estimates, 1.0])
        values = [math.fsum(softened(x, win_worth) for x in each) / len(each) for each in columns]
        explain = functools.partial(_explain, first.explain, values)
        return replace(first, values=values, nodes=self.nodes, explain=explain)

    def _start_a_run(self) -> None:
        assert present.world
        roll = Roll(self._request.seed, len(self._rankings), self._runs)
        present.world.begin(roll, self._request.moment)
        self._search.start(self._request)


def _explain(
    explain: Callable[[int], Candidate[Move]], values: Sequence[float], index: int
) -> Candidate[Move]:
    first = explain(index)
    return replace(first, terms=adding_up_to(values[index], first.terms))


def with_dice(usual: type[NamedSearch], evaluator: Evaluator | None, model: Model) -> Chooser:
    return (Averaging if model.traits.real_time else Expecting)(model, usual, evaluator)
