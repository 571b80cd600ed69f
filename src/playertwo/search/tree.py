"""Monte Carlo tree search, for any number of players, with or without chance or features.

A simulation walks down the tree, plays on at random, and credits the winner's moves. If the game
has not ended by the horizon, the features share the win out. Wins and losses that are certain are
proved and passed up, so it takes a win and does not walk into a loss.
"""

import functools
import math
from collections.abc import Callable
from typing import Any, NamedTuple

from playertwo.core.model.steps import PLAYING, Steps
from playertwo.core.model.traits import Traits
from playertwo.core.native.bits import highest_bit
from playertwo.core.params import Number
from playertwo.core.rng import random_below
from playertwo.core.rules import End
from playertwo.core.scorer import Candidate
from playertwo.search.base import NOT_A_NUMBER, Root, Search
from playertwo.search.ranking import Ranking
from playertwo.search.scoring import ending_score, ending_terms

_INDICES_ARE_SAFE = True  # see core/native/link.py
_CHANCE = -1  # in place of a seat
_FINE = 1 << 30  # the steps of a random fraction
_HORIZON_WITH_FEATURES, _HORIZON_WITHOUT = 8, 1000
_LONGEST_LINE = 8
_EVEN_LEADS = 3  # a lead of this many usual ones counts as three quarters of a win


class Tree(NamedTuple):
    """Each field has an item for each node. The root is node 0, and siblings are adjacent."""

    parent: Any
    #: Its first child, and how many it has.
    first: Any
    count: Any
    #: The seat to move.
    mover: Any
    visits: Any
    #: The certain outcome, and in how many moves.
    proof: Any
    distance: Any
    #: A bookmark of the move that leads to it, and its mean result for the seat that made it.
    move: Any
    mean: Any
    #: 1 / sqrt(visits), or under chance its odds.
    share: Any


class Progress(NamedTuple):
    """Each field has one item."""

    #: Where the simulation is: a node, and then so many random moves on.
    node: Any
    played: Any
    rng: Any
    #: The nodes in the tree.
    size: Any
    simulations: Any
    #: Positions judged by their features, their mean value when solo, and their mean lead.
    judged: Any
    value: Any
    lead: Any


class Options(NamedTuple):
    seats: int
    horizon: int
    exploration: float


def _build_loop(steps: Steps) -> Callable[..., tuple[int, int]]:
    legal, fork, make, odds = steps.legal, steps.fork, steps.advance, steps.odds
    outcome, turn, value = steps.outcome, steps.turn, steps.value
    bookmark, revisit = steps.bookmark, steps.revisit

    def expand(memory: Any, moves: Any, weights: Any, tree: Tree, node: int, size: int) -> int:
        """Give a node its children, if there is room. Returns the tree's new size."""
        parent, count, visits, proof = tree.parent, tree.count, tree.visits, tree.proof
        move, mean, share = tree.move, tree.mean, tree.share
        listed = legal(memory, 1)
        if size + listed > len(parent):
            return size
        by_chance = odds(memory, 1, weights) > 0
        tree.first[node], count[node] = size, listed
        tree.mover[node] = _CHANCE if by_chance else turn(memory, 1)
        for index in range(listed):
            child = size + index
            parent[child], count[child], visits[child], proof[child] = node, 0, 0, PLAYING
            move[child], mean[child] = bookmark(memory, 1, moves[1][index]), 0.0
            share[child] = weights[index] if by_chance else 0.0
        return size + listed

    def judge(memory: Any, seats: int, progress: Progress) -> tuple[int, int, float]:
        """For an unfinished game: the leader, the runner-up, and the leader's share of a win.

        The share grows with the lead, measured against the usual lead, so units do not matter.
        """
        leader = runner_up = int(End.LOSS)
        top = second = -math.inf
        for seat in range(seats):
            worth = value(memory, 1, seat)
            if math.isnan(worth):
                return leader, runner_up, worth
            if worth > top:
                leader, runner_up, top, second = seat, leader, worth, top
            elif worth > second:
                runner_up, second = seat, worth
        progress.judged[0] += 1
        if seats == 1:  # with no rival, it is up against the average of its simulations
            progress.value[0] += (top - progress.value[0]) / progress.judged[0]
            second = progress.value[0]
        lead = top - second
        progress.lead[0] += (abs(lead) - progress.lead[0]) / progress.judged[0]
        if lead == 0:
            return int(End.DRAW), runner_up, 1.0
        return leader, runner_up, 0.5 + 0.5 * lead / (abs(lead) + _EVEN_LEADS * progress.lead[0])

    def advance(
        memory: Any,
        moves: Any,
        weights: Any,
        tree: Tree,
        progress: Progress,
        options: Options,
        nodes: int,
    ) -> tuple[int, int]:
        """Make up to `nodes` moves. Returns 1 once the root is proved, and the moves made.

        The state at ply 1 is that of `node`, and then `played` random moves on.
        """
        first, count, mover, visits = tree.first, tree.count, tree.mover, tree.visits
        proof, distance, move, share = tree.proof, tree.distance, tree.move, tree.share
        seats, horizon, exploration = options.seats, options.horizon, options.exploration
        node, played = progress.node[0], progress.played[0]
        rng, size = progress.rng[0], progress.size[0]
        spent, status = 0, 0
        while spent < nodes and status == 0:
            spent += 1
            runner_up, part = int(End.LOSS), 1.0
            if played == 0:
                if node == 0:
                    fork(memory, 0)
                if count[node] == 0 and (visits[node] or node == 0):
                    size = expand(memory, moves, weights, tree, node, size)
            if played == 0 and count[node]:
                # 1. Down the tree.
                if mover[node] == _CHANCE:
                    node, rng = _draw(share, first[node], count[node], rng)
                else:
                    node = _select(tree, node, exploration)
                make(memory, 1, revisit(memory, 1, move[node]))
                if visits[node] == 0:
                    proof[node], distance[node] = outcome(memory, 1), 0
                result = proof[node]
            else:
                # 2. On at random.
                listed = legal(memory, 1)
                played, result = horizon if listed == 0 else played + 1, PLAYING
                if listed:
                    if odds(memory, 1, weights):
                        index, rng = _draw(weights, 0, listed, rng)
                    else:
                        index, rng = random_below(rng, listed)
                    make(memory, 1, moves[1][index])
                    result = outcome(memory, 1)
                if result == PLAYING and played >= horizon:
                    result, runner_up, part = judge(memory, seats, progress)
                    status = NOT_A_NUMBER if math.isnan(part) else 0
            if result != PLAYING:
                # 3. Back up.
                _credit(tree, node, result, runner_up, part, 1 / max(seats, 2))
                node = played = 0
                progress.simulations[0] += 1
                if proof[0] != PLAYING and visits[count[0]]:  # the last root move has been tried
                    status = 1
        progress.node[0], progress.played[0] = node, played
        progress.rng[0], progress.size[0] = rng, size
        return status, spent

    return advance


