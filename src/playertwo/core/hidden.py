"""Rules for a game in which a seat cannot see the whole state."""

import re
from abc import abstractmethod
from collections.abc import Callable
from random import Random
from typing import Any

from playertwo.core.rules import Rules, follow_moves
from playertwo.core.variables import Move, State

DEALT_NOTATION = "A match's seed and the moves so far, as 'deal 7: a,b'. 'start' is deal 0."


class HiddenRules(Rules[State, Move]):
    """Write `view` and `deal` as well as the usual methods. `CardRules` has both already.

    An opponent is only given states that have been dealt from its view. `show`, `draw`, `spot` and
    `observation` are given a view in place of a state.
    """

    hidden_information = True
    notation = DEALT_NOTATION

    @abstractmethod
    def view(self, state: State, seat: int) -> Any:
        """All that `seat` can see or remember of the state, as any object."""

    @abstractmethod
    def deal(self, view: Any, seat: int, random: Random) -> State:
        """A new whole state, drawn at random from those of which `seat` would have this view.

        It is asked for only where a seat is to move.
        """

    def first_deal(self, random: Random) -> State:
        """The state in which a match begins. Shuffle here, unless chance deals through `odds`."""
        return self.start()

    def dealer(self, view: Any, seat: int) -> Callable[[Random], State]:
        """`deal` for one view. Override it to do once the work that all its deals share."""
        return lambda random: self.deal(view, seat, random)

    def parse_position(self, text: str) -> State:
        return follow_deal(self, text)  # type: ignore[no-any-return]


def first_state(rules: Any, seed: int) -> Any:
    """The state in which the match with this seed begins."""
    is_dealt = rules.hidden_information and hasattr(rules, "first_deal")
    return rules.first_deal(Random(seed)) if is_dealt else rules.start()


def follow_deal(rules: Any, text: str) -> Any:
    """Read a position in DEALT_NOTATION."""
    found = re.match(r"\s*deal\s*(\d{1,20})\s*:?", text, re.IGNORECASE)
    seed, moves = (int(found[1]), text[found.end() :]) if found else (0, text)
    return follow_moves(rules, first_state(rules, seed), moves)
