"""What an audit is made of: probes that play games, and claims that those games may prove."""

import math
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field

from playertwo.lab.results import GameResult, Variety, counted
from playertwo.lab.running.fixture import Fixture
from playertwo.lab.stats.intervals import wilson
from playertwo.lab.stats.sequential import evidence
from playertwo.lab.stats.tally import Tally

Played = Sequence[tuple[Fixture, GameResult]]

_DOUBT = 2.5  # standard errors by which a claim must fall short before it is dropped
#: A large effect passes a claim's limit by this much: a score of 70% where 50% is fair.
_LARGE = 0.2
_SEEDS_FOR_A_LARGE_EFFECT = 40
#: A trick is screened for winning this often, and one that does is missed at most this often.
_NEARLY_ALWAYS, _MISSED = 0.85, 0.1
_SEEDS_TO_SCREEN = 6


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
    #: Claims that are proved, and share one of these or a chain of them, make one finding.
    causes: tuple[Hashable, ...] = ()
    #: A cause that takes their place, if another claim proves it.
    explained_by: Hashable = None
    #: The seeds that it is given before it may be dropped.
    least_seeds: int = 3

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

    @property
    def is_untested(self) -> bool:
        """Whether its games so far leave room for even a large effect."""
        seeds = self.counts.total()
        return self.open and (not seeds or wilson(self._mean, seeds)[1] >= self.at_most + _LARGE)

    def seeds_to_test(self, needed: float) -> int:
        """About how many more it takes to find a large effect, or to rule one out."""
        whole = _SEEDS_FOR_A_LARGE_EFFECT
        if self.at_most + _LARGE >= 1:  # every seed has to agree, and each adds little evidence
            whole = math.ceil((needed + 1) / -math.log(self.at_most))
        return max(whole - self.counts.total(), _SEEDS_FOR_A_LARGE_EFFECT // 2)

    @property
    def _mean(self) -> float:
        return sum(value * n for value, n in self.counts.items()) / self.counts.total()

    def observe(self, value: float, example: Fixture) -> None:
        self.counts[value] += 1
        if value > self.at_most and self.example is None:
            self.example = example

    def review(self, needed: float) -> None:
        """Dropping a claim can only lose a finding, so the rule for it need not be exact."""
        seeds = self.counts.total()
        if not self.open or not seeds:
            return
        mean = self._mean
        squares = sum(n * (value - mean) ** 2 for value, n in self.counts.items())
        error = math.sqrt((squares + 0.25) / (seeds + 1) / seeds)
        self.proved = self.example is not None if self.fact else self.strength >= needed
        if not self.proved and seeds >= self.least_seeds:
            self.dropped = mean + _DOUBT * error < self.at_most + self.worth


class ScreenedClaim(Claim):
    """One of very many. It counts as tested once it is shown not to hold nearly always, which two
    losses do. Time that is left over goes to smaller effects."""

    @property
    def is_untested(self) -> bool:
        losses = {1 - value: count for value, count in self.counts.items()}
        return self.open and evidence(losses, 1 - _NEARLY_ALWAYS) < -math.log(_MISSED)

    def seeds_to_test(self, needed: float) -> int:
        return _SEEDS_TO_SCREEN


def seat_cause(seat: int) -> Hashable:
    return "seat", seat


class Probe(ABC):
    """An endless series of seeds, of which an audit plays as many as its claims need."""

    #: Set where a few games can show a large effect, so that a short audit tries it first.
    goes_first = False

    def __init__(self) -> None:
        self.claims: list[Claim] = []
        #: `seeds` includes those on which the game crashed, which are not given to `take`.
        self.seeds = self.games = self.crashes = 0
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
        self._variety = Variety()

    def add(self, played: Played) -> tuple[float, Fixture, Fixture]:
        """Returns the seed's mean score, and its best game and its worst."""
        for _, result in played:
            self.tally.add(result.score, len(played))
            self._variety.add(result)
        ranked = sorted(played, key=lambda each: each[1].score)
        return sum(result.score for _, result in played) / len(played), ranked[-1][0], ranked[0][0]

    def __call__(self) -> str:
        text = f"It scores {self.tally.record()}"
        if count := self._variety.repeated:
            text += f", but they are {counted(count, 'game')} played over and over"
        return text
