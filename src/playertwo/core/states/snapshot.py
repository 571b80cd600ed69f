"""Deciding whether two states are the same.

They are only if nothing that rules could read differs: classes, attributes, the order of a dict, or
which changeable objects are one and the same. A doubt always counts as a difference.
"""

import itertools
import operator
from collections.abc import Hashable, Mapping
from typing import Any, NamedTuple, TypeAlias

from playertwo.core.states.contents import (
    EXACT_ATOMS,
    IMMUTABLE,
    READERS,
    SMALL,
    Identity,
    Reader,
    UnreadableError,
    is_plain,
)
from playertwo.core.states.naming import outline

#: A number for each of a game's constants, by id. Rules may tell those apart by identity alone.
Labels: TypeAlias = Mapping[int, int]


class Limit(NamedTuple):
    """Where reading stops: after this many items in all, or this many references deep."""

    items: int
    depth: int


#: A deeper state is nearly always a chain of earlier ones, which no other line of play can reach.
FOR_A_TABLE = Limit(items=SMALL, depth=12)
WHOLE = Limit(items=2_000_000, depth=2_000_000)

_SET_MEMBER_DEPTH = 3
_REBUILT_DEPTH = 4


class Snapshot:
    """A state's contents at one moment. Taking it needs no recursion, and changes nothing."""

    __slots__ = ("_sorts_dicts", "complete", "key", "parts")

    def __init__(
        self,
        state: object,
        labels: Labels | None = None,
        limit: Limit = WHOLE,
        sorts_dicts: bool = False,
    ) -> None:
        self._sorts_dicts = sorts_dicts
        #: Its changeable objects. In two states that are the same, these correspond in order.
        self.parts: list[Any] = []
        #: False if it passed the limit, or holds an object that cannot be read.
        self.complete = True
        #: Equal for two states that are the same, as far as they could be read.
        self.key = tuple(self._describe(state, labels or {}, limit))

    def _describe(self, state: Any, labels: Labels, limit: Limit) -> list[Hashable]:
        """Breadth first: an entry for each part, or its number if it has been met before."""
        entries: list[Hashable] = [type(state)]
        numbers: dict[int, int] = {}
        level: list[Any] = [state if READERS[type(state)] else (state,)]
        # The members of sets come last, when most can be put in order by their numbers.
        sets: list[tuple[Any, ...]] = []
        size = 0
        for _ in range(limit.depth):
            below: list[Any] = []
            for part in level:
                kind: type = type(part)
                # Tuples that share tuples could otherwise take exponential time.
                if kind not in IMMUTABLE or size > SMALL:
                    if id(part) in numbers:
                        entries.append(numbers[id(part)])
                        continue
                    numbers[id(part)] = len(self.parts)
                    self.parts.append(part)
                try:
                    items = READERS[kind](part)  # type: ignore[misc]
                except UnreadableError:
                    self.complete = False
                    items = (Identity(part),)
                if kind is dict and self._sorts_dicts:
                    items = _in_order(tuple(part.items()), numbers)
                size += 1 + len(items)
                if size > limit.items:
                    self.complete = False
                    return entries
                if kind is set or kind is frozenset:
                    if is_plain(items):
                        entries.append((kind, frozenset(items)))
                    else:
                        entries.append((kind, len(items)))
                        sets.append(items)
                elif EXACT_ATOMS.issuperset(map(type, items)):
                    entries.append((kind, labels.get(id(part)), items))
                else:
                    kinds = tuple(map(type, items))
                    entries.append((kind, labels.get(id(part)), kinds, _sift(items, below)))
            if not below and not sets:
                return entries
            level = below
            if not level:
                known = {**numbers, **{part: -1 - label for part, label in labels.items()}}
                level = [_in_order(members, known) for members in sets]
                sets = []
        self.complete = False
        return entries


def _sift(items: tuple[Any, ...], parts: list[Any]) -> tuple[Any, ...]:
    """Returns the atoms, and appends the rest to `parts`."""
    atoms = []
    for item in items:
        if READERS[type(item)] is not None:
            parts.append(item)
        elif isinstance(item, float):
            atoms.append(item.hex())  # so that NaN equals itself
        else:
            atoms.append(item)
    return tuple(atoms)


def _in_order(members: tuple[object, ...], known: Mapping[int, int]) -> tuple[Any, ...]:
    """Members that look alike stay in any order. At worst, equal states then seem to differ."""
    return tuple(sorted(members, key=lambda member: outline(member, _SET_MEMBER_DEPTH, known)))


def table_key(state: object, labels: Labels | None = None) -> Hashable | None:
    """A small value that is equal only for states that are the same; None if that is in doubt."""
    if is_plain(state):
        key: Hashable = ... if state is None else state
        return key
    snapshot = Snapshot(state, labels, FOR_A_TABLE)
    return snapshot.key if snapshot.complete else None


class ChangeDetector:
    """Tells whether a state has been touched, several times faster than a new Snapshot could.

    It keeps what each part held, and compares that with what it holds now by identity.
    """

    def __init__(self, state: Any, snapshot: Snapshot) -> None:
        self._state = state
        self._parts = snapshot.parts
        self._kinds = list(map(type, self._parts))
        by_reader: dict[Any, list[Any]] = {}
        for part in self._parts:
            by_reader.setdefault(READERS[type(part)], []).append(part)
        self._groups = [_Group(read, parts) for read, parts in by_reader.items()]

    def is_unchanged(self, state: object) -> bool:
        """False may also mean that an equal state has been built from new objects."""
        return (
            _is_rebuilt(state, self._state, _REBUILT_DEPTH)
            and list(map(type, self._parts)) == self._kinds
            and all(group.is_unchanged() for group in self._groups)
        )


class _Group:
    """Parts that have one reader."""

    def __init__(self, read: Reader, parts: list[object]) -> None:
        self._read = read
        self._parts = [part for part in parts if _is_readable(read, part)]
        self._contents = list(map(read, self._parts))
        self._lengths = list(map(len, self._contents))
        self._items = list(itertools.chain.from_iterable(self._contents))

    def is_unchanged(self) -> bool:
        try:
            contents = list(map(self._read, self._parts))
        except UnreadableError:
            return False
        if list(map(len, contents)) != self._lengths:
            return False
        if all(map(operator.is_, itertools.chain.from_iterable(contents), self._items)):
            return True
        return _is_rebuilt(contents, self._contents, _REBUILT_DEPTH + 2)


def _is_readable(read: Reader, part: object) -> bool:
    try:
        read(part)
    except UnreadableError:
        return False
    return True


def _is_rebuilt(now: object, before: object, depth: int) -> bool:
    """Whether it is the same object, an equal atom, or a new container of such things."""
    if now is before:
        return True
    kind, read = type(now), READERS[type(now)]
    if kind is not type(before):
        return False
    if read is None:
        return bool(now == before)
    if depth == 0 or kind not in (tuple, list, dict, frozenset):
        return False
    items, earlier = read(now), read(before)
    if len(items) != len(earlier):
        return False
    return all(map(operator.is_, items, earlier)) or all(
        _is_rebuilt(item, old, depth - 1) for item, old in zip(items, earlier, strict=True)
    )
