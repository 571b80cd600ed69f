"""The one copier of states. A copy has nothing changeable in common with the original, except for
what the game has named or declared.

Unlike `copy.deepcopy`, it copies what closures capture, follows weak references, takes chains of
any length, and can be paused. `copy_methods` has the less common classes.
"""

import itertools
import operator
from collections.abc import Callable, Mapping
from types import CellType, SimpleNamespace
from typing import Any, NamedTuple, TypeAlias, TypeVar

from playertwo.core.errors import RulesError
from playertwo.core.sandbox import copy_methods, own_copies
from playertwo.core.sandbox.contents import (
    MOST_PARTS,
    READERS,
    attributes_of,
    has_slots,
    is_record,
    parts_of,
    read_cell,
    read_identity,
)
from playertwo.core.sandbox.pausing import (
    PARTS_AT_ONCE,
    await_new_slice,
    checkpoint,
    empty_slowly,
    is_in_a_job,
)
from playertwo.core.sandbox.plain import EXACT_ATOMS
from playertwo.core.sandbox.watch import Watch

Value = TypeVar("Value")
#: (copier, original, depth) -> its copy.
Method: TypeAlias = Callable[["Copier", Any, int], Any]

#: Deeper parts are filled in later, so that Python's stack stays short.
_DEEPEST = 60
_JUST_LISTS = frozenset({list})


class Purpose(NamedTuple):
    """What a copy is for."""

    #: Whether it has stand-ins for random generators and open files.
    is_blind: bool
    #: Whether a class that has its own way of copying is left to that.
    is_trusting: bool
    #: Whether the game may change the original between slices.
    is_live: bool


#: It plays on exactly as the original would.
EXACT = Purpose(is_blind=False, is_trusting=True, is_live=False)
#: For an opponent to try moves on.
PRIVATE = Purpose(is_blind=True, is_trusting=False, is_live=True)
#: For an opponent only to look at.
GLIMPSE = Purpose(is_blind=True, is_trusting=True, is_live=True)


class Methods(dict[type, Method]):
    """How one game's objects are copied, by class; and what copying them has shown."""

    def __init__(self, meet: Callable[[object], None], unchanging: tuple[type, ...]) -> None:
        """`meet` is told of each class and function that a state holds."""
        super().__init__({list: _copy_list, dict: _copy_dict, set: _copy_set, tuple: _copy_tuple})
        self.meet, self._unchanging = meet, unchanging
        #: The classes whose instances are shared.
        self.shared: set[type] = {object, bool, float, *EXACT_ATOMS}
        #: Those whose own copies cannot be used, since they would share a closure.
        self.distrusted: set[type] = set()
        #: By id, what a game's own copies share, and that holds no closure or generator.
        self.harmless: dict[int, object] = {}
        #: What to do with a pygame Surface; it returns the one that the copy is to have.
        self.copy_surface: Callable[[Any], Any] = lambda surface: surface.copy()

    def __missing__(self, kind: type) -> Method:
        self.meet(kind)
        if READERS[kind] in (None, read_identity) or issubclass(kind, self._unchanging):
            self.shared.add(kind)
            method: Method = _share
        elif special := copy_methods.special_method(kind):
            method = special
        elif hasattr(kind, "__deepcopy__"):
            method = own_copies.by_deepcopy
        else:
            method = self.structural(kind)
        self[kind] = method
        return method

    def structural(self, kind: type) -> Method:
        """The method that copies it part by part."""
        if is_record(kind):
            return _copy_slots if has_slots(kind) else _copy_record
        is_named_tuple = issubclass(kind, tuple) and hasattr(kind, "_fields")
        if kind is frozenset or (is_named_tuple and not kind.__dictoffset__):
            return _copy_tuple
        return _copy_cell if kind is CellType else copy_methods.by_pickling


