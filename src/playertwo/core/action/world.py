"""Keeping a match, or a copy of one, apart from the rest of the program.

Inside `with world:` a game gets random generators and shared variables of its own, and clocks and a
keyboard that follow its frames. So a match in the lab repeats from its seed, and a copy neither
changes nor foresees the live game.
"""

import functools
import importlib
import operator
import random
import sys
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeAlias

from playertwo.core.action.freezing import Freezer
from playertwo.core.action.rules import ActionRules
from playertwo.core.action.stand_ins import Moment, Readings, is_pygames, present
from playertwo.core.action.surroundings import surroundings_of, variables_of
from playertwo.core.errors import RulesError

#: The variables of each of the rules' `shared` classes and modules.
Shared: TypeAlias = list[dict[str, Any]]

_ABSENT = object()


class World:
    """A match's. It starts with the shared variables that the first one found."""

    def __init__(self, rules: ActionRules, seed: int, readings: Readings | None = None) -> None:
        self.moment = Moment(readings or {}, 1 / rules.fps)
        self._rules, self._seed, self._depth = rules, seed, 0
        self._found = surroundings_of(rules)
        self._swaps = self._found.clocks_and_devices
        #: Each of these holds what is not in use: the world's own, or else the program's.
        self._other_shared = self._first_shared()
        self._other_state: tuple[Any, ...] | None = None
        self._numpy = importlib.import_module("numpy.random") if self._found.uses_numpy else None
        self._other_bits = self._numpy and self._numpy.MT19937(abs(seed))

    def __enter__(self) -> None:
        self._depth += 1
        if self._depth == 1:
            self._enter()

    def __exit__(self, *error: object) -> None:
        self._depth -= 1
        if self._depth == 0:
            self._exit()

    def __getstate__(self) -> dict[str, object]:
        raise TypeError("a match of ActionRules cannot be copied; keep its replay instead")

    @contextmanager
    def looking(self) -> Iterator[None]:
        """As `with world:`, for code such as drawing, which must not use up the match's numbers."""
        with self:
            self._swap_generators()
            try:
                yield
            finally:
                self._swap_generators()

    def _first_shared(self) -> Shared:
        freezer, data = _first_frozen(self._rules)
        return Freezer(self._found.constants, freezer.kept).thaw(data)  # type: ignore[no-any-return]

    def _enter(self) -> None:
        self._outer, present.moment = present.moment, self.moment
        self._swap_shared()
        self._replaced = [each for each in self._swaps if each.space.get(each.name) is each.usual]
        for swap in self._replaced:
            swap.space[swap.name] = swap.stand_in
        self._swap_generators()

    def _exit(self) -> None:
        self._swap_generators()
        for swap in self._replaced:
            swap.space[swap.name] = swap.usual
        self._swap_shared()
        present.moment = self._outer

    def _swap_shared(self) -> None:
        incoming, self._other_shared = self._other_shared, read_shared(self._rules)
        write_shared(self._rules, incoming)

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


class CopyWorld(World):
    """For tries, which are silent, draw on nothing, and may change only shared variables."""

    def __init__(self, rules: ActionRules, readings: Readings, kept: Sequence[object]) -> None:
        super().__init__(rules, 0, readings)
        self._swaps = self._swaps + self._found.sounds
        display = sys.modules.get("pygame.display")
        reached: list[Any] = [*self._found.surfaces, *kept, display and display.get_surface()]
        self._surfaces = {each for each in reached if is_pygames(each, "Surface")}

    def _first_shared(self) -> Shared:
        return read_shared(self._rules)  # each copy puts its own in their place

    def _enter(self) -> None:
        super()._enter()
        self._clips = {}
        for surface in self._surfaces:
            with suppress(RuntimeError):  # pygame's error: it is a window that has been closed
                self._clips[surface] = surface.get_clip()
                surface.set_clip((0, 0, 0, 0))
        self._before = [dict(vars(owner)) for owner in self._found.unshared]
        self._sizes = [len(each[2]) for each in _collections_of(self._rules)]

    def _exit(self) -> None:
        changed = list(self._undo_assignments())
        for (owner, name, items), size in zip(
            _collections_of(self._rules), self._sizes, strict=True
        ):
            changed += [(owner, name)] * (len(items) != size)
        for surface, clip in self._clips.items():
            surface.set_clip(clip)
        super()._exit()
        if changed:
            raise RulesError("; ".join(unshared_change(*changed[0])))

    def _undo_assignments(self) -> Iterator[tuple[Any, str]]:
        for owner, before in zip(self._found.unshared, self._before, strict=True):
            now = vars(owner)
            if len(now) == len(before) and all(map(operator.is_, now.values(), before.values())):
                continue
            for name, value in variables_of(owner).items():
                if value is not before.get(name, _ABSENT):
                    setattr(owner, name, before.get(name, value))
                    yield owner, name


def unshared_change(owner: Any, name: str) -> tuple[str, str]:
    """The problem and its remedy."""
    is_class = isinstance(owner, type)
    label = owner.__name__ if is_class else Path(owner.__file__).stem
    what = "class" if is_class else "module"
    return (
        f"a try on a copy of the game changes {label}.{name}, which is not copied with it",
        f"list the {what} on your ActionRules: shared = [{label}]",
    )


def read_shared(rules: ActionRules) -> Shared:
    return [variables_of(owner) for owner in rules.shared]


def write_shared(rules: ActionRules, shared: Shared) -> None:
    for owner, variables in zip(rules.shared, shared, strict=True):
        for name, value in variables.items():
            setattr(owner, name, value)


@functools.lru_cache(maxsize=64)
def _first_frozen(rules: ActionRules) -> tuple[Freezer, bytes]:
    freezer = Freezer(surroundings_of(rules).constants)
    return freezer, freezer.freeze(read_shared(rules))


@functools.lru_cache(maxsize=64)
def _collections_of(rules: ActionRules) -> list[tuple[Any, str, Any]]:
    """Dicts are left out, since one that grows is usually a cache."""
    return [
        (owner, name, value)
        for owner in surroundings_of(rules).unshared
        for name, value in variables_of(owner).items()
        if isinstance(value, list | set | deque)
    ]
