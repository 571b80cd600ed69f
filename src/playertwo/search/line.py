"""The line of play that a search is trying: a state, and its moves, for each ply.

A search touches rules only through the Steps, so one source serves plain and compiled rules. For
compiled rules, the steps and the search are compiled together with the game's kernel.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol

from playertwo.core.native.rules import CompiledRules
from playertwo.core.rules import Rules, Style
from playertwo.search.scoring import Evaluator

#: What `Steps.outcome` gives while the game goes on.
PLAYING = -3
#: The stamp of a table entry that holds nothing yet.
UNSEEN = -1


class Steps(NamedTuple):
    """Each takes the line's `memory` and a ply first, and works on the state at that ply."""

    # These put moves into the line's `moves[ply]`, and return how many.
    legal: Callable[[Any, int], int]
    forcing: Callable[[Any, int], int]
    follow_ups: Callable[[Any, int, bool], int]
    #: (move): make the state at the next ply.
    descend: Callable[[Any, int, Any], None]
    #: (move): what that move has just earned.
    reward: Callable[[Any, int, Any], float]
    #: Make the state at the next ply a copy, for `advance` or `tick` to change.
    fork: Callable[[Any, int], None]
    advance: Callable[[Any, int, Any], None]
    #: (pads)
    tick: Callable[[Any, int, Any], None]
    #: As `Rules.outcome`, with PLAYING for None.
    outcome: Callable[[Any, int], int]
    turn: Callable[[Any, int], int]
    #: (out): write the odds, and return how many.
    odds: Callable[[Any, int, Any], int]
    #: (seat)
    value: Callable[[Any, int, int], float]
    #: (table): find the state's entry, or add one if there is room. Returns (stamp, lower bound,
    #: upper bound, move). States never push each other out, so the hash cannot change a search.
    recall: Callable[[Any, int, Any], tuple[int, float, float, Any]]
    #: (table, stamp, lower, upper, move): fill the entry last recalled at this ply.
    remember: Callable[[Any, int, Any, int, float, float, Any], None]


class Line(Protocol):
    memory: Any
    moves: Any

    def load(self, state: Any, style: Style) -> Sequence[Any]:
        """Put a state at ply 0, and return its legal moves."""

    def numbers(self, count: int, kind: type) -> Any:
        """Room for `count` ints or floats, or for moves if `kind` is `object`."""

    def table(self, size: int) -> Any:
        """An empty table for at most `size` states. It may reuse the previous one's memory."""

    def bind(self, build: Callable[[Steps], Callable[..., Any]]) -> Callable[..., Any]:
        """Build a search's inner loop on this line's steps."""


def runs_compiled(rules: Rules[Any, Any], evaluator: Evaluator | None) -> bool:
    return isinstance(rules, CompiledRules) and (evaluator is None or hasattr(evaluator, "py_func"))
