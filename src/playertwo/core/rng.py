"""Seeded random numbers that are the same on every machine and Python version."""

import bisect
import hashlib
import itertools
import pickle
import random
from collections.abc import Callable, Sequence
from typing import TypeVar

T = TypeVar("T")

_WORD = 0xFFFFFFFF
_GOLDEN = 0x9E3779B9  # 2**32 over the golden ratio; odd, so a counter visits every word
_SCRAMBLE = 0x45D9F3B  # from a well-known 32-bit integer hash; products stay inside 63 bits


def derive_seed(*parts: int | str) -> int:
    """A 53-bit seed that depends on every part. (53 bits survive any JSON reader.)"""
    text = "\0".join([hex(part) if isinstance(part, int) else part for part in parts])
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest(), "big") >> 11


class Sampler:
    """The ways of using a source of numbers from 0 to 1."""

    random: Callable[[], float]

    def below(self, count: int) -> int:
        return int(self.random() * count)

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return sorted(items, key=lambda _: self.random())

    def weighted(self, odds: Sequence[float]) -> int:
        """An index into `odds`, each as likely as its share of their sum."""
        sums = list(itertools.accumulate(odds))
        return bisect.bisect(sums, self.random() * sums[-1], 0, len(sums) - 1)


class Rng(Sampler):
    """A game's generator, seeded from its arguments, such as `Rng(seed, "garbage")`.

    It draws only on `random.Random.random`, the one method whose sequence Python promises to keep.
    """

    def __init__(self, *seed: int | str) -> None:
        self._generator = random.Random(derive_seed(*seed))
        self.random = self._generator.random

    def __getstate__(self) -> bytes:
        """A copy would share the built-in method `random`, and so the generator."""
        return pickle.dumps(self._generator)

    def __setstate__(self, state: bytes) -> None:
        self._generator = pickle.loads(state)
        self.random = self._generator.random


def random_below(state: int, count: int) -> tuple[int, int]:
    """A generator for compiled code: a number below `count`, and the state for the next draw.

    Any non-negative integer is a valid first state; its low 32 bits count.
    """
    state = (state + _GOLDEN) & _WORD
    word = ((state ^ (state >> 16)) * _SCRAMBLE) & _WORD
    word = ((word ^ (word >> 16)) * _SCRAMBLE) & _WORD
    return ((word ^ (word >> 16)) * count) >> 32, state
