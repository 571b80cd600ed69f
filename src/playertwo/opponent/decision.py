"""A decision, with all that is needed to explain it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from playertwo.core.model.base import are_equal
from playertwo.core.rules import Rules, Style
from playertwo.core.scorer import Candidate
from playertwo.opponent.dial import Limits
from playertwo.search.ranking import Ranking


@dataclass(slots=True)
class Decision:
    """The move that was chosen, and how every other was judged."""

    #: The seat's turn, as `Game.turn` gives it, and the state that was searched.
    turn: int | None
    position: Any
    ranking: Ranking
    #: The ranking's values after noise; None if there was no noise.
    noisy: list[float] | None
    #: Indices into the ranking's moves, in the order that the opponent prefers them.
    order: list[int]
    #: The move being made: the first in `order` that the hands can still manage.
    move: Any
    mood: str
    #: After the character's pace is applied.
    limits: Limits
    #: All that were searched, with those of a deeper look, or of filling in the other values.
    nodes: int
    #: The character's, in this mood.
    style: Style
    #: Those that it searched, which name its moves.
    rules: Rules
    #: The indices of a block or a win that it did not think of. They come last in `order`.
    overlooked: Sequence[int] = ()
    #: Why the first in `order` comes before moves that are worth more, such as "a slip".
    reason: str = ""

    def __deepcopy__(self, memo: dict[int, object]) -> "Decision":
        return replace(self)  # only `move` ever changes

    @property
    def chosen(self) -> int:
        """The index of `move` among the ranking's moves."""
        moves = self.ranking.moves
        return next(
            i for i in self.order if moves[i] is self.move or are_equal(moves[i], self.move)
        )

    def candidates(self, count: int | None = None) -> list[Candidate]:
        """The first `count` moves in `order`, or all, with their lines and terms."""
        return list(map(self._candidate, self.order[:count]))

    def _candidate(self, index: int) -> Candidate:
        found = self.ranking.candidate(index)
        if self.reason and index == self.order[0]:
            return replace(found, note=self.reason)
        return replace(found, note="overlooked") if index in self.overlooked else found
