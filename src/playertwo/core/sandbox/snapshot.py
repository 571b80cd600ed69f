"""Deciding whether two states are the same.

They are only if nothing that rules could read differs: classes, attributes, the order of a dict, or
which changeable objects are one and the same. A doubt always counts as a difference.
"""

from collections.abc import Callable, Hashable, Mapping
from typing import Any, NamedTuple, TypeAlias

from playertwo.core.sandbox.contents import MOST_PARTS, READERS, Identity, UnreadableError
from playertwo.core.sandbox.naming import outline
from playertwo.core.sandbox.pausing import PARTS_AT_ONCE, checkpoint
from playertwo.core.sandbox.plain import EXACT_ATOMS, IMMUTABLE, SMALL, is_plain
from playertwo.core.sandbox.watch import Watch

#: A label for each named object, by id. Rules may tell those apart by identity alone.
Labels: TypeAlias = Mapping[int, Hashable]


class Limit(NamedTuple):
    """Where reading stops: after this many items in all, or this many references deep."""

    items: int
    depth: int


#: A deeper state is nearly always a chain of earlier ones, which no other line of play can reach.
FOR_A_TABLE = Limit(items=SMALL, depth=12)
WHOLE = Limit(items=MOST_PARTS, depth=MOST_PARTS)

_SET_MEMBER_DEPTH = 3
_REBUILT_DEPTH = 4


class Snapshot:
    """A state's contents at one moment. Taking it needs no recursion, and changes nothing."""

    __slots__ = (
        "_is_unchanging",
        "_sorts_dicts",
        "complete",
        "key",
        "misses_state",
        "parts",
        "watch",
    )

    def __init__(
        self,
        state: object,
        labels: Labels | None = None,
        limit: Limit = WHOLE,
        sorts_dicts: bool = False,
        is_unchanging: Callable[[object], bool] | None = None,
        watch: Watch | None = None,
    ) -> None:
        """An unchanging object is known by its identity, and is not read. `watch` is given each
        part on the frame on which it is read."""
        self._sorts_dicts, self._is_unchanging, self.watch = sorts_dicts, is_unchanging, watch
        #: Its changeable objects. In two states that are the same, these correspond in order.
        self.parts: list[Any] = []
        #: False if it passed the limit, or holds an object that cannot be read.
        self.complete = True
        #: Whether such an object can be copied, so that rules may depend on what it holds.
        self.misses_state = False
        #: Equal for two states that are the same, as far as they could be read.
        self.key = tuple(self._describe(state, labels or {}, limit))
        if watch is not None:
            watch.add(self.parts[watch.size :])

    def _describe(self, state: Any, labels: Labels, limit: Limit) -> list[Hashable]:
        """Breadth first: an entry for each part, or its number if it has been met before."""
        entries: list[Hashable] = [type(state)]
        numbers: dict[int, int] = {}
        level: list[Any] = [state if READERS[type(state)] else (state,)]
        # The members of sets come last, when most can be put in order by their numbers.
        sets: list[tuple[Any, ...]] = []
        size, is_unchanging, before_checkpoint = 0, self._is_unchanging, PARTS_AT_ONCE
        for _ in range(limit.depth):
            below: list[Any] = []
            for part in level:
                kind: type = type(part)
                before_checkpoint -= 1
                if not before_checkpoint:
                    before_checkpoint = PARTS_AT_ONCE
                    self._checkpoint()
                if is_unchanging and is_unchanging(part):
                    entries.append(Identity(part))
                    continue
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
                    self.misses_state |= hasattr(kind, "__deepcopy__") or hasattr(kind, "__copy__")
                    items = (Identity(part),)
                if kind is dict and self._sorts_dicts:
                    items = in_order(tuple(part.items()), numbers)
                size += 1 + len(items)
                if size > limit.items:
                    self.complete = False
                    return entries
                if kind is set or kind is frozenset:
                    members = frozenset(part)
                    if self._are_plain(items):
                        entries.append((kind, members))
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
                known = {**numbers, **labels}
                level = [in_order(members, known) for members in sets]
                sets = []
        self.complete = False
        return entries

    def _are_plain(self, items: tuple[Any, ...]) -> bool:
        for start in range(0, len(items), PARTS_AT_ONCE):
            if not is_plain(items[start : start + PARTS_AT_ONCE]):
                return False
            if start:
                self._checkpoint()
        return True

    def _checkpoint(self) -> None:
        if self.watch is not None:
            self.watch.add(self.parts[self.watch.size :])
        checkpoint(len(self.parts))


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


def in_order(members: tuple[object, ...], known: Labels) -> tuple[Any, ...]:
    """Members that look alike stay in any order. At worst, equal states then seem to differ."""
    return tuple(sorted(members, key=lambda member: outline(member, _SET_MEMBER_DEPTH, known)))


def table_key(
    state: object,
    labels: Labels | None = None,
    is_unchanging: Callable[[object], bool] | None = None,
) -> Hashable | None:
    """A small value that is equal only for states that are the same; None if that is in doubt."""
    if is_plain(state):
        key: Hashable = ... if state is None else state
        return key
    snapshot = Snapshot(state, labels, FOR_A_TABLE, False, is_unchanging)
    return snapshot.key if snapshot.complete else None
