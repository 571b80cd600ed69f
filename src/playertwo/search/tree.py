"""Monte Carlo tree search, for any number of players, with or without chance, features or points.

Results that are certain are passed up the tree exactly. So it takes a win, does not walk into a
loss, and solves a game that is small enough. `tree_loop` has the simulations.
"""

import functools
import math
from collections.abc import Sequence
from typing import NamedTuple

from playertwo.core.counter_rng import shuffled
from playertwo.core.model.steps import PLAYING
from playertwo.core.model.storage import (
    Bookmark,
)
from playertwo.core.model.traits import Traits
from playertwo.core.params import Number
from playertwo.core.rules import End
from playertwo.core.score import Score, ended_with, lost_in, unpack, won_in
from playertwo.core.scorer import Candidate
from playertwo.core.variables import Move, State
from playertwo.search.base import Root, Search
from playertwo.search.playouts import CHANCE, SOLO_GAIN_SPAN, clear_scores, new_scores
from playertwo.search.ranking import Ranking
from playertwo.search.tree_loop import Options, Progress, build_loop
from playertwo.search.tree_nodes import Tree, clear_nodes

_HORIZON_WITH_FEATURES, _HORIZON_WITHOUT = 8, 1000
_LONGEST_LINE = 8


class _Found(NamedTuple):
    """What is known of one root move."""

    score: Score
    terms: dict[str, float]
    line: Sequence[Bookmark]
    note: str = ""


