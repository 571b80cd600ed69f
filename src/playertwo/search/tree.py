"""Monte Carlo tree search, for any number of players, with or without chance or features.

A simulation walks down the tree, plays on at random, and credits the winner's moves. If the game
has not ended by the horizon, the features share the win out. Wins and losses that are certain are
proved and passed up, so it takes a win and does not walk into a loss.
"""

import functools
import math
from collections.abc import Callable, Sequence
from typing import Any

from playertwo.core.native.bits import highest_bit
from playertwo.core.params import Number
from playertwo.core.rng import random_below
from playertwo.core.rules import End, Rules
from playertwo.core.scorer import Candidate
from playertwo.search.base import NOT_A_NUMBER, Search
from playertwo.search.line import PLAYING, Steps
from playertwo.search.ranking import Ranking
from playertwo.search.scoring import Evaluator, ending_score, ending_terms

_INDICES_ARE_SAFE = True  # see core/native/link.py
_CHANCE = -1  # in place of a seat
_FINE = 1 << 30  # the steps of a random fraction
_HORIZON_WITH_FEATURES, _HORIZON_WITHOUT = 8, 1000
_LONGEST_LINE = 8
# The places in `walk`.
_NODE, _PLAYED, _RANDOM, _SIZE, _SIMULATIONS = range(5)
# The places in `running`: positions judged, their mean value when solo, and their mean lead.
_JUDGED, _VALUE, _LEAD = range(3)
_EVEN_LEADS = 3  # a lead of this many usual ones counts as three quarters of a win


def _build_loop(steps: Steps) -> Callable[..., tuple[int, int]]:
    legal, fork, make, odds = steps.legal, steps.fork, steps.advance, steps.odds
    outcome, turn, value = steps.outcome, steps.turn, steps.value

    def expand(memory: Any, moves: Any, weights: Any, tree: Any, node: int, size: int) -> int:
        """Give a node its children, if there is room. Returns the tree's new size."""
        parent, first, count, mover, visits, proof, _, move, mean, share = tree
        listed = legal(memory, 1)
        if size + listed > len(parent):
            return size
        by_chance = odds(memory, 1, weights) > 0
        first[node], count[node] = size, listed
        mover[node] = _CHANCE if by_chance else turn(memory, 1)
        for index in range(listed):
            child = size + index
            parent[child], count[child], visits[child], proof[child] = node, 0, 0, PLAYING
            move[child], mean[child] = moves[1][index], 0.0
            share[child] = weights[index] if by_chance else 0.0
        return size + listed

    def judge(memory: Any, seats: int, running: Any) -> tuple[int, int, float]:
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
        running[_JUDGED] += 1
        if seats == 1:  # with no rival, it is up against the average of its simulations
            running[_VALUE] += (top - running[_VALUE]) / running[_JUDGED]
            second = running[_VALUE]
        lead = top - second
        running[_LEAD] += (abs(lead) - running[_LEAD]) / running[_JUDGED]
        if lead == 0:
            return int(End.DRAW), runner_up, 1.0
        return leader, runner_up, 0.5 + 0.5 * lead / (abs(lead) + _EVEN_LEADS * running[_LEAD])

    def advance(
        memory: Any,
        moves: Any,
        weights: Any,
        tree: Any,
        walk: Any,
        running: Any,
        seats: int,
        horizon: int,
        exploration: float,
        nodes: int,
    ) -> tuple[int, int]:
        """Make up to `nodes` moves. Returns 1 once the root is proved, and the moves made.

        The state at ply 1 is that of `node`, and then `played` random moves on.
        """
        _, first, count, mover, visits, proof, distance, move, _, share = tree
        node, played, rng, size = walk[_NODE], walk[_PLAYED], walk[_RANDOM], walk[_SIZE]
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
                make(memory, 1, move[node])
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
                    result, runner_up, part = judge(memory, seats, running)
                    status = NOT_A_NUMBER if math.isnan(part) else 0
            if result != PLAYING:
                # 3. Back up.
                _credit(tree, node, result, runner_up, part, 1 / max(seats, 2))
                node = played = 0
                walk[_SIMULATIONS] += 1
                if proof[0] != PLAYING and visits[count[0]]:  # the last root move has been tried
                    status = 1
        walk[_NODE], walk[_PLAYED], walk[_RANDOM], walk[_SIZE] = node, played, rng, size
        return status, spent

    return advance


