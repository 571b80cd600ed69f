"""Probes of the whole cast: who is out of line, who is a twin of whom, seats, and stalls."""

import itertools
from collections.abc import Collection, Iterator, Sequence

from playertwo.core.errors import player_name
from playertwo.core.rng import derive_seed
from playertwo.lab.auditing.claims import Claim, Played, Probe, Scores, seat_cause
from playertwo.lab.calibrating.evenness import LEVEL_TOLERANCE
from playertwo.lab.results import STALLS
from playertwo.lab.running.dispatcher import Dispatcher
from playertwo.lab.running.entrants import Cpu
from playertwo.lab.running.fixture import Fixture
from playertwo.lab.stats.classifier import Classifier, traits
from playertwo.lab.stats.intervals import score_of
from playertwo.lab.stats.tally import Tally
from playertwo.opponent.calibration import Calibration, find_calibration
from playertwo.opponent.character import Character
from playertwo.opponent.dial import Level

_FAIR_SEAT = 0.55
_CONFUSED = 0.4  # the classifier's error, where guessing would give 0.5
_TRAINING_SEEDS = 50
_STALL_SEEDS = 50


class LineUp(Probe):
    """One character against each of the others at its level in turn."""

    def __init__(self, dispatcher: Dispatcher, cpu: Cpu, rivals: Sequence[Cpu], seed: int) -> None:
        super().__init__()
        self.cpu, self._dispatcher, self._rivals = cpu, dispatcher, rivals
        self._base, self._scores = derive_seed(seed, "line-up", cpu.name), Scores()
        self._sides: list[Claim] = []
        self.likenesses: list[_Likeness] = []
        self.played: list[Played] = []

    def test_strength(self, sides: Sequence[str]) -> None:
        for side in sides:
            says = f"It is too {side} for its level, by over {LEVEL_TOLERANCE:.0f} Elo"
            claim = Claim("levels", self.cpu.name, says, self._shows, score_of(LEVEL_TOLERANCE))
            claim.causes = ((side, self.cpu.character.key),)
            self._sides.append(claim)
        self.claims += self._sides

    def fixtures(self, seed: int) -> list[Fixture]:
        table = (self.cpu, self._rivals[seed % len(self._rivals)])
        return list(self._dispatcher.series(table, self._base, (2 * seed, 2 * seed + 1)))

    def take(self, played: Played) -> None:
        score, best, worst = self._scores.add(played)
        for claim, seen in zip(self._sides, ((score, best), (1 - score, worst)), strict=False):
            claim.observe(*seen)
        if any(likeness.claim.open for likeness in self.likenesses):
            self.played.append(played)
            for likeness in self.likenesses:
                likeness.catch_up()

    def _shows(self) -> str:
        rivals = self._rivals[0].name if len(self._rivals) == 1 else "the others"
        return f"{self._scores()} against {rivals}: {self._scores.tally.elo.value:+.0f} Elo"


class _Likeness:
    """A classifier learns two characters from their first games, and is tried on the rest."""

    def __init__(self, first: LineUp, second: LineUp) -> None:
        self._pair, self._next = (first, second), _TRAINING_SEEDS
        self._classifier: Classifier | None = None
        self._right = Tally()
        says = f"It cannot be told from {second.cpu.name}"
        self.claim = Claim("alike", first.cpu.name, says, self._shows, _CONFUSED, 0.05)
        self.claim.causes = (("alike", first.cpu.name), ("alike", second.cpu.name))
        for probe in self._pair:
            probe.likenesses.append(self)
            probe.claims.append(self.claim)

    def catch_up(self) -> None:
        while self.claim.open and all(len(probe.played) > self._next for probe in self._pair):
            self._classifier = classifier = self._classifier or Classifier(
                [
                    [
                        traits(result)
                        for seed in probe.played[:_TRAINING_SEEDS]
                        for _, result in seed
                    ]
                    for probe in self._pair
                ]
            )
            rights = [
                classifier.name(traits(result)) == truth
                for truth, probe in enumerate(self._pair)
                for _, result in probe.played[self._next]
            ]
            for right in rights:
                self._right.add(right, len(rights))
            self.claim.observe(
                1 - sum(rights) / len(rights), self._pair[0].played[self._next][0][0]
            )
            self._next += 1

    def _shows(self) -> str:
        return f"From the game's statistics, a classifier gets {self._right.record()} right"


