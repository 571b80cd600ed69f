"""Noticing which of many objects have changed, in a small part of the time that reading them takes.

The garbage collector lists all that some objects refer to, in one call. While that list is the
same, so are they. Only a group in which it differs is read part by part.
"""

import gc
import itertools
import math
import operator
from collections.abc import Iterator, Sequence
from types import CellType
from typing import Any

from playertwo.core.sandbox.contents import (
    READERS,
    UnreadableError,
    can_change,
    is_array,
    is_collection,
    is_record,
)
from playertwo.core.sandbox.cpython import addresses
from playertwo.core.sandbox.pausing import empty_slowly

_GROUP_SIZE = 128
_GROUPS_SKIMMED = 8
_REBUILT_DEPTH = 5
#: It stands between two parts' items, so that one which moves to its neighbour is noticed.
_BOUNDARY = (object(),)


class Watch:
    """Remembers what each part held when it was added."""

    def __init__(self, parts: Sequence[Any] = ()) -> None:
        self._groups: list[_Group] = []
        #: How many parts have been added.
        self.size = 0
        self._skims = 0
        self.add(parts)

    def add(self, parts: Sequence[Any]) -> None:
        self.size += len(parts)
        for start in range(0, len(parts), _GROUP_SIZE):
            self._groups.append(_Group(parts[start : start + _GROUP_SIZE]))

    def close(self) -> None:
        empty_slowly(self._groups, at_once=1)

    def changed(self) -> Iterator[Any]:
        for group in self._groups:
            if group.may_have_changed():
                yield from group.changed()

    def is_unchanged(self, may_skim: bool = False) -> bool:
        """A skim of many parts looks only at the first ones, and at some of the others in turn."""
        groups = self._groups
        if may_skim and len(groups) > 2 * _GROUPS_SKIMMED:
            self._skims = (self._skims + 1) % math.ceil(len(groups) / _GROUPS_SKIMMED - 1)
            start = (self._skims + 1) * _GROUPS_SKIMMED
            groups = groups[:_GROUPS_SKIMMED] + groups[start : start + _GROUPS_SKIMMED]
        for group in groups:
            if group.may_have_changed() and any(True for _ in group.changed()):
                return False
        return True


class Referents:
    """All that some objects refer to, and the keys of some dicts, which the collector may skip."""

    def __init__(self, holders: Sequence[object], dicts: Sequence[dict[Any, Any]] = ()) -> None:
        self._holders, self._dicts = holders, dicts
        self._listed = self._list()  # kept, so that no address is used again
        self._addresses = addresses(self._listed)

    def have_changed(self) -> bool:
        return addresses(self._list()) != self._addresses

    def _list(self) -> list[object]:
        listed = gc.get_referents(*self._holders)
        if self._dicts:
            listed += itertools.chain.from_iterable(self._dicts)
        return listed


class _Group:
    """Some parts, with what they held."""

    def __init__(self, parts: Sequence[Any]) -> None:
        self._parts = [part for part in parts if can_change(type(part))]
        self._contents = list(map(_contents, self._parts))
        #: Those whose contents the collector cannot see, such as arrays.
        self._opaque: list[tuple[object, object]] = []
        holders: list[object] = []
        for part, contents in zip(self._parts, self._contents, strict=True):
            kind = type(part)
            if kind in (list, dict, set, CellType):
                holders += (part, _BOUNDARY)
            elif is_record(kind) or is_collection(kind):
                holders += (part, getattr(part, "__dict__", _BOUNDARY))
            else:
                self._opaque.append((part, contents))
        dicts = [part for part in self._parts if issubclass(type(part), dict)]
        self._referents = Referents(holders, dicts)

    def may_have_changed(self) -> bool:
        if self._referents.have_changed():
            return True
        return bool(self._opaque) and not all(
            is_rebuilt(_contents(part), before) for part, before in self._opaque
        )

    def changed(self) -> Iterator[Any]:
        for part, before in zip(self._parts, self._contents, strict=True):
            if not is_rebuilt(_contents(part), before):
                yield part


def _contents(part: Any) -> tuple[object, ...]:
    kind = type(part)
    if is_array(kind):  # comparing its bytes is quicker than a digest of them
        return kind, part.shape, part.tobytes()
    try:
        return kind, *READERS[kind](part)  # type: ignore[misc]
    except UnreadableError:
        return (kind,)


def is_rebuilt(now: object, before: object, depth: int = _REBUILT_DEPTH) -> bool:
    """Whether it is the same object, an equal atom, or a new container of such things."""
    if now is before:
        return True
    kind, read = type(now), READERS[type(now)]
    if kind is not type(before):
        return False
    if read is None:
        return bool(now == before)
    if depth == 0 or not (kind in (list, dict) or issubclass(kind, tuple | frozenset)):
        return False
    items, earlier = read(now), read(before)
    if len(items) != len(earlier):
        return False
    return all(map(operator.is_, items, earlier)) or all(
        is_rebuilt(item, old, depth - 1) for item, old in zip(items, earlier, strict=True)
    )
