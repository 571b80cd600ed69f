"""Look-ahead over one player's own moves, to any depth.

A line scores `reward + depth_weight * (the rest of the line)`, and at its end the position's value.
The search keeps its own stack, so it can stop after any node and go on later with the same result.
"""

import functools
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, ClassVar

from playertwo.core.native.rules import play_listed
from playertwo.core.params import Number
from playertwo.core.rules import End, Rules, Style
from playertwo.core.scorer import Candidate
from playertwo.search.base import NOT_A_NUMBER, UNLIMITED, Search
from playertwo.search.line import PLAYING, Line, Steps
from playertwo.search.ranking import Ranking
from playertwo.search.scoring import DECISIVE, Evaluator, ending_score, ending_terms, value_terms

_INDICES_ARE_SAFE = True  # see core/native/link.py
_END = -1  # closes a line that is shorter than the depth


def build_loop(steps: Steps) -> Callable[..., tuple[int, int]]:
    expand, descend, earned = steps.follow_ups, steps.descend, steps.reward
    outcome, value = steps.outcome, steps.value

    def advance(
        memory: Any,
        moves: Any,
        stack: Any,
        found: Any,
        ply: int,
        top: int,
        depth: int,
        depth_weight: float,
        seat: int,
        nodes: int,
    ) -> tuple[int, int]:
        """Score the moves at ply `top`, for up to `nodes` nodes.

        Returns the ply to go on from, and the nodes spent.
        """
        # For each ply: the move being tried, how many there are, its reward, the best score so far,
        # and (in a row of `depth` items) the best line.
        trying, count, reward, best, paths = stack
        values, lines = found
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

    def __init__(self, rules: Rules[Any, Any], evaluator: Evaluator | None = None) -> None:
        super().__init__(rules, evaluator)
        plies = self._plies = self._deepest()
        line = self._prepare_line(plies)
        self._stack = (
            *(line.numbers(plies, kind) for kind in (int, int, float, float)),
            line.numbers(plies * plies, int),
        )
        self._found = (line.numbers(0, float), line.numbers(0, int))
        self._ply = self._depth = 0
        # With no moves loaded this searches nothing, but it compiles now rather than in a frame.
        self._loop(self._memory, line.moves, self._stack, self._found, 0, 0, 1, 1.0, 0, 0)

    def ranking(self) -> Ranking:
        """The deepest finished pass, or else as much of the first as is done."""
        ranking = self._kept or self._rank()
        ranking.nodes = self.nodes
        return ranking

    def _prepare_line(self, plies: int) -> Line:
        line = self._bind(build_loop, plies)
        self._memory: Any = line.memory
        return line

    def _begin(self) -> None:
        self._goal = min(int(self._style["depth"]), self._plies)
        self._kept: Ranking | None = None
        self._begin_pass(self._goal if self._budget == UNLIMITED else 1)

    def _work(self, limit: int) -> bool:
        while True:
            self._ply, spent = self._loop(
                *(self._memory, self._line.moves, self._stack, self._found, self._ply, 0),
                *(self._depth, float(self._style["depth_weight"]), self._seat, limit - self.nodes),
            )
            self._count(self._ply, spent)
            if self._scored() < len(self._moves):
                return False
            if self._depth == self._goal:
                self._kept = None
                return True
            self._kept = self._rank()
            self._begin_pass(self._depth + 1)

    def _scored(self) -> int:
        return int(self._stack[0][0])

    def _begin_pass(self, depth: int) -> None:
        self._depth, self._ply = depth, 0
        trying, count, *_ = self._stack
        trying[0], count[0] = 0, len(self._moves)
        line = self._line
        self._found = (
            line.numbers(len(self._moves), float),
            line.numbers(len(self._moves) * depth, int),
        )

    def _rank(self) -> Ranking:
        scores, lines = self._found
        scored = scores[: self._scored()]
        values = scored if isinstance(scored, list) else scored.tolist()
        root = (self._rules, self._evaluator, self._state, self._style, self._seat)
        walk, depth = functools.partial(self._walk, *root), self._depth
        weight = self._style["depth_weight"]
        explain = functools.partial(_explain, walk, self._moves, values, lines, depth, weight)
        return Ranking(self._moves, values, depth, self.nodes, self._fallback(values), explain)

    @staticmethod
    def _walk(
        rules: Rules[Any, Any],
        evaluator: Evaluator | None,
        state: Any,
        style: Style,
        seat: int,
        choices: Sequence[int],
        depth: int,
    ) -> Iterator[tuple[Any, Mapping[str, float]]]:
        """Play a line again. Yields each move and its terms, then None and the last position's."""
        for ply, choice in enumerate(choices):
            last = ply + 1 == depth and evaluator is None
            move = (rules.follow_ups(state, last) if ply else rules.moves(state))[choice]
            before, state = state, play_listed(rules)(state, move)
            yield move, rules.reward(before, move, state, style)
        if rules.outcome(state) in (None, End.DRAW):
            yield None, value_terms(rules, evaluator, style, state, seat)


def _explain(
    walk: Callable[[Sequence[int], int], Iterator[tuple[Any, Mapping[str, float]]]],
    moves: Sequence[Any],
    values: list[float],
    lines: Any,
    depth: int,
    depth_weight: float,
    index: int,
) -> Candidate:
    if index >= len(values):
        return Candidate(moves[index], None, (moves[index],), {})
    choices = [*lines[index * depth : (index + 1) * depth], _END]
    line: list[Any] = []
    terms: dict[str, float] = {}
    weight = 1.0
    for move, parts in walk(choices[: choices.index(_END)], depth):
        line += [] if move is None else [move]
        for name, part in parts.items():
            terms[name] = terms.get(name, 0.0) + weight * float(part)
        weight *= depth_weight
    return Candidate(line[0], values[index], tuple(line), ending_terms(values[index]) or terms)
