"""A level that moves between matches, towards an even contest."""

import math

from playertwo.core.errors import InputError, quote
from playertwo.core.params import Number
from playertwo.opponent.calibration import find_calibration
from playertwo.opponent.dial import HIGHEST, LOWEST, STARTING_LEVEL, round_half_up
from playertwo.opponent.game_info import Playable, as_playable, info_of

#: How far off a first guess at a person's level may be, as a standard deviation.
FIRST_DOUBT = 3.0

_USUAL_STEP = 150.0  # Elo, for a dial that has not been calibrated
_DRIFT = 30.0  # Elo by which a person's form may change from one match to the next
_SPREAD = [step / 8 for step in range(-32, 33)]  # standard deviations at which beliefs are weighed
_LEVEL, _DOUBT = Number("level", 1.0, LOWEST, HIGHEST), Number("doubt", 1.0, 0, 100)


class Adaptive:
    """An estimate of a person's level, which moves in long strides at first and then in short ones.

    Play each match at `level`, and `record` how it went. To go on another day, keep `level` and
    `doubt`, and give them to a new one.
    """

    def __init__(
        self, game: "Playable | str", level: float = STARTING_LEVEL, *, doubt: float = FIRST_DOUBT
    ) -> None:
        calibration = find_calibration(info_of(as_playable(game)))
        self._step = max(calibration.step_elo, 10.0) if calibration else _USUAL_STEP
        self._estimate, self.doubt = _LEVEL.parse(level), _DOUBT.parse(doubt)

    @property
    def level(self) -> float:
        return round_half_up(self._estimate * 10) / 10

    def record(self, result: float) -> None:
        """The person's result at `level`: 1 for a win, 0.5 for a draw, 0 for a loss."""
        if not (isinstance(result, int | float) and 0 <= result <= 1):
            raise InputError(f"a result is from 0 (a loss) to 1 (a win), not {quote(result)}")
        # Bayes's rule on a normal belief, kept as its new mean and deviation.
        doubt = math.hypot(self.doubt, _DRIFT / self._step)
        levels = [self._estimate + doubt * each for each in _SPREAD]
        weights = []
        for each, level in zip(_SPREAD, levels, strict=True):
            chance = (1 + math.tanh((level - self.level) * self._step * math.log(10) / 800)) / 2
            weights.append(
                math.exp(-each * each / 2) * chance**result * (1 - chance) ** (1 - result)
            )
        pairs, total = list(zip(weights, levels, strict=True)), sum(weights)
        mean = sum(weight * level for weight, level in pairs) / total
        self.doubt = math.sqrt(sum(weight * (level - mean) ** 2 for weight, level in pairs) / total)
        self._estimate = min(max(mean, LOWEST), HIGHEST)
