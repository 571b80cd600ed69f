"""Finding each level's handicap, by rounds of games that are played where the fit is least sure."""

import itertools
import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from playertwo.core.rng import derive_seed
from playertwo.lab.calibrating.curves import Array, Curves, Pair, Point, uncertainties
from playertwo.lab.calibrating.entering import Field
from playertwo.lab.calibrating.evenness import LEAST_STEP, LEVEL_TOLERANCE, STEP_TOLERANCE
from playertwo.lab.calibrating.evidence import Evidence, Series
from playertwo.lab.calibrating.planning import Plan
from playertwo.lab.calibrating.scale import Scale, find_scale
from playertwo.lab.calibrating.verifying import Duel
from playertwo.lab.results import GameResult
from playertwo.lab.running.budget import Budget
from playertwo.lab.running.entrants import Cpu, at_handicap
from playertwo.lab.stats.intervals import ELO_PER_LOGIT, Z_95
from playertwo.opponent.calibration import RUNGS, STEPS, THIRD, Estimate, Ladder
from playertwo.opponent.dial import HIGHEST, LOWEST, NEAR_MAX, handicap_at

#: A duel tells most at a lead of about 420 Elo. Past that, Elo is too rough a model of it.
_LONGEST_LEAD = 450.0
_GRID_ELO, _MOST_POINTS_A_LEVEL = 150.0, 6
_FIRST_SEEDS_A_CHARACTER = 10
#: Each round takes this share of the time of all before it, in so many purchases at most.
_GROWTH, _PURCHASES = 0.4, 40
_LANDMARK_SHARE = 0.08
_PILOT_SHARE = 0.08  # of the budget, after which its worth is forecast

#: As `Dispatcher.play_duels`.
PlayDuels: TypeAlias = Callable[..., Iterable[list[GameResult]]]


class _Duel(NamedTuple):
    """A pairing that is about to be played, with its seeds."""

    pair: Pair
    seeds: int
    #: Names its seeds, within its round.
    label: int | str


