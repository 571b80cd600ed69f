"""A search that is written as a generator, which yields once for each move that it makes."""

from abc import abstractmethod
from collections.abc import Generator
from typing import TypeAlias, TypeVar

from playertwo.core.variables import Move, State
from playertwo.search.base import NamedSearch
from playertwo.search.chooser import UNLIMITED, Request
from playertwo.search.turns.simulator import Simulator

Result = TypeVar("Result")
#: Part of such a search. Use it as `result = yield from part()`.
Work: TypeAlias = Generator[None, None, Result]


def at_once(work: Work[Result]) -> Result:
    while True:
        try:
            next(work)
        except StopIteration as stop:
            return stop.value  # type: ignore[no-any-return]


class Stepwise(NamedSearch[State, Move]):
    """It is simply stopped when its budget runs out, so `ranking` must hold at every yield."""

    def start(self, request: Request[State]) -> None:
        self._request = request
        self._simulator = Simulator(self._model, self._evaluator, request)
        self.nodes = 0
        self._budget: float = request.budget
        self._begin()
        self._steps: Work[None] = self._search()

    def run(self, nodes: int = UNLIMITED) -> bool:
        limit = self.nodes + nodes
        while self.nodes < limit:
            if self.nodes >= self._budget or next(self._steps, True):
                return True
            self.nodes += 1
        return False

    @abstractmethod
    def _begin(self) -> None:
        """Set up whatever `ranking` reads."""

    @abstractmethod
    def _search(self) -> Work[None]: ...
