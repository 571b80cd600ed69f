"""Information-set Monte Carlo tree search (Cowling, Powley and Whitehouse, 2012).

One tree of moves is shared by many deals. A move's exploration counts only the simulations in which
it was legal. The root moves are all tried on the same deals, in the same order, so that the luck of
the deal cancels out of the comparison.

Results alone are often level, as when a hand is already won, and then a search throws away aces. So
each root move also earns a little for what the features think of it, as in AI Factory's Spades
(Whitehouse and others, 2013).
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from playertwo.core.errors import UnfitDealError
from playertwo.core.model.steps import Steps
from playertwo.core.model.storage import (
    Floats,
    Memory,
    MoveLists,
)
from playertwo.core.model.traits import Timing, Traits
from playertwo.core.native.bits import highest_bit
from playertwo.core.params import Number
from playertwo.core.rng import random_below
from playertwo.core.variables import Move, State
from playertwo.search.move_tree import NOWHERE, ROOT, MoveTree, child_of
from playertwo.search.ranking import Ranking
from playertwo.search.sampling import HORIZON, SamplingSearch
from playertwo.search.sampling_loop import (
    SEEDS,
    Options,
    Policy,
    RootMoves,
    Walk,
    build_loop,
    instincts,
)

_INDICES_ARE_SAFE = True  # see core/native/link.py
#: A move's mean is drawn towards that of all the moves, as if by this many more simulations. So a
#: level with very few of them plays by instinct, and not by the luck of one deal.
_PRIOR_VISITS = 3
#: A move that has won at once in every deal is tried in this many before any other is.
_SURE_WINS = 8
#: A learned evaluation takes the place of the random moves, which on the card template was worth
#: five points in a hundred. It is charged as about so many, so that a budget takes the same time.
_JUDGING_NODES = 24
_DOUBT = 0.5  # standard errors
_LEAST_SPREAD = 0.01  # so that instinct still counts when every result is the same


class Notes(NamedTuple):
    """What this policy keeps beside the shared tree."""

    #: For each root move; see `instincts`.
    instincts: Floats


def _mean_of_all(tree: MoveTree, walk: Walk, seat: int) -> float:
    return tree.totals[seat] / max(walk.simulations[0], 1)


def _spread(tree: MoveTree, walk: Walk, seat: int) -> float:
    """The standard deviation of the searching seat's results. Every other term is scaled by it."""
    mean = _mean_of_all(tree, walk, seat)
    variance = walk.squares[0] / max(walk.simulations[0], 1) - mean * mean
    return max(math.sqrt(max(variance, 0.0)), _LEAST_SPREAD)


def _estimate(tree: MoveTree, walk: Walk, node: int, seat: int) -> float:
    total = tree.totals[node * len(walk.results) + seat]
    prior = _PRIOR_VISITS * _mean_of_all(tree, walk, seat)
    return (total + prior) / (tree.visits[node] + _PRIOR_VISITS)


def _bonus(visits: int, offers: int) -> float:
    """UCB1's, with a whole-number logarithm so that every machine chooses alike."""
    return math.sqrt(0.7 * (highest_bit(offers) + 1) / visits)


def _begin(tree: MoveTree, walk: Walk, root: RootMoves, notes: Notes, options: Options) -> None:
    choice = walk.glanced[0]
    if choice == len(root.nodes):
        instincts(root, notes.instincts)
        seat, top = options.seat, -math.inf
        spread = _spread(tree, walk, seat)
        for index in range(len(root.nodes)):
            node = root.nodes[index]
            visits = tree.visits[node]
            if 0 < visits < _SURE_WINS and root.wins[index] == visits:
                choice = index
                break
            urge = 1e300 * (1 + notes.instincts[index])
            if visits:
                bonus = options.exploration * _bonus(visits, walk.simulations[0])
                bonus += options.instinct * notes.instincts[index]
                urge = _estimate(tree, walk, node, seat) + spread * bonus
            if urge > top:
                choice, top = index, urge
    walk.choice[0] = choice
    walk.rng[0], _ = random_below(options.seed + tree.visits[root.nodes[choice]], SEEDS)


