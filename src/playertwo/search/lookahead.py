"""Look-ahead over one player's own moves, to any depth.

A line scores `reward + depth_weight * (the rest of the line)`, and at its end the position's value.
The search keeps its own stack, so it can stop after any node and go on later with the same result.
"""

import functools
import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from playertwo.core.errors import RulesError
from playertwo.core.rules import End, Rules, Style
from playertwo.search.line import PLAYING, Steps, new_line, play_listed
from playertwo.search.ranking import Candidate, Ranking
from playertwo.search.scoring import (
    DECISIVE,
    Evaluator,
    check_budget,
    ending_score,
    full_style,
    value_terms,
)

_UNLIMITED = 2**62
_END = -1  # closes a line that is shorter than the depth
_NOT_A_NUMBER = -1


def _build_loop(steps: Steps) -> Callable[..., tuple[int, int]]:
    expand, play, outcome, value = steps

    def advance(
        memory: Any,
        stack: Any,
        found: Any,
        ply: int,
        depth: int,
        depth_weight: float,
        seat: int,
        nodes: int,
    ) -> tuple[int, int]:
        """Search up to `nodes` nodes. Returns the ply to go on from, and the nodes spent."""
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
                reward[ply] = play(memory, ply, trying[ply])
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
            elif ply == 0:
                return ply, spent
            else:
                # 3. Every move at this ply is done: go up with the best.
                score = best[ply]
                ply -= 1

            # 4. Credit the move being tried. Only a strictly better score replaces the best.
            if abs(score) < DECISIVE:
                score = reward[ply] + depth_weight * score
            if math.isnan(score):
                return _NOT_A_NUMBER, spent
            if ply == 0:
                values[trying[0]] = score
                _keep_line(lines, trying[0] * depth, paths, 0, trying[0], depth)
            elif score > best[ply] or trying[ply] == 0:
                best[ply] = score
                _keep_line(paths, ply * depth, paths, ply, trying[ply], depth)
            trying[ply] += 1

    return advance


def _keep_line(target: Any, row: int, paths: Any, ply: int, index: int, depth: int) -> None:
    target[row + ply] = index
    for later in range(ply + 1, depth):
        target[row + later] = paths[(ply + 1) * depth + later]


class Lookahead:
    """A look-ahead search on one set of rules, to be used again for each decision.

    Call `start`, then `run` until it returns True. `ranking` has a legal answer at any point.
    """

    def __init__(self, rules: Rules[Any, Any], evaluator: Evaluator | None = None) -> None:
        self._rules = rules
        self._evaluator = evaluator
        self._line = line = new_line(rules, evaluator)
        self._advance = line.bind(_build_loop)
        plies = rules.max_depth
        self._stack = (
            line.numbers(plies, int),
            line.numbers(plies, int),
            line.numbers(plies, float),
            line.numbers(plies, float),
            line.numbers(plies * plies, int),
        )
        self._found = (line.numbers(0, float), line.numbers(0, int))
        self._moves: Sequence[Any] = ()
        self.nodes: int = 0
        self._ply = self._depth = 0
        # With no moves loaded this searches nothing, but it compiles now rather than in a frame.
        self._advance(line.memory, self._stack, self._found, 0, 1, 1.0, 0, 0)

    def start(self, state: Any, style: Style, seat: int = 0, budget: int | None = None) -> None:
        """Drop any search in progress, and begin on `state` with a full style.

        With a budget in nodes, it deepens one move at a time and keeps the deepest finished pass.
        """
        check_budget(budget)
        self._state, self._style, self._seat = state, style, seat
        self._moves = self._line.load(state, style)
        self._budget: int = budget or _UNLIMITED
        self._goal = min(int(style["depth"]), self._rules.max_depth)
        self._kept: Ranking | None = None
        self.nodes = 0
        self._begin_pass(1 if budget else self._goal)

    def run(self, nodes: int = _UNLIMITED) -> bool:
        """Search at most `nodes` more nodes. Returns whether the search is finished."""
        limit = min(self.nodes + nodes, self._budget)
        while True:
            self._ply, spent = self._advance(
                self._line.memory,
                self._stack,
                self._found,
                self._ply,
                self._depth,
                float(self._style["depth_weight"]),
                self._seat,
                limit - self.nodes,
            )
            self.nodes += spent
            if self._ply == _NOT_A_NUMBER:
                raise RulesError(
                    f"{type(self._rules).__name__}: a feature, reward or evaluator gave NaN; "
                    "look for 0 / 0 or inf - inf"
                )
            if self._scored() < len(self._moves):
                return bool(self.nodes >= self._budget)
            if self._depth == self._goal:
                self._kept = None
                return True
            self._kept = self._rank()
            self._begin_pass(self._depth + 1)

    def ranking(self) -> Ranking:
        """The deepest finished pass, or else as much of the first as is done."""
        ranking = self._kept or self._rank()
        ranking.nodes = self.nodes
        return ranking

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
        fallback = None
        if values and len(values) == len(self._moves) and max(values) <= -DECISIVE:
            move = self._rules.fallback(self._state, self._moves)
            fallback = None if move is None else self._moves.index(move)
        root = (self._rules, self._evaluator, self._state, self._style, self._seat)
        explain = functools.partial(_explain, *root, self._moves, values, lines, self._depth)
        return Ranking(self._moves, values, self._depth, self.nodes, fallback, explain)


def _explain(
    rules: Rules[Any, Any],
    evaluator: Evaluator | None,
    state: Any,
    style: Style,
    seat: int,
    moves: Sequence[Any],
    values: list[float],
    lines: Any,
    depth: int,
    index: int,
) -> Candidate:
    """Play one root move's best line again, to name its moves and its terms."""
    if index >= len(values):
        return Candidate(moves[index], None, (moves[index],), {})
    value = values[index]
    line: list[Any] = []
    terms: dict[str, float] = {}
    weight = 1.0

    def add(parts: Mapping[str, float]) -> None:
        for name, part in parts.items():
            terms[name] = terms.get(name, 0.0) + weight * float(part)

    for ply, choice in enumerate(lines[index * depth : (index + 1) * depth]):
        if choice == _END:
            break
        last = ply + 1 == depth and evaluator is None
        move = (rules.follow_ups(state, last) if ply else moves)[choice]
        before, state = state, play_listed(rules)(state, move)
        line.append(move)
        add(rules.reward(before, move, state, style))
        weight *= style["depth_weight"]
    if abs(value) >= DECISIVE:
        terms = {"win" if value > 0 else "loss": value}
    else:
        add(value_terms(rules, evaluator, style, state, seat))
    return Candidate(line[0], value, tuple(line), terms)


def look_ahead(
    rules: Rules[Any, Any],
    state: Any,
    style: Mapping[str, object] | None = None,
    *,
    budget: int | None = None,
    evaluator: Evaluator | None = None,
) -> Ranking:
    """Rank the moves of `state` in one call. What `style` leaves out takes its default."""
    search = Lookahead(rules, evaluator)
    search.start(state, rules.adjust(state, full_style(rules, style or {})), budget=budget)
    search.run()
    return search.ranking()
