"""The lookout for turns of several actions: a threat is whatever the rival's next can do."""

import functools
from dataclasses import replace
from typing import Any

from playertwo.core.score import Score, loses_at_once, lost_in
from playertwo.core.scorer import Candidate
from playertwo.search.ranking import Ranking
from playertwo.search.stepwise import Work
from playertwo.search.turns.labels import Label, label_of, place_of
from playertwo.search.turns.reviews import Reviewer

_LONGEST_TURN = 50  # actions; it is only a guard


class TurnLookout(Reviewer):
    """As `Lookout`. Of a turn with too many lines for its budget, it tries only the first action.

    However many actions it takes, such a loss ranks as one in two moves.
    """

    name = "turn lookout"

    def ranking(self) -> Ranking:
        given = replace(self._given, nodes=self.nodes)
        values, special = given.values.copy(), dict(given.special)
        for index, line in self._losses.items():
            values[index] = lost_in(min(len(line), 2))
            special[index] = Score(values[index], "loss", len(line))
        explain = functools.partial(_explain, self._given, self._losses.copy())
        bounds = given.bounds - self._losses.keys()
        return replace(given, values=values, special=special, explain=explain, bounds=bounds)

    def _begin(self) -> None:
        #: By the root move's index: a line that loses.
        self._losses: dict[int, tuple[Any, ...]] = {}
        #: For each action of the rival's turn, the move that last led to a win.
        self._killers: dict[int, Label] = {}
        super()._begin()
        # However small the budget, there is room for the first action of a few replies.
        self._most_lines, self._budget = self._budget / 2, self._budget + 8 * len(self._moves)

    def _review(self) -> Work[None]:
        assert self._request.review
        safe_moves = 0
        for index in self._order:
            if safe_moves == self._request.review.safe_moves:
                return
            if not loses_at_once(self._given.values[index]):
                line = yield from self._loss_after(self._request.state, self._moves[index], None, 0)
                if line:
                    self._losses[index] = line
                safe_moves += not line

    def _loss_after(
        self, state: Any, move: Any, rival: int | None, room: int
    ) -> Work[tuple[Any, ...]]:
        """A line from `move` on that loses whatever the seat does; empty if there is none.

        `rival` is the one whose turn it is, with `room` more actions to be tried.
        """
        simulator, model, seat = self._simulator, self._model, self._request.seat
        dice, length = simulator.dice(0), len(simulator.path)
        simulator.path.append(move)
        after = model.play(state, move)
        dice.after_a_call()
        yield
        outcome, rest = model.outcome(after), ()
        is_lost = not dice.has_rolled and simulator.result(after, outcome, seat) < 0
        if outcome is None and not (dice.has_rolled or simulator.odds(after)):
            rest = yield from self._loss_from(after, rival, room)
        del simulator.path[length:]
        return (move, *rest) if is_lost or rest else ()

    def _loss_from(self, state: Any, rival: int | None, room: int) -> Work[tuple[Any, ...]]:
        model, seat = self._model, self._request.seat
        mover, moves, line = model.turn(state), self._simulator.moves(state), ()
        if rival is None and mover == seat:
            is_within_reach = len(self._simulator.path) < _LONGEST_TURN and (
                yield from self._is_small(state)
            )
            for move in moves if is_within_reach else ():
                line = yield from self._loss_after(state, move, None, 0)
                if not line:
                    break
            return line
        if rival is None and model.traits.teams[mover] != model.traits.teams[seat]:
            rival, room = mover, _LONGEST_TURN if (yield from self._is_small(state)) else 1
        if mover != rival or not room:
            return ()
        if (killer := place_of(model, self._killers.get(room), moves)) is not None:
            moves.insert(0, moves.pop(killer))
        for move in moves:
            if line := (yield from self._loss_after(state, move, rival, room - 1)):
                self._killers[room] = label_of(model, move)
                break
        return line

    def _is_small(self, state: Any) -> Work[bool]:
        """Whether the rest of the turn has few enough lines, to judge by one (Knuth, 1975)."""
        simulator, model = self._simulator, self._model
        mover, lines, length = model.turn(state), 1, len(simulator.path)
        state, dice = model.fork(state), simulator.dice(0)
        for _ in range(_LONGEST_TURN):
            if lines > self._most_lines or model.mover(state) != mover:
                break
            moves = simulator.moves(state)
            lines *= len(moves)
            state = yield from simulator.step(state, moves[len(moves) // 2], dice)
        del simulator.path[length:]
        return lines <= self._most_lines


def _explain(given: Ranking, losses: dict[int, tuple[Any, ...]], index: int) -> Candidate:
    if index not in losses:
        return given.explain(index)
    return Candidate(given.moves[index], None, losses[index], {})
