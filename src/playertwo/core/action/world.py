"""What a game reaches outside its own objects: the global random generators, clocks and sounds.

Inside `with world:` it gets generators of its own, and clocks that follow its frames. So a match in
the lab repeats from its seed, and a copy neither uses up nor foresees the live game's numbers.
"""

import functools
import importlib
import random
import sys
import threading
from collections.abc import Callable, Mapping
from types import BuiltinFunctionType, FunctionType, MethodType, ModuleType
from typing import Any, NamedTuple

from playertwo.core.states.contents import is_plain

#: By module and name: what a clock counts in a second; or 0 for a function that only waits.
_CLOCKS = {
    **{("time", name): 1.0 for name in ("time", "monotonic", "perf_counter")},
    **{("time", f"{name}_ns"): 10**9 for name in ("time", "monotonic", "perf_counter")},
    ("pygame.time", "get_ticks"): 1000,
    **dict.fromkeys([("time", "sleep"), ("pygame.time", "wait"), ("pygame.time", "delay")], 0),
}
_LIBRARIES = frozenset({"playertwo", "pygame", "numpy", *sys.stdlib_module_names})

#: What each clock read when a copy was taken. One that is not listed starts from 0.
Readings = Mapping[tuple[str, str], float]

_entered = threading.local()


class Silent:
    """Takes a sound's place, so that the tries of an opponent are not heard."""

    def __getattr__(self, name: str) -> Callable[..., None]:
        if name.startswith("__"):
            raise AttributeError(name)
        return lambda *arguments, **options: None


class _Swap(NamedTuple):
    space: dict[Any, Any]
    name: Any
    usual: Any
    stand_in: Any


class Surroundings(NamedTuple):
    """Of one game, found once."""

    #: The globals of each of its modules.
    modules: list[dict[str, Any]]
    clocks: list[_Swap]
    sounds: list[_Swap]
    #: The ids of objects such as `EMPTY = Cell()`, which it may compare by identity.
    constants: frozenset[int]
    uses_numpy: bool


class World:
    def __init__(self, kind: type, seed: int, readings: Readings, is_a_copy: bool) -> None:
        """`kind` is the game's ActionRules. A copy is silent, and cannot set the game's globals."""
        self.readings = readings
        #: Since the readings. Whoever steps the game moves it on.
        self.seconds = 0.0
        found = surroundings_of(kind)
        self._swaps = found.clocks + found.sounds if is_a_copy else found.clocks
        self._guarded = found.modules if is_a_copy else []
        self._seed = seed
        #: The generators that are not in use: the world's own, or else the program's.
        self._other_state: tuple[Any, ...] | None = None
        self._numpy = importlib.import_module("numpy.random") if found.uses_numpy else None
        self._other_bits = self._numpy and self._numpy.MT19937(abs(seed))
        self._depth = 0

    def __enter__(self) -> None:
        self._depth += 1
        if self._depth > 1:
            return
        self._outer, _entered.world = getattr(_entered, "world", None), self
        self._globals = [space.copy() for space in self._guarded]
        self._replaced = [each for each in self._swaps if each.space.get(each.name) is each.usual]
        for swap in self._replaced:
            swap.space[swap.name] = swap.stand_in
        self._swap_generators()

    def __exit__(self, *error: object) -> None:
        self._depth -= 1
        if self._depth:
            return
        self._swap_generators()
        for swap in self._replaced:
            swap.space[swap.name] = swap.usual
        for space, before in zip(self._guarded, self._globals, strict=True):
            space.update(before)
        _entered.world = self._outer

    def __getstate__(self) -> dict[str, Any]:
        raise TypeError("a match of ActionRules cannot be copied; keep its replay instead")

    def _swap_generators(self) -> None:
        outgoing = random.getstate()
        if self._other_state is None:
            random.seed(self._seed)
        else:
            random.setstate(self._other_state)
        self._other_state = outgoing
        if self._numpy:
            incoming, self._other_bits = self._other_bits, self._numpy.get_bit_generator()
            self._numpy.set_bit_generator(incoming)


def read_clocks() -> Readings:
    """As the game would read them now."""
    found = ((key, sys.modules.get(key[0])) for key, units in _CLOCKS.items() if units)
    return {key: getattr(module, key[1])() for key, module in found if module}


@functools.lru_cache(maxsize=64)
def surroundings_of(kind: type) -> Surroundings:
    modules = _modules_from(kind)
    clocks = []
    for key in (key for key in _CLOCKS if key[0] in sys.modules):
        home = vars(sys.modules[key[0]])
        usual = getattr(home[key[1]], "__wrapped__", home[key[1]])
        stand_in = _following_frames(key, usual)
        # `from time import time` has bound it in the game's own module too.
        places = [(space, name) for space in modules for name in space if space[name] is usual]
        clocks += [_Swap(*place, usual, stand_in) for place in [(home, key[1]), *places]]
    tables = [value for space in modules for value in space.values() if type(value) is dict]
    sounds = [
        _Swap(space, name, value, Silent())
        for space in (*modules, *tables)
        for name, value in space.items()
        if is_sound(type(value))
    ]
    if music := sys.modules.get("pygame.mixer"):
        sounds.append(_Swap(vars(music), "music", getattr(music, "music", None), Silent()))
    named = [value for space in modules for name, value in space.items() if name.isupper()]
    leaves = [
        each for each in named if is_plain(tuple(getattr(each, "__dict__", {0: []}).values()))
    ]
    used = {_module_of(value).partition(".")[0] for space in modules for value in space.values()}
    return Surroundings(modules, clocks, sounds, frozenset(map(id, leaves)), "numpy" in used)


def is_sound(kind: type) -> bool:
    return kind.__module__ == "pygame.mixer"


def _following_frames(key: tuple[str, str], usual: Callable[..., Any]) -> Callable[..., Any]:
    units = _CLOCKS[key]

    @functools.wraps(usual)
    def clock(*arguments: Any) -> Any:
        world = getattr(_entered, "world", None)
        if world is None:  # another thread is asking
            return usual(*arguments)
        return type(units)(world.readings.get(key, 0) + units * world.seconds)

    return clock


def _modules_from(kind: type) -> list[dict[str, Any]]:
    """The module of the class, and those of the user's that it uses, and so on."""
    names = list(dict.fromkeys(base.__module__ for base in kind.__mro__))
    spaces = []
    for name in names:  # grows as more are found
        space = getattr(sys.modules.get(name), "__dict__", None)
        is_installed = name != kind.__module__ and "-packages" in str(
            space and space.get("__file__")
        )
        if space is None or name.partition(".")[0] in _LIBRARIES or is_installed:
            continue
        spaces.append(space)
        used = dict.fromkeys(map(_module_of, list(space.values())))
        names += [each for each in used if each not in names]
    return spaces


def _module_of(value: object) -> str:
    """The name of a module, or else of the one that a value comes from."""
    if isinstance(value, ModuleType):
        return value.__name__
    if isinstance(value, BuiltinFunctionType | MethodType):  # as `from numpy.random import rand`
        return _module_of(value.__self__)
    return str((value if isinstance(value, type | FunctionType) else type(value)).__module__)
