"""Beam search over one player's own moves, with an expectation where chance comes in.

Each layer extends the `width` best lines by a move. Lines are scored as in the look-ahead, whose
loop does the work. Where chance moves next, a line is scored by the mean over chance's moves of the
best reply, and goes no further. That reply counts as one move of the depth.
"""

import functools
import math
from collections.abc import Callable, Generator, Sequence
from typing import Any, NamedTuple

from playertwo.core.errors import RulesError
from playertwo.core.native.rules import play_listed
from playertwo.core.params import Number
from playertwo.core.rules import End, Rules, Style
from playertwo.core.scorer import Candidate
from playertwo.search.base import NOT_A_NUMBER, Search
from playertwo.search.line import PLAYING, Steps
from playertwo.search.lookahead import build_loop
from playertwo.search.ranking import Ranking
from playertwo.search.scoring import DECISIVE, Evaluator, ending_score, ending_terms, value_terms

_INDICES_ARE_SAFE = True  # see core/native/link.py
_FRESH, _DONE = -2, -3  # in place of a ply
# What the loop leaves in its `sums`: the line's rewards; and for chance, how many moves it has,
# how many are done, and their weighted scores and odds so far.
_EARNED, _OUTCOMES, _SETTLED, _SCORES, _ODDS = range(5)
_MOST_MOVES = 4096


def _build_loop(steps: Steps) -> Callable[..., tuple[int, int]]:
    search = build_loop(steps)
    legal, expand, descend, earned = steps.legal, steps.follow_ups, steps.descend, steps.reward
    outcome, find_odds, value = steps.outcome, steps.odds, steps.value

    def extend(
        memory: Any,
        moves: Any,
        stack: Any,
        found: Any,
        work: Any,
        length: int,
        ply: int,
        ahead: int,
        last: bool,
        depth_weight: float,
        seat: int,
        nodes: int,
    ) -> tuple[int, int]:
        """Score each move after the line in `work`, looking `ahead` moves, or take its expectation.

        Returns the ply to go on from, or _DONE; and the nodes spent.
        """
        line, odds, sums = work
        trying, count = stack[0], stack[1]
        spent = 0
        if ply == _FRESH:
            sums[_EARNED] = sums[_OUTCOMES] = sums[_SETTLED] = sums[_SCORES] = sums[_ODDS] = 0.0
            weight = 1.0
            for at in range(length):
                descend(memory, at, line[at])
                sums[_EARNED] += weight * earned(memory, at, line[at])
                weight *= depth_weight
            trying[length], ply = 0, length
            if length and outcome(memory, length) != PLAYING:
                count[length] = 0
            elif length:
                count[length] = expand(memory, length, last)
                if find_odds(memory, length, odds):
                    sums[_OUTCOMES], ply = legal(memory, length), _FRESH
        chance = sums[_OUTCOMES] > 0
        top = length + chance
        while True:
            index = int(sums[_SETTLED])
            if ply == _FRESH:
                descend(memory, length, moves[length][index])
                trying[top], count[top], ply = 0, 0, top
                if outcome(memory, top) == PLAYING:
                    count[top] = expand(memory, top, True)
            depth = top + (1 if chance else ahead)
            ply, more = search(
                memory, moves, stack, found, ply, top, depth, depth_weight, seat, nodes - spent
            )
            spent += more
            if ply != top or trying[top] < count[top]:
                return ply, spent
            if not chance:
                return _DONE, spent
            result, best = outcome(memory, top), -math.inf
            for tried in range(count[top]):
                best = max(best, found[0][tried])
            if count[top] == 0:
                ended = result not in (PLAYING, End.DRAW)
                best = ending_score(result, seat, top) if ended else value(memory, top, seat)
            if best != best:
                return NOT_A_NUMBER, spent
            sums[_SCORES] += odds[index] * best
            sums[_ODDS] += odds[index]
            sums[_SETTLED], ply = index + 1, _FRESH
            if index + 1 == sums[_OUTCOMES]:
                return _DONE, spent

    return extend


class _Path(NamedTuple):
    score: float
    root: int
    moves: tuple[Any, ...]
    #: Whether it can go no further.
    ended: bool = False


