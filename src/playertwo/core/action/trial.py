"""A position of an action game, and copies of it on which buttons can be tried."""

import random
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from playertwo.core.action.freezing import Freezer
from playertwo.core.action.keys import Keys
from playertwo.core.action.rules import ActionRules, controls_of, has
from playertwo.core.action.stand_ins import Readings, read_clocks
from playertwo.core.action.surroundings import surroundings_of
from playertwo.core.action.world import CopyWorld, read_shared, write_shared
from playertwo.core.states.copying import Immutable

_NO_KEYS = Keys()


class Saved(NamedTuple):
    """A frozen board, with its clock and its held buttons."""

    data: bytes
    #: Game time since the position's clocks were read, and the buttons that are down.
    seconds: float
    held: int


@dataclass(frozen=True, eq=False)
class Position(Immutable):
    """One seat's board, or else the whole match, as it was on one frame."""

    rules: ActionRules
    seat: int
    saved: Saved
    #: As `Freezer.kept`.
    kept: Sequence[Any]
    readings: Readings
    is_whole_match: bool
    #: The level's: how long before it presses anything, and from one press to the next.
    delay_frames: int = 0
    tap_frames: int = 4


def capture(
    rules: ActionRules, match: object, seat: int, held: int, whole: bool = False
) -> Position:
    freezer = Freezer(surroundings_of(rules).constants)
    is_whole_match = whole or not has(rules, "step_board")
    root = match if is_whole_match else rules.board(match, seat)
    data = freezer.freeze((root, read_shared(rules)))
    return Position(
        rules, seat, Saved(data, 0.0, held), freezer.kept, read_clocks(), is_whole_match
    )


class Trial:
    """Makes copies of one position. Use them only inside `with trial.world:`, one at a time."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.world = CopyWorld(position.rules, position.readings, position.kept)
        self.freezer = Freezer(surroundings_of(position.rules).constants, position.kept)
        self.controls = controls_of(position.rules, position.seat)

    def copy(self, saved: Saved | None = None) -> "Copy":
        """Of the position, or of where an earlier copy had got to."""
        return Copy(self, saved or self.position.saved)


class Copy:
    """A private copy of a board, on which frames can be run."""

    def __init__(self, trial: Trial, saved: Saved) -> None:
        self._trial = trial
        position = self._position = trial.position
        rules = self._rules = position.rules
        self._root, shared = trial.freezer.thaw(saved.data)
        write_shared(rules, shared)
        random.seed(0)  # every try has the same luck, so that none wins by it
        self.board = (
            rules.board(self._root, position.seat) if position.is_whole_match else self._root
        )
        self.held = saved.held
        self._moment = trial.world.moment
        self._moment.seconds = saved.seconds
        self._decision = rules.decision(self.board)

    @property
    def pose(self) -> Hashable:
        return self._rules.pose(self.board)

    @property
    def row(self) -> Hashable:
        return self._rules.row(self.board)

    @property
    def outcome(self) -> int | None:
        """A board alone cannot tell."""
        return self._rules.outcome(self._root) if self._position.is_whole_match else None

    @property
    def has_decision(self) -> bool:
        return self._rules.decision(self.board) is not None

    def step(self, buttons: int) -> bool:
        """Play a frame, with the other seats' keys up. Returns whether the decision is the same."""
        rules, position = self._rules, self._position
        keys = self._trial.controls.keys(buttons, self.held)
        self.held = buttons
        self._moment.begin_frame((keys,))
        if position.is_whole_match:
            everyones = [_NO_KEYS] * rules.seats
            everyones[position.seat] = keys
            rules.step(self._root, everyones)
            self.board = rules.board(self._root, position.seat)
            if rules.outcome(self._root) is not None:
                return False
        else:
            rules.step_board(self.board, keys)
        return is_same_decision(rules.decision(self.board), self._decision)

    def save(self) -> Saved:
        data = self._trial.freezer.freeze((self._root, read_shared(self._rules)))
        return Saved(data, self._moment.seconds, self.held)


def is_same_decision(now: object, before: object) -> bool:
    """A new piece is a new decision even if it equals the last one, so only values are compared."""
    return now is before or (isinstance(now, int | float | str | tuple) and bool(now == before))
