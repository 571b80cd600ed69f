"""Catching the two mistakes that no person makes, whatever search or noise has led to them: ending
a turn with a free gain unused, and pacing about in front of a gain."""

import math
from collections.abc import Hashable
from typing import Any

from playertwo.core.score import is_decisive
from playertwo.search.stepwise import Work
from playertwo.search.turns.labels import Label, label_of, place_of
from playertwo.search.turns.play_out import is_gain
from playertwo.search.turns.reviews import Reviewer
from playertwo.search.turns.simulator import Glance
from playertwo.search.turns.trials import Trials

_MOST_GAINS_TRIED = 3
#: A walk gives up once so many places are at one distance, since then it is no matter of walking.
_WIDEST_FRONT = 100


class CommonSense(Reviewer):
    """For rules that have features."""

    name = "common sense"

    def _review(self) -> Work[None]:
        state, seat, chosen = self._request.state, self._request.seat, self._order[0]
        if is_decisive(self._given.values[chosen]) and self._given.values[chosen] > 0:
            return
        self._value_now = self._simulator.value(state, seat)
        glance = yield from self._simulator.glance(state, self._moves[chosen], seat)
        if self._has_long_turns and not (glance.keeps_turn or glance.result > 0):
            yield from self._use_a_free_gain(chosen)
        is_planned = self._given.margin_of_error == math.inf and chosen == self._given.order()[0]
        if is_planned and glance.keeps_turn:
            return  # the planner has weighed the whole turn
        if not (self._correction or glance.result or is_gain(glance.value, self._value_now)):
            yield from self._head_for_a_gain(chosen)

    def _use_a_free_gain(self, chosen: int) -> Work[None]:
        """One that cannot do harm at once, leaves the chosen move legal, and is not punished."""
        simulator, state, seat = self._simulator, self._request.state, self._request.seat
        gains: dict[int, Glance] = {}
        for index in self._order[1:]:
            glance = yield from simulator.glance(state, self._moves[index], seat)
            is_safe = not (is_gain(self._value_now, glance.least) or self._is_lost(index))
            if glance.keeps_turn and is_safe and is_gain(glance.value, self._value_now):
                gains[index] = glance
        last, trials = label_of(self._model, self._moves[chosen]), Trials(simulator, rounds=1)
        for index in sorted(gains, key=lambda index: -gains[index].value)[:_MOST_GAINS_TRIED]:
            after = (yield from simulator.outcomes(state, self._moves[index]))[0][1]
            if place_of(self._model, last, simulator.moves(after)) is None:
                continue
            now = trials.of((last,))
            later = trials.of((label_of(self._model, self._moves[index]), last))
            yield from trials.sample(now, 1)
            yield from trials.sample(later, 1)
            if trials.lead(later, now) >= 0:
                self._correction = index, "a free gain"
                return

    def _head_for_a_gain(self, chosen: int) -> Work[None]:
        """Search breadth first for the nearest one, while the rivals can do nothing that counts."""
        simulator, root, values = self._simulator, self._request.state, self._given.values
        if not (yield from self._is_calm(root, self._moves[chosen])):
            return
        least = values[chosen] - self._given.margin_of_error
        starts = [i for i in self._order if values[i] >= least and not self._is_lost(i)]
        front = [(root, self._moves[index], index) for index in starts]
        seen = {self._model.snapshot(root).key}
        while front:
            places = []
            for state, move, start in front:
                after = yield from self._after_replies(state, move)
                if self._has_gained(after) and (yield from self._is_calm(state, move)):
                    is_new = start != chosen and (yield from self._can_pace())
                    if is_new and (yield from self._is_calm(root, self._moves[start])):
                        self._correction = start, "heads for a gain"
                    return
                key = self._model.snapshot(after).key
                if key not in seen and self._model.mover(after) == self._request.seat:
                    seen.add(key)
                    places.append((after, start))
                if len(places) > _WIDEST_FRONT:
                    return
            front = [(at, move, start) for at, start in places for move in simulator.moves(at)]

    def _has_gained(self, state: Any) -> bool:
        simulator, seat = self._simulator, self._request.seat
        result = simulator.result(state, self._model.outcome(state), seat)
        return result >= 0 and is_gain(simulator.value(state, seat), self._value_now)

    def _is_lost(self, index: int) -> bool:
        return is_decisive(self._given.values[index]) and self._given.values[index] < 0

    def _is_calm(self, state: Any, move: Any) -> Work[bool]:
        """Whether no reply to the move changes anything that counts."""
        simulator, model, seat = self._simulator, self._model, self._request.seat
        after = (yield from simulator.outcomes(state, move))[0][1]
        if model.mover(after) in (None, seat):
            return True
        value = simulator.value(after, seat)
        for reply in simulator.moves(after):
            glance = yield from simulator.glance(after, reply, seat)
            if glance.result or is_gain(value, glance.least) or is_gain(glance.value, value):
                return False
        return True

    def _after_replies(self, state: Any, move: Any) -> Work[Any]:
        """The state when the seat is next to move, if each rival makes its last listed move."""
        simulator, model = self._simulator, self._model
        dice, simulator.path = simulator.dice(0), []
        state, move = model.fork_with(state, move)
        state = yield from simulator.step(state, move, dice)
        while model.mover(state) not in (None, self._request.seat):
            state = yield from simulator.step(state, simulator.moves(state)[-1], dice)
        return state

    def _can_pace(self) -> Work[bool]:
        """Whether different moves can come to the same, as there and back does to standing still.

        Otherwise every move uses something up, and to pass over a gain is an ordinary mistake.
        """
        simulator, model, root = self._simulator, self._model, self._request.state
        ways: dict[Hashable, list[Label]] = {model.snapshot(root).key: []}
        for first in self._moves:
            middle = yield from self._after_replies(root, first)
            for second in simulator.moves(middle) if model.outcome(middle) is None else ():
                end = yield from self._after_replies(middle, second)
                key, way = (
                    model.snapshot(end).key,
                    [label_of(model, first), label_of(model, second)],
                )
                known = ways[key] = ways.get(key, way)
                if not (all(x in known for x in way) and all(x in way for x in known)):
                    return True
        return False
