"""Look-ahead over one player's own moves, to any depth.

A line scores `reward + depth_weight * (the rest of the line)`, and at its end the position's value.
The search keeps its own stack, so it can stop after any node and go on later with the same result.
"""

import functools
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar, NamedTuple, TypeAlias

from playertwo.core.model.steps import PLAYING, StateStack, Steps
from playertwo.core.model.traits import Traits
from playertwo.core.params import Number
from playertwo.core.rules import End
from playertwo.core.scorer import Candidate
from playertwo.search.base import NOT_A_NUMBER, Root, Search
from playertwo.search.chooser import UNLIMITED
from playertwo.search.ranking import Ranking
from playertwo.search.scoring import DECISIVE, ending_score, ending_terms

_INDICES_ARE_SAFE = True  # see core/native/link.py
_END = -1  # closes a line that is shorter than the depth

#: A move of a line and the terms that it earns; or None, and those of the position at its end.
Term: TypeAlias = tuple[Any, Mapping[str, float]]


class Plies(NamedTuple):
    """The search's own stack."""

    #: For each ply: the move being tried, how many there are, its reward and the best score so far.
    tries: Any
    counts: Any
    rewards: Any
    bests: Any
    #: For each ply, the best line so far: a row with the index of each of its moves.
    paths: Any
    #: For each move at the top ply: its score, and its line as such a row.
    values: Any
    lines: Any


class Pass(NamedTuple):
    #: The ply whose moves are scored, and the ply at which lines end.
    top: int
    depth: int
    depth_weight: float
    seat: int


def new_plies(states: StateStack, plies: int, moves: int) -> Plies:
    array = states.array
    return Plies(
        tries=array(plies, int),
        counts=array(plies, int),
        rewards=array(plies, float),
        bests=array(plies, float),
        paths=array(plies * plies, int),
        values=array(moves, float),
        lines=array(moves * plies, int),
    )


def build_loop(steps: Steps) -> Callable[..., tuple[int, int]]:
    expand, descend, earned = steps.follow_ups, steps.descend, steps.reward
    outcome, value = steps.outcome, steps.value

    def advance(
        memory: Any, moves: Any, plies: Plies, this: Pass, ply: int, nodes: int
    ) -> tuple[int, int]:
        """Score the moves at the top ply, for up to `nodes` nodes.

        Returns the ply to go on from, and the nodes spent.
        """
        trying, count, reward, best = plies.tries, plies.counts, plies.rewards, plies.bests
        paths, values, lines = plies.paths, plies.values, plies.lines
        top, depth, depth_weight, seat = this.top, this.depth, this.depth_weight, this.seat
        spent = 0
        while True:
            if trying[ply] < count[ply]:
                # 1. Try the next move, and go down if the line can be continued.
                if spent == nodes:
                    return ply, spent
                spent += 1
                move = moves[ply][trying[ply]]
                descend(memory, ply, move)
                reward[ply] = earned(memory, ply, move)
                below = ply + 1
                result = outcome(memory, below)
                if below < depth:
                    count[below] = 0
                    if result == PLAYING:
                        count[below] = expand(memory, below, below + 1 == depth)
                    if count[below]:
                        ply = below
                        trying[ply], best[ply] = 0, -math.inf
                        continue
                    paths[below * depth + below] = _END
                # 2. The line ends here.
                if result in (PLAYING, End.DRAW):
                    score = value(memory, below, seat)
                else:
                    score = ending_score(result, seat, below)
            elif ply == top:
                return ply, spent
            else:
                # 3. Every move at this ply is done: go up with the best.
                score = best[ply]
                ply -= 1

            # 4. Credit the move being tried. Only a strictly better score replaces the best.
            if abs(score) < DECISIVE:
                score = reward[ply] + depth_weight * score
            if math.isnan(score):
                return NOT_A_NUMBER, spent
            if ply == top:
                values[trying[top]] = score
                _keep_line(lines, trying[top] * depth, paths, top, trying[top], depth)
            elif score > best[ply] or trying[ply] == 0:
                best[ply] = score
                _keep_line(paths, ply * depth, paths, ply, trying[ply], depth)
            trying[ply] += 1

    return advance


def _keep_line(target: Any, row: int, paths: Any, ply: int, index: int, depth: int) -> None:
    target[row + ply] = index
    for later in range(ply + 1, depth):
        target[row + later] = paths[(ply + 1) * depth + later]


