"""Views of bare states, for an opponent that is given Rules and runs in its user's own loop."""

import copy
from typing import Any

from playertwo.core.contracts import checked_odds, checked_outcome, checked_turn
from playertwo.core.freeze import freeze
from playertwo.core.real_time import RealTimeRules
from playertwo.core.rules import Rules
from playertwo.core.rules_game import RulesView


class BareStates:
    """The opponent only ever works on a copy, so nothing can harm the user's own state."""

    def __init__(self, rules: Rules[Any, Any], seat: int | None) -> None:
        self._rules = rules
        self._seat = seat
        self._frame = -1
        self._turns = 0
        self._key: object = object()
        self._mover = 0
        self._turn: int | None = None
        self._position: Any = None

    def view(self, state: Any) -> RulesView:
        """In a turn-based game, a state that differs from the last one starts a new turn."""
        self._frame += 1
        rules = self._rules
        if isinstance(rules, RealTimeRules):
            return RulesView(self._frame, self.seat_in(state), 0, rules.copy(state), False, rules)
        key = freeze(state)
        if key != self._key:
            position = copy.deepcopy(state)
            over = checked_outcome(rules, rules.outcome(position)) is not None
            waits = over or self._by_chance(position)
            self._mover = 0 if waits else self.seat_in(position)
            self._turns += 1
            self._turn = None if waits or self._seat not in (None, self._mover) else self._turns
            self._key, self._position = key, position
        return RulesView(self._frame, self._mover, self._turn, self._position, True, rules)

    def seat_in(self, state: Any) -> int:
        if not isinstance(self._rules, RealTimeRules):
            return checked_turn(self._rules, self._rules.turn(state))
        return self._rules.seats - 1 if self._seat is None else self._seat

    def finish(self) -> None:
        """The move has been given, so even the same state is a new turn."""
        self._key = object()

    def _by_chance(self, state: Any) -> bool:
        odds = self._rules.odds(state)
        return bool(odds and checked_odds(self._rules, odds, len(self._rules.moves(state))))
