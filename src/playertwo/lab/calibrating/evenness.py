"""Judging a calibration by its fresh games."""

import math
import statistics
from collections.abc import Collection

from playertwo.lab.calibrating.fitting import BEGINNER_LEAD, RUNGS
from playertwo.lab.stats.intervals import widening
from playertwo.opponent.calibration import STEPS, Calibration, Estimate, Ladder

#: An even dial: each step is within this share of the mean, which is at least this many Elo; and
#: characters at one level are within this many of each other.
STEP_TOLERANCE, LEAST_STEP, LEVEL_TOLERANCE = 0.25, 70.0, 50.0


def mean_step(ladder: Ladder) -> float:
    return statistics.fmean(step.value for step in ladder.steps)


def is_rising(ladders: Collection[Ladder]) -> bool:
    """Whether the fresh games show, beyond chance, that a higher level is stronger."""
    steps = [step for ladder in ladders for step in ladder.steps]
    return sum(step.value for step in steps) > math.hypot(*(step.margin for step in steps))


def level_spreads(calibration: Calibration) -> list[float]:
    """At each whole level, the Elo between the strongest character and the weakest."""
    offsets = [ladder.offsets for ladder in calibration.characters.values() if ladder.offsets]
    levels = [[each.value for each in level] for level in zip(*offsets, strict=True)]
    return [max(level) - min(level) for level in levels]


def _weakest(calibration: Calibration) -> str:
    tops = {key: ladder.handicaps[-1] for key, ladder in calibration.characters.items()}
    weakest = min(tops, key=tops.__getitem__)
    return f", or strengthen {weakest}, which caps level 10" if len(tops) > 1 else ""


def place(level: Estimate) -> str:
    """Where a landmark stands, in words."""
    if not 0.95 <= level.value < RUNGS + 0.05:
        return "weaker than level 1.0" if level.value < 1 else "stronger than level 10.0"
    return f"at level {level.value:.1f} ± {max(level.margin, 0.1):.1f}"


def shortcomings(calibration: Calibration) -> list[str]:
    """Where it is shown to fall short. Sampling error is allowed for."""
    found = []
    for key, ladder in calibration.characters.items():
        if not ladder.steps:
            continue
        mean = mean_step(ladder)
        if mean + math.hypot(*(step.margin for step in ladder.steps)) / STEPS < LEAST_STEP:
            found.append(
                f"{key}'s steps average {mean:.0f} Elo, too little to feel. Widen the limits in a "
                f"dial file (see docs/difficulty.md){_weakest(calibration)}"
            )
            continue
        for level, step in enumerate(ladder.steps, 1):
            if abs(step.value - mean) > STEP_TOLERANCE * mean + step.margin * widening(STEPS):
                found.append(
                    f"{key}'s step from {level} to {level + 1} is {step.value:.0f} Elo, "
                    f"against a mean of {mean:.0f}"
                )
    for rung in range(RUNGS):
        leads = {
            k: each.offsets[rung] for k, each in calibration.characters.items() if each.offsets
        }
        if leads:
            low, *_, high = sorted([*leads, *leads], key=lambda key: leads[key].value)
            gap = leads[high].value - leads[low].value
            if gap > LEVEL_TOLERANCE + leads[high].margin + leads[low].margin:
                found.append(f"at level {rung + 1}, {high} leads {low} by {gap:.0f} Elo")
    random = calibration.landmarks.get("random")
    if random and (1 - random.value - random.margin) * calibration.step_elo > BEGINNER_LEAD + 100:
        found.append(
            "level 1.0 nearly always beats `random`. If beginners find it hard, "
            "make the easiest limits in dial.toml easier"
        )
    return found