def _select(tree: Any, node: int, exploration: float) -> int:
    """UCT, with a whole-number logarithm so that every machine chooses alike."""
    _, first, count, _, visits, _, _, _, mean, share = tree
    start = first[node]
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
    tree: Any, node: int, result: int, runner_up: int, part: float, draw_worth: float
) -> None:
    """The winner gets `part` of a win, and the runner-up the rest."""
    parent, _, _, mover, visits, proof, _, _, mean, share = tree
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


def _prove(tree: Any, node: int) -> None:
    """Settle a node if its mover has a certain win, or if every child is settled."""
    _, first, count, mover, _, proof, distance, _, _, _ = tree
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

    def __init__(self, rules: Rules[Any, Any], evaluator: Evaluator | None = None) -> None:
        super().__init__(rules, evaluator)
        line = self._bind(_build_loop, 1)
        judged = evaluator is not None or rules.declares("features")
        self._usual_horizon = _HORIZON_WITH_FEATURES if judged else _HORIZON_WITHOUT
        self._weights = line.numbers(getattr(rules, "max_moves", 0), float)
        self._walk, self._running = line.numbers(_SIMULATIONS + 1, int), line.numbers(3, float)
        self._tree = self._new_tree(max(rules.max_positions, 1))
        self._advance(1, 0.0, 0)  # compiles now rather than in a frame

    @property
    def simulations(self) -> int:
        return int(self._walk[_SIMULATIONS])

    def ranking(self) -> Ranking:
        """A move's value is its mean result, less a doubt that shrinks as it is tried more."""
        _, _, count, _, visits, proof, distance, _, mean, _ = self._tree
        found = []
        for child in range(1, 1 + count[0]):
            if not visits[child]:
                break
            terms = {"result": float(mean[child]), "doubt": -0.5 / math.sqrt(visits[child])}
            if proof[child] == End.DRAW:
                terms = {"draw": float(mean[child])}
            elif proof[child] != PLAYING:
                score = ending_score(proof[child], self._seat, distance[child] + 1)
                terms = ending_terms(float(score))
            found.append((terms, self._main_line(child)))
        values = [sum(terms.values()) for terms, _ in found]
        depth = max((len(line) for _, line in found), default=0)
        explain = functools.partial(_explain, self._moves, found)
        return Ranking(self._moves, values, depth, self.nodes, self._fallback(values), explain)

    def _new_tree(self, size: int) -> tuple[Any, ...]:
        # For each node: its parent, first child and number of children; the seat to move; visits;
        # the certain outcome, and in how many moves; the move that leads to it; its mean result for
        # the seat that made that move; and 1 / sqrt(visits), or under chance its odds.
        kinds = (*[int] * 7, object, float, float)
        return tuple(self._line.numbers(size, kind) for kind in kinds)

    def _begin(self) -> None:
        if len(self._moves) >= len(self._tree[0]):
            self._tree = self._new_tree(len(self._moves) + 1)
        _, _, count, _, visits, proof, *_ = self._tree
        count[0], visits[0], proof[0] = 0, 0, PLAYING
        self._walk[:] = 0, 0, self._seed & 0xFFFFFFFF, 1, 0
        self._running[:] = 0.0, 0.0, 0.0
        self._proved = not self._moves or (len(self._moves) == 1 and not self._exact)

    def _work(self, limit: int) -> bool:
        if not self._proved:
            horizon = int(self._style["horizon"]) or self._usual_horizon
            status = self._advance(horizon, float(self._style["exploration"]), limit - self.nodes)
            self._proved = status == 1
        return self._proved

    def _advance(self, horizon: int, exploration: float, nodes: int) -> int:
        line = self._line
        status, spent = self._loop(
            *(line.memory, line.moves, self._weights, self._tree, self._walk, self._running),
            *(self._rules.seats, horizon, exploration, nodes),
        )
        self._count(status, spent)
        return int(status)

    def _main_line(self, node: int) -> tuple[Any, ...]:
        """The most tried moves from a node on, as far as the next move of chance."""
        _, first, count, mover, visits, _, _, move, _, _ = self._tree
        path = [node]
        while len(path) < _LONGEST_LINE and count[node] and mover[node] != _CHANCE:
            start = int(first[node])
            tried = list(visits[start : start + count[node]])
            node = start + tried.index(max(tried))
            path.append(node)
        return tuple(move[each] if isinstance(move, list) else move.item(each) for each in path)


def _explain(
    moves: Sequence[Any], found: list[tuple[dict[str, float], tuple[Any, ...]]], index: int
) -> Candidate:
    if index >= len(found):
        return Candidate(moves[index], None, (moves[index],), {})
    terms, line = found[index]
    return Candidate(moves[index], sum(terms.values()), line, terms)