class TreeSearch(Search[State, Move]):
    """UCT with a solver, which passes certain results up the tree."""

    name = "tree-search"
    numbers = (
        Number("exploration", 0.7, 0, 10, "How much it tries moves that have not done well yet"),
        Number("horizon", 0, 0, 100_000, "Random moves before features judge; 0 for the usual"),
    )
    plain_nodes_per_frame = 150

    @staticmethod
    def accepts(traits: Traits) -> bool:
        return not traits.real_time

    @property
    def simulations(self) -> int:
        return int(self._progress.simulations[0])

    def ranking(self) -> Ranking[Move]:
        """A move's value is its mean result, less a doubt that shrinks as it is tried more."""
        by_index = {index: child for child, index in enumerate(self._children, 1)}
        found = [self._found(by_index[index]) for index in range(len(self._moves))]
        if self._model.traits.points and self._model.traits.has_rivals and found:
            best = max(range(len(found)), key=lambda index: found[index].score.value)
            found[best] = self._as_win_in_one(by_index[best], found[best])
        ranking = self._ranking_of(
            [each.score.value for each in found],
            max((len(each.line) for each in found), default=0),
            functools.partial(_explain, self._root, found),
        )
        ranking.special = {index: each.score for index, each in enumerate(found)}
        ranking.even = self._even if self._model.traits.has_rivals else None
        ranking.margin_of_error = math.sqrt(len(found) / max(self.simulations, 1))
        return ranking

    def _set_up(self) -> None:
        self._bind(build_loop, 2)
        traits, array = self._model.traits, self._states.array
        has_values = self._evaluator is not None or self._model.has("features")
        self._usual_horizon = _HORIZON_WITH_FEATURES if has_values else _HORIZON_WITHOUT
        self._even = 0.5 if traits.points else 1 / traits.seats
        self._scores = new_scores(self._states, traits, has_values)
        self._progress = Progress(
            node=array(1, int),
            played=array(1, int),
            looked=array(1, int),
            rng=array(1, int),
            size=array(1, int),
            glanced=array(1, int),
            simulations=array(1, int),
        )
        self._tree = self._new_tree(max(self._model.rules.max_positions, 1))

    def prepare(self) -> None:
        self._advance(Options(1, 0.0, False), 0)

    def _new_tree(self, size: int) -> Tree:
        array = self._states.array
        return Tree(
            parent=array(size, int),
            first=array(size, int),
            children=array(size, int),
            mover=array(size, int),
            move=array(size, Bookmark),
            visits=array(size, int),
            share=array(size, float),
            gain=array(size, float),
            weight=array(size, float),
            settled=array(size, int),
            results=array(size * len(self._scores.result), float),
            proof=array(size, int),
            distance=array(size, int),
            passed=array(size, int),
        )

    def _begin(self) -> None:
        request, progress, count = self._request, self._progress, len(self._moves)
        size = max(self._model.rules.max_positions, count + 1)
        if size != len(self._tree.parent):
            self._tree = self._new_tree(size)
        tree = self._tree
        #: The index of each root child's move. A small budget reaches only the first few.
        self._children = self._order if request.shuffles else shuffled(self._order, request.seed)
        clear_nodes(tree, 0, 1 + count, 0)
        tree.move[1 : 1 + count] = self._states.bookmarks(0, self._children)
        tree.first[0], tree.children[0], tree.mover[0] = 1, count, request.seat
        for field in progress:
            field[:] = [0] * len(field)
        progress.rng[0], progress.size[0] = request.seed & 0xFFFFFFFF, 1 + count
        clear_scores(self._scores)
        self._options = Options(
            horizon=int(request.style["horizon"]) or self._usual_horizon,
            exploration=float(request.style["exploration"])
            * float(self._scores.gain_span[0] or 1.0),
            tries_all=request.exact,
        )
        self._is_done = not self._moves

    def _work(self, limit: int) -> bool:
        self._is_done = self._is_done or self._advance(self._options, limit - self.nodes)
        return self._is_done

    def _advance(self, options: Options, nodes: int) -> bool:
        states = self._states
        is_done, spent = self._loop(
            states.memory, states.moves, self._tree, self._progress, self._scores, options, nodes
        )
        self.nodes += spent
        return bool(is_done)

    def _found(self, child: int) -> _Found:
        tree, line = self._tree, self._main_line(child)
        proof, moves = int(tree.proof[child]), int(tree.distance[child]) + 1
        if proof not in (PLAYING, End.DRAW):
            packed = won_in(moves) if proof == self._request.seat else lost_in(moves)
            return _Found(unpack(packed), {}, line)
        visits = int(tree.visits[child])
        result = self._result(child) if visits else 1 / max(self._model.traits.seats, 2)
        if proof == End.DRAW:
            return _Found(Score(result, "draw", moves), {}, line)
        # Alone and with no luck, a move is worth at least the best score that it has led to.
        traits = self._model.traits
        is_floor = visits and traits.points and not (traits.has_rivals or traits.chance)
        doubt = 0.0 if tree.settled[child] or is_floor else -0.5 / math.sqrt(max(visits, 1))
        terms = {"result": result, "doubt": doubt} if doubt else {"result": result}
        return _Found(Score(result + doubt), terms, line, self._note(child))

    def _note(self, child: int) -> str:
        traits = self._model.traits
        if not self._tree.visits[child]:
            return "not tried"
        word = "a lead of " if traits.has_rivals else ""
        return f"{word}{float(self._tree.gain[child]):.4g} points" if traits.points else ""

    def _result(self, child: int) -> float:
        """Its share and its gain together, from 0 to 1."""
        scores, share = self._scores, float(self._tree.share[child])
        if not scores.per_gain[0]:
            return share
        middle = (scores.lowest[0] + scores.highest[0]) / 2
        result = share + float(scores.per_gain[0] * (self._tree.gain[child] - middle))
        if self._model.traits.points:
            return result
        return (result + SOLO_GAIN_SPAN / 2) / (1 + SOLO_GAIN_SPAN)

    def _as_win_in_one(self, child: int, best: _Found) -> _Found:
        """If the best move ends a game for points with a lead, no noise may spoil that."""
        tree = self._tree
        if tree.settled[child] and tree.children[child] == 0 and tree.gain[child] > 0:
            return _Found(unpack(ended_with(float(tree.gain[child]), 0.0), 1), {}, best.line)
        return best

    def _main_line(self, node: int) -> list[Bookmark]:
        """The best moves from a node on, as far as the next move of chance."""
        tree, path = self._tree, [node]
        while len(path) < _LONGEST_LINE and tree.children[node] and tree.mover[node] != CHANCE:
            children = range(int(tree.first[node]), int(tree.first[node] + tree.children[node]))
            if tree.settled[node]:
                node = max((each for each in children if tree.settled[each]), key=self._result)
            else:
                node = max(children, key=tree.visits.__getitem__)
            path.append(node)
        return [self._states.to_list(tree.move[each : each + 1])[0] for each in path]


def _explain(root: Root[State, Move], found: list[_Found], index: int) -> Candidate[Move]:
    score, terms, bookmarks, note = found[index]
    line = tuple(each.move for each in root.model.follow(root.request.state, bookmarks))
    return Candidate(line[0], score.value, line, terms, note)
