"""The difficulty dial. A level gives a handicap, and the handicap sets the limits."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from playertwo.core.errors import InputError, quote, unknown
from playertwo.core.states.copying import Immutable

#: 1.0 to 10.0 in tenths, "max" or a preset. None plays the character as its file says.
Level: TypeAlias = float | str | None

LOWEST, HIGHEST = 1.0, 10.0
#: A calibration may go past the dial's easiest, for a character that is still too strong there.
MOST_HANDICAP = 1.5
#: What a person meets unless they choose.
STARTING_LEVEL = 4.0


@dataclass(frozen=True)
class Limits:
    """What holds an opponent back. None of it touches the style."""

    noise: float = 0.0
    delay_frames: int = 0
    tap_frames: int = 2
    #: The search's budget; 0 for none.
    nodes: int = 0
    #: The chance of searching a move deeper, when the best move calls for it.
    look_deeper: float = 0.0
    #: What a script's delays are multiplied by.
    script_delay: float = 1.0
    #: The chance of overlooking a rival's win in one.
    oversight: float = 0.0

    @property
    def weakens(self) -> bool:
        """Whether it may choose against what its search has found."""
        return self.noise > 0 or self.oversight > 0


@dataclass(frozen=True)
class Curve:
    hardest: float
    easiest: float
    curve: float = 1.0

    def at(self, handicap: float) -> float:
        return self.hardest + (self.easiest - self.hardest) * math.pow(handicap, self.curve)

    def ratio_at(self, handicap: float) -> float:
        """As `at`, in equal ratios instead of equal differences."""
        share = math.pow(handicap, self.curve)
        return self.hardest * math.pow(self.easiest / self.hardest, share)


@dataclass(frozen=True)
class Dial(Immutable):
    noise_law: str
    curves: Mapping[str, Curve]
    at_max: Limits
    #: The game's own word for `max`, if it has one.
    max_name: str
    #: By character, with "default" for the rest: handicaps at evenly spaced levels.
    handicaps: Mapping[str, Sequence[float]]
    #: Levels that have a name, such as "hard".
    names: Mapping[str, float] = field(default_factory=dict)
    #: Named limits off the dial, which no calibration moves; with the level that moods then read.
    presets: Mapping[str, tuple[Limits, float]] = field(default_factory=dict)
    #: The game's measured thinking speed, in nodes a frame; 0 if it has not been measured.
    speed: float = 0
    #: How much a level's wait varies with the choice, from 0 to 1.
    hesitation: float = 0
    #: A level's least noise in its first few moves.
    opening_noise: float = 0

    def parse_level(self, given: object) -> Level:
        if given is None:
            return None
        words = ["max", self.max_name] if self.max_name else ["max"]
        text = str(given).strip().lower()
        if text in words:
            return "max"
        if text in self.names:
            return self.names[text]
        if text in self.presets:
            return text
        words += [*self.names, *self.presets]
        allowed = f"a level is {LOWEST} to {HIGHEST} in tenths, or {' or '.join(words)}"
        try:
            number = float(text.replace(",", "."))
        except ValueError:
            number = math.nan
        if not math.isfinite(number):
            raise InputError(f"{unknown('level', given, words)}; {allowed}")
        if not isinstance(given, str) and LOWEST - 0.05 <= number < HIGHEST + 0.05:  # a slider's
            return round_half_up(number * 10) / 10
        nearest = round_half_up(min(max(number, LOWEST), HIGHEST) * 10) / 10
        if abs(nearest - number) > 1e-9:
            raise InputError(
                f"there is no level {quote(given)}; the nearest is {nearest} ({allowed})"
            )
        return nearest

    def limits(self, handicap: float) -> Limits:
        curves = self.curves
        nodes = round_half_up(curves["nodes"].ratio_at(handicap)) if "nodes" in curves else None
        return Limits(
            noise=max(0.0, curves["noise"].at(handicap)),
            delay_frames=max(0, round_half_up(curves["delay_frames"].at(handicap))),
            tap_frames=round_half_up(curves["tap_frames"].at(handicap)),
            nodes=0 if nodes is None else max(1, nodes),
            script_delay=curves["script_delay"].ratio_at(handicap),
            # No calibration may make it more careless than the dial's easiest.
            oversight=curves["oversight"].at(min(handicap, 1.0)),
        )

    def level_name(self, level: float | str) -> str:
        if isinstance(level, str):
            return (self.max_name if level == "max" else "") or level
        return next((name for name, each in self.names.items() if each == level), str(level))


def handicap_at(points: Sequence[float], level: float) -> float:
    """Read between handicaps that stand at evenly spaced levels."""
    place = (level - LOWEST) / (HIGHEST - LOWEST) * (len(points) - 1)
    index = min(int(place), len(points) - 2)
    return max(0.0, points[index] + (points[index + 1] - points[index]) * (place - index))


def round_half_up(number: float, half: float = 0.5) -> int:
    """Round as a person would. The margin keeps a half that floats have made 0.4999... a half."""
    return math.floor(number + half + 1e-9)
