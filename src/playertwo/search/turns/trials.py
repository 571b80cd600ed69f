"""Comparing plans by play-outs on the same dice."""

import math
from collections.abc import Generator, Sequence

from playertwo.core.native.bits import total
from playertwo.search.turns.labels import TurnPlan
from playertwo.search.turns.play_out import TO_THE_END, Ending, play_out
from playertwo.search.turns.simulator import TYPICAL, Simulator

#: Beside the features, a win counts for so many times the largest change in them that was seen.
_WIN_WORTH = 2
#: What each move takes from a win, so that a quicker one is preferred.
_HASTE = 1e-6
#: The evidence, in standard errors, on which a plan that the features judge replaces another. On
#: tactics games anything from 0 to 1 did about as well.
_LEAST_EVIDENCE = 0.5
#: With fewer, on a slow game of rummy, the changes that it made lost more than they won.
_FEWEST_DEALS = 8


class Trial:
    """A plan, and how it has done on each sample so far."""

    def __init__(self, plan: TurnPlan) -> None:
        self.plan = plan
        self.values: list[float] = []
        self.results: list[float] = []
        #: Its first play-out, less the state; and the terms of its value.
        self.first: Ending | None = None
        self.terms: dict[str, float] = {}


class Trials:
    """All the plans of one search. Their play-outs last for the same number of rounds."""

    def __init__(self, simulator: Simulator, rounds: int) -> None:
        self._simulator, self._rounds = simulator, rounds
        self.by_results = rounds == TO_THE_END
        self.tried: dict[TurnPlan, Trial] = {}
        request = simulator.request
        self._value_now = simulator.value(request.state, request.seat)
        self._win_worth = 1.0

    def of(self, plan: TurnPlan) -> Trial:
        if plan not in self.tried:
            self.tried[plan] = Trial(plan)
        return self.tried[plan]

    def sample(self, trial: Trial, count: int) -> Generator[None, None, None]:
        """Play it until it has `count` samples. With no luck in the game, one says all."""
        simulator, seat = self._simulator, self._simulator.request.seat
        while len(trial.values) < (count if simulator.is_random else 1):
            # A short play-out on the likeliest dice has no noise, and so screens plans well.
            number = len(trial.values) + (0 if self.by_results else TYPICAL)
            ending = yield from play_out(simulator, trial.plan, number, self._rounds)
            value, result = 0.0, ending.result * (1 - _HASTE * ending.moves)
            if self.by_results and ending.is_over and simulator.model.traits.points:
                value, result = simulator.model.lead(ending.state, seat), 0.0
            elif not self.by_results:
                value = simulator.value(ending.state, seat)
                self._win_worth = max(self._win_worth, _WIN_WORTH * abs(value - self._value_now))
            if trial.first is None:
                trial.first = ending._replace(state=None)
                trial.terms = {} if self.by_results else simulator.terms(ending.state, seat)
            trial.values.append(value)
            trial.results.append(result)

    def mean(self, trial: Trial) -> float:
        return total(self._scores(trial)) / len(trial.values)

    def lead(self, trial: Trial, other: Trial) -> float:
        """Its mean gain over the other, on the samples that both have had."""
        gains = self._gains(trial, other)
        return total(gains) / len(gains)

    def is_better(self, trial: Trial, other: Trial, field: Sequence[Trial], caution: float) -> bool:
        """Whether the evidence supports it. It has been picked as the best of the `field`."""
        gains, lead = self._gains(trial, other), self.lead(trial, other)
        if lead <= 1e-9 or not self._simulator.is_random:
            return lead > 1e-9
        is_dealt = self._simulator.model.traits.hidden_information
        if len(gains) < (_FEWEST_DEALS if is_dealt and not self.by_results else 2):
            return False
        squares, needed = total([(gain - lead) ** 2 for gain in gains]), _LEAST_EVIDENCE
        if self.by_results or is_dealt:
            # Results are coarse and deals differ widely, so a few can agree by luck; and the best
            # of many equal plans leads by about this many standard errors.
            everyones = [gain for each in field for gain in self._gains(each, other)]
            squares += total([gain**2 for gain in everyones]) / len(everyones)
            needed = math.sqrt(2 * math.log(len(field) + 1))
        return lead > caution * needed * math.sqrt(squares / (len(gains) - 1) / len(gains))

    def _scores(self, trial: Trial) -> list[float]:
        worth = self._win_worth
        return [x + result * worth for x, result in zip(trial.values, trial.results, strict=True)]

    def _gains(self, trial: Trial, other: Trial) -> list[float]:
        own, theirs = self._scores(trial), self._scores(other)
        return [first - second for first, second in zip(own, theirs, strict=False)]
