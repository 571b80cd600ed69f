"""Reading what any object holds, without changing it or using it up.

An *atom* holds nothing, and is compared with `==`. Any other object is a *part*, whose reader
returns its direct contents. A class that says how it is pickled is read that way, so what it leaves
out of its copies, such as a cache or a window, is left out here too.
"""

import ast
import copy
import gc
import hashlib
import itertools
import random
import re
import types
import weakref
from collections import OrderedDict, defaultdict, deque
from collections.abc import Callable, Iterator
from decimal import Decimal
from enum import Enum
from typing import Any, TypeAlias

from playertwo.core.sandbox.introspection import (
    by_class,
    is_generator,
    is_global,
    is_of_its_class,
    is_pure_python,
    is_tool,
    pygame_name,
)
from playertwo.core.sandbox.plain import EXACT_ATOMS, IMMUTABLE

Reader: TypeAlias = Callable[[Any], tuple[Any, ...]]

#: The most parts in a state.
MOST_PARTS = 2_000_000

_ATOMS = (
    *EXACT_ATOMS,
    bool,
    float,
    complex,
    range,
    Decimal,
    re.Pattern,
    types.CodeType,
    types.EllipsisType,
    types.ModuleType,
)
COLLECTIONS = (OrderedDict, dict, list, deque, tuple, set, frozenset)
WEAK_DICTS = (weakref.WeakKeyDictionary, weakref.WeakValueDictionary)
#: The classes of pygame's that are a few numbers.
PYGAME_NUMBERS = ("Rect", "FRect", "Vector2", "Vector3", "Color")
_PICKLING_METHODS = ("__reduce_ex__", "__reduce__", "__getstate__")
_PICKLE_PROTOCOL = 4
_LONGEST_ARRAY = 256  # bytes; a longer array is read as its digest


class UnreadableError(Exception):
    """The object does not show its contents. A generator, a lock and a socket do not."""


class Identity:
    """An atom that stands for one object, whatever that holds."""

    def __init__(self, target: object) -> None:
        self.target = target

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Identity) and other.target is self.target

    def __hash__(self) -> int:
        return id(self.target)

    def __repr__(self) -> str:
        return type(self.target).__name__

    def __reduce__(self) -> tuple[object, ...]:
        return Identity, (None,)  # no other process has the object


@by_class
def is_record(kind: type) -> bool:
    """Whether an instance of the class is nothing but its attributes."""
    return READERS[kind] in (_read_attributes, _read_slots)


@by_class
def can_change(kind: type) -> bool:
    """Whether a part of this class can come to hold other things. A date or a method cannot."""
    if kind in IMMUTABLE or kind in (slice, types.FunctionType) or READERS[kind] is read_identity:
        return False
    if is_record(kind) or is_collection(kind) or READERS[kind] is not _read_pickled:
        return kind not in (types.MethodType, types.BuiltinMethodType)
    method: object = kind.__hash__
    return method in (None, object.__hash__)


def has_slots(kind: type) -> bool:
    return READERS[kind] is _read_slots


def is_collection(kind: type) -> bool:
    """Whether it is derived from a standard collection, and adds only attributes to it."""
    return READERS[kind] is _read_collection


def is_array(kind: type) -> bool:
    return READERS[kind] is _read_array


def parts_of(value: object, skips: Callable[[object], bool]) -> Iterator[Any]:
    """Every part that it is or holds, once each; less those for which `skips` is true."""
    seen: dict[int, object] = {}
    waiting = [value]
    for part in waiting:  # grows as parts are read
        read = READERS[type(part)]
        if read is None or id(part) in seen or skips(part):
            continue
        seen[id(part)] = part
        yield part
        try:
            items = read(part)
        except UnreadableError:
            continue
        if not EXACT_ATOMS.issuperset(map(type, items)):
            waiting += items
        if len(seen) > MOST_PARTS:
            return


