"""The difficulty dial. A level gives a handicap, and the handicap sets the limits."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from playertwo.core.errors import InputError, quote, unknown
from playertwo.core.sandbox.uncopied import Immutable

#: 1.0 to 10.0 in tenths, "max" or a preset. None plays the character as its file says.
Level: TypeAlias = float | str | None

LOWEST, HIGHEST = 1.0, 10.0
#: A calibration may go past the dial's easiest, for a character that is still too strong there.
MOST_HANDICAP = 1.5
#: It may also stretch one that is too weak at 0: first to nearly the limits of `max`, and then to a
#: search that is one move deeper than its style says.
NEAR_MAX, LEAST_HANDICAP = -1.0, -2.0
_SHARE_OF_MAX = 0.9  # so that some noise is left to vary its games
_STRETCH_OF_NODES = 4  # where `max` has no budget
_IN_RATIOS = ("nodes", "script_delay")
#: What a person meets unless they choose.
STARTING_LEVEL = 4.0
#: The most game time that a level means to think for in one turn.
TURN_SECONDS = 2.7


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
    #: The chance of searching a move deeper than the style's `depth`.
    extra_depth: float = 0.0

    @property
    def weakens(self) -> bool:
        """Whether it may choose against what its search has found."""
        return self.noise > 0 or self.oversight > 0


@dataclass(frozen=True)
class Curve:
    """How one limit changes from the hardest handicap to the easiest."""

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
    """A game's levels, and the limits at each."""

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
        nodes = round_half_up(self.limit("nodes", handicap)) if "nodes" in self.curves else None
        return Limits(
            noise=self.limit("noise", handicap),
            delay_frames=round_half_up(self.limit("delay_frames", handicap)),
            tap_frames=round_half_up(self.limit("tap_frames", handicap)),
            nodes=0 if nodes is None else max(1, nodes),
            look_deeper=self.at_max.look_deeper * _stretch(handicap),
            script_delay=self.limit("script_delay", handicap),
            oversight=self.limit("oversight", handicap),
            extra_depth=max(0.0, NEAR_MAX - handicap),
        )

    def limit(self, name: str, handicap: float) -> float:
        """One of the limits that have a curve, unrounded."""
        curve, at_max = self.curves[name], getattr(self.at_max, name)
        if handicap >= 0:
            return max(0.0, curve.ratio_at(handicap) if name in _IN_RATIOS else curve.at(handicap))
        if name == "nodes":
            strongest = max(curve.hardest, at_max or _STRETCH_OF_NODES * curve.hardest)
        else:
            strongest = min(curve.hardest, at_max)
        return Curve(curve.hardest, strongest).at(_stretch(handicap))

    def level_name(self, level: float | str) -> str:
        if isinstance(level, str):
            return (self.max_name if level == "max" else "") or level
        return next((name for name, each in self.names.items() if each == level), str(level))


def handicap_at(points: Sequence[float], level: float) -> float:
    """Read between handicaps that stand at evenly spaced levels."""
    place = (level - LOWEST) / (HIGHEST - LOWEST) * (len(points) - 1)
    index = min(int(place), len(points) - 2)
    return points[index] + (points[index + 1] - points[index]) * (place - index)


def _stretch(handicap: float) -> float:
    """How far the limits have gone from the dial's hardest towards those of `max`."""
    return _SHARE_OF_MAX * min(max(0.0, handicap / NEAR_MAX), 1.0)


def round_half_up(number: float, half: float = 0.5) -> int:
    """Round as a person would. The margin keeps a half that floats have made 0.4999... a half."""
    return math.floor(number + half + 1e-9)
