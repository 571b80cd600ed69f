"""What a search found."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from playertwo.core.scorer import Candidate


@dataclass(slots=True)
class Ranking:
    """A score for each legal move, in the rules' order. Lines and terms are found on demand."""

    moves: Sequence[Any]
    #: For the first of the moves; shorter than `moves` only if the search was cut short.
    values: list[float]
    depth: int
    nodes: int
    #: The index of the move that the rules fall back on, if every move loses.
    fallback: int | None
    #: The candidate with this index.
    candidate: Callable[[int], Candidate]
    #: The indices of moves that were only shown not to be best. Their values are upper bounds.
    bounds: frozenset[int] = frozenset()

    def order(self, values: list[float] | None = None) -> list[int]:
        """The moves' indices, best first by `values` (or the true ones). Ties keep their order."""
        scores = self.values if values is None else values
        order = sorted(range(len(scores)), key=scores.__getitem__, reverse=True)
        order += range(len(scores), len(self.moves))
        if self.fallback is not None:
            order.remove(self.fallback)
            order.insert(0, self.fallback)
        return order

    @property
    def best(self) -> Any:
        """The best move; None if there is no legal one."""
        return self.moves[self.order()[0]] if self.moves else None

    def candidates(self, count: int | None = None) -> list[Candidate]:
        """The best `count` moves, or all, with their lines and terms."""
        return [self.candidate(index) for index in self.order()[:count]]


def ranking_of(candidates: Sequence[Candidate]) -> Ranking:
    """For moves that were scored without a search."""
    values = [candidate.value or 0.0 for candidate in candidates]
    return Ranking([each.move for each in candidates], values, 0, 0, None, candidates.__getitem__)