def _select(tree: Tree, node: int, exploration: float) -> int:
    """UCT, with a whole-number logarithm so that every machine chooses alike."""
    count, visits, mean, share = tree.count, tree.visits, tree.mean, tree.share
    start = tree.first[node]
    if visits[start + count[node] - 1] == 0:
        while visits[start]:
            start += 1
        return int(start)
    scale = exploration * math.sqrt(0.7 * (highest_bit(visits[node]) + 1))
    chosen, top = start, -math.inf
    for child in range(start, start + count[node]):
        urge = mean[child] + scale * share[child]
        if urge > top:
            chosen, top = child, urge
    return int(chosen)


def _draw(weights: Any, start: int, count: int, rng: int) -> tuple[int, int]:
    whole = 0.0
    for index in range(start, start + count):
        whole += weights[index]
    step, rng = random_below(rng, _FINE)
    left = whole * step / _FINE
    for index in range(start, start + count - 1):
        left -= weights[index]
        if left < 0:
            return index, rng
    return start + count - 1, rng


def _credit(
    tree: Tree, node: int, result: int, runner_up: int, part: float, draw_worth: float
) -> None:
    """The winner gets `part` of a win, and the runner-up the rest."""
    parent, mover, visits, proof = tree.parent, tree.mover, tree.visits, tree.proof
    mean, share = tree.mean, tree.share
    while node:
        above = parent[node]
        visits[node] += 1
        if mover[above] != _CHANCE:
            worth = part * (mover[above] == result) + (1 - part) * (mover[above] == runner_up)
            if result == End.DRAW:
                worth = draw_worth
            if proof[node] == PLAYING:
                mean[node] += (worth - mean[node]) / visits[node]
                share[node] = 1 / math.sqrt(visits[node])
            else:  # nothing more to learn here; a certain loss is never worth another visit
                lost = proof[node] != End.DRAW and proof[node] != mover[above]
                mean[node] = -1.0 if lost else worth
                share[node] = 0.0 if lost else 1 / math.sqrt(visits[node])
        if proof[node] != PLAYING:
            _prove(tree, above)
        node = above
    visits[0] += 1


