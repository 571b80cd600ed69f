"""The base of the searches that check another's choice."""

from abc import abstractmethod
from dataclasses import replace

from playertwo.core.model.traits import Traits
from playertwo.search.ranking import Ranking
from playertwo.search.stepwise import Stepwise, Work


class Reviewer(Stepwise):
    """Its ranking is that of the request's `review`, with a `correction` if it has found one."""

    numbers = ()
    keeps_secrets = None

    @staticmethod
    def accepts(traits: Traits) -> bool:
        return True

    def ranking(self) -> Ranking:
        return replace(self._given, nodes=self.nodes, correction=self._correction)

    def _begin(self) -> None:
        assert self._request.review
        self._given, self._order = self._request.review.ranking, self._request.review.order
        self._has_long_turns = self._request.review.has_long_turns
        self._moves = self._model.moves(self._request.state)
        self._correction: tuple[int, str] | None = None

    def _search(self) -> Work[None]:
        try:
            yield from self._review()
        except Exception as error:
            self._simulator.say_where(error)
            raise

    @abstractmethod
    def _review(self) -> Work[None]: ...
