"""The stack of states that a search walks: a state, and its moves, for each ply."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from playertwo.core.model.steps import PLAYING, UNSEEN
from playertwo.core.score import as_estimate
from playertwo.runtimes.portable import model as models

T = TypeVar("T")


class Bookmark(NamedTuple):
    """A move, with the state in which it was listed."""

    state: Any
    move: Any


@dataclass
class Entry:
    """What a search has found of one position."""

    stamp: int
    lower: float
    upper: float
    move: Any


class Transpositions(NamedTuple):
    """At most `room` positions, by their keys."""

    entries: dict[str, Entry]
    room: int


class Stack:
    """Most of its methods work on the state at one ply."""

    restores_states = True

    def __init__(self, model: "models.Model", plies: int) -> None:
        self._model = model
        self.seats, self.has_rivals = model.seats, model.has_rivals
        self.has_chance, self.for_points = model.chance, model.points
        self.has_values = model.has("features")
        self.has_gains = model.points or (self.has_values and not model.has_rivals)
        self.keeps_best = model.points and not (model.has_rivals or model.chance)
        self.lead_weights = [[model.lead_weight(a, b) for b in model.teams] for a in model.teams]
        self._states: list[Any] = self.array(plies + 1, object)
        self.moves: list[list[Any]] = [[] for _ in range(plies + 1)]
        self._odds: list[list[float]] = [[] for _ in range(plies + 1)]
        self._recalled: list[Entry] = self.array(plies + 1, Entry)
        self._style: Mapping[str, float] = {}
        self._dealer: models.Dealer | None = None
        self._codes: dict[str, int] = {}

    @property
    def memory(self) -> "Stack":
        return self

    def array(self, count: int, kind: type) -> list[Any]:
        """The generator writes this in place."""
        return [None] * count

    def to_list(self, items: list[T]) -> list[T]:
        return items

    def load(self, state: Any, style: Mapping[str, float]) -> list[Any]:
        """Put a state at ply 0. Returns its moves."""
        self._style, self._states[0] = style, state
        self.legal(0)
        return self.moves[0].copy()

    def finish(self) -> None:
        """There is nothing to undo."""

    def begin_playout(self) -> None:
        """There is nothing to copy."""

    def state_at(self, ply: int) -> Any:
        return self._states[ply]

    def legal(self, ply: int) -> int:
        """List the moves, and return how many."""
        self.moves[ply] = self._model.moves(self._states[ply])
        return len(self.moves[ply])

    def follow_ups(self, ply: int, is_last: bool) -> int:
        return self.legal(ply)

    def forcing(self, ply: int) -> int:
        return 0

    def chance_moves(self, ply: int) -> int:
        """As `legal`, less any whose odds are 0. There are none if a player is to move."""
        odds = self._model.odds(self._states[ply])
        if not odds:
            return 0
        listed = self._model.moves(self._states[ply])
        self.moves[ply] = [move for move, each in zip(listed, odds, strict=True) if each]
        self._odds[ply] = [each for each in odds if each]
        return len(self._odds[ply])

    def odds(self, ply: int, index: int) -> float:
        return self._odds[ply][index]

    def promote(self, ply: int, count: int, move: Any) -> None:
        """Bring a move from another state to the front, if it is there."""
        listed = self.moves[ply]
        for index in range(count):
            found = listed[index]
            if self._model.host.alike(found, move):
                for before in range(index):
                    listed[index - before] = listed[index - before - 1]
                listed[0] = found
                return

    def alike(self, ply: int, move: Any, other: Any) -> bool:
        return self._model.host.alike(move, other)

    def descend(self, ply: int, move: Any) -> int:
        """Make the state at the next ply, and return its outcome."""
        self.fork(ply)
        return self.advance(ply + 1, move)

    def fork(self, ply: int) -> None:
        self._states[ply + 1] = self._states[ply]

    def advance(self, ply: int, move: Any) -> int:
        """As `descend`, at the same ply."""
        state = self._states[ply] = self._model.play(self._states[ply], move)
        result = self._model.outcome(state)
        return PLAYING if result is None else result

    def bookmark(self, ply: int, move: Any) -> Bookmark:
        return Bookmark(self._states[ply], move)

    def bookmarks(self, ply: int, indices: Sequence[int]) -> list[Bookmark]:
        return [self.bookmark(ply, self.moves[ply][index]) for index in indices]

    def revisit(self, ply: int, bookmark: Bookmark) -> Any:
        self._states[ply] = bookmark.state
        return bookmark.move

    def turn(self, ply: int) -> int:
        return self._model.turn(self._states[ply])

    def value(self, ply: int, seat: int) -> float:
        return as_estimate(self._model.value(None, self._style, self._states[ply], seat))

    def points(self, ply: int, seat: int) -> float:
        return self._model.lead(self._states[ply], seat)

    def reward(self, ply: int, move: Any) -> float:
        if not self._model.has("reward"):
            return 0.0
        return self._model.reward(self._states[ply], move, self._states[ply + 1], self._style)

    def table(self, room: int) -> Transpositions:
        return Transpositions({}, room)

    def recall(self, ply: int, table: Transpositions) -> tuple[int, float, float, Any]:
        """Find the state's entry, or add one if there is room."""
        key = self._model.host.key(self._states[ply])
        entry = table.entries.get(key)
        if entry is None:
            entry = Entry(UNSEEN, -math.inf, math.inf, None)
            if len(table.entries) < table.room:
                table.entries[key] = entry
        self._recalled[ply] = entry
        return entry.stamp, entry.lower, entry.upper, entry.move

    def remember(
        self, ply: int, table: Transpositions, stamp: int, lower: float, upper: float, move: Any
    ) -> None:
        """Fill the entry that was last recalled at this ply."""
        entry = self._recalled[ply]
        entry.stamp, entry.lower, entry.upper, entry.move = stamp, lower, upper, move

    def conceal(self, state: Any, seat: int) -> None:
        """Keep the seat's view of a state, to `deal` from."""
        self._dealer = self._model.dealer(self._model.view(state, seat), seat)
        self._codes.clear()

    def deal(self, ply: int, seed: int) -> None:
        assert self._dealer
        self._states[ply] = self._dealer(seed)

    def code(self, ply: int, move: Any) -> int:
        """A number for the move, which is the same in every deal."""
        name = self._model.move_name(move)
        if name not in self._codes:
            count = len(self._codes)
            self._codes[name] = count
        return self._codes[name]

    def code_of(self, move: Any) -> int:
        return self.code(0, move)
