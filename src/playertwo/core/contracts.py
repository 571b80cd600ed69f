"""Holding a user's rules to their contract, with errors that say how to mend them."""

import functools
import inspect
import math
from collections.abc import Sequence
from numbers import Real
from typing import Any

from playertwo.core.errors import RulesError, quote
from playertwo.core.params import Number
from playertwo.core.real_time import RealTimeRules
from playertwo.core.rules import End, Rules

ONE_SEAT_HINT = "For two players, add turn(self, state), which returns the seat to move"


def check_shape(rules: Rules[Any, Any]) -> None:
    """What can be seen to be wrong before any game is played."""
    name, style = type(rules).__name__, rules.style
    if not isinstance(style, Sequence) or not all(isinstance(each, Number) for each in style):
        raise RulesError(
            f'{name}.style must be a list of Numbers, such as [Number("centre", 1.0)], '
            f"not {quote(style)}"
        )
    _check_signatures(type(rules))


@functools.cache
def _check_signatures(kind: type) -> None:
    base = RealTimeRules if issubclass(kind, RealTimeRules) else Rules
    for name, model in inspect.getmembers(base, inspect.isfunction):
        own = inspect.getattr_static(kind, name)
        if inspect.isfunction(own) and own is not model and not name.startswith("_"):
            wanted = list(inspect.signature(model).parameters)
            try:
                inspect.signature(own).bind(*wanted)
            except TypeError:
                raise RulesError(
                    f"{kind.__name__}.{name}() must take ({', '.join(wanted)})"
                ) from None


def checked_outcome(rules: Rules[Any, Any], result: Any) -> int | None:
    """A plain -1 is refused, since it nearly always means that the second player has won."""
    is_seat = not isinstance(result, bool) and result in range(rules.seats)
    if not (result is None or is_seat or isinstance(result, End)):
        remedy = f"return None while the game goes on, then the winner's seat ({_seats(rules)})"
        raise RulesError(
            f"{type(rules).__name__}.outcome() returned {quote(result)}; {remedy} or End.DRAW"
            + (f". {ONE_SEAT_HINT}" if rules.seats == 1 else "")
        )
    return result  # type: ignore[no-any-return]


def checked_turn(rules: Rules[Any, Any], seat: Any) -> int:
    if seat not in range(rules.seats):
        raise RulesError(
            f"{type(rules).__name__}.turn() returned {quote(seat)}; count seats from 0 "
            f"({_seats(rules)}), or set `seats` if there are more players"
        )
    return int(seat)


def checked_odds(rules: Rules[Any, Any], odds: Any, moves: int) -> Sequence[float]:
    """None is taken as no odds."""
    odds = () if odds is None else odds
    fit = isinstance(odds, Sequence) and all(
        isinstance(o, Real) and 0 <= float(o) < math.inf for o in odds
    )
    if not fit or (odds and (len(odds) != moves or sum(odds) == 0)):
        raise RulesError(
            f"{type(rules).__name__}.odds() returned {quote(odds)}; return [] where a player is to "
            f"move, and otherwise a number of 0 or more for each of the moves, {moves} here"
        )
    return odds  # type: ignore[no-any-return]


def _seats(rules: Rules[Any, Any]) -> str:
    return " or ".join(map(str, range(rules.seats)))
