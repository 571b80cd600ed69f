"""Setting a program's random generators aside while a world is active."""

import functools
import importlib
import random
import sys
from collections.abc import Sequence
from typing import Any

from playertwo.core.rng import derive_seed
from playertwo.core.sandbox.luck import REROUTED, numpy_bits

#: The one behind the functions of `random`.
GLOBAL: random.Random = random._inst


def is_global_generator(generator: object) -> bool:
    """Whether it is the one behind the functions of `random`, or of `numpy.random`."""
    numpys = getattr(sys.modules.get("numpy.random.mtrand"), "_rand", None)
    return generator is GLOBAL or generator is numpys


class Generators:
    """One world's own state for the global generators, and for each that the game names."""

    def __init__(self, seed: int, is_thinking: bool) -> None:
        self._is_thinking = is_thinking
        self.reseed(seed)

    def reseed(self, seed: int) -> None:
        """Call it while the world is not active."""
        self._seed, self._unseeded = seed, 0
        #: The state that is not in use: the world's own, or else the program's. By id; 0 is GLOBAL.
        self._other: dict[int, Any] = {}
        self._other_numpy: tuple[Any, Any] | None = None

    def new_seed(self) -> int:
        self._unseeded += 1
        return derive_seed(self._seed, "unseeded", self._unseeded)

    def enter(self, named: Sequence[Any], uses_numpy: bool) -> None:
        self._python = [GLOBAL, *(each for each in named if isinstance(each, random.Random))]
        #: NumPy's bit generators that are in use in this world.
        self.numpy: list[Any] = [
            _bits_of(each) for each in named if not isinstance(each, random.Random)
        ]
        self._uses_numpy = uses_numpy
        if uses_numpy and self._is_thinking:
            self.numpy.append(numpy_bits())
        self._swap()
        for generator in self._python if self._is_thinking else ():
            vars(generator).update(REROUTED)

    def leave(self) -> None:
        for generator in self._python if self._is_thinking else ():
            for name in REROUTED:
                vars(generator).pop(name, None)
        self._swap()
        self._python, self.numpy = [], []

    def _swap(self) -> None:
        """A thinking world swaps too, for a method that was taken from a generator beforehand."""
        other = self._other
        for number, generator in enumerate(self._python):
            if not isinstance(generator, random.SystemRandom):
                key = number and id(generator)
                incoming = other.get(key) or self._first_state(number)
                other[key] = random.Random.getstate(generator)
                random.Random.setstate(generator, incoming)
        for number, bits in enumerate(self.numpy):
            seed = derive_seed(self._seed, "numpy", number)
            incoming = other.get(id(bits)) or type(bits)(seed).state
            other[id(bits)], bits.state = bits.state, incoming
        if self._uses_numpy:
            self._swap_global_numpy()

    def _first_state(self, number: int) -> tuple[Any, ...]:
        return _python_state(derive_seed(self._seed, number) if number else self._seed)

    def _swap_global_numpy(self) -> None:
        module = importlib.import_module("numpy.random")
        bits, state = self._other_numpy or (None, None)
        if bits is None:
            bits = numpy_bits() if self._is_thinking else module.MT19937(abs(self._seed))
        self._other_numpy = module.get_bit_generator(), module.get_state(legacy=False)
        module.set_bit_generator(bits)
        if state and state["has_gauss"]:  # a spare normal number, which that has thrown away
            module.set_state(state | {"state": bits.state["state"]})


@functools.lru_cache(maxsize=8)
def _python_state(seed: int) -> tuple[Any, ...]:
    return random.Random(seed).getstate()


def _bits_of(generator: Any) -> Any:
    return getattr(generator, "bit_generator", None) or generator._bit_generator
