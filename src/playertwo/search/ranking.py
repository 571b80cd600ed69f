"""What a search found."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from playertwo.core.scorer import Candidate
from playertwo.core.states.copying import Immutable


@dataclass(slots=True)
class Ranking(Immutable):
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

    def with_moves(self, convert: Callable[[Any], Any]) -> "Ranking":
        """The same, with each of `moves` converted, as for another copy of the state."""
        moves = list(map(convert, self.moves))
        return replace(self, moves=moves, candidate=functools.partial(_with_move, self, moves))


def _with_move(ranking: Ranking, moves: Sequence[Any], index: int) -> Candidate:
    found = ranking.candidate(index)
    return replace(found, move=moves[index], line=(moves[index], *found.line[1:]))


def ranking_of(candidates: Sequence[Candidate]) -> Ranking:
    """For moves that were scored without a search."""
    values = [candidate.value or 0.0 for candidate in candidates]
    return Ranking([each.move for each in candidates], values, 0, 0, None, candidates.__getitem__)
