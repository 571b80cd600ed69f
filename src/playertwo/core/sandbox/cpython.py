"""The three things that the sandbox needs from CPython which Python itself does not offer."""

import _random
import ctypes
import gc
import random
from collections.abc import Mapping
from typing import Any

_type_modified = ctypes.PYFUNCTYPE(None, ctypes.py_object)(("PyType_Modified", ctypes.pythonapi))
_GENERATOR_STATE = ctypes.c_char * (_random.Random.__basicsize__ - object.__basicsize__)
_POINTER = ctypes.sizeof(ctypes.c_void_p)
_LIST_ITEMS = object.__basicsize__ + ctypes.sizeof(ctypes.c_ssize_t)  # after its length
_bytes_at = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.c_void_p, ctypes.c_ssize_t)(
    ("PyBytes_FromStringAndSize", ctypes.pythonapi)
)


def space_of(owner: Any) -> dict[str, Any]:
    """The dict behind a module, an instance, or a class, even one that is written in C."""
    space: dict[str, Any] = vars(owner)
    return gc.get_referents(space)[0] if isinstance(owner, type) else space


def assign(owner: Any, space: dict[Any, Any], values: Mapping[Any, Any]) -> None:
    """Unlike `setattr`, it can replace a method of pygame's Sound."""
    space.update(values)
    if isinstance(owner, type):
        _type_modified(owner)  # or Python's cache would go on giving the old attributes


def addresses(items: list[object]) -> bytes:
    """The list's own array of pointers. Comparing items by `is` takes five times as long."""
    start = ctypes.c_void_p.from_address(id(items) + _LIST_ITEMS).value
    found: bytes = _bytes_at(start, len(items) * _POINTER)
    return found


def state_of(generator: random.Random) -> Any:
    """Its Mersenne Twister, as `.raw` bytes to read or write, for as long as it is alive.

    That takes a fiftieth of the time of `getstate` and `setstate`.
    """
    return _GENERATOR_STATE.from_address(id(generator) + object.__basicsize__)