def attributes_of(value: object) -> dict[str, Any]:
    """Those in its `__dict__`, and those in its slots."""
    state = object.__getstate__(value)
    if isinstance(state, tuple):
        in_dict, in_slots = state
        return {**(in_dict or {}), **in_slots}
    return state or {}  # type: ignore[return-value]


def added_attributes(generator: object) -> dict[str, Any]:
    """Those that a subclass of a random generator has added."""
    own = getattr(generator, "__dict__", {})
    return {x: own[x] for x in own if x != "gauss_next" and not hasattr(random.Random, x)}


class _Readers(dict[type, Reader | None]):
    """The reader for each type, or None for an atom."""

    def __missing__(self, kind: type) -> Reader | None:
        reader = self[kind] = _choose_reader(kind)
        return reader


def _choose_reader(kind: type) -> Reader | None:
    from_numpy = {base.__name__ for base in kind.__mro__ if base.__module__ == "numpy"}
    if issubclass(kind, Enum | type | Identity) or from_numpy & {"number", "bool", "bool_"}:
        return None
    if "ndarray" in from_numpy and kind.__module__ != "numpy.ma":
        return _read_array
    if is_generator(kind):
        return _read_generator
    if is_tool(kind):
        return read_identity
    if pygame_name(kind) in _PYGAME_READERS:
        return _PYGAME_READERS[pygame_name(kind)]
    if issubclass(kind, weakref.ref):
        return _read_weak_reference
    if issubclass(kind, WEAK_DICTS):
        return _read_weak_dict
    pickled_by = {_definer(kind, method) for method in _PICKLING_METHODS}
    if issubclass(kind, COLLECTIONS) and all(map(_is_standard, pickled_by)):
        return _read_collection
    if pickled_by != {object} or not is_pure_python(kind):
        return _read_pickled
    is_slotted = any(vars(base).get("__slots__") for base in kind.__mro__)
    return _read_slots if is_slotted or not kind.__dictoffset__ else _read_attributes


def _definer(kind: type, method: str) -> type:
    return next(base for base in kind.__mro__ if method in vars(base))


def _is_standard(kind: type) -> bool:
    return kind.__module__ in ("builtins", "collections")


def _read_dict(mapping: Any) -> tuple[Any, ...]:
    """In order, since rules can see the order of a dict."""
    return (*mapping, *mapping.values())


def _read_attributes(value: object) -> tuple[object, ...]:
    attributes = value.__dict__
    return (*attributes, *attributes.values())


def _read_slots(value: object) -> tuple[object, ...]:
    return _read_dict(attributes_of(value))


def _read_collection(value: object) -> tuple[object, ...]:
    """A subclass of a standard collection: its attributes, then the items as its base has them."""
    base: Any = next(base for base in COLLECTIONS if isinstance(value, base))
    items = tuple(base.__iter__(value))
    if isinstance(value, set | frozenset):
        items = (frozenset(items),)
    elif isinstance(value, dict):
        factory = value.default_factory if isinstance(value, defaultdict) else None
        items = (factory, *items, *base.values(value))
    elif isinstance(value, deque):
        items = (value.maxlen, *items)
    attributes = attributes_of(value)
    return (len(attributes), *attributes, *attributes.values(), *items)


def _read_array(array: Any) -> tuple[Any, ...]:
    layout = (array.dtype.str, array.dtype.names, array.ndim, *array.shape)
    attributes = _read_dict(getattr(array, "__dict__", {}))
    if array.dtype.hasobject:
        return (*layout, *attributes, *array.ravel().tolist())
    data = array.tobytes()
    if len(data) > _LONGEST_ARRAY:
        data = hashlib.blake2b(data, digest_size=32).digest()
    return (*layout, *attributes, data)


def read_identity(value: object) -> tuple[object, ...]:
    return (Identity(value),)


def _read_generator(generator: object) -> tuple[object, ...]:
    """Not the numbers that it will draw, which no decision may depend on."""
    return _read_dict(added_attributes(generator))


