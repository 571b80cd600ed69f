"""One game that the lab is to play."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

from playertwo.core.game import Game
from playertwo.lab.running.entrants import Entrant

#: Given the game, and a function to call after each move to show that it has not hung. It returns
#: plain data, which is the same every time.
Errand: TypeAlias = Callable[[type[Game], Callable[[], None]], object]


@dataclass(frozen=True)
class Fixture:
    """One game to play. The first entrant's seat is `index` modulo their number."""

    entrants: tuple[Entrant, ...]
    seed: int
    index: int
    settings: Mapping[str, object] = field(default_factory=dict)
    keep_replay: bool = False
    #: Whether the statistics are to include the luck of the dice.
    measures_luck: bool = False
    #: Work to do with the game in place of playing it once.
    errand: Errand | None = None

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(entrant.name for entrant in self.entrants)

    def seats(self, entrants: int) -> tuple[int, ...]:
        """The seat of each, where so many take part at once."""
        return tuple((place + self.index) % entrants for place in range(entrants))


def duel_seats(kind: type[Game]) -> int:
    """How many seats a game between two entrants has.

    With more than two, they take every other seat or team. With one, each plays the seed alone, and
    the better game wins: see `table._solo_merit`.
    """
    return 2 if 2 in kind.seat_counts else max(kind.seat_counts)
