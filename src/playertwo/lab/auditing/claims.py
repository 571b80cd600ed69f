"""What an audit is made of: probes that play games, and claims that those games may prove."""

import math
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from playertwo.lab.results import GameResult
from playertwo.lab.running.table import Fixture
from playertwo.lab.stats.sequential import evidence
from playertwo.lab.stats.tally import Tally

Played = Sequence[tuple[Fixture, GameResult]]

_LEAST_SEEDS = 3
_DOUBT = 2.5  # standard errors by which a claim must fall short before it is dropped
_ENOUGH_VARIETY = 10


@dataclass(eq=False)
class Claim:
    """That some measure, from 0 to 1 on each seed, averages more than `at_most`."""

    kind: str
    subject: str
    #: What has been found if it holds, and the figures behind that.
    says: str
    shows: Callable[[], str]
    at_most: float = 0.5
    #: The least excess that is worth more games.
    worth: float = 0.02
    #: Set for a plain fact, which one game is enough to show.
    fact: bool = False

    proved: bool = False
    dropped: bool = False
    counts: Counter[float] = field(default_factory=Counter)
    #: A game that shows it.
    example: Fixture | None = None

    @property
    def open(self) -> bool:
        return not (self.proved or self.dropped)

    @property
    def strength(self) -> float:
        """The log of its e-value."""
        return evidence(self.counts, self.at_most) if self.counts and not self.fact else 0.0

    def observe(self, value: float, example: Fixture) -> None:
        self.counts[value] += 1
        if value > self.at_most and self.example is None:
            self.example = example

    def review(self, needed: float) -> None:
        """Dropping a claim can only lose a finding, so the rule for it need not be exact."""
        seeds = self.counts.total()
        if not self.open or not seeds:
            return
        mean = sum(value * n for value, n in self.counts.items()) / seeds
        squares = sum(n * (value - mean) ** 2 for value, n in self.counts.items())
        error = math.sqrt((squares + 0.25) / (seeds + 1) / seeds)
        self.proved = self.example is not None if self.fact else self.strength >= needed
        if not self.proved and seeds >= _LEAST_SEEDS:
            self.dropped = mean + _DOUBT * error < self.at_most + self.worth


class Probe(ABC):
    """An endless series of seeds, of which an audit plays as many as its claims need."""

    def __init__(self) -> None:
        self.claims: list[Claim] = []
        self.seeds = self.games = 0
        self.seconds = 0.0

    @property
    def open(self) -> bool:
        return any(claim.open for claim in self.claims)

    @abstractmethod
    def fixtures(self, seed: int) -> list[Fixture]:
        """The games of its `seed`-th seed."""

    @abstractmethod
    def take(self, played: Played) -> None:
        """Their results, for each seed in order."""


class Scores:
    """A probe's running score, in words."""

    def __init__(self) -> None:
        self.tally = Tally()
        self._different: set[int] = set()

    def add(self, played: Played) -> tuple[float, Fixture, Fixture]:
        """Returns the seed's mean score, and its best game and its worst."""
        for _, result in played:
            self.tally.add(result.score, len(played))
            if len(self._different) < _ENOUGH_VARIETY:
                self._different.add(result.inputs)
        ranked = sorted(played, key=lambda each: each[1].score)
        return sum(result.score for _, result in played) / len(played), ranked[-1][0], ranked[0][0]

    def __call__(self) -> str:
        count, text = len(self._different), f"It scores {self.tally.record()}"
        if count < min(_ENOUGH_VARIETY, self.tally.games / 2):
            text += f", but they are {count} game{'s' * (count > 1)} played over and over"
        return text
