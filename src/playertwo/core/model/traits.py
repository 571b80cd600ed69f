"""What kind of game a set of rules describes."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from enum import Enum
from pathlib import Path
from random import Random


class Timing(Enum):
    """How play moves forward."""

    TURNS = "turns"
    #: The seats choose their moves at the same time.
    ROUNDS = "rounds"
    FRAMES = "frames"
    #: Moves are found by trying buttons, which takes as long as a search.
    STEERED = "steered"


class States(Enum):
    """How a move changes a state."""

    NEW = "new"
    IN_PLACE = "in place"
    COMPILED = "compiled"


@dataclass(frozen=True)
class Traits:
    """The facts about a game by which searches and commands adapt to it."""

    #: What messages call the rules, and their description.
    name: str
    about: str
    seats: int
    timing: Timing
    states: States
    hidden_information: bool
    #: Each seat's team, numbered from 0 in the order in which they first appear.
    teams: tuple[int, ...]
    #: The optional methods that the rules have, such as "features".
    hooks: frozenset[str]
    #: The Python files that define the game, nearest first. Its characters lie beside them.
    sources: tuple[Path, ...]
    #: Whether it runs in another program, so that only its numbers are known here.
    is_external: bool = False
    #: False for rules that have only a bot, on which no move can be tried.
    is_simulated: bool = True
    #: False for a program that judges each action alone, or by a bot of its own.
    plays_whole_turns: bool = True
    #: Whether a crash in a try costs an opponent only the move that it was trying.
    survives_crashes: bool = False

    @property
    def chance(self) -> bool:
        return "odds" in self.hooks

    @property
    def points(self) -> bool:
        return "points" in self.hooks

    @property
    def has_rivals(self) -> bool:
        return any(self.teams)

    @property
    def lead_weights(self) -> tuple[tuple[float, ...], ...]:
        """For each seat, what each seat's points count for in its lead."""
        weights = []
        for team in self.teams:
            own, rivals = self.teams.count(team), self.seats - self.teams.count(team)
            weights.append(tuple(1 / own if each == team else -1 / rivals for each in self.teams))
        return tuple(weights)

    @property
    def takes_turns(self) -> bool:
        return self.timing is Timing.TURNS

    @property
    def real_time(self) -> bool:
        return self.timing is Timing.FRAMES

    @property
    def simultaneous(self) -> bool:
        return self.timing is Timing.ROUNDS

    @property
    def has_secrets(self) -> bool:
        """Whether a seat's view leaves something out: cards, or the moves just chosen."""
        return self.simultaneous or "view" in self.hooks


class Adapter(ABC):
    """Rules of one class that stand for many games, and so have to say which this one is."""

    @abstractmethod
    def traits(self, usual: Traits) -> Traits:
        """`usual` is what the class alone implies."""

    def new_generator(self) -> Random:
        """The one that `deal` is given, once it has been seeded."""
        return Random(0)
