"""Judging a calibration by its fresh games."""

import math
import statistics
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from playertwo.lab.stats.intervals import widening
from playertwo.opponent.calibration import RUNGS, THIRD, Calibration, Estimate, Ladder
from playertwo.opponent.dial import HIGHEST, LOWEST

#: An even dial: each step is within this share of the mean, which is at least this many Elo; and
#: characters at one level are within this many of each other.
STEP_TOLERANCE, LEAST_STEP, LEVEL_TOLERANCE = 0.25, 70.0, 50.0
#: For one lead. With fewer, its estimate is drawn so far towards 0 that it looks small.
FEWEST_GAMES = 20
#: A seat's score above a half. Anything less is not worth telling of, however sure it is.
NOTABLE_ADVANTAGE = 0.03
_LOOSEST_PLACE = 3.0  # levels either way
UNPLACED = "not placed on the dial by so few games"

#: Why a fit is not installed.
ENDS_CROSS = "level 10.0 is pinned no higher than level 1.0"
NOT_RISING = "its games do not show that a higher level is stronger"
TOO_VAGUE = "its games are too few, and leave a step's margin of error larger than the step"
ALREADY_EVEN = "as far as these games can tell, the default dial is already as even"


class Drop(NamedTuple):
    """A character's loss of strength from one level to a higher."""

    key: str
    low: int
    high: int
    #: Below 0.
    elo: float


def spans(ladder: Ladder, levels: int) -> dict[int, Estimate]:
    """Its steps or its thirds, by the level at which each starts, as far as it reaches."""
    measured = zip(
        range(1, RUNGS, levels), ladder.thirds if levels > 1 else ladder.steps, strict=False
    )
    return {low: x for low, x in measured if ladder.reaches(low) and ladder.reaches(low + levels)}


def mean_step(ladder: Ladder) -> Estimate:
    """From its steps and its thirds, each as far as it is to be trusted."""
    means = []
    for levels in (1, THIRD):
        if leads := spans(ladder, levels).values():
            count, margin = levels * len(leads), math.hypot(*(lead.margin for lead in leads))
            means.append(Estimate(sum(lead.value for lead in leads) / count, margin / count))
    if not means:
        return Estimate(0, math.inf)
    weights = [max(mean.margin, 0.1) ** -2 for mean in means]
    return Estimate(statistics.fmean([mean.value for mean in means], weights), sum(weights) ** -0.5)


def mean_steps(ladders: Collection[Ladder]) -> list[Estimate]:
    """Of those that reach over a measured step or third."""
    return [mean for mean in map(mean_step, ladders) if math.isfinite(mean.margin)]


def is_rising(ladders: Collection[Ladder]) -> bool:
    """Whether the fresh games show, beyond chance, that a higher level is stronger."""
    means = mean_steps(ladders)
    return sum(mean.value for mean in means) > math.hypot(*(mean.margin for mean in means))


def is_shallow(ladder: Ladder) -> bool:
    """Whether its mean step is shown to be too little to feel."""
    mean = mean_step(ladder)
    has_games = max(ladder.games_a_step, ladder.games_a_third) >= FEWEST_GAMES
    return has_games and mean.value + mean.margin < LEAST_STEP


def falls(ladders: Mapping[str, Ladder]) -> list[Drop]:
    """Where the fresh games show, beyond chance, that a higher level is weaker."""
    leads = [
        (Drop(key, low, low + levels, lead.value), lead.margin)
        for key, ladder in ladders.items()
        for levels in (THIRD, 1)
        for low, lead in spans(ladder, levels).items()
    ]
    return [drop for drop, margin in leads if drop.elo + margin * widening(len(leads)) < 0]


def level_spreads(calibration: Calibration) -> list[float]:
    """At each whole level, the Elo between the strongest character and the weakest."""
    levels = ([x.value for x in leads_at(calibration, y).values()] for y in range(1, RUNGS + 1))
    return [max(leads) - min(leads) for leads in levels if leads]


def place(level: Estimate) -> str:
    """Where a landmark stands, in words."""
    if level.value + level.margin < LOWEST:
        return "weaker than level 1.0"
    if level.value - level.margin > HIGHEST:
        return "stronger than level 10.0"
    if level.margin > _LOOSEST_PLACE:
        return UNPLACED
    nearest = min(max(level.value, LOWEST), HIGHEST)
    return f"at level {nearest:.1f} ± {max(level.margin, 0.1):.1f}"


def shortcomings(calibration: Calibration) -> list[str]:
    """Where it is shown to fall short. Sampling error is allowed for."""
    found: list[str] = []
    shallow = []
    for key, ladder in calibration.characters.items():
        if is_shallow(ladder):
            mean = mean_step(ladder)
            shallow.append(f"{key}'s {mean.value:.0f} ± {mean.margin:.0f}")
        else:
            found += _uneven_spans(key, ladder)
    if shallow:
        found.append(
            f"the mean step is too little to feel, under {LEAST_STEP:.0f} Elo "
            f"({', '.join(shallow)})"
        )
    for level in range(1, RUNGS + 1):
        if leads := leads_at(calibration, level):
            low, high = (extreme(leads, key=lambda key: leads[key].value) for extreme in (min, max))
            gap = leads[high].value - leads[low].value
            if gap > LEVEL_TOLERANCE + leads[high].margin + leads[low].margin:
                found.append(f"at level {level}, {high} leads {low} by {gap:.0f} Elo")
    return found


def _uneven_spans(key: str, ladder: Ladder) -> Iterator[str]:
    for levels in (1, THIRD):
        leads = spans(ladder, levels)
        usual = statistics.fmean(lead.value for lead in leads.values()) if leads else 0
        for low, lead in leads.items():
            chance = lead.margin * widening(len(ladder.steps + ladder.thirds))
            if abs(lead.value - usual) > STEP_TOLERANCE * usual + chance:
                yield (
                    f"{key}'s step from {low} to {low + levels} is {lead.value:.0f} Elo, "
                    f"against a mean of {usual:.0f}"
                )


def leads_at(calibration: Calibration, level: int) -> dict[str, Estimate]:
    """Over the mean of those that reach the level. Empty unless two do, with enough games."""
    leads = {
        key: ladder.offsets[level - 1]
        for key, ladder in calibration.characters.items()
        if ladder.offsets and ladder.reaches(level) and ladder.games_a_step >= FEWEST_GAMES
    }
    if len(leads) < 2:
        return {}
    mean = statistics.fmean(lead.value for lead in leads.values())
    return {key: Estimate(round(lead.value - mean), lead.margin) for key, lead in leads.items()}
