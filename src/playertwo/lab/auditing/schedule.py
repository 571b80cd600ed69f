"""Sharing an audit's time among its probes, in rounds, until every claim is settled."""

import itertools
import math
from collections import Counter, deque
from collections.abc import Iterator, Sequence

from playertwo.lab.auditing.claims import Claim, Probe
from playertwo.lab.auditing.findings import Faults
from playertwo.lab.results import CRASH
from playertwo.lab.running.budget import Budget
from playertwo.lab.running.dispatcher import Dispatcher
from playertwo.lab.running.fixture import Fixture

_FIRST_SEEDS = 2
#: Of the others, each has 1. A seat that wins 12 games in 12 is then proved.
_ALARM_WEIGHTS = {"seats": 3}
_PROMISING = 4  # times the usual share, for a probe whose evidence is growing
_HEAD_START = 0.5  # the most of the budget that the probes which go first have to themselves
_HOPELESS_CRASHES = 20  # a probe is given up after so many, if they are nearly all of its seeds


class Schedule:
    """Each check has a share of `alarm`, which its claims divide equally (Bonferroni's rule). So
    hundreds of tricks do not raise the evidence that a seat's advantage needs."""

    def __init__(self, dispatcher: Dispatcher, probes: Sequence[Probe], alarm: float) -> None:
        self._dispatcher, self._probes = dispatcher, probes
        self.claims = list(dict.fromkeys(claim for probe in probes for claim in probe.claims))
        counts = Counter(claim.kind for claim in self.claims if not claim.fact)
        weights = {kind: _ALARM_WEIGHTS.get(kind, 1) for kind in counts}
        #: By check: the log of the e-value that proves a claim.
        self._needed = dict.fromkeys((claim.kind for claim in self.claims), 0.0)
        for kind, count in counts.items():
            self._needed[kind] = math.log(count * sum(weights.values()) / weights[kind] / alarm)

    def run(self, budget: Budget, games: int, faults: Faults) -> None:
        """No probe plays more than `games`."""
        while not budget.is_over():
            waiting = [p for p in self._probes if p.open and p.games < games and _can_play(p)]
            if not waiting:
                break
            self._play_round(_most_urgent(waiting, budget), budget, games, faults)
            for claim in self.claims:
                claim.review(self._needed[claim.kind])

    def unsettled(self) -> list[Claim]:
        waiting = {claim for probe in self._probes if probe.open for claim in probe.claims}
        return [claim for claim in self.claims if claim in waiting and claim.open]

    def seconds_to_test(self) -> float:
        """About how much longer it would take to look for every large effect."""
        games = sum(probe.games for probe in self._probes)
        usual = sum(probe.seconds for probe in self._probes) / max(games, 1)
        seconds = 0.0
        for probe in filter(_is_untested, self._probes):
            a_seed = probe.seconds / probe.seeds if probe.seeds else usual * len(probe.fixtures(0))
            untested = (claim for claim in probe.claims if claim.is_untested)
            seconds += a_seed * max(x.seeds_to_test(self._needed[x.kind]) for x in untested)
        return seconds / self._dispatcher.runner.size

    def _play_round(self, probes: list[Probe], budget: Budget, games: int, faults: Faults) -> None:
        asked: deque[tuple[Probe, int]] = deque()
        workers = self._dispatcher.runner.size
        results = self._dispatcher.play(_round(probes, budget, games, workers, asked))
        for first in results:
            probe, count = asked.popleft()
            played = [first, *itertools.islice(results, count - 1)]
            if any(result.reason == CRASH for _, result in played):
                probe.crashes += 1
            else:
                probe.take(played)
            probe.seeds, probe.games = probe.seeds + 1, probe.games + count
            for fixture, result in played:
                probe.seconds += result.seconds
                faults.note(fixture, result)
            budget.show("Auditing")


def _most_urgent(waiting: list[Probe], budget: Budget) -> list[Probe]:
    """Small effects are looked for only once no large one is left in doubt."""
    untested = list(filter(_is_untested, waiting))
    first = [probe for probe in untested if probe.goes_first]
    if first and budget.spent < _HEAD_START * budget.seconds:
        return first
    return [p for p in waiting if p in untested or _is_promising(p)] if untested else waiting


def _is_promising(probe: Probe) -> bool:
    """One with no claims measures an option, and so always has a use for games."""
    return not probe.claims or any(claim.open and claim.strength > 1 for claim in probe.claims)


def _is_untested(probe: Probe) -> bool:
    return probe.open and any(claim.is_untested for claim in probe.claims)


def _can_play(probe: Probe) -> bool:
    return probe.crashes < max(_HOPELESS_CRASHES, 0.9 * probe.seeds)


def _round(
    probes: list[Probe], budget: Budget, games: int, workers: int, asked: deque[tuple[Probe, int]]
) -> Iterator[Fixture]:
    """Each probe at most doubles its seeds, within its share of half of the time that is left."""
    shares = [_PROMISING if _is_promising(probe) else 1 for probe in probes]
    seconds = (budget.seconds - budget.spent) * workers / 2 / sum(shares)
    turns = []
    for probe, share in zip(probes, shares, strict=True):
        count = _FIRST_SEEDS
        if probe.seeds:
            affordable = share * seconds * probe.seeds / max(probe.seconds, 1e-9)
            room = math.ceil((games - probe.games) * probe.seeds / probe.games)
            count = max(1, min(probe.seeds, int(affordable), room))
        turns.append((probe, range(probe.seeds, probe.seeds + count)))
    for probe, seeds in turns:
        for seed in seeds:
            if budget.is_over():
                return
            fixtures = probe.fixtures(seed)
            asked.append((probe, len(fixtures)))
            yield from fixtures
