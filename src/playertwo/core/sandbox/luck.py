"""The random numbers of an opponent's tries.

While it thinks, every generator that the game can reach draws from the present world's Luck. That
tells a search which moves depend on dice, and lets it choose how they fall.
"""

import functools
import math
import os
import pickle
import random
from collections.abc import Sequence
from typing import Any, NamedTuple

from playertwo.core.rng import random_below
from playertwo.core.sandbox.contents import added_attributes
from playertwo.core.sandbox.present import present

#: A move's outcomes can all be listed, with their true odds, if none is rarer than one in this.
MOST_LISTED = 36
_WORDS = 1 << 30
_ORDERS = 64
TYPICAL_DRAWS = 2  # not all of them, or a loop that draws until it is satisfied would never end
_STREAMS_APART = 0x10001


class Roll(NamedTuple):
    """One way for the dice to fall. It can be repeated."""

    seed: int
    #: Which of so many samples it is. Between them, they cover each draw's range evenly.
    sample: int = 0
    samples: int = 1
    #: Or else the result of each draw in turn, with 0 for any after those.
    script: tuple[int, ...] | None = None
    #: Whether its first draws fall in the middle of their ranges.
    is_typical: bool = False


class Luck:
    """Draws the numbers of one Roll at a time, and notes what has been drawn."""

    def __init__(self) -> None:
        #: NumPy's bit generators. Their draws cannot be intercepted, so each Roll seeds them.
        self.numpy: Sequence[Any] = ()
        self.begin(Roll(0))

    def begin(self, roll: Roll) -> None:
        self.roll, self._state, self._draws = roll, roll.seed, 0
        #: How many of the next draws fall in the middle of their ranges.
        self.typical_draws = TYPICAL_DRAWS * roll.is_typical
        #: While it follows a script: how many results each draw could have had.
        self.sizes: list[int] | None = None if roll.script is None else []
        self._seeded: list[bytes] = []
        for number, bits in enumerate(self.numpy):
            seed = (roll.seed, roll.sample, number)
            bits.state, pickled = _numpy_state(bits.__class__, seed)
            self._seeded.append(pickled)

    def rewind(self, stream: int) -> None:
        """Go to the start of one of the Roll's streams, so that two plans meet the same luck."""
        self._state = self.roll.seed + stream * _STREAMS_APART

    @property
    def has_drawn(self) -> bool:
        return self._draws > 0 or (bool(self.numpy) and self._has_numpy_drawn)

    @property
    def draws(self) -> object:
        """It changes with each draw."""
        return self._draws, [pickle.dumps(bits.state) for bits in self.numpy]

    @property
    def is_exact(self) -> bool:
        """Whether the script has settled every draw."""
        return self.sizes is not None and not self._has_numpy_drawn

    def fraction(self) -> float:
        self._draws, self.sizes = self._draws + 1, None
        word, self._state = random_below(self._state, _WORDS)
        sample, samples = self.roll.sample, self.roll.samples
        if self.typical_draws:
            self.typical_draws -= 1
            return 0.5
        if samples == 1:
            return word / _WORDS
        # A Latin hypercube: each draw deals the strata of its range to the samples in a new order.
        stratum = (_order(samples, word % _ORDERS)[sample] + word // _ORDERS) % samples
        return (stratum + word / _WORDS) / samples

    def below(self, count: int) -> int:
        sizes, script = self.sizes, self.roll.script or ()
        if count == 1:
            return 0
        if sizes is None or count * math.prod(sizes) > MOST_LISTED:
            return min(int(self.fraction() * count), count - 1)
        self._draws += 1
        sizes.append(count)
        return script[len(sizes) - 1] if len(sizes) <= len(script) else 0

    @property
    def _has_numpy_drawn(self) -> bool:
        pairs = zip(self.numpy, self._seeded, strict=False)
        return any(pickle.dumps(bits.state) != seeded for bits, seeded in pairs)


@functools.cache
def _order(samples: int, number: int) -> list[int]:
    keys = [random_below(number * 0x10000 + each, _WORDS)[0] for each in range(samples)]
    return sorted(range(samples), key=keys.__getitem__)


@functools.lru_cache(maxsize=1024)
def _numpy_state(kind: type, seed: tuple[int, ...]) -> tuple[Any, bytes]:
    state = kind(seed).state
    return state, pickle.dumps(state)


#: For a copy of a state that is used outside any thinking, such as a decision's position.
_LOOSE = Luck()
_LOOSE.begin(Roll(int.from_bytes(os.urandom(4))))


def present_luck() -> Luck:
    world = present.world
    return world.luck if world and world.is_thinking else _LOOSE


def _random() -> float:
    return present_luck().fraction()


def _below(count: int) -> int:
    return present_luck().below(count)


def _bits(count: int) -> int:
    return sum(_below(1 << min(count - low, 32)) << low for low in range(0, count, 32))


def _gauss(mu: float = 0.0, sigma: float = 1.0) -> float:
    """The standard one keeps a spare number between calls."""
    return random.normalvariate(mu, sigma)


def _state() -> tuple[Any, ...]:
    """For a game's own copy of a generator."""
    return random.Random(_below(_WORDS)).getstate()


def _ignore(*arguments: object, **options: object) -> None:
    pass


#: As a generator's own attributes, these take over all of its methods.
REROUTED: dict[str, Any] = {
    "random": _random,
    "_randbelow": _below,
    "getrandbits": _bits,
    "gauss": _gauss,
    "getstate": _state,
    "setstate": _ignore,
    "seed": _ignore,
}


def is_rerouted(generator: Any) -> bool:
    return generator.random is _random or hasattr(generator, "is_stand_in")


def new_stand_in(kind: Any) -> Any:
    """A generator of this class that draws from the present Luck, as do all copies of it."""
    if not issubclass(kind, random.Random):
        return _numpy_stand_in(next(x for x in kind.__mro__ if x.__module__.startswith("numpy")))
    generator = kind.__new__(kind)
    vars(generator).update(REROUTED, gauss_next=None)
    generator.__reduce_ex__ = lambda _: (_restore, (kind, added_attributes(generator)))
    return generator


def _restore(kind: type, attributes: dict[str, Any]) -> Any:
    generator = new_stand_in(kind)
    vars(generator).update(attributes)
    return generator


@functools.cache
def numpy_bits() -> Any:
    """The bit generator behind every stand-in for NumPy's."""
    import numpy as np

    return np.random.PCG64(0)


@functools.cache
def _numpy_stand_in(kind: type) -> Any:
    members = {"is_stand_in": True, "__reduce__": lambda _: (_numpy_stand_in, (kind,))}
    return type(kind.__name__, (kind,), members)(numpy_bits())
