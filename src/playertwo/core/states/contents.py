"""Reading what any object holds, without changing it or using it up.

An *atom* holds nothing, and is compared with `==`. Any other object is a *part*, whose reader
returns its direct contents. A class that says how it is pickled is read that way, so what it leaves
out of its copies, such as a cache or a window, is left out here too.
"""

import hashlib
import itertools
import re
import types
from collections import OrderedDict, defaultdict, deque
from collections.abc import Callable
from decimal import Decimal
from enum import Enum
from typing import Any, TypeAlias

Reader: TypeAlias = Callable[[Any], tuple[Any, ...]]

#: Atoms that equal no value of another type, unlike True, 1.0 or a member of an IntEnum.
EXACT_ATOMS = frozenset({int, str, bytes, types.NoneType})
#: Parts that cannot change, so that it does not matter whether two of them are one object.
IMMUTABLE = frozenset({tuple, frozenset})
#: The most items in plain data, and in the description of a state for a transposition table.
SMALL = 4096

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
_PLAIN = EXACT_ATOMS | IMMUTABLE
_PLAIN_DEPTH = 5
_COLLECTIONS = (OrderedDict, dict, list, deque, tuple, set, frozenset)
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


def is_plain(value: Any) -> bool:
    """Whether it is an int, text or None, or a small nest of tuples and frozensets of those."""
    if type(value) not in IMMUTABLE:
        return type(value) in EXACT_ATOMS
    items = value
    for _ in range(_PLAIN_DEPTH):
        if EXACT_ATOMS.issuperset(map(type, items)):
            return True
        if not _PLAIN.issuperset(map(type, items)):
            break
        nests = [item for item in items if type(item) in IMMUTABLE]
        if sum(map(len, nests)) > SMALL:
            break
        items = list(itertools.chain.from_iterable(nests))
    return False


def is_record(kind: type) -> bool:
    """Whether an instance of the class is nothing but its attributes."""
    return READERS[kind] in (_read_attributes, _read_slots)


def attributes_of(value: object) -> dict[str, Any]:
    """Those in its `__dict__`, and those in its slots."""
    state = object.__getstate__(value)
    if isinstance(state, tuple):
        in_dict, in_slots = state
        return {**(in_dict or {}), **in_slots}
    return state or {}  # type: ignore[return-value]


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
    pickled_by = {_definer(kind, method) for method in _PICKLING_METHODS}
    if issubclass(kind, _COLLECTIONS) and all(map(_is_standard, pickled_by)):
        return _read_collection
    if pickled_by != {object} or not _is_pure_python(kind):
        return _read_pickled
    has_slots = any(vars(base).get("__slots__") for base in kind.__mro__)
    return _read_slots if has_slots or not kind.__dictoffset__ else _read_attributes


def _definer(kind: type, method: str) -> type:
    return next(base for base in kind.__mro__ if method in vars(base))


def _is_standard(kind: type) -> bool:
    return kind.__module__ in ("builtins", "collections")


def _is_pure_python(kind: type) -> bool:
    """Whether no base class is written in C, which could hold data that is not an attribute."""
    creators = (vars(base).get("__new__") for base in kind.__mro__[:-1])
    is_mutable_class = kind is object or not kind.__flags__ & 1 << 8  # Py_TPFLAGS_IMMUTABLETYPE
    return is_mutable_class and not any(
        isinstance(new, types.BuiltinMethodType) for new in creators
    )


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
    base: Any = next(base for base in _COLLECTIONS if isinstance(value, base))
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


def _read_function(function: types.FunctionType) -> tuple[object, ...]:
    """Copies of a state share its functions, and so whatever those have captured."""
    if "<" not in function.__qualname__:  # not a lambda, nor made by another function
        return (function.__module__, function.__qualname__)
    captured = []
    for cell in function.__closure__ or ():
        try:
            captured.append(cell.cell_contents)
        except ValueError:  # not assigned yet
            captured.append(None)
    captured += function.__defaults__ or ()
    return (
        function.__code__,
        *(value if READERS[type(value)] is None else Identity(value) for value in captured),
    )


def _read_built_in_function(function: Any) -> tuple[Any, ...]:
    owner = function.__self__
    return function.__qualname__, None if isinstance(owner, types.ModuleType) else Identity(owner)


def _read_pickled(value: object) -> tuple[object, ...]:
    """By the protocol of `pickle` and `copy`, which tells an iterator's place without moving it."""
    try:
        recipe = value.__reduce_ex__(_PICKLE_PROTOCOL)
    except Exception as error:
        raise UnreadableError from error
    if isinstance(recipe, str):  # the name of a global
        return (recipe,)
    return (*recipe[:3], *(tuple(items or ()) for items in recipe[3:5]))


READERS = _Readers(dict.fromkeys(_ATOMS))
READERS.update(dict.fromkeys((tuple, list, set, frozenset, bytearray), tuple))
READERS.update(dict.fromkeys((dict, types.MappingProxyType), _read_dict))
READERS[types.FunctionType] = _read_function
READERS[types.BuiltinFunctionType] = _read_built_in_function
