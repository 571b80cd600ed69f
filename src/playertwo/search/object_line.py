"""A line of Python objects."""

import copy
import math
from collections.abc import Callable, Sequence
from typing import Any

from playertwo.core.contracts import checked_odds, checked_outcome
from playertwo.core.errors import RulesError
from playertwo.core.freeze import freeze
from playertwo.core.native.bits import total
from playertwo.core.native.rules import CompiledRules, play_listed
from playertwo.core.real_time import TYPICAL_LUCK, RealTimeRules
from playertwo.core.rules import Rules, Style
from playertwo.search.line import PLAYING, UNSEEN, Steps
from playertwo.search.scoring import Evaluator, value_terms


class ObjectLine:
    memory = None

    def __init__(self, rules: Rules[Any, Any], evaluator: Evaluator | None, plies: int) -> None:
        self._rules = rules
        self._evaluator = evaluator
        self._states: list[Any] = [None] * (plies + 1)
        self.moves: list[list[Any]] = [[] for _ in self._states]
        self._style: dict[str, float] = {}

    def load(self, state: Any, style: Style) -> Sequence[Any]:
        self._states[0] = state
        self._style.update(style)
        listed = list(self._rules.moves(state))
        self.moves[0] = listed.copy()
        if listed and not isinstance(self._rules, RealTimeRules | CompiledRules):
            self._check_play(state, listed[0])
        return listed

    def _check_play(self, state: Any, move: Any) -> None:
        """A `play` that changes its state would only make the opponent seem stupid."""
        if _key(state) is not state:  # so it can be changed
            twin = copy.deepcopy(state)
            before = freeze(twin)
            self._rules.play(twin, move)
            if freeze(twin) != before:
                raise RulesError(
                    f"{type(self._rules).__name__}.play() changes the state that it is given; "
                    "begin it with state = copy.deepcopy(state)"
                )

    def numbers(self, count: int, kind: type) -> Any:
        return [kind()] * count

    def table(self, size: int) -> Any:
        return {}, size, [None] * len(self._states)

    def bind(self, build: Callable[[Steps], Callable[..., Any]]) -> Callable[..., Any]:
        # Closures, because looking attributes up would cost more than some games' moves.
        rules, evaluator, style = self._rules, self._evaluator, self._style
        states, moves = self._states, self.moves
        play, list_moves, find_outcome = play_listed(rules), rules.moves, rules.outcome
        features, find_turn = rules.features, rules.turn
        real_time: Any = rules if isinstance(rules, RealTimeRules) else None

        def legal(memory: None, ply: int) -> int:
            found = moves[ply] = list(list_moves(states[ply]))
            return len(found)

        def forcing(memory: None, ply: int) -> int:
            found = moves[ply] = list(rules.forcing_moves(states[ply]))
            return len(found)

        def follow_ups(memory: None, ply: int, last: bool) -> int:
            found = moves[ply] = list(rules.follow_ups(states[ply], last and evaluator is None))
            return len(found)

        def descend(memory: None, ply: int, move: Any) -> None:
            states[ply + 1] = play(states[ply], move)

        def reward(memory: None, ply: int, move: Any) -> float:
            return total(rules.reward(states[ply], move, states[ply + 1], style).values())

        def fork(memory: None, ply: int) -> None:
            states[ply + 1] = real_time.copy(states[ply]) if real_time else states[ply]

        def advance(memory: None, ply: int, move: Any) -> None:
            states[ply] = play(states[ply], move)

        def tick(memory: None, ply: int, pads: Any) -> None:
            real_time.tick(states[ply], pads, TYPICAL_LUCK)

        def outcome(memory: None, ply: int) -> int:
            result = find_outcome(states[ply])
            if result is None:
                return PLAYING
            checked_outcome(rules, result)
            return result

        def turn(memory: None, ply: int) -> int:
            return find_turn(states[ply])

        def odds(memory: None, ply: int, out: list[float]) -> int:
            out[:] = found = rules.odds(states[ply]) or ()
            if found and len(found) != len(moves[ply]):
                checked_odds(rules, found, len(moves[ply]))
            return len(out)

        def evaluated(memory: None, ply: int, seat: int) -> float:
            return total(value_terms(rules, evaluator, style, states[ply], seat).values())

        def weighed(memory: None, ply: int, seat: int) -> float:
            result, found = 0.0, features(states[ply], seat)
            try:
                for name in found:
                    result += style[name] * found[name]
            except KeyError:
                result = evaluated(memory, ply, seat)  # which says what is wrong
            return result

        def recall(memory: None, ply: int, table: Any) -> Any:
            entries, size, recalled = table
            key = _key(states[ply])
            entry = entries.get(key)
            if entry is None:
                entry = [UNSEEN, -math.inf, math.inf, None]
                if len(entries) < size:
                    entries[key] = entry
            recalled[ply] = entry
            return entry

        def remember(memory: None, ply: int, table: Any, *entry: Any) -> None:
            table[2][ply][:] = entry

        value = weighed if evaluator is None else evaluated
        return build(
            Steps(
                *(legal, forcing, follow_ups, descend, reward, fork, advance, tick),
                *(outcome, turn, odds, value, recall, remember),
            )
        )


def _key(state: Any) -> Any:
    """The state itself if it hashes by its contents, and otherwise a snapshot of them."""
    if type(state).__hash__ is object.__hash__:  # type: ignore[comparison-overlap]
        return freeze(state)
    try:
        hash(state)
    except TypeError:
        return freeze(state)
    return state
