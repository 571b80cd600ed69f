"""The ways to the world outside that a game keeps in its own variables."""

import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from types import BuiltinMethodType, GeneratorType, MethodType
from typing import Any

from playertwo.core.sandbox.contents import READERS
from playertwo.core.sandbox.file_answers import DISCARD
from playertwo.core.sandbox.generators import is_global_generator
from playertwo.core.sandbox.introspection import is_file, is_generator, pygame_name
from playertwo.core.sandbox.luck import is_rerouted
from playertwo.core.sandbox.stand_ins import STANDING_IN, Swap
from playertwo.core.sandbox.uncopied import Uncopied


@dataclass
class Devices:
    """Each dict is by id."""

    generators: dict[int, Any] = field(default_factory=dict)
    surfaces: dict[int, Any] = field(default_factory=dict)
    databases: dict[int, Any] = field(default_factory=dict)
    #: For functions that were imported by name, as by `from time import time`.
    swaps: list[Swap] = field(default_factory=list)
    #: For open files, and generators that a try would use up.
    swaps_in_tries: list[Swap] = field(default_factory=list)

    def note(self, values: Iterable[Any]) -> None:
        for value in values:
            value = value.__self__ if type(value) in (MethodType, BuiltinMethodType) else value
            found = _FOUND_IN[type(value)]
            if found and not (
                found == "generators" and (is_global_generator(value) or is_rerouted(value))
            ):
                getattr(self, found)[id(value)] = value

    def note_holder(self, owner: object, space: dict[Any, Any]) -> None:
        """`space` is the dict of a module, class or instance; or just a dict."""
        parts = {name: value for name, value in space.items() if READERS[type(value)]}
        self.note(parts.values())
        for swaps, replace in ((self.swaps, late_bound), (self.swaps_in_tries, _in_tries)):
            new = {name: x for name in parts if (x := replace(parts[name])) is not None}
            if isinstance(owner, type):
                new = {name: staticmethod(x) if callable(x) else x for name, x in new.items()}
            if new:
                swaps.append(Swap(owner, space, {name: space[name] for name in new}, new))

    def differ_from(self, other: "Devices") -> bool:
        return self._identities() != other._identities()

    def _identities(self) -> list[int]:
        swapped = [x for swap in (*self.swaps, *self.swaps_in_tries) for x in swap.usual.values()]
        return [*self.generators, *self.surfaces, *self.databases, *map(id, swapped)]

    def include(self, other: "Devices") -> None:
        self.generators |= other.generators
        self.surfaces |= other.surfaces
        self.databases |= other.databases
        self.swaps += other.swaps
        self.swaps_in_tries += other.swaps_in_tries


class _FoundIn(dict[type, str]):
    """For each class, the field of Devices that lists its instances; or else empty."""

    def __missing__(self, kind: type) -> str:
        sqlite = sys.modules.get("sqlite3")
        self[kind] = ""
        if is_generator(kind):
            self[kind] = "generators"
        elif pygame_name(kind) == "Surface":
            self[kind] = "surfaces"
        elif sqlite and issubclass(kind, sqlite.Connection):
            self[kind] = "databases"
        return self[kind]


_FOUND_IN = _FoundIn()


def late_bound(function: Any) -> Callable[..., Any] | None:
    """What replaces a function that was looked up before its stand-in was in place, if any does."""
    if id(function) in STANDING_IN:
        return STANDING_IN[id(function)]
    owner = function.__self__ if type(function) is BuiltinMethodType else None
    if is_generator(type(owner)) or pygame_name(type(owner)) in ("Sound", "Channel", "Clock"):
        name = function.__name__
        return lambda *arguments, **options: getattr(owner, name)(*arguments, **options)
    return None


def _in_tries(value: Any) -> object:
    if is_file(value):
        return DISCARD
    if type(value) is BuiltinMethodType and is_file(value.__self__):
        return getattr(DISCARD, value.__name__, None)
    return Uncopied("generator") if type(value) is GeneratorType else None
