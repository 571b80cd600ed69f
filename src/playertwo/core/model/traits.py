"""What kind of game a set of rules describes."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from enum import Enum
from pathlib import Path


class Timing(Enum):
    TURNS = "turns"
    FRAMES = "frames"


class States(Enum):
    """How a move changes a state."""

    NEW = "new"
    IN_PLACE = "in place"
    COMPILED = "compiled"


@dataclass(frozen=True)
class Traits:
    #: What messages call the rules, and their description.
    name: str
    about: str
    seats: int
    timing: Timing
    states: States
    hidden_information: bool
    #: The optional methods that the rules have, such as "features".
    hooks: frozenset[str]
    #: The Python files that define the game, nearest first. Its characters lie beside them.
    sources: tuple[Path, ...]

    @property
    def chance(self) -> bool:
        return "odds" in self.hooks

    @property
    def real_time(self) -> bool:
        return self.timing is Timing.FRAMES


class Adapter(ABC):
    """Rules of one class that stand for many games, and so have to say which this one is."""

    @abstractmethod
    def traits(self, usual: Traits) -> Traits:
        """`usual` is what the class alone implies."""