def _prove(tree: Tree, node: int) -> None:
    """Settle a node if its mover has a certain win, or if every child is settled."""
    first, count, mover = tree.first, tree.count, tree.mover
    proof, distance = tree.proof, tree.distance
    soonest, latest, drawn, alike, open_ones = -1, 0, False, True, False
    for child in range(first[node], first[node] + count[node]):
        if proof[child] == PLAYING:
            open_ones = True
            continue
        if mover[node] != _CHANCE and proof[child] == mover[node]:
            soonest = distance[child] if soonest < 0 else min(soonest, distance[child])
        latest = max(latest, distance[child])
        drawn |= proof[child] == End.DRAW
        alike &= proof[child] == proof[first[node]]
    if soonest >= 0:
        proof[node], distance[node] = mover[node], soonest + 1
    elif not open_ones and (alike or (drawn and mover[node] != _CHANCE)):
        proof[node] = proof[first[node]] if alike else End.DRAW
        distance[node] = latest + 1


class TreeSearch(Search):
    name = "tree-search"
    numbers = (
        Number("exploration", 0.7, 0, 10, "How much it tries moves that have not done well yet"),
        Number("horizon", 0, 0, 100_000, "Random moves before features judge; 0 for the usual"),
    )
    plain_nodes_per_frame = 150
    random = True

    @staticmethod
    def accepts(traits: Traits) -> bool:
        return not traits.real_time

    def _set_up(self) -> None:
        self._bind(_build_loop, 1)
        array = self._states.array
        judged = self._evaluator is not None or self._model.has("features")
        self._usual_horizon = _HORIZON_WITH_FEATURES if judged else _HORIZON_WITHOUT
        self._weights = array(self._states.max_moves, float)
        self._progress = Progress(*(array(1, kind) for kind in [int] * 5 + [float] * 3))
        self._tree = self._new_tree(max(self._model.rules.max_positions, 1))
        self._advance(1, 0.0, 0)

    @property
    def simulations(self) -> int:
        return int(self._progress.simulations[0])

    def ranking(self) -> Ranking:
        """A move's value is its mean result, less a doubt that shrinks as it is tried more."""
        tree = self._tree
        count, visits, proof, distance, mean = (
            tree.count,
            tree.visits,
            tree.proof,
            tree.distance,
            tree.mean,
        )
        found = []
        for child in range(1, 1 + count[0]):
            if not visits[child]:
                break
            terms = {"result": float(mean[child]), "doubt": -0.5 / math.sqrt(visits[child])}
            if proof[child] == End.DRAW:
                terms = {"draw": float(mean[child])}
            elif proof[child] != PLAYING:
                score = ending_score(proof[child], self._request.seat, distance[child] + 1)
                terms = ending_terms(float(score))
            found.append((terms, self._main_line(child)))
        values = [sum(terms.values()) for terms, _ in found]
        depth = max((len(line) for _, line in found), default=0)
        explain = functools.partial(_explain, self._root, found)
        return Ranking(self._moves, values, depth, self.nodes, self._fallback(values), explain)

    def _new_tree(self, size: int) -> Tree:
        kinds = (*[int] * 7, object, float, float)
        return Tree(*(self._states.array(size, kind) for kind in kinds))

    def _begin(self) -> None:
        if len(self._moves) >= len(self._tree.parent):
            self._tree = self._new_tree(len(self._moves) + 1)
        self._tree.count[0], self._tree.visits[0], self._tree.proof[0] = 0, 0, PLAYING
        for field in self._progress:
            field[0] = 0
        self._progress.rng[0], self._progress.size[0] = self._request.seed & 0xFFFFFFFF, 1
        self._proved = not self._moves or (len(self._moves) == 1 and not self._request.exact)

    def _work(self, limit: int) -> bool:
        if not self._proved:
            style = self._request.style
            horizon = int(style["horizon"]) or self._usual_horizon
            status = self._advance(horizon, float(style["exploration"]), limit - self.nodes)
            self._proved = status == 1
        return self._proved

    def _advance(self, horizon: int, exploration: float, nodes: int) -> int:
        states, options = self._states, Options(self._model.traits.seats, horizon, exploration)
        status, spent = self._loop(
            states.memory, states.moves, self._weights, self._tree, self._progress, options, nodes
        )
        self._count(status, spent)
        return int(status)

    def _main_line(self, node: int) -> tuple[Any, ...]:
        """The most tried moves from a node on, as far as the next move of chance."""
        tree, path = self._tree, [node]
        while len(path) < _LONGEST_LINE and tree.count[node] and tree.mover[node] != _CHANCE:
            start = int(tree.first[node])
            tried = list(tree.visits[start : start + tree.count[node]])
            node = start + tried.index(max(tried))
            path.append(node)
        return tuple(self._states.to_list(tree.move[each : each + 1])[0] for each in path)


def _explain(
    root: Root, found: list[tuple[dict[str, float], tuple[Any, ...]]], index: int
) -> Candidate:
    move = root.moves[index]
    if index >= len(found):
        return Candidate(move, None, (move,), {})
    terms, bookmarks = found[index]
    line = [played.move for played in root.model.follow(root.request.state, bookmarks)]
    return Candidate(move, sum(terms.values()), (move, *line[1:]), terms)
