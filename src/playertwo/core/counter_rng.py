"""An opponent's random numbers: a hash of a seed and a counter, which costs nothing to set up.

The hash is two rounds of adding a key and cubing modulo a prime, as in the MiMC cipher (Albrecht
and others, 2016). No product reaches 2**53, so any language computes it exactly in doubles.
"""

from collections.abc import Sequence
from enum import IntEnum
from typing import TypeVar

from playertwo.core.rng import Sampler

T = TypeVar("T")

_PRIME = 67_108_859  # the largest below 2**26. It is 2 modulo 3, so cubing loses nothing
_STEP = 41_475_556  # _PRIME over the golden ratio
_SALT = 21_361_413  # _PRIME over pi, so that a small seed has no small key
_STREAM_LENGTH = 2**22


class Stream(IntEnum):
    """The uses of one seed. Each has a stretch of the counter to itself."""

    SEEDS = 0
    CHOOSER = 1
    ORDER = 2
    EFFORT = 3
    ERRORS = 4
    HESITATION = 5
    FIDGET = 6
    AIM = 7
    SCRIPT = 8
    DEALS = 9


def draws(seed: int, stream: int, first: int, count: int) -> list[float]:
    """Numbers from 0 to 1: `count` of a stream's, from its `first` on."""
    prime, step = _PRIME, _STEP
    point = (seed % prime + (stream * _STREAM_LENGTH + first) % prime * step) % prime
    key = (seed // prime + _SALT) % prime
    numbers = []
    for _ in range(count):
        point = (point + step) % prime
        word = (point * point % prime * point + key) % prime
        numbers.append(word * word % prime * word % prime / prime)
    return numbers


def child_seed(seed: int, number: int) -> int:
    """Another seed, below 2**52."""
    high, low = draws(seed, Stream.SEEDS, 2 * number, 2)
    return int(high * 2**26) * 2**26 + int(low * 2**26)


def shuffled(items: Sequence[T], seed: int) -> list[T]:
    keys = draws(seed, Stream.ORDER, 0, len(items))
    return [items[index] for index in sorted(range(len(items)), key=keys.__getitem__)]


class CounterRng(Sampler):
    """Goes through one stream."""

    def __init__(self, seed: int, stream: Stream) -> None:
        self._seed, self._stream, self._used = seed, stream, 0

    def take(self, count: int) -> list[float]:
        self._used += count
        return draws(self._seed, self._stream, self._used - count, count)

    def random(self) -> float:
        self._used += 1
        return draws(self._seed, self._stream, self._used - 1, 1)[0]