class Copier:
    """Makes one copy."""

    def __init__(self, methods: Methods, named: Mapping[int, object], purpose: Purpose) -> None:
        """`named` is what to share, by id."""
        self.methods, self.shared, self.named = methods, methods.shared, named
        self.is_blind, self.is_trusting, is_live = purpose
        #: Each copy, by the id of its original. Those are kept, so that no id is used again.
        self.memo: dict[int, Any] = {}
        self.originals: list[Any] = []
        #: The ids of the named objects that the copy holds.
        self.held: set[int] = set()
        #: How many closures it has copied, and how many objects it could not copy.
        self.closures = self.failures = 0
        self.is_in_own_copy = False
        self._unfilled: list[tuple[Method, Any]] = []
        #: For a state that may be live, and so may change during a pause.
        self._watch = Watch() if is_live else None
        self._has_paused = False
        self._next_checkpoint = PARTS_AT_ONCE
        self._may_pause = True

    def copy(self, value: Value, depth: int = 0) -> Value:
        """Call `finish` before using the result."""
        kind = type(value)
        if kind in self.shared:
            return value
        identity = id(value)
        if identity in self.named:
            self.held.add(identity)
            return value
        if identity in self.memo:
            return self.memo[identity]  # type: ignore[no-any-return]
        originals = self.originals
        originals.append(value)
        if len(originals) >= self._next_checkpoint:
            self._checkpoint()
        return self.methods[kind](self, value, depth + 1)  # type: ignore[no-any-return]

    def fill(self, how: Method, twin: Value, depth: int) -> Value:
        """`twin` holds the original's items. `how` puts their copies in their place."""
        if depth < _DEEPEST:
            how(self, twin, depth)
        else:
            self._unfilled.append((how, twin))
        return twin

    def fill_attributes(self, twin: Value, attributes: Mapping[str, Any], depth: int) -> Value:
        if attributes:
            vars(twin).update(attributes)
            self.fill(_fill_values, vars(twin), depth)
        return twin

    def finish(self) -> None:
        self._fill_the_rest()
        if self._watch is not None and self._has_paused:
            # The game has run between the slices, and a copy has to be of one frame.
            self._watch.add(self.originals[self._watch.size :])
            await_new_slice(len(self.originals))
            self._may_pause = False
            for part in self._watch.changed():
                self._copy_again(part)
            self._fill_the_rest()

    def close(self) -> None:
        """Once the copy is made. It may be about to take the place of another as large."""
        size = len(self.originals)
        if size >= PARTS_AT_ONCE:
            if self._watch is not None:
                self._watch.close()
            empty_slowly(self.memo)
            empty_slowly(self.originals)
            await_new_slice(size)

    def _fill_the_rest(self) -> None:
        while self._unfilled:
            how, twin = self._unfilled.pop()
            how(self, twin, 0)

    def _copy_again(self, part: Any) -> None:
        twin, kind = self.memo.get(id(part), part), type(part)
        if twin is part:
            return
        if kind is list:
            twin[:] = part
            _fill_list(self, twin, 0)
        elif kind is dict or kind is set:
            twin.clear()
            twin.update(part)
            (_fill_dict if kind is dict else _fill_set)(self, twin, 0)
        elif is_record(kind):
            getattr(twin, "__dict__", {}).clear()
            for name, item in attributes_of(part).items():
                object.__setattr__(twin, name, self.copy(item))

    def _checkpoint(self) -> None:
        if len(self.originals) > MOST_PARTS:
            raise RulesError(f"the state has over {MOST_PARTS:,} objects, which is too many")
        self._next_checkpoint = len(self.originals) + PARTS_AT_ONCE
        if not (self._may_pause and is_in_a_job()):
            return
        if self._watch is not None:
            self._watch.add(self.originals[self._watch.size :])
        self._has_paused |= checkpoint(len(self.originals))


def _share(copier: Copier, value: Any, depth: int) -> Any:
    return value


def _copy_list(copier: Copier, value: list[Any], depth: int) -> list[Any]:
    twin = copier.memo[id(value)] = value.copy()
    if copier.shared.issuperset(map(type, twin)):
        return twin
    if type(twin[0]) is list and _fill_grid(copier, twin):
        return twin
    if id(twin[0]) in copier.named and copier.named.keys() >= (ids := set(map(id, twin))):
        copier.held |= ids  # a pile of named cards
        return twin
    return copier.fill(_fill_list, twin, depth)


