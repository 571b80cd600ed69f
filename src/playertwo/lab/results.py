"""What the lab keeps of one game."""

from dataclasses import dataclass, field
from typing import Any

from playertwo.core.game import ON_POINTS
from playertwo.core.replay import Replay

FORFEIT = "forfeit"
#: The game's own code failed. Such a game has no result, and is never stored.
CRASH = "game crashed"
#: The reasons for which the toolkit itself ends a game that would not end.
STALLS = ("time limit", "move limit")


@dataclass(frozen=True)
class GameResult:
    """One game. `winner`, `stats` and `forfeit` follow the order in which opponents were named."""

    #: Its place in its series. With the seed, it decides the seats and the opponents' own seeds.
    index: int
    seed: int
    #: Each opponent's seat; or its team, where two opponents share out the teams.
    seats: tuple[int, ...]
    winner: int | None
    reason: str
    frames: int
    stats: tuple[dict[str, float], ...]
    #: A checksum of every input: equal for games that were played alike.
    inputs: int = field(default=0, repr=False)
    #: Who forfeited, and what it did; or the traceback of a crash.
    forfeit: int | None = None
    fault: str = ""
    #: Kept for a forfeit, or when asked for.
    replay: Replay | None = field(default=None, compare=False, repr=False)
    #: The time that it took to play.
    seconds: float = field(default=0.0, compare=False, repr=False)
    #: Of that, what each opponent took to think. It is not stored.
    thinking: tuple[float, ...] = field(default=(), compare=False, repr=False)
    #: What an errand has returned.
    found: Any = field(default=None, compare=False, repr=False)
    #: A crash that an opponent met in a try, and played on without; as a game that reaches it.
    tried_crash: "GameResult | None" = field(default=None, compare=False, repr=False)

    @property
    def score(self) -> float:
        """The first opponent's share."""
        return self.share(0)

    def share(self, opponent: int) -> float:
        """A draw is half, and a solo game is won or it is lost. Among three or more who play for
        points, it is the share of its rivals that it has beaten."""
        if self.reason == ON_POINTS and len(self.seats) > 2 and "placing" in self.stats[opponent]:
            return self.stats[opponent]["placing"]
        if self.winner is None:
            return 0.0 if len(self.seats) == 1 or self.forfeit == opponent else 0.5
        return float(self.winner == opponent)


@dataclass(frozen=True)
class Record:
    """One opponent's results against another."""

    wins: int
    draws: int
    losses: int
    #: Its share, with a draw as half, and that share's 95% interval.
    score: float
    interval: tuple[float, float]

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    def __str__(self) -> str:
        low, high = self.interval
        return f"{self.score:.1%} ({100 * low:.1f}-{100 * high:.1f}) in {self.games:,} games"


class Variety:
    """Notices a series that is only a few games, played again and again."""

    _ENOUGH = 10

    def __init__(self) -> None:
        self._games = 0
        self._different: set[tuple[int, int | None]] = set()

    def add(self, game: GameResult) -> None:
        self._games += not game.fault
        if len(self._different) < self._ENOUGH and not game.fault:
            self._different.add((game.inputs, game.winner))

    @property
    def repeated(self) -> int:
        """How many different games there are, if they are so few; otherwise 0."""
        count = len(self._different)
        return count if count < min(self._ENOUGH, self._games / 2) else 0


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def figure(number: float) -> str:
    """A statistic, to about three figures."""
    places = 0 if abs(number) >= 100 else 1 if abs(number) >= 10 else 2
    text = f"{round(number, places) + 0:,.{places}f}"
    return text.rstrip("0").rstrip(".") if places else text