def _learn(tree: MoveTree, walk: Walk, root: RootMoves, notes: Notes, options: Options) -> None:
    """The nodes' totals are all that it needs."""


def _build_loop(steps: Steps) -> Callable[..., int]:
    code, seats = steps.code, steps.seats

    def choose(
        tree: MoveTree,
        walk: Walk,
        root: RootMoves,
        notes: Notes,
        options: Options,
        memory: Memory,
        moves: MoveLists,
        count: int,
    ) -> int:
        depth = walk.depth[0]
        if depth == 0:
            wanted = tree.code[root.nodes[walk.choice[0]]]
            for index in range(count):
                if code(memory, 1, moves[1][index]) == wanted:
                    return index
            raise UnfitDealError
        if count == 1:
            return 0
        parent, mover = walk.path[depth], walk.movers[depth]
        scale = options.exploration * _spread(tree, walk, options.seat)
        # It starts at a random move, which wins any tie.
        chosen, walk.rng[0] = random_below(walk.rng[0], count)
        first, top = chosen, -math.inf
        for step in range(count):
            index = (first + step) % count
            node = child_of(tree, parent, code(memory, 1, moves[1][index]), False)
            if node == NOWHERE or tree.visits[node] == 0:
                return index
            tree.offers[node] += 1
            visits = tree.visits[node]
            urge = tree.totals[node * seats + mover] / visits
            urge += scale * _bonus(visits, tree.offers[node])
            if urge > top:
                chosen, top = index, urge
        return chosen

    return build_loop(steps, Policy(_begin, choose, _learn), has_rounds=False)


class InformationSets(SamplingSearch[State, Move]):
    """The search for games of turns with hidden information."""

    name = "information-sets"
    numbers = (
        Number("instinct", 0.05, 0, 100, "Worth of the move that the features like best"),
        Number("exploration", 1.0, 0, 10, "How much it tries moves that have not done well yet"),
        HORIZON,
    )
    _build_loop = _build_loop
    _horizon_with_features = 60  # which sees most hands of cards out

    @staticmethod
    def accepts(traits: Traits) -> bool:
        return traits.timing is Timing.TURNS

    def ranking(self) -> Ranking[Move]:
        tree, walk, root, seat = self._tree, self._walk, self._root_moves, self._request.seat
        spread, terms = float(_spread(tree, walk, seat)), []
        notes: Notes = self._notes
        if self._moves:
            instincts(root, notes.instincts)
        for node, instinct in zip(root.nodes, notes.instincts, strict=True):
            found = {"result": self._as_shown(float(_estimate(tree, walk, node, seat)))}
            if self._has_values:
                found["instinct"] = spread * self._options.instinct * float(instinct)
            found["doubt"] = -_DOUBT * spread / math.sqrt(tree.visits[node] + _PRIOR_VISITS)
            terms.append(found)
        ranking = self._ranking_by(terms)
        ranking.margin_of_error = 2 * spread * math.sqrt(len(terms) / max(walk.simulations[0], 1))
        for index, node in enumerate(root.nodes):
            if root.wins[index] == tree.visits[node] >= _SURE_WINS:
                ranking.fallback = index  # so that no noise can spoil it
        return ranking

    def _begin(self) -> None:
        super()._begin()
        if len(self._moves) > 1:
            self._budget = max(self._budget, len(self._moves) + _SURE_WINS)
        if self._model.learned:
            self._options = self._options._replace(horizon=1)

    def _work(self, limit: int) -> bool:
        if not (self._model.learned and self._moves):
            return super()._work(limit)
        while self.nodes < limit:
            before, most_each = self.simulations, 1 + _JUDGING_NODES
            super()._work(self.nodes + max((limit - self.nodes) // most_each, 1))
            self.nodes += _JUDGING_NODES * (self.simulations - before)
        return False

    def _new_notes(self, moves: int) -> Any:
        return Notes(self._states.array(moves, float))

    def _add_root_move(self, code: int) -> int:
        return child_of(self._tree, ROOT, code, True)
