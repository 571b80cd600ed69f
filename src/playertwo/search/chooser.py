"""Chooser: any way of ranking the moves of a position. The searches are the ones that take time."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple

from playertwo.core.rules import Style
from playertwo.core.sandbox.moment import Moment
from playertwo.core.sandbox.uncopied import Immutable
from playertwo.core.variables import Move, State
from playertwo.search.ranking import Ranking

#: In place of a number of nodes: no limit.
UNLIMITED = 2**62
#: For a search that would never end, and has been given none.
USUAL_BUDGET = 10_000


class Review(NamedTuple):
    """Another chooser's ranking, to be checked in this order until so many moves are safe."""

    ranking: Ranking
    order: Sequence[int]
    safe_moves: int
    #: Whether a turn may have several actions.
    has_long_turns: bool = False


@dataclass(slots=True)  # not frozen, which would make it several times as slow to build
class Request(Immutable, Generic[State]):
    """What a chooser is asked. Its ranking depends on nothing else."""

    state: State
    #: With a value for every one of its numbers.
    style: Style
    seat: int = 0
    #: The most nodes that a search may spend, though it always has one for each legal move.
    budget: int = UNLIMITED
    seed: int = 0
    #: Unless this is set, a search may settle for showing that a move is not the best.
    exact: bool = True
    #: Whether the moves are taken in a random order, so that their places in the list do not count.
    shuffles: bool = False
    #: Whether an only move is made after a single node.
    skips_forced: bool = False
    #: For a reflex; see `Player`.
    aim_error: float = 0.0
    #: What is left of the plan for this turn.
    plan: tuple[Hashable, ...] = ()
    #: For a search that checks another's choice.
    review: Review | None = None
    #: In real time: the clocks, events and timers that go with the state.
    moment: Moment | None = None
    #: And what is known besides; see search/steering/anticipation.py.
    situation: Any = None


class Chooser(ABC, Generic[State, Move]):
    """Call `start`, then `run` until it returns True. It can then be used for another decision.

    However the work is cut up, the ranking is the same.
    """

    #: Those spent on the present request.
    nodes = 0

    def prepare(self) -> None:
        """Do any slow set-up now, so that no frame has to."""

    def working(self) -> AbstractContextManager[object]:
        """Several calls of `run` within it share any set-up that each would need."""
        return nullcontext()

    @abstractmethod
    def start(self, request: Request[State]) -> None:
        """Drop any work in progress, and begin on this."""

    @abstractmethod
    def run(self, nodes: int = UNLIMITED) -> bool:
        """Spend at most `nodes` more nodes. Returns whether it has finished."""

    @abstractmethod
    def ranking(self) -> Ranking[Move]: ...
