"""Putting stand-ins in the place of libraries' functions while a world is active.

A stand-in calls the usual function wherever it has no answer: in another thread, or after the world
has been left. So it does no harm if a game keeps one.
"""

import contextlib
import functools
import sys
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from playertwo.core.sandbox import file_answers, pygame_answers
from playertwo.core.sandbox.cpython import assign, space_of
from playertwo.core.sandbox.generators import GLOBAL
from playertwo.core.sandbox.moment import CLOCKS, Place
from playertwo.core.sandbox.present import present

#: It is given the world, the usual function, and the arguments of the call.
_Answer: TypeAlias = Callable[..., Any]


def _from_moment(answer: Callable[..., Any]) -> _Answer:
    return lambda world, usual, *arguments, **options: answer(world.moment, *arguments, **options)


def _from_usual(answer: Callable[..., Any]) -> _Answer:
    return lambda world, usual, *arguments, **options: answer(usual, *arguments, **options)


def _idle(*tables: Mapping[str, Sequence[str]]) -> dict[Place, _Answer]:
    places = ((home, name) for table in tables for home in table for name in table[home])
    return dict.fromkeys(places, lambda *arguments, **options: 0)


def _clock(place: Place) -> _Answer:
    def read(world: Any, usual: Callable[[], float]) -> Any:
        return usual() if world.moment.readings is None else world.moment.read_clock(place)

    return read


def _seed(world: Any, usual: Any, generator: object, a: object = None, version: int = 2) -> None:
    usual(generator, world.new_seed() if a is None else a, version)


_ANSWERS: dict[Place, _Answer] = {
    **{place: _clock(place) for place in CLOCKS},
    **_idle({"time": ["sleep"]}, pygame_answers.IDLE),
    **{place: _from_moment(answer) for place, answer in pygame_answers.ANSWERS.items()},
    # A generator with no seed gets one from the match's.
    ("random:Random", "seed"): _seed,
    ("random", "seed"): lambda world, usual, *arguments, **options: GLOBAL.seed(
        *arguments, **options
    ),
    ("numpy.random.bit_generator", "randbits"): lambda world, *_: world.new_seed(),
}
_ANSWERS_IN_TRIES: dict[Place, _Answer] = {
    **_idle(pygame_answers.IDLE_IN_TRIES, file_answers.IDLE_IN_TRIES),
    **{place: _from_moment(answer) for place, answer in pygame_answers.ANSWERS_IN_TRIES.items()},
    **{place: _from_usual(answer) for place, answer in file_answers.ANSWERS_IN_TRIES.items()},
    # The module's other functions call these on the generator, which has been rerouted.
    ("random", "random"): lambda world, usual: GLOBAL.random(),
    ("random", "getrandbits"): lambda world, usual, count: GLOBAL.getrandbits(count),
}
_HOMES = sorted({home for home, _ in (*_ANSWERS, *_ANSWERS_IN_TRIES)})
_MODULES = sorted({home.partition(":")[0] for home in _HOMES})


@functools.cache
def _stand_in(place: Place, usual: Callable[..., Any]) -> Callable[..., Any]:
    is_for_tries = place in _ANSWERS_IN_TRIES
    answer = (_ANSWERS_IN_TRIES if is_for_tries else _ANSWERS)[place]

    def stand_in(*arguments: object, **options: object) -> Any:
        world = present.world
        if world is None or (is_for_tries and not world.is_thinking):
            return usual(*arguments, **options)
        return answer(world, usual, *arguments, **options)

    STANDING_IN[id(usual)] = stand_in
    return stand_in


#: Each stand-in that has been made, by the id of the usual function.
STANDING_IN: dict[int, Callable[..., Any]] = {}


class Swap(NamedTuple):
    """Some variables of a module, class or other holder; and what replaces them in a world."""

    owner: object
    space: dict[Any, Any]
    usual: dict[Any, Any]
    stand_ins: dict[Any, Any]

    @property
    def is_current(self) -> bool:
        return self.usual.items() <= self.space.items()

    def put_in(self) -> None:
        assign(self.owner, self.space, self.stand_ins)

    def take_out(self) -> None:
        assign(self.owner, self.space, self.usual)


class _Libraries:
    """The stand-ins for the libraries that have been imported. They are in place while held."""

    def __init__(self) -> None:
        self._modules: list[Any] = []
        self._swaps: list[Swap] = []
        self._holds = self._modules_in_all = 0
        self._lock = threading.RLock()

    def hold(self) -> None:
        with self._lock:
            self._holds += 1
            if self._holds > 1 and len(sys.modules) == self._modules_in_all:
                return
            is_complete = list(map(sys.modules.get, _MODULES)) == self._modules
            self._modules_in_all = len(sys.modules)
            if self._holds > 1:
                self._take_out()
            if not (is_complete and all(swap.is_current for swap in self._swaps)):
                self._modules = list(map(sys.modules.get, _MODULES))
                self._swaps = list(_library_swaps())
            for swap in self._swaps:
                swap.put_in()

    def release(self) -> None:
        with self._lock:
            self._holds -= 1
            if not self._holds:
                self._take_out()

    @contextlib.contextmanager
    def held(self) -> Iterator[None]:
        """For code that enters many worlds, each of which is then quicker to enter."""
        self.hold()
        try:
            yield
        finally:
            self.release()

    def _take_out(self) -> None:
        for swap in self._swaps:
            swap.take_out()


def _library_swaps() -> Iterator[Swap]:
    places = _ANSWERS | _ANSWERS_IN_TRIES
    for home in _HOMES:
        module, _, member = home.partition(":")
        owner = sys.modules.get(module)
        owner = getattr(owner, member, None) if member else owner
        space = {} if owner is None else space_of(owner)
        usual = {name: space[name] for at, name in places if at == home and name in space}
        if usual:
            stand_ins = {name: _stand_in((home, name), usual[name]) for name in usual}
            yield Swap(owner, space, usual, stand_ins)


libraries = _Libraries()
