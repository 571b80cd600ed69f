"""Setting a program's random generators aside while a world is active."""

import functools
import importlib
import random
import sys
from collections.abc import Sequence
from typing import Any

from playertwo.core.rng import derive_seed
from playertwo.core.sandbox.cpython import state_of
from playertwo.core.sandbox.luck import REROUTED, numpy_bits

#: The one behind the functions of `random`.
GLOBAL: random.Random = random._inst


def is_global_generator(generator: object) -> bool:
    """Whether it is the one behind the functions of `random`, or of `numpy.random`."""
    numpys = getattr(sys.modules.get("numpy.random.mtrand"), "_rand", None)
    return generator is GLOBAL or generator is numpys


class Generators:
    """One world's own state for the global generators, and for each that the game names."""

    #: While it is active: the generators that it has taken over, and NumPy's bit generators.
    _python: Sequence[random.Random] = ()
    numpy: Sequence[Any] = ()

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
        self._python, self._uses_numpy = [GLOBAL], uses_numpy
        if named or uses_numpy:
            self._python += [each for each in named if isinstance(each, random.Random)]
            self.numpy = [_bits_of(each) for each in named if not isinstance(each, random.Random)]
            self.numpy += [numpy_bits()] if uses_numpy and self._is_thinking else []
        self._swap()

    def leave(self) -> None:
        self._swap()
        self._python = self.numpy = ()

    def _swap(self) -> None:
        """A thinking world swaps states too, for a method that was looked up beforehand."""
        other = self._other
        for number, generator in enumerate(self._python):
            key, state = number and id(generator), state_of(generator)
            words, attributes = other.get(key) or self._first_state(number, generator)
            other[key] = state.raw, generator.__dict__
            state.raw, generator.__dict__ = words, attributes
        for number, bits in enumerate(self.numpy):
            incoming = other.get(id(bits)) or type(bits)(abs(self._seed) + 1 + number).state
            other[id(bits)], bits.state = bits.state, incoming
        if self._uses_numpy:
            self._swap_global_numpy()

    def _first_state(self, number: int, generator: random.Random) -> tuple[bytes, dict[str, Any]]:
        attributes = {**vars(generator), "gauss_next": None}
        words = _seeded(derive_seed(self._seed, number) if number else self._seed)
        return words, attributes | REROUTED if self._is_thinking else attributes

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
def _seeded(seed: int) -> bytes:
    generator = random.Random(seed)
    return bytes(state_of(generator).raw)


def _bits_of(generator: Any) -> Any:
    return getattr(generator, "bit_generator", None) or generator._bit_generator
