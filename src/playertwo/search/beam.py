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
from playertwo.core.model.steps import PLAYING, Steps
from playertwo.core.model.traits import Traits
from playertwo.core.params import Number
from playertwo.core.rules import End
from playertwo.core.scorer import Candidate
from playertwo.search.base import NOT_A_NUMBER, Root, Search
from playertwo.search.lookahead import Pass, Plies, build_loop, new_plies
from playertwo.search.ranking import Ranking
from playertwo.search.scoring import DECISIVE, ending_score, ending_terms

_INDICES_ARE_SAFE = True  # see core/native/link.py
_FRESH, _DONE = -2, -3  # in place of a ply
_MOST_MOVES = 4096


class Extension(NamedTuple):
    """The line that is being extended, and how."""

    length: int
    #: How many moves each new line is judged by, and whether the new move is the depth's last.
    ahead: int
    last: bool
    depth_weight: float
    seat: int


class Work(NamedTuple):
    #: The line's bookmarks, and the odds if chance moves after it.
    line: Any
    odds: Any
    #: One item each: the line's rewards; and for chance, how many moves it has, how many are done,
    #: and their weighted scores and odds so far.
    earned: Any
    outcomes: Any
    settled: Any
    scores: Any
    weights: Any


def _build_loop(steps: Steps) -> Callable[..., tuple[int, int]]:
    search = build_loop(steps)
    legal, expand, descend, earned = steps.legal, steps.follow_ups, steps.descend, steps.reward
    outcome, find_odds, value = steps.outcome, steps.odds, steps.value
    revisit = steps.revisit

    def extend(
        memory: Any, moves: Any, plies: Plies, work: Work, this: Extension, ply: int, nodes: int
    ) -> tuple[int, int]:
        """Score each move after the line in `work`, looking `ahead` moves, or take its expectation.

        Returns the ply to go on from, or _DONE; and the nodes spent.
        """
        odds, trying, count = work.odds, plies.tries, plies.counts
        length, last, depth_weight, seat = this.length, this.last, this.depth_weight, this.seat
        spent = 0
        if ply == _FRESH:
            work.earned[0] = work.outcomes[0] = work.settled[0] = work.scores[0] = work.weights[
                0
            ] = 0.0
            weight = 1.0
            for at in range(length):
                move = revisit(memory, at, work.line[at])
                descend(memory, at, move)
                work.earned[0] += weight * earned(memory, at, move)
                weight *= depth_weight
            trying[length], ply = 0, length
            if length and outcome(memory, length) != PLAYING:
                count[length] = 0
            elif length:
                count[length] = expand(memory, length, last)
                if find_odds(memory, length, odds):
                    work.outcomes[0], ply = legal(memory, length), _FRESH
        chance = work.outcomes[0] > 0
        top = length + chance
        while True:
            index = int(work.settled[0])
            if ply == _FRESH:
                descend(memory, length, moves[length][index])
                trying[top], count[top], ply = 0, 0, top
                if outcome(memory, top) == PLAYING:
                    count[top] = expand(memory, top, True)
            depth = top + (1 if chance else this.ahead)
            ply, more = search(
                memory, moves, plies, Pass(top, depth, depth_weight, seat), ply, nodes - spent
            )
            spent += more
            if ply != top or trying[top] < count[top]:
                return ply, spent
            if not chance:
                return _DONE, spent
            result, best = outcome(memory, top), -math.inf
            for tried in range(count[top]):
                best = max(best, plies.values[tried])
            if count[top] == 0:
                ended = result not in (PLAYING, End.DRAW)
                best = ending_score(result, seat, top) if ended else value(memory, top, seat)
            if best != best:
                return NOT_A_NUMBER, spent
            work.scores[0] += odds[index] * best
            work.weights[0] += odds[index]
            work.settled[0], ply = index + 1, _FRESH
            if index + 1 == work.outcomes[0]:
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
    rewards = True

    @staticmethod
    def accepts(traits: Traits) -> bool:
        return traits.seats == 1 and not traits.real_time

    def _set_up(self) -> None:
        plies = self._deepest() + 2
        self._bind(_build_loop, plies)
        states, room = self._states, self._states.max_moves or _MOST_MOVES
        self._plies = new_plies(states, plies, room)
        sums = [states.array(1, float) for _ in range(5)]
        self._space = Work(states.array(plies, object), states.array(room, float), *sums)
        self._loop(
            states.memory,
            states.moves,
            self._plies,
            self._space,
            Extension(0, 1, True, 1.0, 0),
            _FRESH,
            0,
        )

    def ranking(self) -> Ranking:
        """A move that fell out of the beam keeps the distance that it then had behind the best."""
        leaders, behind = self._leaders, self._behind
        if not leaders:  # as much of the first layer as is done
            scores = self._plies.values[: self._plies.tries[0] if self.nodes else 0]
            leaders = {i: _Path(float(s), i, (self._root_marks[i],)) for i, s in enumerate(scores)}
        best = max((path.score for i, path in leaders.items() if i not in behind), default=0.0)
        values = [
            best - behind[index] if index in behind else leaders[index].score
            for index in range(len(leaders))
        ]
        explain = functools.partial(_explain, self._root, dict(leaders), values)
        return Ranking(
            self._moves, values, self._depth, self.nodes, self._fallback(values), explain
        )

    def _begin(self) -> None:
        if len(self._moves) > len(self._plies.values):
            raise RulesError(f"the beam takes at most {_MOST_MOVES:,} moves in a position")
        #: Each root move's best line; and for one that has left the beam, how far behind it was.
        self._leaders: dict[int, _Path] = {}
        self._behind: dict[int, float] = {}
        self._depth, self._limit = 0, 0
        states = self._states
        self._root_marks = [
            states.bookmark(0, m) for m in states.to_list(states.moves[0][: len(self._moves)])
        ]
        self._layers = self._search()

    def _work(self, limit: int) -> bool:
        self._limit = limit
        return next(self._layers, True)

    def _search(self) -> Generator[bool, None, None]:
        depth, width = (
            min(int(self._request.style["depth"]), self._deepest()),
            int(self._request.style["width"]),
        )
        glance = int(self._request.style["glance"]) if depth > 1 else 0
        beam = [_Path(0.0, -1, ())]
        self._plies.counts[0] = len(self._moves)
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
        work, states = self._space, self._states
        length, weight, ply = len(path.moves), float(self._request.style["depth_weight"]), _FRESH
        work.line[:length] = path.moves
        this = Extension(length, 1 + glance, last, weight, self._request.seat)
        while True:
            ply, spent = self._loop(
                states.memory, states.moves, self._plies, work, this, ply, self._limit - self.nodes
            )
            self._count(ply, spent)
            if ply == _DONE:
                break
            yield False
        earned, weight = float(work.earned[0]), weight**length
        if work.outcomes[0]:
            return [
                _Path(_added(earned, weight, work.scores[0] / work.weights[0]), *path[1:3], True)
            ]
        count = int(self._plies.counts[length])
        moves, scores = states.moves[length][:count], self._plies.values[:count]
        if not isinstance(scores, list):
            moves, scores = moves.tolist(), scores.tolist()
        order: Sequence[int] = range(count)
        if length:  # no more of them could stay in the beam
            order = sorted(order, key=scores.__getitem__, reverse=True)[
                : int(self._request.style["width"])
            ]
        longer = [
            _Path(
                _added(earned, weight, scores[i]),
                path.root if length else i,
                (*path.moves, states.bookmark(length, moves[i])),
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
        kept.setdefault(
            (path.score, *sorted(repr(m[-1] if isinstance(m, tuple) else m) for m in path.moves)),
            path,
        )
    return list(kept.values())


def _explain(root: Root, leaders: dict[int, _Path], values: list[float], index: int) -> Candidate:
    moves, style = root.moves, root.request.style
    if index >= len(values):
        return Candidate(moves[index], None, (moves[index],), {})
    line = list(root.model.follow(root.request.state, leaders[index].moves))
    earned = [root.model.rules.reward(*played, style) for played in line]
    terms, weight = dict[str, float](), 1.0
    for parts in (*earned, root.value_terms(line[-1].after)):
        for name, part in parts.items():
            terms[name] = terms.get(name, 0.0) + weight * float(part)
        weight *= style["depth_weight"]
    rest = values[index] - sum(terms.values())
    if abs(rest) > 1e-9 * max(1.0, abs(values[index])):
        terms["later"] = rest
    return Candidate(
        moves[index],
        values[index],
        (moves[index], *(each.move for each in line[1:])),
        ending_terms(values[index]) or terms,
    )