def _fill_grid(copier: Copier, rows: list[Any]) -> bool:
    """Most boards are rows of atoms, which can all be copied at once. False if these are not."""
    if len(rows) > PARTS_AT_ONCE or not _JUST_LISTS.issuperset(map(type, rows)):
        return False
    if not copier.shared.issuperset(map(type, itertools.chain.from_iterable(rows))):
        return False
    copies = dict(zip(map(id, rows), map(list.copy, rows), strict=True))
    ids = copies.keys()
    is_new = ids.isdisjoint(copier.memo.keys()) and ids.isdisjoint(copier.named.keys())
    if is_new and len(copies) == len(rows):
        copier.memo |= copies
        copier.originals += rows
        rows[:] = copies.values()
        return True
    return False


def _fill_list(copier: Copier, twin: list[Any], depth: int) -> None:
    copy, shared = copier.copy, copier.shared
    twin[:] = [item if type(item) in shared else copy(item, depth) for item in twin]


def _copy_dict(copier: Copier, value: dict[Any, Any], depth: int) -> dict[Any, Any]:
    twin = copier.memo[id(value)] = value.copy()
    return copier.fill(_fill_dict, twin, depth)


def _fill_dict(copier: Copier, twin: dict[Any, Any], depth: int) -> None:
    _fill_values(copier, twin, depth)
    if not copier.shared.issuperset(map(type, twin)):
        keys = [copier.copy(key, depth) for key in twin]
        if not all(map(operator.is_, keys, twin)):
            items = list(zip(keys, twin.values(), strict=True))
            twin.clear()
            twin.update(items)


def _fill_values(copier: Copier, twin: dict[Any, Any], depth: int) -> None:
    shared = copier.shared
    for key, item in twin.items():
        if type(item) not in shared:
            twin[key] = copier.copy(item, depth)


def _copy_set(copier: Copier, value: set[Any], depth: int) -> set[Any]:
    twin = copier.memo[id(value)] = value.copy()
    return copier.fill(_fill_set, twin, depth)


def _fill_set(copier: Copier, twin: set[Any], depth: int) -> None:
    if not copier.shared.issuperset(map(type, twin)):
        members = [copier.copy(member, depth) for member in twin]
        if not all(map(operator.is_, members, twin)):
            twin.clear()
            twin.update(members)


def _copy_record(copier: Copier, value: Any, depth: int) -> Any:
    kind = type(value)
    twin = kind() if kind is SimpleNamespace else object.__new__(kind)
    copier.memo[id(value)] = twin
    attributes = twin.__dict__
    attributes.update(value.__dict__)
    if not copier.shared.issuperset(map(type, attributes.values())):
        copier.fill(_fill_values, attributes, depth)
    return twin


def _copy_slots(copier: Copier, value: Any, depth: int) -> Any:
    twin = copier.memo[id(value)] = object.__new__(type(value))
    attributes = attributes_of(value)
    for name, item in attributes.items():
        object.__setattr__(twin, name, item)
    if copier.shared.issuperset(map(type, attributes.values())):
        return twin
    return copier.fill(_fill_slots, twin, depth)


def _fill_slots(copier: Copier, twin: Any, depth: int) -> None:
    for name, item in attributes_of(twin).items():
        object.__setattr__(twin, name, copier.copy(item, depth))


def _copy_cell(copier: Copier, value: CellType, depth: int) -> CellType:
    contents = read_cell(value)
    twin = copier.memo[id(value)] = CellType(*contents)
    return copier.fill(_fill_cell, twin, depth) if contents else twin


def _fill_cell(copier: Copier, twin: CellType, depth: int) -> None:
    twin.cell_contents = copier.copy(twin.cell_contents, depth)


def _copy_tuple(copier: Copier, value: Any, depth: int) -> Any:
    """Or a frozenset. It is shared, unless it holds something that is not."""
    if copier.shared.issuperset(map(type, value)):
        return value
    if depth == _DEEPEST or depth == _DEEPEST + 1:
        # It cannot be filled in later, so a long chain of them is copied from its far end.
        nested = parts_of(value, lambda x: id(x) in copier.memo or not isinstance(x, tuple))
        for inner in reversed(list(nested)[1:]):
            copier.copy(inner, _DEEPEST + 1)
    items = [copier.copy(item, depth) for item in value]
    if all(map(operator.is_, items, value)):
        twin = value
    else:
        twin = frozenset(items) if type(value) is frozenset else tuple.__new__(type(value), items)
    return copier.memo.setdefault(id(value), twin)  # a cycle may have copied it meanwhile
