"""Sharing an audit's time among its probes, in rounds, until every claim is settled."""

import itertools
import math
from collections import deque
from collections.abc import Iterator, Sequence

from playertwo.lab.auditing.claims import Claim, Probe
from playertwo.lab.running.budget import Budget
from playertwo.lab.running.dispatcher import Dispatcher
from playertwo.lab.running.table import Fixture

_FIRST_SEEDS = 3
_PROMISING = 4  # times the usual share, for a probe whose evidence is growing


def run_probes(
    dispatcher: Dispatcher, probes: Sequence[Probe], budget: Budget, games: int, alarm: float
) -> list[Claim]:
    """No probe plays more than `games`. Returns every claim, with one for each who has forfeited.

    By Bonferroni's rule, a claim's chance of a false proof is `alarm` over their number.
    """
    claims = list(dict.fromkeys(claim for probe in probes for claim in probe.claims))
    needed = math.log(max(1, sum(not claim.fact for claim in claims)) / alarm)
    forfeits: dict[str, Claim] = {}
    while budget.spent < budget.seconds:
        waiting = [probe for probe in probes if probe.open and probe.games < games]
        if not waiting:
            break
        asked: deque[tuple[Probe, int]] = deque()
        results = dispatcher.play(_round(waiting, budget, games, dispatcher.runner.size, asked))
        for first in results:
            probe, count = asked.popleft()
            played = [first, *itertools.islice(results, count - 1)]
            probe.take(played)
            probe.seeds, probe.games = probe.seeds + 1, probe.games + count
            for fixture, result in played:
                probe.seconds += result.seconds
                if result.forfeit is not None:
                    _note_forfeit(forfeits, fixture, result.forfeit, result.fault)
            budget.show("Auditing")
        for claim in claims:
            claim.review(needed)
    return [*forfeits.values(), *claims]


def _round(
    probes: list[Probe], budget: Budget, games: int, workers: int, asked: deque[tuple[Probe, int]]
) -> Iterator[Fixture]:
    """Each probe at most doubles its seeds, within its share of half of the time that is left."""
    shares = [
        _PROMISING if not p.claims or any(c.open and c.strength > 1 for c in p.claims) else 1
        for p in probes
    ]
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
            if budget.spent >= budget.seconds:
                return
            fixtures = probe.fixtures(seed)
            asked.append((probe, len(fixtures)))
            yield from fixtures


def _note_forfeit(forfeits: dict[str, Claim], fixture: Fixture, who: int, fault: str) -> None:
    if fault not in forfeits:
        name = fixture.entrants[who].name
        claim = Claim("forfeits", name, "It forfeits", lambda: f"It {fault}", fact=True)
        claim.proved, claim.example = True, fixture
        forfeits[fault] = claim