class Fit:
    """`margin_of` gives the first opponent's margin of victory, if the game has one."""

    scale: Scale

    def __init__(
        self,
        play_duels: PlayDuels,
        field: Field,
        margin_of: Callable[[GameResult], float] | None,
        seed: int,
    ) -> None:
        self._play_duels, self.field = play_duels, field
        self._margin_of, self._seed = margin_of, seed
        self._count, existing = len(field.cast), field.existing
        # After the characters come the pins or the existing levels, and then the landmarks.
        others: list[float | None] = [None] * len(field.pins)
        if existing:
            others = [existing.step_elo * rung for rung in range(RUNGS)]
        self._pins = {level: Point(self._count + i) for i, level in enumerate(field.pins)}
        self._first_landmark = self._count + len(others)
        self._curves = Curves(self.field.least_handicaps, others)
        self.evidence = Evidence(self._curves)
        self._met: list[list[tuple[Point, float, float]]] = [[] for _ in field.landmarks]
        self.games = self._round = 0
        #: The seconds of play that one second of the budget buys, as the costs reckon them.
        self.throughput = 1.0
        self._rescale()

    def run(
        self, budget: Budget, share: float, on_forecast: Callable[[float], None] | None
    ) -> None:
        """Play until this share of the budget is spent; and one small round, whatever it is.

        The rounds' sizes follow from the games' own seconds. Only the last is cut to fit, so a run
        with a larger budget finds the same games stored, and goes on from them.
        """
        size = room = float(_FIRST_SEEDS_A_CHARACTER * self._count)
        reckoned, began, is_forecast = 0.0, budget.spent, False
        while True:
            duels = self._choose(size, min(size, room))
            self._play(duels + self._landmark_duels(sum(x.seeds for x in duels)), budget)
            costs = self.evidence.seconds_a_seed([duel.pair for duel in duels])
            cost = float(costs @ [duel.seeds for duel in duels])
            reckoned += cost
            self.throughput = cost / max(budget.spent - began, 1e-9)
            began, was_cut = budget.spent, room < size
            room = (share * budget.seconds - began) * self.throughput
            size = max(_GROWTH * reckoned, cost)
            if room < size / 8 or (was_cut and room < size / 2):
                return
            if on_forecast and not is_forecast and began >= _PILOT_SHARE * budget.seconds:
                is_forecast = True
                on_forecast(self.step_margin(room / self.throughput))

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
        elos = dict(zip(self.field.landmarks, self._landmark_elos, strict=True))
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

    def _rescale(self) -> None:
        curves, existing = self._curves, self.field.existing
        self._landmark_elos = [curves.rate(met) for met in self._met]
        if existing:
            self.scale = Scale(curves, 0.0, existing.step_elo * STEPS)
        elif not self.games:
            self.scale = find_scale(curves, self.field.least_handicaps, None, None, None)
        else:
            ends = {level: curves.elo(*pin) for level, pin in self._pins.items()}
            marks = zip(self.field.landmarks, self._landmark_elos, strict=True)
            elos = {cpu.name: elo.value for cpu, elo in marks}
            self.scale = find_scale(
                curves, self.field.least_handicaps, elos, ends.get(LOWEST), ends.get(HIGHEST)
            )

    def _choose(self, size: float, seconds: float) -> list[_Duel]:
        """The first so many seconds of a round of this size."""
        candidates, seeds = self._candidates(), Counter[int]()
        for purchase in self._plan(candidates).purchases(size / _PURCHASES):
            seeds[purchase.pair] += purchase.seeds
            seconds -= purchase.seconds
            if seconds <= 0:
                break
        return [_Duel(candidates[index], count, index) for index, count in seeds.items()]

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

    def _landmark_duels(self, seeds_of_the_rest: int) -> list[_Duel]:
        """Each meets the two levels that it seems to lie between, or at first the whole dial."""
        duels, seeds = [], math.ceil(_LANDMARK_SHARE * seeds_of_the_rest / 2)
        for index, elo in enumerate(self._landmark_elos):
            below = min(max(int(self.scale.level_of(elo.value)) - 1, 0), STEPS - 1)
            for rung in (below, below + 1) if self.games else range(0, RUNGS, THIRD):
                rival = self.scale.points((self._round + rung) % self._count)[rung]
                pair = (Point(self._first_landmark + index), rival)
                duels.append(_Duel(pair, seeds if self.games else 1, f"landmark {index} {rung}"))
        return duels

    def _play(self, duels: list[_Duel], budget: Budget) -> None:
        matches = [
            (
                self._entrant(first),
                self._entrant(second),
                derive_seed(self._seed, "fit", self._round, label),
                2 * seeds,
            )
            for (first, second), seeds, label in duels
        ]
        done, total = itertools.count(1), sum(games for *_, games in matches)

        def show() -> None:
            if self._round:
                budget.show("Fitting")
            else:  # which is played whatever the budget
                budget.progress("Playing the first round", next(done), total)

        played = self._play_duels(matches, show)
        series = []
        for ((first, second), _, _), games in zip(duels, played, strict=True):
            self.games += len(games)
            scores = np.array([game.score for game in games])
            if first.player >= self._first_landmark:
                met = self._met[first.player - self._first_landmark]
                met.append((second, float(scores.sum()), len(games)))
                continue
            has_margins = first.player == second.player
            margins = list(map(self._margin_of, games)) if self._margin_of and has_margins else []
            by_seed = np.reshape(margins, (-1, 2)).mean(axis=1)
            seconds = sum(game.seconds for game in games)
            series.append(Series((first, second), scores.reshape(-1, 2), by_seed, seconds))
        self.evidence.add(series)
        self._round += 1
        self._rescale()

    def _entrant(self, point: Point) -> Cpu:
        field, other = self.field, point.player - self._count
        if point.player >= self._first_landmark:
            return field.landmarks[point.player - self._first_landmark]
        if other >= 0 and field.existing:
            peers = field.existing.at(other + 1)
            return peers[self._round % len(peers)]
        if other >= 0:
            return list(field.pins.values())[other]
        # Its moods may read the level.
        level = round(min(max(self.scale.level_of(self._curves.elo(*point)), LOWEST), HIGHEST), 1)
        cpu = field.cast[point.player]
        return at_handicap(f"{cpu.name}@{level}", cpu.character, level, point.handicap)
