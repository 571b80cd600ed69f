"""What every search shares: a budget in nodes, stopping and going on, and an answer at any time."""

import contextlib
from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import ClassVar, Generic, NamedTuple

from playertwo.core.counter_rng import shuffled
from playertwo.core.errors import InputError, NotANumberError, RulesError, UnfitDealError
from playertwo.core.model import Model
from playertwo.core.model.steps import Evaluator, Steps
from playertwo.core.model.traits import Traits
from playertwo.core.native import compiling
from playertwo.core.native.function import Compiled, StandInError, raise_plainly
from playertwo.core.params import Number
from playertwo.core.score import as_estimate, is_decisive
from playertwo.core.scorer import Candidate
from playertwo.core.variables import Move, State
from playertwo.search.chooser import UNLIMITED, Chooser, Request
from playertwo.search.ranking import Ranking

_RETRACED_NODES = 256


class Root(NamedTuple, Generic[State, Move]):
    """What was searched. A ranking keeps it, to work out a candidate's terms when asked."""

    model: Model[State, Move]
    evaluator: Evaluator | None
    request: Request[State]
    moves: Sequence[Move]

    def value_terms(self, state: State) -> Mapping[str, float]:
        terms = self.model.value_terms(self.evaluator, self.request.style, state, self.request.seat)
        return {name: as_estimate(value) for name, value in terms.items()}

    def last_terms(self, state: State) -> Mapping[str, float]:
        """For the position at the end of a line that is neither won nor lost."""
        if self.model.traits.points and self.model.outcome(state) is not None:
            return {"points": self.model.lead(state, self.request.seat)}
        return self.value_terms(state)


def adding_up_to(value: float, terms: Mapping[str, float]) -> dict[str, float]:
    """Whatever was found beyond the end of a line, as through chance, is the term `later`."""
    rest = value - sum(terms.values())
    return {**terms, "later": rest} if abs(rest) > 1e-9 * max(1.0, abs(value)) else dict(terms)


class NamedSearch(Chooser[State, Move]):
    """What the catalogue knows of a search of one model."""

    name: ClassVar[str]
    #: The numbers that it adds to a style.
    numbers: ClassVar[Sequence[Number]]
    #: The thinking speed of plain rules that give none.
    plain_nodes_per_frame: ClassVar[int]
    #: Whether it would go on too long with no budget, in a style that leaves `depth` out.
    needs_budget: ClassVar[bool] = True
    #: Whether it adds up the rules' `reward` along a line.
    rewards: ClassVar[bool] = False
    #: Of the rules' methods that only some searches call, those that it does.
    hooks: ClassVar[Sequence[str]] = ()
    #: Those of its numbers that have to be 0 unless the rules have a method, and its name.
    numbers_needing: ClassVar[Mapping[str, str]] = {}
    #: Whether it is for games with secrets, in which any other search would cheat; None for both.
    keeps_secrets: ClassVar[bool | None] = False

    def __init__(self, model: Model[State, Move], evaluator: Evaluator | None = None) -> None:
        self._model = model
        self._evaluator = evaluator

    @staticmethod
    @abstractmethod
    def accepts(traits: Traits) -> bool:
        """Whether it can play such a game."""


class Search(NamedSearch[State, Move]):
    """One that walks a stack of states. `ranking` has a legal answer at any point."""

    def __init__(self, model: Model[State, Move], evaluator: Evaluator | None = None) -> None:
        super().__init__(model, evaluator)
        self._moves: Sequence[Move] = ()
        self._set_up()

    def start(self, request: Request[State]) -> None:
        if request.budget < 1:
            raise InputError(f"a budget must be at least 1 node, not {request.budget}")
        self._request = request
        self._restart()

    def run(self, nodes: int = UNLIMITED) -> bool:
        self._finish_compiling(nodes)
        limit = min(self.nodes + nodes, self._budget)
        try:
            finished = self._work(limit) or self.nodes >= self._budget
        except StandInError:
            self._restart()
            return self.run(limit)
        except NotANumberError:
            raise RulesError(
                f"{self._model.traits.name}: a feature, reward or evaluator gave NaN; "
                "look for 0 / 0 or inf - inf"
            ) from None
        except UnfitDealError:
            raise RulesError(
                f"{self._model.traits.name}: a seat's moves differ between deals from one view, so "
                "the view or the deal is wrong; run `playertwo check`"
            ) from None
        except Exception as error:
            if isinstance(self._loop, Compiled) and not isinstance(error, RulesError):
                self._retrace(self._loop, error)
            raise
        if finished:
            self._states.finish()
        return finished

    @abstractmethod
    def prepare(self) -> None:
        """Run the loop on nothing, which compiles it."""

    @abstractmethod
    def _set_up(self) -> None:
        """Call `_bind`, and make room."""

    @abstractmethod
    def _begin(self) -> None: ...

    @abstractmethod
    def _work(self, limit: int) -> bool:
        """Go on until `nodes` reaches `limit`. Returns True if there is nothing more to find."""

    @property
    def _root(self) -> Root[State, Move]:
        return Root(self._model, self._evaluator, self._request, self._moves)

    def _bind(self, build: Callable[[Steps], Callable[..., object]], plies: int) -> None:
        self._states = self._model.stack(self._evaluator, plies)
        self._loop = self._states.bind(build)

    def _finish_compiling(self, nodes: int) -> None:
        if nodes == UNLIMITED and isinstance(self._loop, Compiled):
            compiling.finish()  # plain Python could take hours over it

    def _deepest(self) -> int:
        """The most that a style's `depth` can be."""
        numbers = (*self._model.rules.style, *self.numbers)
        return int(next(number for number in numbers if number.name == "depth").high)

    def _restart(self) -> None:
        self._moves = self._states.load(self._request.state, self._request.style)
        self.nodes = 0
        # Every search first makes each move once, so that none is overlooked for its place.
        is_forced = self._request.skips_forced and len(self._moves) == 1
        self._budget = 1 if is_forced else max(self._request.budget, len(self._moves))
        #: The root moves' indices: the best so far first, and so in the order that breaks ties.
        self._order = list(range(len(self._moves)))
        if self._request.shuffles and not self._model.ties_to_first:
            self._order = shuffled(self._order, self._request.seed)
        self._begin()

    def _reorder(self, values: Sequence[float]) -> None:
        """After a pass. A move keeps its place until another is strictly better, so of two that
        come to the same in the end, the one that gets there sooner is played."""
        if self._model.ties_to_first:
            self._order.sort()
        self._order.sort(key=values.__getitem__, reverse=True)

    def _ranking_of(
        self, values: list[float], depth: int, explain: Callable[[int], Candidate[Move]]
    ) -> Ranking[Move]:
        ranking = Ranking(self._moves, values, depth, self.nodes, explain)
        if values and len(values) == len(self._moves):
            ranking.tie_order = self._order.copy()
            if max(values) < 0 and is_decisive(max(values)):
                ranking.fallback = self._model.fallback(self._request.state, self._moves)
        return ranking

    def _retrace(self, loop: Compiled[..., object], error: Exception) -> None:
        """Machine code has no traceback. So search again, and take the last nodes in Python."""
        self._restart()
        safe = 0
        with contextlib.suppress(Exception):
            while safe < self._budget and not self._work(safe + _RETRACED_NODES):
                safe = self.nodes
        self._restart()
        self._work(safe)
        self._loop = loop.py_func
        try:
            raise_plainly(error, self._work, safe + _RETRACED_NODES)
        finally:
            self._loop = loop