def _read_function(function: types.FunctionType) -> tuple[object, ...]:
    if is_global(function):
        return (function.__module__, function.__qualname__)
    defaults = (*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values())
    return (function.__code__, *(function.__closure__ or ()), *defaults)


def read_cell(cell: types.CellType) -> tuple[object, ...]:
    try:
        return (cell.cell_contents,)
    except ValueError:  # not assigned yet
        return ()


def _read_method(method: Any) -> tuple[Any, ...]:
    return method.__qualname__ if is_of_its_class(method) else method.__func__, method.__self__


def _read_built_in_method(method: Any) -> tuple[Any, ...]:
    return method.__qualname__, method.__self__


def _read_weak_reference(reference: Any) -> tuple[object, ...]:
    return (reference(),)


def read_weak_proxy(proxy: Any) -> tuple[object, ...]:
    try:
        return (proxy.__repr__.__self__,)  # a bound method is the only way to its target
    except ReferenceError:
        return (None,)


def _read_weak_dict(mapping: Any) -> tuple[object, ...]:
    return _read_dict(dict(mapping))


def read_cycle(cycle: Any) -> tuple[object, ...]:
    """One lap of its items, from the next on. Since Python 3.14 it does not show them."""
    *sources, saved = (each for each in gc.get_referents(cycle) if each is not itertools.cycle)
    if not sources or any(each is saved for each in gc.get_referents(*sources)):
        return tuple(itertools.islice(cycle, len(saved)))  # a whole lap leaves it where it was
    try:
        return (*copy.copy(sources[0]), *saved)
    except TypeError as error:
        raise UnreadableError from error


def read_count(count: object) -> tuple[Any, ...]:
    """Its next number and its step. Since Python 3.14 only its `repr` shows them."""
    try:
        return tuple(ast.literal_eval(f"[{repr(count).removeprefix('count(')[:-1]}]"))
    except ValueError as error:
        raise UnreadableError from error


def _read_mask(mask: Any) -> tuple[object, ...]:
    bits = memoryview(mask).tobytes() if mask.count() else b""
    return (*mask.get_size(), bits, *_read_dict(getattr(mask, "__dict__", {})))


def _read_numbers(value: Any) -> tuple[object, ...]:
    return (*value, *_read_dict(getattr(value, "__dict__", {})))


def _read_event(event: Any) -> tuple[object, ...]:
    return (event.type, *_read_dict(event.dict))


def _read_pickled(value: object) -> tuple[object, ...]:
    """By the protocol of `pickle` and `copy`, which tells an iterator's place without moving it."""
    try:
        recipe = value.__reduce_ex__(_PICKLE_PROTOCOL)
    except Exception as error:
        raise UnreadableError from error
    if isinstance(recipe, str):  # the name of a global
        return (recipe,)
    return (*recipe[:3], *(tuple(items or ()) for items in recipe[3:5]))


_PYGAME_READERS: dict[str, Reader] = {"Mask": _read_mask, "Event": _read_event}
_PYGAME_READERS |= dict.fromkeys(PYGAME_NUMBERS, _read_numbers)

READERS = _Readers(dict.fromkeys(_ATOMS))
READERS.update(dict.fromkeys((tuple, list, set, frozenset, bytearray), tuple))
READERS.update(dict.fromkeys((dict, types.MappingProxyType), _read_dict))
READERS[types.FunctionType] = _read_function
READERS[types.SimpleNamespace] = _read_attributes
READERS[types.CellType] = read_cell
READERS[types.MethodType] = _read_method
READERS[types.BuiltinMethodType] = READERS[types.MethodWrapperType] = _read_built_in_method
READERS.update(dict.fromkeys(weakref.ProxyTypes, read_weak_proxy))
READERS[itertools.cycle] = read_cycle
READERS[itertools.count] = read_count
