"""Predicting a rival: he keeps his buttons, plays as the own bot does, or answers a cue as before.

It is a multiclass perceptron over a few cues. It changes only after a wrong prediction, and its
weights are small, so it follows what he has done lately.
"""

import math
from collections.abc import Hashable, Mapping
from typing import NamedTuple

from playertwo.search.steering.runs import AS_BEFORE

_LARGEST_WEIGHT = 3
#: A feature is a cue by its size, in so many steps to each doubling.
_STEPS_AN_OCTAVE = 2.5


class Habits(NamedTuple):
    """One rival's. A guess is some buttons, AS_BOT or AS_BEFORE."""

    #: The guess when no cue speaks for another.
    usual: int = AS_BEFORE
    #: For each cue, how much it speaks for each guess.
    weights: Mapping[Hashable, Mapping[int, int]] = {}

    def guess(self, cues: list[Hashable]) -> int:
        votes = {self.usual: 0.5}
        for cue in cues:
            if weights := self.weights.get(cue):
                for guess, weight in weights.items():
                    votes[guess] = votes.get(guess, 0) + weight
        return max(votes, key=votes.__getitem__)

    def corrected(self, cues: list[Hashable], wrong: int, right: int) -> "Habits":
        weights = dict(self.weights)
        for cue in cues:
            own = weights[cue] = dict(weights.get(cue, {}))
            own[right] = min(own.get(right, 0) + 1, _LARGEST_WEIGHT)
            own[wrong] = max(own.get(wrong, 0) - 1, -_LARGEST_WEIGHT)
        return Habits(self.usual, weights)


def cues_of(features: Mapping[str, float], his_pad: int, recent: tuple[int, ...]) -> list[Hashable]:
    """What he may be going by: the position, his own buttons, and the seat's recent ones."""
    cues: list[Hashable] = [his_pad]
    cues += [(age, pad) for age, pad in enumerate(recent) if pad]
    for name, value in features.items():
        if math.isfinite(value):
            cues.append((name, value > 0, int(_STEPS_AN_OCTAVE * math.log2(1 + abs(value)))))
    return cues
