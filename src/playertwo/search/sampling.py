"""What the searches for games with secrets share. They are only ever given the seat's view."""

import functools
from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar

from playertwo.core.model.steps import Steps
from playertwo.core.params import Number
from playertwo.core.scorer import Candidate
from playertwo.core.variables import Move, State
from playertwo.search.base import Search
from playertwo.search.move_tree import clear_tree, new_tree
from playertwo.search.playouts import clear_scores, new_scores
from playertwo.search.ranking import Ranking
from playertwo.search.sampling_loop import DEEPEST, Options, RootMoves, Walk

HORIZON = Number("horizon", 0, 0, 100_000, "Random moves before features judge; 0 for the usual")
_HORIZON_WITHOUT_FEATURES = 1000
_MOST_AT_ONCE = 1 << 40


class SamplingSearch(Search[State, Move]):
    """A Monte Carlo search that deals a new state for each simulation."""

    keeps_secrets = True
    plain_nodes_per_frame = 100
    _build_loop: ClassVar[Callable[[Steps], Callable[..., int]]]
    _horizon_with_features: ClassVar[int]

    @property
    def simulations(self) -> int:
        return int(self._walk.simulations[0])

    def prepare(self) -> None:
        self._root_moves = self._new_root_moves(1)
        self._notes = self._new_notes(1)
        self._advance(Options(0, 0, 1, 0.0, 0.0, 0.0), 0)

    @abstractmethod
    def _new_notes(self, moves: int) -> Any:
        """The policy's own working memory, for a root with so many moves."""

    @abstractmethod
    def _add_root_move(self, code: int) -> int:
        """Returns its node."""

    def _set_up(self) -> None:
        self._bind(type(self)._build_loop, 1)
        traits, array = self._model.traits, self._states.array
        self._has_values = self._evaluator is not None or self._model.has("features")
        self._scores = new_scores(self._states, traits, self._has_values)
        longest = DEEPEST + traits.seats + 2
        self._walk = Walk(
            rng=array(1, int),
            simulations=array(1, int),
            glanced=array(1, int),
            choice=array(1, int),
            played=array(1, int),
            depth=array(1, int),
            in_tree=array(1, int),
            is_judged=array(1, int),
            squares=array(1, float),
            path=array(longest, int),
            movers=array(longest, int),
            results=array(traits.seats, float),
        )
        self._tree = new_tree(self._states, max(self._model.rules.max_positions, 2), traits.seats)

    def _begin(self) -> None:
        request, states, count = self._request, self._states, len(self._moves)
        room = max(self._model.rules.max_positions, 2 * count + 2)
        if room != len(self._tree.parent):
            self._tree = new_tree(states, room, self._model.traits.seats)
        states.conceal(request.state, request.seat)
        clear_tree(self._tree)
        clear_scores(self._scores)
        walk = self._walk
        walk.simulations[0] = walk.glanced[0] = walk.choice[0] = walk.played[0] = 0
        walk.depth[0] = walk.in_tree[0] = walk.is_judged[0] = 0
        walk.squares[0], walk.rng[0] = 0.0, request.seed & 0xFFFFFFFF
        self._root_moves = self._new_root_moves(count)
        self._root_moves.nodes[:] = [self._add_root_move(states.code_of(m)) for m in self._moves]
        self._notes = self._new_notes(count)
        usual_horizon = (
            self._horizon_with_features if self._has_values else _HORIZON_WITHOUT_FEATURES
        )
        self._options = Options(
            seat=request.seat,
            seed=request.seed & 0xFFFFFFFF,
            horizon=int(request.style["horizon"]) or usual_horizon,
            exploration=float(request.style["exploration"]),
            instinct=float(request.style["instinct"]),
            adapts=0.0,
        )

    def _work(self, limit: int) -> bool:
        if self._moves:
            self._advance(self._options, min(limit - self.nodes, _MOST_AT_ONCE))
        return not self._moves

    def _advance(self, options: Options, nodes: int) -> None:
        self.nodes += self._loop(
            self._states.memory,
            self._states.moves,
            self._tree,
            self._walk,
            self._root_moves,
            self._notes,
            self._scores,
            options,
            nodes,
        )

    def _new_root_moves(self, count: int) -> RootMoves:
        array = self._states.array
        return RootMoves(
            nodes=array(count, int),
            judgements=array(count, float),
            judged=array(count, int),
            wins=array(count, int),
            weights=array(count, float),
        )

    def _as_shown(self, result: float) -> float:
        """A lead in points, or else a chance of winning."""
        return result if self._scores.gain_span[0] else result + 0.5

    def _ranking_by(self, terms: Sequence[Mapping[str, float]]) -> Ranking[Move]:
        """Each move's value is the sum of its terms."""
        tried = [int(self._tree.visits[node]) for node in self._root_moves.nodes]
        values = [sum(each.values()) for each in terms]
        return self._ranking_of(values, 0, functools.partial(_explain, self._moves, terms, tried))


def _explain(
    moves: Sequence[Move], terms: Sequence[Mapping[str, float]], tried: list[int], index: int
) -> Candidate[Move]:
    """It has no line, since what follows a move depends on the deal."""
    count = tried[index]
    note = f"{count:,} simulation{'s' * (count > 1)}" if count else "not tried"
    return Candidate(moves[index], sum(terms[index].values()), (moves[index],), terms[index], note)
