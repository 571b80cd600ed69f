"""The choosers that need no search, and answer at once."""

from abc import abstractmethod
from collections.abc import Sequence

from playertwo.core.buttons import Buttons
from playertwo.core.counter_rng import CounterRng, Stream, draws
from playertwo.core.errors import RulesError, quote
from playertwo.core.model import Model
from playertwo.core.model.bot import bot_scores
from playertwo.core.real_time import Player, Reflex
from playertwo.core.scorer import Candidate, Scorer
from playertwo.core.variables import Move, State
from playertwo.search.chooser import UNLIMITED, Chooser, Request
from playertwo.search.ranking import Ranking, ranking_of
from playertwo.search.turns.labels import likenesses
from playertwo.search.turns.slips import nearest, sounds_like_a_pass


class _Instant(Chooser):
    """A chooser that has its whole answer as soon as it starts."""

    def __init__(self, model: Model) -> None:
        self._model = model

    def start(self, request: Request[State]) -> None:
        self._ranking = ranking_of(self._candidates(request))

    def run(self, nodes: int = UNLIMITED) -> bool:
        return True

    def ranking(self) -> Ranking[Move]:
        return self._ranking

    @abstractmethod
    def _candidates(self, request: Request[State]) -> Sequence[Candidate]: ...


class First(_Instant):
    """Takes the first legal move."""

    def _candidates(self, request: Request[State]) -> Sequence[Candidate]:
        return [_alone(move, "chance", 0.0) for move in self._model.moves(request.state)]


class Random(_Instant):
    """Takes any legal move, each as likely as the next."""

    def _candidates(self, request: Request[State]) -> Sequence[Candidate]:
        moves = self._model.moves(request.state)
        numbers = draws(request.seed, Stream.CHOOSER, 0, len(moves))
        return [_alone(move, "chance", each) for move, each in zip(moves, numbers, strict=True)]


class ByReflex(_Instant):
    """Takes the buttons that a reflex gives."""

    def __init__(self, model: Model, reflex: Reflex) -> None:
        super().__init__(model)
        self._reflex = reflex

    def _candidates(self, request: Request[State]) -> Sequence[Candidate]:
        me = Player(request.seat, request.style, request.aim_error)
        held = self._reflex(request.state, me)
        if held not in range(256):
            raise unfit_reflex(held)
        return reflex_ranking(held, request.aim_error).candidates()


def reflex_ranking(held: int, aim_error: float) -> Ranking[Buttons]:
    return ranking_of([_alone(Buttons(held), "aim_error", aim_error)])


def unfit_reflex(held: object) -> RulesError:
    return RulesError(
        f"the reflex returned {quote(held)}; it must return Buttons, such as Buttons.NONE"
    )


class ByBot(_Instant):
    """Takes the own bot's scores. If it gives only a move, a slip is a similar one."""

    def start(self, request: Request[State]) -> None:
        self._moves = self._model.moves(request.state)
        self._scores = bot_scores(self._model, request.state, request.seat, self._moves)
        if len(self._scores) == 1:
            self._scores = {index: 1.0 for index in self._scores}  # noqa: C420 (portable)
        super().start(request)
        if len(self._scores) == 1:
            (chosen,) = list(self._scores)
            names = list(map(self._model.rules.move_name, self._moves))
            alike = likenesses(names, names[chosen])
            others = [i for i, x in enumerate(names) if i != chosen and not sounds_like_a_pass(x)]
            others = [index for index in others if alike[index]] or others
            self._ranking.slips = nearest(others, [[each] for each in alike], request.seed)
        else:  # the bot's own order breaks ties, and what it has left out is never played
            self._ranking = ranking_of([self._candidate(index) for index in self._scores])

    def _candidates(self, request: Request[State]) -> Sequence[Candidate]:
        return list(map(self._candidate, range(len(self._moves))))

    def _candidate(self, index: int) -> Candidate:
        return _alone(self._moves[index], "bot", self._scores.get(index, 0.0))


class ByScorer(_Instant):
    """Ranks the moves by a game's own Scorer."""

    def __init__(self, model: Model, scorer: Scorer) -> None:
        super().__init__(model)
        self._scorer = scorer

    def _candidates(self, request: Request[State]) -> Sequence[Candidate]:
        rng = CounterRng(request.seed, Stream.CHOOSER)
        return self._model.call(self._scorer.score, request.state, request.style, rng.random)


def _alone(move: Move, term: str, value: float) -> Candidate[Move]:
    return Candidate(move, value, (move,), {term: value})