class Beam(Search):
    """With a budget, it keeps the deepest finished layer."""

    name = "beam"
    numbers = (
        Number("depth", 4, 1, 16, "Moves looked ahead"),
        Number("width", 8, 1, 1000, "Lines kept at each move"),
        Number("glance", 0, 0, 1, "1: a line is judged with its best next move, so set-ups count"),
        Number("depth_weight", 1.0, 0, 10, "Worth of each later move; above 1 it prefers to wait"),
    )
    plain_nodes_per_frame = 100
    needs_budget = False

    def __init__(self, rules: Rules[Any, Any], evaluator: Evaluator | None = None) -> None:
        super().__init__(rules, evaluator)
        plies = self._deepest() + 2
        line, room = self._bind(_build_loop, plies), getattr(rules, "max_moves", _MOST_MOVES)
        self._stack = (
            *(line.numbers(plies, kind) for kind in (int, int, float, float)),
            line.numbers(plies * plies, int),
        )
        self._found = (line.numbers(room, float), line.numbers(room * plies, int))
        self._space = (
            line.numbers(plies, object),
            line.numbers(room, float),
            line.numbers(5, float),
        )
        # With no moves loaded this searches nothing, but it compiles now rather than in a frame.
        self._loop(*self._arguments, 0, _FRESH, 1, True, 1.0, 0, 0)

    def ranking(self) -> Ranking:
        """A move that fell out of the beam keeps the distance that it then had behind the best."""
        leaders, behind = self._leaders, self._behind
        if not leaders:  # as much of the first layer as is done
            scores = self._found[0][: self._stack[0][0] if self.nodes else 0]
            leaders = {i: _Path(float(s), i, (self._moves[i],)) for i, s in enumerate(scores)}
        best = max((path.score for i, path in leaders.items() if i not in behind), default=0.0)
        values = [
            best - behind[index] if index in behind else leaders[index].score
            for index in range(len(leaders))
        ]
        root = (self._rules, self._evaluator, self._state, self._style, self._seat)
        explain = functools.partial(_explain, *root, self._moves, dict(leaders), values)
        return Ranking(
            self._moves, values, self._depth, self.nodes, self._fallback(values), explain
        )

    @property
    def _arguments(self) -> tuple[Any, ...]:
        return self._line.memory, self._line.moves, self._stack, self._found, self._space

    def _begin(self) -> None:
        if len(self._moves) > len(self._found[0]):
            raise RulesError(f"the beam takes at most {_MOST_MOVES:,} moves in a position")
        #: Each root move's best line; and for one that has left the beam, how far behind it was.
        self._leaders: dict[int, _Path] = {}
        self._behind: dict[int, float] = {}
        self._depth, self._limit = 0, 0
        self._layers = self._search()

    def _work(self, limit: int) -> bool:
        self._limit = limit
        return next(self._layers, True)

    def _search(self) -> Generator[bool, None, None]:
        depth, width = min(int(self._style["depth"]), self._deepest()), int(self._style["width"])
        glance = int(self._style["glance"]) if depth > 1 else 0
        beam = [_Path(0.0, -1, ())]
        self._stack[1][0] = len(self._moves)
        for length in range(depth - glance):
            paths: list[_Path] = []
            last = length + 1 == depth
            for path in beam:
                paths += [path] if path.ended else (yield from self._extend(path, glance, last))
            paths.sort(key=lambda path: -path.score)
            self._keep(paths)
            self._depth, beam = length + 1 + glance, _best(paths, width)
            if all(path.ended for path in beam):
                return

    def _extend(self, path: _Path, glance: int, last: bool) -> Generator[bool, None, list[_Path]]:
        line, _, sums = self._space
        length, weight, ply = len(path.moves), float(self._style["depth_weight"]), _FRESH
        line[:length] = path.moves
        while True:
            ply, spent = self._loop(
                *(*self._arguments, length, ply, 1 + glance, last),
                *(weight, self._seat, self._limit - self.nodes),
            )
            self._count(ply, spent)
            if ply == _DONE:
                break
            yield False
        earned, weight = float(sums[_EARNED]), weight**length
        if sums[_OUTCOMES]:
            return [_Path(_added(earned, weight, sums[_SCORES] / sums[_ODDS]), *path[1:3], True)]
        count = int(self._stack[1][length])
        moves, scores = self._line.moves[length][:count], self._found[0][:count]
        if not isinstance(scores, list):
            moves, scores = moves.tolist(), scores.tolist()
        order: Sequence[int] = range(count)
        if length:  # no more of them could stay in the beam
            order = sorted(order, key=scores.__getitem__, reverse=True)[: int(self._style["width"])]
        longer = [
            _Path(
                _added(earned, weight, scores[i]),
                path.root if length else i,
                (*path.moves, moves[i]),
            )
            for i in order
        ]
        return longer or [path._replace(ended=True)] * bool(length)

    def _keep(self, paths: list[_Path]) -> None:
        """`paths` is a finished layer, best first."""
        leaders = {path.root: path for path in reversed(paths)}
        earlier = {i: path for i, path in self._leaders.items() if i not in self._behind}
        best = max((path.score for path in earlier.values()), default=0.0)
        for index, path in earlier.items():
            if index not in leaders and abs(path.score) < DECISIVE:
                self._behind[index] = max(best - path.score, abs(best) * 1e-9, 1e-9)
        self._leaders |= leaders


def _added(earned: float, weight: float, rest: float) -> float:
    return float(rest if abs(rest) >= DECISIVE else earned + weight * rest)


def _best(paths: list[_Path], width: int) -> list[_Path]:
    """Lines with the same moves in another order mostly lead to one position, so one is enough."""
    kept: dict[Any, _Path] = {}
    for path in paths:
        if len(kept) == width:
            break
        kept.setdefault((path.score, *sorted(map(repr, path.moves))), path)
    return list(kept.values())


def _explain(
    rules: Rules[Any, Any],
    evaluator: Evaluator | None,
    state: Any,
    style: Style,
    seat: int,
    moves: Sequence[Any],
    leaders: dict[int, _Path],
    values: list[float],
    index: int,
) -> Candidate:
    if index >= len(values):
        return Candidate(moves[index], None, (moves[index],), {})
    path, terms, weight = leaders[index], dict[str, float](), 1.0
    for move in (*path.moves, None):
        if move is None:
            parts = value_terms(rules, evaluator, style, state, seat)
        else:
            before, state = state, play_listed(rules)(state, move)
            parts = rules.reward(before, move, state, style)
        for name, part in parts.items():
            terms[name] = terms.get(name, 0.0) + weight * float(part)
        weight *= style["depth_weight"]
    rest = values[index] - sum(terms.values())
    if abs(rest) > 1e-9 * max(1.0, abs(values[index])):
        terms["later"] = rest
    return Candidate(moves[index], values[index], path.moves, ending_terms(values[index]) or terms)
