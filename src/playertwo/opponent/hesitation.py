"""How long a choice takes: an obvious move comes quickly, and a close one slowly."""

from playertwo.core.counter_rng import Stream, draws
from playertwo.core.score import is_decisive
from playertwo.opponent.decide import Verdict

# People took 0.54 times as long over a forced block as over a quiet move (van Opheusden and others,
# 2023). A tie takes just enough longer than the level's delay to keep the mean near it.
_OBVIOUS, _TIED = 0.55, 1.25
_VARIETY = 1.5  # the most that chance multiplies or divides a wait by


def hesitation(verdict: Verdict, seed: int) -> float:
    """What the level's delay is multiplied by."""
    factor = _OBVIOUS + (_TIED - _OBVIOUS) * _closeness(verdict)
    one, other = draws(seed, Stream.HESITATION, 0, 2)
    return float(factor * _VARIETY ** (one - other))


def _closeness(verdict: Verdict) -> float:
    """1 if the best two moves are level, and towards 0 as the gap between them grows."""
    if len(verdict.ranking.values) < 2:
        return 0.0
    best, second = sorted(verdict.ranking.values, reverse=True)[:2]
    if is_decisive(best) or is_decisive(second):
        return 0.0 if best > 0 or not is_decisive(best) else 1.0  # a lost game is no easy choice
    usual = verdict.usual_spread or best - second
    return usual / (usual + best - second) if usual else 1.0
