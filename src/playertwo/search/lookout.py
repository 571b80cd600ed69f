"""Checking the moves that an opponent likes for a reply that wins at once.

A search with a small budget may never reach the rival's replies. This needs only a few times as
many nodes as there are moves: it stops once enough moves are safe, and it tries the last winning
reply first.
"""

import functools
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import ClassVar, NamedTuple

from playertwo.core.model.steps import PLAYING, Steps
from playertwo.core.model.storage import (
    Bookmark,
    Floats,
    Ints,
    Items,
    Memory,
    MoveLists,
    StackMove,
)
from playertwo.core.model.traits import Timing, Traits
from playertwo.core.params import Number
from playertwo.core.score import ended_with, loses_at_once, lost_in, unpack
from playertwo.core.scorer import Candidate
from playertwo.core.variables import Move, State
from playertwo.search.base import Root, Search
from playertwo.search.ranking import Ranking

_INDICES_ARE_SAFE = True  # see core/native/link.py
_NOT_MADE = -1


class _Scan(NamedTuple):
    """The replies to one root move. Each field has one item."""

    #: How many have been tried, and how many there are; or _NOT_MADE, before the move is made.
    tried: Ints
    listed: Ints
    #: The packed score of the loss that has been found; otherwise 0.
    loss: Floats
    #: The last reply that won.
    killer: Items[StackMove]


def _build_loop(steps: Steps) -> Callable[..., int]:
    legal, descend, promote, turn = steps.legal, steps.descend, steps.promote, steps.turn
    has_chance, chance_moves = steps.has_chance, steps.chance_moves
    for_points, points, lead_weights = steps.for_points, steps.points, steps.lead_weights

    def loss_at(memory: Memory, ply: int, result: int, seat: int) -> float:
        if result == PLAYING:
            return 0.0
        if for_points:
            return min(ended_with(points(memory, ply, seat), 0.0), 0.0)
        return lost_in(ply) if result >= 0 and lead_weights[seat][result] < 0 else 0.0

    def advance(memory: Memory, moves: MoveLists, scan: _Scan, seat: int, nodes: int) -> int:
        """Try the replies to the move at ply 0, for up to `nodes` nodes. Returns those spent."""
        spent = 0
        if scan.listed[0] == _NOT_MADE and nodes:
            spent, result = 1, descend(memory, 0, moves[0][0])
            scan.tried[0], scan.listed[0], scan.loss[0] = 0, 0, loss_at(memory, 1, result, seat)
            is_a_seats_turn = result == PLAYING and not (has_chance and chance_moves(memory, 1))
            if is_a_seats_turn and lead_weights[seat][turn(memory, 1)] < 0:
                scan.listed[0] = legal(memory, 1)
                promote(memory, 1, scan.listed[0], scan.killer[0])
        while scan.tried[0] < scan.listed[0] and spent < nodes:
            spent += 1
            reply = moves[1][scan.tried[0]]
            scan.tried[0] += 1
            scan.loss[0] = loss_at(memory, 2, descend(memory, 1, reply), seat)
            if scan.loss[0]:
                scan.killer[0], scan.listed[0] = reply, 0
        return spent

    return advance


class Lookout(Search[State, Move]):
    """Its ranking is that of the request's `review`, with the losses that it has found."""

    name = "lookout"
    numbers: ClassVar[Sequence[Number]] = ()

    @staticmethod
    def accepts(traits: Traits) -> bool:
        """With points, only a game of two teams has a plain loser."""
        has_a_loser = traits.has_rivals and not (traits.points and max(traits.teams) > 1)
        return has_a_loser and traits.timing is Timing.TURNS and not traits.has_secrets

    def ranking(self) -> Ranking[Move]:
        given = self._review.ranking
        if not self._losses:
            return replace(given, nodes=self.nodes)
        values, special = given.values.copy(), dict(given.special)
        for index, (loss, line) in self._losses.items():
            special[index] = unpack(loss, len(line))
            values[index] = unpack(loss).value
        explain = functools.partial(_explain, self._root, given, self._losses.copy())
        bounds = given.bounds - self._losses.keys()
        return replace(
            given, values=values, special=special, explain=explain, bounds=bounds, nodes=self.nodes
        )

    def prepare(self) -> None:
        self._loop(self._states.memory, self._states.moves, self._scan, 0, 0)

    def _set_up(self) -> None:
        self._bind(_build_loop, 2)
        array = self._states.array
        self._scan = _Scan(array(1, int), array(1, int), array(1, float), array(1, StackMove))

    def _begin(self) -> None:
        assert self._request.review
        review = self._review = self._request.review
        #: The root's moves, for the stack's own copy of the state.
        self._tried = list(self._states.moves[0][: len(self._moves)])
        #: The indices of the moves still to check, the next one last.
        self._waiting = [i for i in review.order if not loses_at_once(review.ranking.values[i])]
        self._waiting.reverse()
        self._safe_moves = 0
        #: By the root move's index: its packed score, and its line of bookmarks.
        self._losses: dict[int, tuple[float, list[Bookmark]]] = {}
        self._scan.listed[0], self._scan.killer[0] = _NOT_MADE, self._tried[0]

    def _work(self, limit: int) -> bool:
        states, scan = self._states, self._scan
        while self._waiting and self._safe_moves < self._review.safe_moves:
            states.moves[0][0] = self._tried[self._waiting[-1]]
            self.nodes += self._loop(
                states.memory, states.moves, scan, self._request.seat, limit - self.nodes
            )
            if scan.listed[0] == _NOT_MADE or scan.tried[0] < scan.listed[0]:
                return False
            index = self._waiting.pop()
            if scan.loss[0]:
                reply = states.bookmarks(1, [scan.tried[0] - 1]) if scan.tried[0] else []
                self._losses[index] = float(scan.loss[0]), [*states.bookmarks(0, [0]), *reply]
            else:
                self._safe_moves += 1
            scan.listed[0] = _NOT_MADE
        return True


def _explain(
    root: Root[State, Move],
    given: Ranking[Move],
    losses: dict[int, tuple[float, list[Bookmark]]],
    index: int,
) -> Candidate[Move]:
    if index not in losses:
        return given.explain(index)
    loss, bookmarks = losses[index]
    line = tuple(each.move for each in root.model.follow(root.request.state, bookmarks))
    return Candidate(line[0], loss, line, {})
