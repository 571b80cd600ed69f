"""The stack of states that a search walks: a state, and its moves, for each ply.

A search touches rules only through the Steps, so one source serves every kind of rules. For
compiled rules, the steps and the search are compiled together with the game's kernel.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol, TypeAlias

from playertwo.core.model.storage import (
    Bookmark,
    Ints,
    Item,
    Items,
    Memory,
    MoveLists,
    StackMove,
    Table,
)
from playertwo.core.model.traits import Traits
from playertwo.core.rules import Style
from playertwo.core.variables import Move, State

#: The outcome that the steps give while the game goes on.
PLAYING = -3
#: The stamp of a table entry that holds nothing yet.
UNSEEN = -1

#: (state, seat) -> the position's value, or its named terms. It replaces features and weights.
Evaluator: TypeAlias = Callable[[Any, int], float | Mapping[str, float]]


class Steps(NamedTuple):
    """Each takes the stack's `memory` and a ply first, and works on the state at that ply.

    A step at one ply ends the life of the states above it, since they may all be one object.
    """

    # These put moves into the stack's `moves[ply]`, and return how many.
    legal: Callable[[Memory, int], int]
    forcing: Callable[[Memory, int], int]
    follow_ups: Callable[[Memory, int, bool], int]
    #: None if a player is to move. A move whose odds are 0 is left out.
    chance_moves: Callable[[Memory, int], int]
    #: (count, move): bring a move from another state to the front of `moves[ply]`, if it is there.
    promote: Callable[[Memory, int, int, StackMove], None]
    #: (move, other): whether two moves from different states are alike. It only guides the order.
    alike: Callable[[Memory, int, StackMove, StackMove], bool]
    #: (move): make the state at the next ply, and return its outcome, with PLAYING for None.
    descend: Callable[[Memory, int, StackMove], int]
    #: (move): what that move has just earned.
    reward: Callable[[Memory, int, StackMove], float]
    #: Start the next ply from this state, for `advance` or `tick` to change.
    fork: Callable[[Memory, int], None]
    #: (move) and (pads, frames). Both return the new outcome.
    advance: Callable[[Memory, int, StackMove], int]
    tick: Callable[[Memory, int, Ints, int], int]
    #: A play-out goes on from ply 1, and need not be repeatable. It takes no ply.
    begin_playout: Callable[[Memory], None]
    #: (move): a bookmark for it.
    bookmark: Callable[[Memory, int, StackMove], Bookmark]
    #: (bookmark): its move, when the search has come to the same position again.
    revisit: Callable[[Memory, int, Bookmark], StackMove]
    turn: Callable[[Memory, int], int]
    #: (index): the relative odds of one of the moves that `chance_moves` has listed.
    odds: Callable[[Memory, int, int], float]
    #: (seat): the position's value, as an estimate.
    value: Callable[[Memory, int, int], float]
    #: (seat): its lead, in a finished game for points.
    points: Callable[[Memory, int, int], float]
    #: (table): find the state's entry, or add one if there is room. Returns (stamp, lower bound,
    #: upper bound, move). States never push each other out, so the hash cannot change a search.
    recall: Callable[[Memory, int, Table], tuple[int, float, float, StackMove]]
    #: (table, stamp, lower, upper, move): fill the entry last recalled at this ply.
    remember: Callable[[Memory, int, Table, int, float, float, StackMove], None]
    #: (seed): put a state here that fits the view; see `StateStack.conceal`.
    deal: Callable[[Memory, int, int], None]
    #: (move): a number for it, which is the same in every deal.
    code: Callable[[Memory, int, StackMove], int]
    #: As `Model.pending`.
    pending: Callable[[Memory, int], int]

    # Constants, so that a loop pays nothing for what its game does not have.
    #: Whether `revisit` brings back the state too, so that the moves before it need not be made.
    restores_states: bool
    seats: int
    has_chance: bool
    has_rivals: bool
    for_points: bool
    #: Whether there are features or an evaluator.
    has_values: bool
    #: Whether a result has a gain in the game's own units; and whether, since it is played alone
    #: and with no luck, a gain that has been reached once can be reached again.
    has_gains: bool
    keeps_best: bool
    #: As `Traits.lead_weights`.
    lead_weights: tuple[tuple[float, ...], ...]


def constant_steps(traits: Traits, evaluator: Evaluator | None) -> dict[str, Any]:
    has_values = evaluator is not None or "features" in traits.hooks
    return {
        "seats": len(traits.teams),
        "has_chance": traits.chance,
        "has_rivals": traits.has_rivals,
        "for_points": traits.points,
        "has_values": has_values,
        "has_gains": traits.points or (has_values and not traits.has_rivals),
        "keeps_best": traits.points and not (traits.has_rivals or traits.chance),
        "lead_weights": traits.lead_weights,
    }


class StateStack(Protocol[State, Move]):
    """What a search needs of the stack, outside its inner loop."""

    memory: Memory
    moves: MoveLists
    #: The most moves that a position can have, if that is known; otherwise 0.
    max_moves: int

    def load(self, state: State, style: Style) -> Sequence[Move]:
        """Put a state at ply 0, with its moves. Returns them, for `state` itself."""

    def conceal(self, state: State, seat: int) -> None:
        """Keep the seat's view of a state, for the step `deal`."""

    def code_of(self, move: Move) -> int:
        """As the step `code`."""

    def finish(self) -> None:
        """The search is over. Raises RulesError if the rules have spoilt the state at ply 0."""

    def bookmarks(self, ply: int, indices: Iterable[int]) -> list[Bookmark]:
        """As the step, for these of `moves[ply]`."""

    def state_at(self, ply: int) -> State:
        """To be looked at before the search goes on."""

    def array(self, count: int, kind: type[Item]) -> Items[Item]:
        """Room for `count` ints, floats, StackMoves or Bookmarks."""

    def to_list(self, items: Items[Item]) -> list[Item]:
        """A slice of such an array, as Python's own numbers."""

    def table(self, size: int) -> Table:
        """An empty table for at most `size` states. It may reuse the previous one's memory."""

    def bind(self, build: Callable[[Steps], Callable[..., Any]]) -> Callable[..., Any]:
        """Build a search's inner loop on this stack's steps."""