def reaches(calibration: Calibration | None, character: Character, level: Level) -> bool:
    """False only if the calibration has measured that it cannot play at that level."""
    ladder = calibration.characters.get(character.key) if calibration else None
    return ladder is None or not isinstance(level, float) or ladder.reaches(level)


def line_up_probes(
    dispatcher: Dispatcher, cast: Sequence[Cpu], seed: int, checks: Collection[str]
) -> Iterator[Probe]:
    """`cast` is at one level. Each is judged against those that are calibrated to reach it."""
    calibration = find_calibration(dispatcher.info)
    standards = [cpu for cpu in cast if reaches(calibration, cpu.character, cpu.level)] or cast
    probes = []
    for cpu in cast:
        others = [other for other in cast if other is not cpu]
        rivals = [other for other in others if other in standards]
        probe = LineUp(dispatcher, cpu, rivals or others, seed)
        if rivals and "levels" in checks:
            # Of two that play only each other, one's weakness is the other's strength.
            is_mutual = len(rivals) == 1 and cpu in standards
            probe.test_strength(("strong",) if is_mutual else ("strong", "weak"))
        probes.append(probe)
    for pair in itertools.combinations(probes, 2) if "alike" in checks else ():
        _Likeness(*pair)
    yield from probes


class Seats(Probe):
    """Each character in turn against itself."""

    goes_first = True

    def __init__(self, dispatcher: Dispatcher, cast: Sequence[Cpu], seed: int) -> None:
        super().__init__()
        self._dispatcher, self._cast, self._base = dispatcher, cast, derive_seed(seed, "seats")
        self._scores = Scores()
        for seat in (0, 1):
            who = player_name(seat).capitalize()
            says = f"{who} has an advantage, and scores over {_FAIR_SEAT:.0%}"
            claim = Claim("seats", dispatcher.kind.name, says, self._shows, _FAIR_SEAT)
            claim.causes = (seat_cause(seat),)
            self.claims.append(claim)

    def fixtures(self, seed: int) -> list[Fixture]:
        return list(
            self._dispatcher.series(
                [self._cast[seed % len(self._cast)]] * 2, self._base, [2 * seed]
            )
        )

    def take(self, played: Played) -> None:
        score, fixture, _ = self._scores.add(played)
        self.claims[0].observe(score, fixture)
        self.claims[1].observe(1 - score, fixture)

    def _shows(self) -> str:
        return self._scores().replace("It", "Between equals, the first player", 1)


class Stalls(Probe):
    """A character against itself, looking for a game that only the limit on its length ends."""

    goes_first = True

    def __init__(self, dispatcher: Dispatcher, cpu: Cpu, seed: int, seats: Seats | None) -> None:
        """Its games count for `seats` too."""
        super().__init__()
        self._seats = seats
        self._dispatcher, self._cpu, self._base = (
            dispatcher,
            cpu,
            derive_seed(seed, "stalls", cpu.name),
        )
        says = "Its games can go on until the limit stops them"
        self._claim = Claim(
            "stalls", cpu.name, says, self._shows, 0.0, -1.0, fact=True, causes=("stalls",)
        )
        self.claims += [self._claim, *(seats.claims if seats else ())]

    def fixtures(self, seed: int) -> list[Fixture]:
        return list(self._dispatcher.series([self._cpu] * 2, self._base, [2 * seed]))

    def take(self, played: Played) -> None:
        claim, ((fixture, result),) = self._claim, played
        claim.observe(float(result.reason in STALLS), fixture)
        if self._seats:
            self._seats.take(played)
        claim.dropped = self.seeds + 1 >= _STALL_SEEDS and claim.example is None

    def _shows(self) -> str:
        counts = self._claim.counts
        return f"{counts[1.0]} of {counts.total()} games against itself did"
