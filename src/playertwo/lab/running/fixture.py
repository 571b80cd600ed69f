"""One game that the lab is to play."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from playertwo.core.game import Game
from playertwo.lab.running.entrants import Entrant


@dataclass(frozen=True)
class Fixture:
    """One game to play. The first entrant's seat is `index` modulo their number."""

    entrants: tuple[Entrant, ...]
    seed: int
    index: int
    settings: Mapping[str, object] = field(default_factory=dict)
    keep_replay: bool = False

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
