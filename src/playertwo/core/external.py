"""A game that runs in another program, which plays whole matches by itself."""

import contextlib
import math
from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, NoReturn

from playertwo.core.errors import InputError
from playertwo.core.game import Game
from playertwo.core.game_adapter import GameAdapter
from playertwo.core.params import Number, Option
from playertwo.core.rules import Rules
from playertwo.core.view import Signal

#: Seeds fit a signed 32-bit integer, and so a double too.
SEEDS = range(2**31)
EXPORT_KIND = "playertwo export"
RUNTIME_SEARCHES = ("alpha-beta", "look-ahead", "tree-search", "information-sets", "turn-plans")


def is_export(path: Path) -> bool:
    """Whether it is a file that `export` has written."""
    start = f'{{\n"kind": "{EXPORT_KIND}"'.encode()
    with contextlib.suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(len(start) + 1).replace(b"\r", b"").startswith(start)
    return False


class ProgramError(Exception):
    """The program has broken the protocol. The message quotes its output."""


@dataclass(frozen=True)
class SkillKnob:
    """A number of the program's own bot that a level sets, such as its reaction time."""

    number: Number
    easiest: float
    hardest: float
    #: Whether it moves in equal ratios, rather than in equal differences.
    is_logarithmic: bool

    @property
    def factor(self) -> Number:
        """What a character sets in its place."""
        name = self.number.name
        return Number(f"{name}_factor", 1.0, 0, 100, f"Times the level's {name}")

    def at(self, handicap: float, factor: float) -> float:
        if self.is_logarithmic:
            value = self.hardest * math.pow(self.easiest / self.hardest, handicap)
        else:
            value = self.hardest + (self.easiest - self.hardest) * handicap
        value = min(max(float(f"{value * factor:.6g}"), self.number.low), self.number.high)
        return math.floor(value + 0.5) if self.number.whole else value


class Report(NamedTuple):
    """A program's account of one match."""

    winner: int | None
    reason: str
    frames: int
    stats: Sequence[dict[str, float]]
    #: Anything else that tells one match from another.
    checksum: str


class RuntimeRules(NamedTuple):
    """What one of our runtimes says of the rules that it has been given."""

    #: Of play, features, odds, view, bot, points and reward.
    methods: frozenset[str]
    has_long_turns: bool
    is_wide: bool


class ExternalRules(Rules):
    """What a program says of itself. It has no states or moves that Python can see."""

    fps = 60.0
    options: Sequence[Option] = ()
    signals: Sequence[Signal] = ()
    seat_counts: tuple[int, ...] = (2,)
    skills: Sequence[SkillKnob] = ()
    #: Which of `random` and `idle` it can play.
    baselines: Sequence[str] = ()
    runtime: RuntimeRules | None = None
    example_position = ""

    @abstractmethod
    def play_match(
        self,
        seed: int,
        settings: Mapping[str, Any],
        players: Sequence[Mapping[str, Any]],
        on_wait: Callable[[], object],
    ) -> Report:
        """`on_wait` is called now and then while it plays. Raises ProgramError."""

    @abstractmethod
    def files(self) -> list[Path]:
        """The files and folders that make up the program."""

    @abstractmethod
    def note_edit(self, time_ns: int) -> None:
        """End the program if it was started before this."""

    @abstractmethod
    def stop(self) -> None:
        """End the program. The next match starts it again."""

    def prepare(self) -> NoReturn:
        """Whatever would play the game in Python begins by calling this."""
        raise InputError(
            "this game runs in its own program, so only the lab can play it from here: use match, "
            "tournament, calibrate, tune, audit, check or export"
        )

    def moves(self, state: Any) -> NoReturn:
        self.prepare()

    def play(self, state: Any, move: Any) -> NoReturn:
        self.prepare()

    def start(self) -> NoReturn:
        self.prepare()


class ExternalGame(Game):
    """The class describes the game. It has no instances."""

    rules: ClassVar[ExternalRules]
    valid_seeds = SEEDS
    _adapter = GameAdapter(
        "playertwo.lab.checking.checkers:ProgramChecker",
        "playertwo.lab.running.external:ProgramRunner",
    )

    def __init__(self, *_: object) -> None:
        self.rules.prepare()

    def tick(self, pads: Sequence[int]) -> NoReturn:
        self.rules.prepare()

    def turn(self, seat: int) -> NoReturn:
        self.rules.prepare()

    def view(self, seat: int) -> NoReturn:
        self.rules.prepare()

    @classmethod
    def other_files(cls) -> list[Path]:
        return cls.rules.files()

    @classmethod
    def note_edit(cls, time_ns: int) -> None:
        cls.rules.note_edit(time_ns)
