"""Learned: all that `playertwo learn` finds for a game."""

import functools
import hashlib
import zlib
from array import array
from collections.abc import Callable
from dataclasses import dataclass

from playertwo.core.learned.parts import Part, sizes_of
from playertwo.core.learned.tables import Pattern, quick_sum
from playertwo.core.params import Number
from playertwo.core.sandbox.uncopied import Immutable

#: The feature's weight in a style.
LEARNED = Number("learned", 1.0, 0, 100, "What `playertwo learn` found that the others miss")

#: What the tables predict: the result; or how the points, or the features' value, will change.
RESULT, POINTS, FEATURES = "result", "points", "features"


@dataclass(frozen=True)
class Reading:
    """How a position becomes codes, and what is predicted from them."""

    parts: tuple[Part, ...]
    predicts: str
    #: Whether the first seat's value is all there is, and its rival's is the opposite.
    is_zero_sum: bool
    #: Whether the parts include the game's own features.
    reads_features: bool
    #: Whether a seat's view is made first. That is slow, and needless if no part is ever hidden.
    needs_view: bool = True


@dataclass(frozen=True)
class Proof:
    """Some seeded games of random moves, by which to notice that the rules have changed."""

    games: int
    #: The most moves or frames of each, and a checksum of all that was read in them.
    length: int
    checksum: int


@dataclass(frozen=True, eq=False)
class Learned(Immutable):
    """A learned evaluation. See docs/formats.md for its file."""

    game: str
    reading: Reading
    patterns: tuple[Pattern, ...]
    #: Every pattern's table, one after another, as 16-bit numbers.
    weights: "array[int]"
    #: What a weight of 1 is in the units of the prediction; and what one of those is in a value.
    unit: float
    scale: float
    proof: Proof
    #: How much self-play it rests on.
    games: int = 0
    minutes: float = 0.0

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "total"}

    @functools.cached_property
    def total(self) -> Callable[[bytes], int]:
        """From a position's codes to the sum of their weights."""
        return quick_sum(self.patterns, sizes_of(self.reading.parts), self.weights)

    @functools.cached_property
    def digest(self) -> str:
        """Of all that shapes its values."""
        described = self.reading, self.patterns, self.unit, self.scale, zlib.crc32(self.weights)
        return hashlib.sha256(ascii(described).encode()).hexdigest()[:16]
