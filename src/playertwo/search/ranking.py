"""What a search found."""

import functools
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic

from playertwo.core.rng import Sampler
from playertwo.core.sandbox.uncopied import Immutable
from playertwo.core.sandbox.working_copy import WorkingCopy
from playertwo.core.score import LARGEST_ESTIMATE, WIN, Score, is_decisive, unpack
from playertwo.core.scorer import Candidate
from playertwo.core.variables import Move


@dataclass(slots=True)
class Ranking(Immutable, Generic[Move]):
    """A score for each legal move, in the rules' order. Lines and terms are found on demand."""

    moves: Sequence[Move]
    #: Each move's `Score.value`. It is shorter than `moves` only while a search has just begun.
    values: list[float]
    depth: int
    nodes: int
    #: The candidate with this index, less its score.
    explain: Callable[[int], Candidate[Move]]
    #: The indices of moves that were only shown not to be best. Their values are upper bounds.
    bounds: frozenset[int] = frozenset()
    #: By index: the scores that their values do not spell out, such as that of a proved draw.
    special: Mapping[int, Score] = field(default_factory=dict)
    #: The indices in the order in which they win ties; empty for the rules' order.
    tie_order: Sequence[int] = ()
    #: The index of a move that is made whatever the values say: the one that the rules fall back on
    #: if every move loses, or the one that has been drawn by `odds`.
    fallback: int | None = None
    #: Whether the search has allowed for every reply to every move.
    has_all_replies: bool = False
    #: The value of an even game, where the seat has rivals.
    even: float | None = None
    #: With simultaneous moves: the chance of each move, in the mixed strategy that it plays.
    odds: Sequence[float] = ()
    #: And the index of the move that a weak level is in the habit of making.
    habit: int = 0
    #: The labels of the moves that are planned for this turn.
    plan: tuple[Hashable, ...] = ()
    #: The index of the planned move, if that gives up a turn in which the policy would have acted.
    passing: int | None = None
    #: Where the values are not fit to be blurred by noise: the indices of the moves that a careless
    #: player might make in place of the best.
    slips: Sequence[int] | None = None
    #: By how much two values may differ through the luck of a search's samples.
    margin_of_error: float = 0.0
    #: From a search that checks another's choice: the index of a better move, and why.
    correction: tuple[int, str] | None = None
    #: In real time: what the next search goes on from.
    carried: Any = field(default=None, repr=False)

    @property
    def scores(self) -> list[Score]:
        """As `values`, but each says whether it is an estimate or a proved result."""
        return [self._score(index) for index in range(len(self.values))]

    @property
    def best(self) -> Move | None:
        """The best move; None if there is no legal one."""
        return self.moves[self.order()[0]] if self.moves else None

    def order(self, values: list[float] | None = None) -> list[int]:
        """The moves' indices, best first by `values` (or the true ones)."""
        scores = (self.odds or self.values) if values is None else values
        order = sorted(self.tie_order or range(len(scores)), key=scores.__getitem__, reverse=True)
        order += range(len(scores), len(self.moves))
        if self.fallback is not None:
            order.remove(self.fallback)
            order.insert(0, self.fallback)
        return order

    def candidates(self, count: int | None = None) -> list[Candidate[Move]]:
        """The best `count` moves, or all, with their lines and terms."""
        return [self.candidate(index) for index in self.order()[:count]]

    def candidate(self, index: int) -> Candidate[Move]:
        move = self.moves[index]
        if index >= len(self.values):
            return Candidate(move, None, (move,), {})
        found, score = self.explain(index), self._score(index)
        line = (move, *found.line[1:])
        # A search leaves the terms of a proved result to its score.
        return Candidate(move, score.value, line, found.terms or score.terms, found.note, score)

    def for_original(self, searched: WorkingCopy) -> "Ranking[Move]":
        """The same, with the user's own pieces in its moves, in place of the copy's."""
        if not searched.parts:
            return self
        return replace(self, moves=list(map(searched.original_move, self.moves)))

    def drawn_by(self, odds: Sequence[float], rng: Sampler) -> "Ranking[Move]":
        """The same, with its move drawn by these odds."""
        return replace(self, odds=odds, fallback=rng.weighted(odds))

    def filled_in(self, other: "Ranking[Move]", indices: Sequence[int]) -> "Ranking[Move]":
        """With the scores of these moves taken from another search of the same position."""
        values, special = self.values.copy(), dict(self.special)
        for index in indices:
            values[index], special[index] = other.values[index], other._score(index)
        explain = functools.partial(_explain_either, self, other, frozenset(indices))
        bounds = self.bounds - set(indices)
        return replace(self, values=values, special=special, explain=explain, bounds=bounds)

    def _score(self, index: int) -> Score:
        return self.special.get(index) or unpack(self.values[index])


def _explain_either(
    first: Ranking[Move], other: Ranking[Move], taken: frozenset[int], index: int
) -> Candidate[Move]:
    if index not in taken:
        return first.explain(index)
    note = f"at depth {other.depth}" if other.depth < first.depth else ""
    return replace(other.explain(index), note=note)


def ranking_of(candidates: Sequence[Candidate[Move]]) -> Ranking[Move]:
    """For moves that were scored without a search. Only 10**15 - n is taken for a win in n."""
    values = [candidate.value or 0.0 for candidate in candidates]
    for index, value in enumerate(values):
        if abs(value) > LARGEST_ESTIMATE and not (is_decisive(value) and abs(value) < WIN):
            values[index] = LARGEST_ESTIMATE if value > 0 else -LARGEST_ESTIMATE
    return Ranking([each.move for each in candidates], values, 0, 0, candidates.__getitem__)
