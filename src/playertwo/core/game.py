"""Game: what runs frame by frame from a seed, taking one input per seat and nothing else."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar

from playertwo.core.buttons import Buttons
from playertwo.core.errors import IllegalMoveError, InputError, player_name, quote
from playertwo.core.game_adapter import GameAdapter
from playertwo.core.hands import Hands
from playertwo.core.params import Option, resolve_settings
from playertwo.core.rng import derive_seed
from playertwo.core.rules import Rules, parse_move
from playertwo.core.sources import source_of
from playertwo.core.view import Signal, View

#: The reason of every Outcome that points have decided.
ON_POINTS = "points"


@dataclass(frozen=True)
class Outcome:
    """How a game ended. `winner` is a seat, or None for a draw or a lost solo game."""

    winner: int | None
    reason: str
    #: In a game for points, each seat's: its points; and if it has rivals, the share of them that
    #: it has beaten, with a tie as half. `winner` is then the first seat of the one best team.
    points: tuple[float, ...] = field(default=(), compare=False, repr=False)
    placings: tuple[float, ...] = field(default=(), compare=False, repr=False)

    @property
    def cut_short(self) -> bool:
        """Whether a limit on its length ended it, with no winner."""
        return self.winner is None and self.reason.endswith(" limit")

    def share(self, seat: int, seats: int) -> float:
        """How a seat has done, from 0 to 1. A draw is half; a solo game is won or it is lost."""
        if self.placings:
            return self.placings[seat]
        return float(seat == self.winner) if self.winner is not None or seats == 1 else 0.5


def title_of(class_name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", " ", class_name)


def name_of(class_name: str) -> str:
    return re.sub(r"\W", "_", title_of(class_name).lower())


class _NameOfClass:
    """A default for `name`, worked out from the name of the class."""

    def __get__(self, game: object, kind: type) -> str:
        return name_of(kind.__name__)


class Game(ABC):
    """One match. The class describes the game; an instance is a match in progress.

    A subclass sets itself up in `__init__`, and writes `tick`, `turn` and `view`. Callers use
    `step`, or `run` to cover many frames at once.
    """

    #: Left out, it is made from the class's name: my_game for MyGame.
    name: ClassVar[str] = _NameOfClass()  # type: ignore[assignment]
    title: ClassVar[str] = ""
    about: ClassVar[str] = ""
    fps: ClassVar[float] = 60.0
    seat_counts: ClassVar[tuple[int, ...]] = (2,)
    options: ClassVar[Sequence[Option]] = ()
    valid_seeds: ClassVar[range] = range(2**63)

    #: What opponents search, how they turn a move into buttons, and what their moods can read.
    rules: ClassVar[Rules]
    hands: ClassVar[Hands | None] = None
    signals: ClassVar[Sequence[Signal]] = ()
    #: Whom a person meets unless they choose.
    default_opponent: ClassVar[str] = "random"

    #: The Scene class that draws the game; or `module:Class`, to import it only when needed.
    scene: ClassVar[Any] = ""
    #: `module:name` of a click group of the game's own, which runs as `playertwo NAME ...`.
    commands: ClassVar[str] = ""
    #: By file ending, such as ".pdn": `module:function` that gives `replay` the Replay of one game
    #: in such a file, from its path and the game's number.
    importers: ClassVar[Mapping[str, str]] = {}
    #: Whether the arcade opens on this game.
    featured: ClassVar[bool] = False
    _adapter: ClassVar[GameAdapter] = GameAdapter()

    def __init__(
        self, seed: int, seats: int = 2, settings: Mapping[str, object] | None = None
    ) -> None:
        self.check_seed(seed)
        self.seed = seed
        self.seats = seats
        self.settings = self.resolve(settings or {}, seats)
        self.frame = 0
        #: The game is a draw at this frame. A subclass may move the limit.
        self.frame_limit = round(self.fps * 3600)
        self.outcome: Outcome | None = None

    @abstractmethod
    def tick(self, pads: Sequence[int]) -> None:
        """Advance one frame with each seat's held buttons. Set `outcome` when the game ends."""

    @abstractmethod
    def turn(self, seat: int) -> int | None:
        """A number for the decision that `seat` faces, new for each; None if it faces none."""

    @abstractmethod
    def view(self, seat: int) -> View:
        """What a player in `seat` could see. It shares nothing with the live game."""

    def ticks(self, tapes: Sequence[bytes], frames: int) -> int:
        """Advance up to `frames` frames, and return how many. Override it with a compiled loop.

        Stop after a frame that ends the game or changes any seat's `turn`.
        """
        seats = range(self.seats)
        turns = [self.turn(seat) for seat in seats]
        first = self.frame
        for index in range(frames):
            self.frame = first + index
            self.tick([tape[index] for tape in tapes])
            if self.outcome or turns != [self.turn(seat) for seat in seats]:
                return index + 1
        return frames

    def make_move(self, seat: int, move: Any) -> None:
        """Take a move in place of buttons, just before a frame. Raise IllegalMoveError if unfit."""
        raise IllegalMoveError(f"{self.name} is played with buttons, not with {quote(move)}")

    def write_move(self, move: Any) -> str:
        """A move as a replay keeps it."""
        return self.rules.move_name(move)

    def read_move(self, seat: int, name: str) -> Any:
        """The move that a replay means by `name`, in the present position."""
        position = self.view(seat).position
        if position is None:
            raise InputError(f"{player_name(seat)} has no move to make on frame {self.frame}")
        return parse_move(self.rules, position, name)

    def stats(self, seat: int) -> dict[str, float]:
        """Counts that describe how `seat` has played."""
        return {}

    def step(self, inputs: Sequence[Any]) -> None:
        """Play one frame. Each seat's input is `Buttons`, a move, or None for nothing."""
        if len(inputs) != self.seats:
            raise InputError(f"this match needs {self.seats} inputs a frame, not {len(inputs)}")
        if self.outcome:
            return
        for seat, given in enumerate(inputs):
            if is_move(given):
                self.make_move(seat, given)
        self.run([bytes([given if isinstance(given, Buttons) else 0]) for given in inputs])

    def run(self, tapes: Sequence[bytes]) -> int:
        """Play a tape for each seat, a byte of buttons a frame, exactly as `step` would.

        Stops when a tape runs out, a seat's `turn` changes or the game ends, and returns the
        number of frames played.
        """
        if self.outcome:
            return 0
        first = self.frame
        played = self.ticks(tapes, min(self.frame_limit - first, *map(len, tapes)))
        self.frame = first + played
        if self.frame >= self.frame_limit and not self.outcome:
            self.outcome = Outcome(None, "time limit")
        return played

    @classmethod
    def resolve(cls, settings: Mapping[str, object], seats: int) -> dict[str, Any]:
        """Check a match's settings, and fill in the defaults."""
        if seats not in cls.seat_counts:
            counts = " or ".join(map(str, cls.seat_counts))
            players = "player" if counts == "1" else "players"
            raise InputError(f"{cls.name} is for {counts} {players}, not {seats}")
        return resolve_settings(cls.options, settings, max(cls.seat_counts))

    @classmethod
    def read_position(cls, text: str, settings: Mapping[str, Any]) -> Any:
        """A position in the rules' notation, as a seat would see it under these settings."""
        return cls.rules.parse_position(text)

    @classmethod
    def from_position(cls, position: Any, settings: Mapping[str, Any]) -> "Game":
        """A match in which the first seat has this position. `explain` needs it for a script."""
        raise InputError(f"{cls.name} cannot start from a position")

    @classmethod
    def check_seed(cls, seed: int) -> None:
        low, high = cls.valid_seeds[0], cls.valid_seeds[-1]
        if not low <= seed <= high:
            raise InputError(
                f"{quote(seed)} is not a seed of {cls.name} ({low} to {high}); "
                f"the nearest is {min(max(seed, low), high)}"
            )

    @classmethod
    def nth_seed(cls, base: int, index: int) -> int:
        """The seed of one game in the series that `base`, any non-negative integer, stands for."""
        seeds = cls.valid_seeds
        return seeds[derive_seed(base, index) % (seeds.stop - seeds.start)]

    @classmethod
    def sources(cls) -> list[Path]:
        """The Python files beside which characters and a dial are looked for, nearest first."""
        return list(source_of(cls))

    @classmethod
    def other_files(cls) -> list[Path]:
        """For a game with parts that are not Python: their files and folders."""
        return []

    @classmethod  # noqa: B027 (optional)
    def note_edit(cls, time_ns: int) -> None:
        """When any of its files last changed. A part that has been running since must restart."""


def is_move(given: object) -> bool:
    """Whether a seat's input is a move, rather than buttons or nothing."""
    return given is not None and not isinstance(given, Buttons)