class Lookahead(Search):
    """With a budget, it deepens one move at a time and keeps the deepest finished pass."""

    name = "look-ahead"
    numbers: ClassVar[Sequence[Number]] = (
        Number("depth", 2, 1, 8, "Moves looked ahead"),
        Number("depth_weight", 1.0, 0, 10, "Worth of each later move; above 1 it prefers to wait"),
    )
    plain_nodes_per_frame = 100
    needs_budget = False
    rewards = True
    _ply: int

    @staticmethod
    def accepts(traits: Traits) -> bool:
        return traits.seats == 1 and not (traits.chance or traits.real_time)

    def ranking(self) -> Ranking:
        """The deepest finished pass, or else as much of the first as is done."""
        return replace(self._kept or self._rank(), nodes=self.nodes)

    def _set_up(self) -> None:
        depth = self._deepest()
        self._memory = self._bind_loop(depth)
        self._plies = new_plies(self._states, depth, 0)
        self._loop(self._memory, self._states.moves, self._plies, Pass(0, 1, 1.0, 0), 0, 0)

    def _bind_loop(self, plies: int) -> Any:
        """Returns the loop's memory."""
        self._bind(build_loop, plies)
        return self._states.memory

    def _begin(self) -> None:
        self._goal = min(int(self._request.style["depth"]), len(self._plies.tries))
        self._kept: Ranking | None = None
        self._begin_pass(self._goal if self._request.budget == UNLIMITED else 1)

    def _work(self, limit: int) -> bool:
        while True:
            self._ply, spent = self._loop(
                self._memory,
                self._states.moves,
                self._plies,
                self._pass,
                self._ply,
                limit - self.nodes,
            )
            self._count(self._ply, spent)
            if self._plies.tries[0] < len(self._moves):
                return False
            if self._pass.depth == self._goal:
                self._kept = None
                return True
            self._kept = self._rank()
            self._begin_pass(self._pass.depth + 1)

    def _begin_pass(self, depth: int) -> None:
        request, array, count = self._request, self._states.array, len(self._moves)
        self._pass = Pass(0, depth, float(request.style["depth_weight"]), request.seat)
        self._ply = self._plies.tries[0] = 0
        self._plies.counts[0] = count
        # New ones, since the last pass's ranking keeps its lines.
        self._plies = self._plies._replace(
            values=array(count, float), lines=array(count * depth, int)
        )

    def _rank(self) -> Ranking:
        plies, depth = self._plies, self._pass.depth
        values = self._states.to_list(plies.values[: plies.tries[0]])
        explain = functools.partial(
            _explain, self._root, type(self)._walk, values, plies.lines, depth
        )
        return Ranking(self._moves, values, depth, self.nodes, self._fallback(values), explain)

    @staticmethod
    def _walk(root: Root, choices: Sequence[int], depth: int) -> Iterator[Term]:
        """Play a line again. Yields each move and its terms, then None and the last position's."""
        model, state = root.model, root.request.state
        for ply, choice in enumerate(choices):
            move = listed_at(root, state, ply, depth)[choice]
            before, state = state, model.play(state, move)
            yield move, model.rules.reward(before, move, state, root.request.style)
        if model.outcome(state) in (None, End.DRAW):
            yield None, root.value_terms(state)


def listed_at(root: Root, state: Any, ply: int, depth: int) -> Sequence[Any]:
    """The moves that the search tried at this ply of a line."""
    last = ply + 1 == depth and root.evaluator is None
    return list(root.model.rules.follow_ups(state, last)) if ply else root.moves


def _explain(
    root: Root,
    walk: Callable[[Root, Sequence[int], int], Iterator[Term]],
    values: list[float],
    lines: Any,
    depth: int,
    index: int,
) -> Candidate:
    if index >= len(values):
        return Candidate(root.moves[index], None, (root.moves[index],), {})
    choices = [*lines[index * depth : (index + 1) * depth], _END]
    line: list[Any] = []
    terms: dict[str, float] = {}
    weight = 1.0
    for move, parts in walk(root, choices[: choices.index(_END)], depth):
        line += [] if move is None else [move]
        for name, part in parts.items():
            terms[name] = terms.get(name, 0.0) + weight * float(part)
        weight *= root.request.style["depth_weight"]
    return Candidate(line[0], values[index], tuple(line), ending_terms(values[index]) or terms)
