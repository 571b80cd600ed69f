"""Roll-outs for real-time games: every plan of a few held buttons, tried on a copy of the game.

It is the look-ahead, with "hold these buttons for a while" as a move. Each hold earns the value of
the position that it leads to, so a plan that gets there sooner is worth more. The other seats'
pads stay released: an opponent may not run its rival's code to foresee it.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from playertwo.core.errors import RulesError
from playertwo.core.params import Number
from playertwo.core.real_time import RealTimeRules
from playertwo.core.rules import Rules, Style
from playertwo.search.line import PLAYING, Line, Steps
from playertwo.search.lookahead import Lookahead, build_loop
from playertwo.search.scoring import Evaluator, value_terms

_INDICES_ARE_SAFE = True  # see core/native/link.py
# The loop's memory is (the line's, the pads, these settings).
_SEAT, _HOLD = range(2)


def _build_holding_loop(steps: Steps) -> Callable[..., Any]:
    expand, fork, tick = steps.follow_ups, steps.fork, steps.tick
    find_outcome, value = steps.outcome, steps.value

    def choices(memory: Any, ply: int, last: bool) -> int:
        return expand(memory[0], ply, last)

    def hold(memory: Any, ply: int, buttons: Any) -> None:
        line, pads, settings = memory
        fork(line, ply)
        pads[settings[_SEAT]] = int(buttons)
        for _ in range(settings[_HOLD]):
            tick(line, ply + 1, pads)
            if find_outcome(line, ply + 1) != PLAYING:
                break

    def earned(memory: Any, ply: int, buttons: Any) -> float:
        return value(memory[0], ply + 1, memory[2][_SEAT])

    def outcome(memory: Any, ply: int) -> int:
        return find_outcome(memory[0], ply)

    def nothing_more(memory: Any, ply: int, seat: int) -> float:
        return 0.0

    held = {"descend": hold, "reward": earned, "outcome": outcome, "value": nothing_more}
    return build_loop(steps._replace(follow_ups=choices, **held))  # type: ignore[arg-type]


class Rollouts(Lookahead):
    name = "roll-outs"
    numbers = (
        Number("depth", 3, 1, 8, "Holds in a plan"),
        Number("hold", 8, 1, 600, "Frames in a hold"),
        Number("depth_weight", 0.9, 0, 10, "Worth of each later hold"),
    )
    plain_nodes_per_frame = 15

    def _prepare_line(self, plies: int) -> Line:
        line = self._bind(_build_holding_loop, plies)
        self._memory = (line.memory, line.numbers(self._rules.seats, int), line.numbers(2, int))
        return line

    def _begin(self) -> None:
        _, pads, settings = self._memory
        if self._seat not in range(len(pads)):
            raise RulesError(f"{type(self._rules).__name__} has no seat {self._seat}; set `seats`")
        pads[:] = [0] * len(pads)
        settings[:] = self._seat, int(self._style["hold"])
        super()._begin()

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
        assert isinstance(rules, RealTimeRules)
        for ply, choice in enumerate(choices):
            last = ply + 1 == depth and evaluator is None
            move = (rules.follow_ups(state, last) if ply else rules.moves(state))[choice]
            state = rules.hold(state, seat, [move] * int(style["hold"]))
            yield move, value_terms(rules, evaluator, style, state, seat)
