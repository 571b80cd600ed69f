"""Putting an object back as it was."""

import array
import copy
import functools
from collections import OrderedDict, defaultdict, deque
from types import CellType, FunctionType
from typing import Any

from playertwo.core.sandbox.contents import (
    COLLECTIONS,
    PYGAME_NUMBERS,
    attributes_of,
    is_array,
    is_collection,
    is_record,
    read_cell,
)
from playertwo.core.sandbox.introspection import pygame_name
from playertwo.core.sandbox.plain import IMMUTABLE


class Backup:
    """What one part holds directly."""

    __slots__ = ("_attributes", "_base", "_contents", "_part")

    def __init__(self, part: Any) -> None:
        kind = type(part)
        self._part = part
        self._base: Any = next((base for base in COLLECTIONS if issubclass(kind, base)), None)
        self._attributes = _attributes(part)
        self._contents: Any = None
        if self._base in (dict, OrderedDict):
            self._contents = dict(self._base.items(part))
        elif self._base or kind is CellType:
            self._contents = list(self._base.__iter__(part) if self._base else read_cell(part))
        elif pygame_name(kind) in PYGAME_NUMBERS:
            self._contents = list(part)
        elif is_array(kind) or kind in (bytearray, array.array) or pygame_name(kind) == "Mask":
            self._contents = copy.copy(part)

    def has_only_cached(self, may_be_a_cache: bool) -> bool:
        """Whether all that is new is a cache's entries, a dict's defaults or a cached property."""
        part, now = self._part, _attributes(self._part)
        added = [getattr(type(part), name, None) for name in now.keys() - self._attributes.keys()]
        if not all(isinstance(each, functools.cached_property) for each in added):
            return False
        if self._base in (dict, OrderedDict):
            new = list(self._base.values(part))[len(self._contents) :]
            are_defaults = isinstance(part, defaultdict) and all(map(_is_empty, new))
            return (may_be_a_cache or are_defaults) and _only_added(part, self._contents)
        return _only_added(now, self._attributes)

    def restore(self) -> bool:
        """Returns False if the part cannot be set back, as a counter of itertools cannot."""
        part, base, contents = self._part, self._base, self._contents
        for name in _attributes(part).keys() - self._attributes.keys():
            object.__delattr__(part, name)
        for name, value in self._attributes.items():
            object.__setattr__(part, name, value)
        if contents is None or base in IMMUTABLE:
            return is_record(type(part)) or bool(self._attributes)
        if base is OrderedDict:
            base.clear(part)
            for key, value in contents.items():
                base.__setitem__(part, key, value)
        elif base:
            base.clear(part)
            (base.extend if base in (list, deque) else base.update)(part, contents)
        elif type(part) is CellType:
            part.cell_contents = contents[0] if contents else None
        elif pygame_name(type(part)) == "Mask":
            part.clear()
            part.draw(contents, (0, 0))
        elif pygame_name(type(part)) in PYGAME_NUMBERS:
            for index, number in enumerate(contents):
                part[index] = number
        else:
            part[... if is_array(type(part)) else slice(None)] = contents
        return True


def _attributes(part: object) -> dict[str, Any]:
    kind = type(part)
    if is_record(kind) or is_collection(kind):
        return dict(attributes_of(part))
    return {} if kind is FunctionType or not kind.__dictoffset__ else dict(vars(part))


def _is_empty(value: object) -> bool:
    return isinstance(value, int | float | str | list | dict | set | None) and not value


def _only_added(now: dict[Any, Any], before: dict[Any, Any]) -> bool:
    pairs = zip(now.items(), before.items(), strict=False)
    return len(now) > len(before) and all(a is b and x is y for (a, x), (b, y) in pairs)
