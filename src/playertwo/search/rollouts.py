"""Roll-outs for compiled real-time games: every plan of a few held buttons, tried on a copy.

It is the look-ahead, with "hold these buttons for a while" as a move. Each hold earns the value of
the position that it leads to, so a plan that gets there sooner is worth more. The rivals keep the
buttons that they are expected to have at the start.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from playertwo.core.errors import RulesError
from playertwo.core.model.steps import Steps
from playertwo.core.model.storage import Ints, Memory
from playertwo.core.model.traits import Traits
from playertwo.core.params import Number
from playertwo.core.real_time import TYPICAL_LUCK
from playertwo.core.sandbox.moment import begin_tried_frame
from playertwo.search.base import Root
from playertwo.search.chooser import UNLIMITED, Request
from playertwo.search.lookahead import Lookahead, Term, build_loop, listed_at

_INDICES_ARE_SAFE = True  # see core/native/link.py


class Holding(NamedTuple):
    """The stack's memory, with what is needed to hold buttons for some frames."""

    #: The stack of states' own.
    states: Memory
    pads: Ints
    #: One item each: the seat, and the frames in a hold.
    seat: Ints
    hold: Ints


def _build_holding_loop(steps: Steps) -> Callable[..., Any]:
    expand, fork, tick = steps.follow_ups, steps.fork, steps.tick
    value, points = steps.value, steps.points

    def choices(memory: Holding, ply: int, last: bool) -> int:
        return expand(memory.states, ply, last)

    def hold(memory: Holding, ply: int, buttons: int) -> int:
        fork(memory.states, ply)
        memory.pads[memory.seat[0]] = int(buttons)
        return tick(memory.states, ply + 1, memory.pads, memory.hold[0])

    def earned(memory: Holding, ply: int, buttons: int) -> float:
        return value(memory.states, ply + 1, memory.seat[0])

    def lead(memory: Holding, ply: int, seat: int) -> float:
        return points(memory.states, ply, seat)

    def nothing_more(memory: Holding, ply: int, seat: int) -> float:
        return 0.0

    own: dict[str, Any] = {
        "follow_ups": choices,
        "descend": hold,
        "reward": earned,
        "value": nothing_more,
        "points": lead,
    }
    return build_loop(steps._replace(has_chance=False, **own))


class Rollouts(Lookahead):
    """The look-ahead, with a hold of several frames as each move."""

    name = "roll-outs"
    numbers = (
        Number("depth", 3, 1, 8, "Holds in a plan"),
        Number("hold", 8, 1, 600, "Frames in a hold"),
        Number("depth_weight", 0.9, 0, 10, "Worth of each later hold"),
    )
    plain_nodes_per_frame = 15
    rewards = False

    @staticmethod
    def accepts(traits: Traits) -> bool:
        return traits.real_time

    def _bind_loop(self, plies: int) -> Memory:
        self._bind(_build_holding_loop, plies)
        array, seats = self._states.array, self._model.traits.seats
        self._holding = Holding(
            self._states.memory, array(seats, int), array(1, int), array(1, int)
        )
        return Memory(self._holding)

    def _needs_every_pass(self) -> bool:
        """A plan that gets somewhere sooner is worth more already."""
        return self._budget != UNLIMITED

    def _begin(self) -> None:
        memory, seat = self._holding, self._request.seat
        if seat not in range(len(memory.pads)):
            raise RulesError(f"{self._model.traits.name} has no seat {seat}; set `seats`")
        memory.pads[:] = _pads_for(self._request, len(memory.pads))
        memory.seat[0], memory.hold[0] = seat, int(self._request.style["hold"])
        super()._begin()

    @staticmethod
    def _walk(root: Root, choices: Sequence[int], depth: int) -> Iterator[Term]:
        model, request, state = root.model, root.request, root.request.state
        pads = _pads_for(request, model.traits.seats)
        for ply, choice in enumerate(choices):
            move = listed_at(root, state, ply, depth)[choice]
            pads[request.seat], state = move, model.copy(state)
            for _ in range(int(request.style["hold"])):
                if model.outcome(state) is None:
                    begin_tried_frame()
                    model.particular.tick(state, pads, TYPICAL_LUCK)
            yield move, root.value_terms(state)
        if root.model.traits.points and root.model.outcome(state) is not None:
            yield None, root.last_terms(state)


def _pads_for(request: Request, seats: int) -> list[int]:
    return list(request.situation.start.pads) if request.situation else [0] * seats
