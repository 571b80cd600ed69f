"""Finding each level's handicap, by rounds of games that are played where the fit is least sure."""

import itertools
import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeAlias

import numpy as np

from playertwo.core.rng import derive_seed
from playertwo.lab.calibrating.curves import Curves, Pair, Point, uncertainties
from playertwo.lab.calibrating.direction import Fall, find_fall, gap_meetings, is_rising
from playertwo.lab.calibrating.entering import Field
from playertwo.lab.calibrating.evenness import LEAST_STEP, LEVEL_TOLERANCE, STEP_TOLERANCE
from playertwo.lab.calibrating.evidence import Evidence
from playertwo.lab.calibrating.landmarks import Landmarks
from playertwo.lab.calibrating.planning import Meeting, Plan
from playertwo.lab.calibrating.questions import Questions
from playertwo.lab.calibrating.scale import Scale, find_scale
from playertwo.lab.calibrating.verifying import Duel
from playertwo.lab.margins import Array, Margins
from playertwo.lab.results import GameResult
from playertwo.lab.running.budget import Budget
from playertwo.lab.running.entrants import Cpu, at_handicap
from playertwo.lab.stats.intervals import ELO_PER_LOGIT, Z_95
from playertwo.opponent.calibration import RUNGS, STEPS, THIRD, Estimate, Ladder
from playertwo.opponent.dial import HIGHEST, LOWEST, NEAR_MAX, handicap_at

#: A duel tells most at a lead of about 420 Elo. Past that, Elo is too rough a model of it.
_LONGEST_LEAD = 450.0
_GRID_ELO, _MOST_POINTS_A_LEVEL = 150.0, 6
#: Each round takes this share of the time of all before it, in so many purchases at most.
_GROWTH, _PURCHASES = 0.4, 40
_PILOT_SHARE = 0.08  # of the budget, after which its worth is forecast

#: As `Dispatcher.play_duels`.
PlayDuels: TypeAlias = Callable[..., Iterable[list[GameResult]]]


