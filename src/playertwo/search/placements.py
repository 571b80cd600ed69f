"""The search of an attached action game: try each placement on a copy, and score its board."""

from contextlib import AbstractContextManager
from typing import ClassVar

from playertwo.core.action.routes import Placement, Router
from playertwo.core.action.trial import Copy, Position, Trial
from playertwo.core.errors import NotANumberError, RulesError
from playertwo.core.model.traits import Timing, Traits
from playertwo.core.native.bits import total
from playertwo.core.params import Number
from playertwo.core.rules import End
from playertwo.core.score import as_estimate, lost_in, won_in
from playertwo.core.scorer import Candidate
from playertwo.search.base import NamedSearch
from playertwo.search.chooser import UNLIMITED, Request
from playertwo.search.ranking import Ranking, ranking_of


class Placements(NamedSearch):
    """Every search makes each move once, and that is all that this one does, so it has no budget.

    It never looks past the piece in play, and so cannot use one that a player has not been shown.
    """

    name = "placements"
    numbers = (Number("tucks", 0, 0, 1, "1: also try sliding under overhangs, which needs row()"),)
    plain_nodes_per_frame = 8
    needs_budget: ClassVar[bool] = False

    @staticmethod
    def accepts(traits: Traits) -> bool:
        return traits.timing is Timing.STEERED

    def start(self, request: Request) -> None:
        position: Position = request.state
        self._request, self._trial = request, Trial(position)
        self._router = Router(self._trial, position.tap_frames)
        self._found: list[Candidate] = []
        self.nodes = 0
        with self._trial.world:
            start = self._router.start(position.delay_frames)
        self._tries = self._router.placements(start, bool(request.style["tucks"]))

    def working(self) -> AbstractContextManager[object]:
        return self._trial.world

    def run(self, nodes: int = UNLIMITED) -> bool:
        limit = self.nodes + nodes
        with self._trial.world:
            for found in self._tries:
                if found:
                    self._found.append(self._judge(*found))
                self.nodes = self._router.nodes
                if self.nodes >= limit:
                    return False
        return True

    def ranking(self) -> Ranking:
        """Quicker routes come first, and so win ties."""
        ranking = ranking_of(self._found.copy())
        ranking.depth, ranking.nodes = 1, self.nodes
        return ranking

    def _judge(self, placement: Placement, copy: Copy) -> Candidate:
        seat, result = self._trial.position.seat, copy.outcome
        if result not in (None, End.DRAW):
            return Candidate(
                placement, won_in(1) if result == seat else lost_in(1), (placement,), {}
            )
        terms = self._model.value_terms(self._evaluator, self._request.style, copy.board, seat)
        try:
            value = as_estimate(total(terms.values()))
        except NotANumberError:
            raise RulesError(f"{self._model.traits.name}.features() gave NaN") from None
        return Candidate(placement, value, (placement,), terms)