class Fit:
    """Call `open`, and then `run`."""

    scale: Scale

    def __init__(self, play_duels: PlayDuels, field: Field, margins: Margins, seed: int) -> None:
        self._play_duels, self.field, self._seed = play_duels, field, seed
        self._count, existing = len(field.cast), field.existing
        # After the characters come the pins or the existing levels, and then the landmarks.
        others: list[float | None] = [None] * len(field.pins)
        if existing:
            others = [existing.step_elo * rung for rung in range(RUNGS)]
        self._pins = {level: Point(self._count + i) for i, level in enumerate(field.pins)}
        self._curves = Curves(self.field.least_handicaps, others)
        self._landmarks = Landmarks(self._curves, field.landmarks, self._count + len(others))
        self.evidence = Evidence(self._curves, margins)
        #: The stretches that run backwards, which the levels now avoid.
        self.falls: list[Fall] = []
        self.games = self._round = 0
        #: The seconds of play that one second of the budget buys, as the costs reckon them.
        self.throughput = 1.0

    @property
    def is_rising(self) -> bool:
        return is_rising(self.evidence.series, self._curves)

    @property
    def has_room(self) -> bool:
        """Whether any character has more than one handicap left."""
        return any(least < most for least, most in self._curves.ranges)

    def open(self, budget: Budget, share: float, tell: Callable[[str], None]) -> None:
        """Answer the plain questions. One seed is played, whatever the budget."""
        began, seconds, seeds = budget.spent, 0.0, itertools.count()

        def stop() -> bool:
            return bool(next(seeds)) and budget.is_over(share)

        def play(meetings: list[Meeting]) -> Iterator[list[GameResult]]:
            nonlocal seconds
            for games in self._play(meetings, budget, stop):
                seconds += sum(game.seconds for game in games)
                yield games

        self._questions = Questions(self.field, self._landmarks.first, tell)
        self._questions.ask(play)
        self.throughput = seconds / max(budget.spent - began, 1e-9)
        self._end_round()

    def run(
        self, budget: Budget, share: float, on_forecast: Callable[[float], None] | None
    ) -> None:
        """Play until this share of the budget is spent.

        The rounds' sizes follow from the games' own seconds. Only the last is cut to fit, so a run
        with a larger budget finds the same games stored, and goes on from them.
        """
        reckoned = cost = sum(each.seconds for each in self.evidence.series)
        was_cut = False
        while self.has_room and not budget.is_over(share):
            began, size = budget.spent, max(_GROWTH * reckoned, cost)
            room = (share * budget.seconds - began) * self.throughput
            if was_cut and room < size / 8:
                break
            if on_forecast and began >= _PILOT_SHARE * budget.seconds:
                on_forecast(self.step_margin(room / self.throughput))
                on_forecast = None
            meetings, was_cut = self._choose(size, min(size, room)), room < size
            seeds = sum(each.seeds for each in meetings)
            others = self._landmarks.meetings(self.scale, seeds, self._round)
            others += gap_meetings(self.scale, self._round % self._count, seeds)
            known = len(self.evidence.series)
            list(self._play(meetings + others, budget, lambda: budget.is_over(share)))
            played = self.evidence.series[known:]
            if not played:
                break
            self._end_round()
            costs = self.evidence.seconds_a_seed([each.pair for each in played])
            cost = float(costs @ [len(each.scores) for each in played])
            reckoned += cost
            self.throughput = cost / max(budget.spent - began, 1e-9)
        self.settle_falls()

    def avoid(self, fall: Fall) -> None:
        """Keep the character's levels to one side of it: that which spans more Elo."""
        each, curves = fall.character, self._curves
        least, most = curves.ranges[each]
        above = curves.elo_near(each, 0) - curves.elo(each, fall.harder)
        below = curves.elo(each, fall.easier) - curves.elo(each, most)
        curves.ranges[each] = (least, fall.harder) if above > below else (fall.easier, most)
        self.falls.append(fall)
        self.evidence.refit()
        self._rescale()

    def settle_falls(self) -> None:
        """Where what is left of a character's range is not shown to rise, one handicap is kept."""
        for fall in sorted(self.falls, key=lambda fall: fall.easier):
            if not is_rising(self.evidence.series, self._curves, fall.character):
                self._curves.ranges[fall.character] = (fall.easier, fall.easier)
        self._rescale()

    def thirds(self, character: int) -> tuple[Estimate, ...]:
        """What the curves expect of it against itself, from level 1 to 4, 4 to 7 and 7 to 10."""
        points = self.scale.points(character)[::THIRD]
        leads, gradients = self._curves.leads(list(zip(points[1:], points, strict=False)))
        margins = uncertainties(gradients, self._curves.covariance)
        return tuple(map(Estimate, (ELO_PER_LOGIT * leads).tolist(), margins.tolist()))

    def ladder(self, character: int) -> Ladder:
        """With a handicap for every half level."""
        points = self.scale.points(character, 2)
        lowest, highest = self.scale.reach(points)
        is_deepened = points[-1].handicap < NEAR_MAX
        if highest < HIGHEST and is_deepened and not self._gains_by_depth(character):
            points = [Point(character, max(point.handicap, NEAR_MAX)) for point in points]
            _, highest = self.scale.reach(points)
        return Ladder(tuple(point.handicap for point in points), lowest=lowest, highest=highest)

    def seconds_for(self, duels: Sequence[Duel]) -> float:
        """Of play, as `throughput` reckons them. A peer costs as much as the first character."""
        indices = {cpu.character.key: index for index, cpu in enumerate(self.field.cast)}

        def point(cpu: Cpu) -> Point:
            return Point(indices.get(cpu.character.key, 0), cpu.character.handicaps[0])

        pairs = [(point(duel.first), point(duel.second)) for duel in duels]
        return float(self.evidence.seconds_a_seed(pairs) @ [duel.games / 2 for duel in duels])

    def step_margin(self, after_seconds: float = 0.0) -> float:
        """How well a typical step is known, at 95%, or will be after so much more of the budget."""
        plan, seconds = self._plan(self._candidates()), after_seconds * self.throughput
        purchases = plan.purchases(seconds / (2 * _PURCHASES))
        while seconds > 0:
            seconds -= next(purchases).seconds
        steps = [(high, low) for high, low in self._spans(1) if high != low] or self._spans(1)
        return float(np.median(uncertainties(self._curves.gaps(steps).gradients, plan.covariance)))

    def shows_uneven(self, handicaps: Sequence[float]) -> bool:
        """Whether a dial with these handicaps is further from even than the fit's own error.

        That may be in its steps, or in how far apart the characters are at a level.
        """
        ladders = [
            [Point(each, handicap_at(handicaps, level)) for level in range(1, RUNGS + 1)]
            for each in range(self._count)
        ]
        steps = [(high, low) for ladder in ladders for low, high in itertools.pairwise(ladder)]
        gaps = [pair for a, b in itertools.pairwise(ladders) for pair in zip(a, b, strict=True)]
        for pairs in filter(None, (steps, gaps)):
            leads, gradients = self._curves.gaps(pairs)
            departures = ELO_PER_LOGIT * (leads - leads.mean() * (pairs is steps))
            errors = uncertainties(gradients, self._curves.covariance) / Z_95
            if np.linalg.norm(departures) > np.linalg.norm(errors):
                return True
        return False

    def landmark_levels(self) -> dict[str, Estimate]:
        """The pins' too."""
        elos = self._landmarks.elos()
        for level, pin in self._pins.items():
            gaps = self._curves.gaps(self._meetings_with(pin, level)).gradients
            margin = uncertainties(gaps.mean(axis=0, keepdims=True), self._curves.covariance)
            elos[self.field.pins[level]] = Estimate(self._curves.elo(*pin), float(margin[0]))
        return {
            cpu.name: Estimate(self.scale.level_of(elo.value), elo.margin / self.scale.step_elo)
            for cpu, elo in elos.items()
        }

    def _gains_by_depth(self, character: int) -> bool:
        """Whether the games show it. The curves can only rise, but a deeper search also takes
        longer, and where a game does not wait that may be a loss."""
        deepest = Point(character, self.field.least_handicaps[character])
        gain = self._curves.gaps([(deepest, Point(character, NEAR_MAX))])
        margin = uncertainties(gain.gradients, self._curves.covariance)
        return bool(ELO_PER_LOGIT * gain.values[0] > margin[0])

    def _end_round(self) -> None:
        self.evidence.refit()
        self._round += 1
        self._rescale()
        self._questions.review(self.evidence)
        if fall := find_fall(self.evidence.series, self._curves):
            self.avoid(fall)

    def _rescale(self) -> None:
        curves, existing = self._curves, self.field.existing
        if existing:
            self.scale = Scale(curves, 0.0, existing.step_elo * STEPS)
        else:
            ends = {level: curves.elo(*pin) for level, pin in self._pins.items()}
            elos = {cpu.name: elo.value for cpu, elo in self._landmarks.elos().items()}
            self.scale = find_scale(curves, elos, ends.get(LOWEST), ends.get(HIGHEST))

    def _choose(self, size: float, seconds: float) -> list[Meeting]:
        """The first so many seconds of a round of this size."""
        candidates, seeds = self._candidates(), Counter[int]()
        for purchase in self._plan(candidates).purchases(size / _PURCHASES):
            seeds[purchase.pair] += purchase.seeds
            seconds -= purchase.seconds
            if seconds <= 0:
                break
        # The dearest first, so that no worker is left to finish a long game alone.
        costs = self.evidence.seconds_a_seed(candidates)
        order = sorted(seeds, key=lambda index: -costs[index])
        return [Meeting(candidates[index], seeds[index], index) for index in order]

    def _plan(self, candidates: list[Pair]) -> Plan:
        step = STEP_TOLERANCE * max(self.scale.step_elo, LEAST_STEP)
        groups = [
            (self._spans(1), step),
            (self._spans(THIRD), THIRD * step),
            (self._equals(), LEVEL_TOLERANCE),
        ]
        targets: list[Array] = [
            self._curves.gaps(pairs).gradients / tolerance for pairs, tolerance in groups if pairs
        ]
        return Plan(self._curves, self.evidence, candidates, np.vstack(targets))

    def _candidates(self) -> list[Pair]:
        """Each character against itself some way lower; and those who are meant to be equal."""
        step = self.scale.step_elo
        a_level = min(max(2, math.ceil(step / _GRID_ELO)), _MOST_POINTS_A_LEVEL)
        longest = max(1, int(a_level * min(THIRD, _LONGEST_LEAD / step)))
        ladders = [self.scale.points(each, a_level) for each in range(self._count)]
        pairs = [
            (high, low)
            for ladder in ladders
            for gap in (longest, math.ceil(longest / 2))
            for low, high in zip(ladder, ladder[gap:], strict=False)
            if high != low
        ]
        return list(dict.fromkeys(pairs + self._equals())) or self._spans(STEPS)

    def _spans(self, levels: int) -> list[Pair]:
        ladders = map(self.scale.points, range(self._count))
        return [pair for x in ladders for pair in zip(x[levels:], x, strict=False)]

    def _equals(self) -> list[Pair]:
        """At each whole level, each character with one other, who differs from round to round."""
        count, existing = self._count, self.field.existing
        ladders, pairs = [self.scale.points(each) for each in range(count)], []
        for rung, own in itertools.product(range(RUNGS), range(count)):
            if existing and existing.at(rung + 1):
                pairs.append((ladders[own][rung], Point(count + rung)))
            elif count > 1:
                other = (own + 1 + (self._round + rung) % (count - 1)) % count
                pairs.append((ladders[own][rung], ladders[other][rung]))
        for level, pin in self._pins.items():
            pairs += self._meetings_with(pin, level)
        return pairs

    def _meetings_with(self, pin: Point, level: float) -> list[Pair]:
        return [(self.scale.points(each)[int(level) - 1], pin) for each in range(self._count)]

    def _play(
        self, meetings: list[Meeting], budget: Budget, stop: Callable[[], bool]
    ) -> Iterator[list[GameResult]]:
        duels = [
            (
                self._entrant(first),
                self._entrant(second),
                derive_seed(self._seed, "fit", self._round, label),
                2 * seeds,
            )
            for (first, second), seeds, label in meetings
        ]
        played = self._play_duels(duels, lambda: budget.show("Fitting"), stop)
        for (pair, _, _), games in zip(meetings, played, strict=True):
            self.games += len(games)
            if games and pair[0].player >= self._landmarks.first:
                self._landmarks.add(pair, games)
            elif games:
                self.evidence.add(pair, games)
            yield games

    def _entrant(self, point: Point) -> Cpu:
        field, other = self.field, point.player - self._count
        if point.player >= self._landmarks.first:
            return field.landmarks[point.player - self._landmarks.first]
        if other >= 0 and field.existing:
            peers = field.existing.at(other + 1)
            return peers[self._round % len(peers)]
        if other >= 0:
            return list(field.pins.values())[other]
        # Its moods may read the level.
        level = field.default_level(point.handicap)
        if self._round:
            level = round(
                min(max(self.scale.level_of(self._curves.elo(*point)), LOWEST), HIGHEST), 1
            )
        cpu = field.cast[point.player]
        return at_handicap(f"{cpu.name}@{level}", cpu.character, level, point.handicap)
