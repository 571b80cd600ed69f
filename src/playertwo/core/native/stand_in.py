"""Plain Python that does what a function's machine code will do, for use until that is ready.

NumPy's scalars would not: a byte overflows at 256, and True + True is True. So the stand-in reads
arrays as `Word`s and floats, which are what Numba computes with.
"""

from collections.abc import Callable
from types import FunctionType
from typing import Any

import numpy as np

from playertwo.core.native.graph import Graph

_SIGN = 1 << 63
_ALL = (1 << 64) - 1
#: Numba's arithmetic on these has rules of its own.
_UNLIKE_PYTHON = (np.uint64, np.float16, np.float32)


class _InimitableError(Exception):
    """The function works on numbers that plain Python cannot imitate."""


class Word(int):
    """An integer whose arithmetic wraps round at 64 bits."""

    def __neg__(self) -> "Word":
        return _word(-int(self))

    def __invert__(self) -> "Word":
        return _word(~int(self))


def _word(number: int) -> Word:
    return Word((number + _SIGN & _ALL) - _SIGN)


def _wrapping(operation: Callable[[object, object], object]) -> Callable[[Any, Any], Any]:
    def method(word: Word, other: object) -> Any:
        result = operation(word, other)
        return _word(result) if type(result) is int else result

    return method


for _name in ("add", "sub", "mul", "floordiv", "mod", "and", "or", "xor", "lshift", "rshift"):
    for _method in (f"__{_name}__", f"__r{_name}__"):
        setattr(Word, _method, _wrapping(getattr(int, _method)))


class _Items(np.ndarray[Any, Any]):
    """An array whose items are read as Words and floats."""

    def __getitem__(self, index: Any) -> Any:
        return _as_computed(super().__getitem__(index))


def stand_in_for(function: FunctionType, args: tuple[object, ...]) -> Callable[..., Any] | None:
    """For arguments of these types. None if it could not be exact."""
    try:
        _as_computed(args)
        plain = Graph().detached(function, _as_computed)
    except _InimitableError:
        return None

    def stand_in(*args: object) -> Any:
        with np.errstate(all="raise"):
            return _as_returned(plain(*map(_as_computed, args)))

    return stand_in


def _as_computed(value: object) -> Any:
    if isinstance(value, np.ndarray | np.generic) and value.dtype.type in _UNLIKE_PYTHON:
        raise _InimitableError
    if isinstance(value, np.number | np.bool_):
        value = value.item()
    if type(value) is int:
        return Word(value)
    if type(value) is np.ndarray:
        return value.view(_Items)
    if isinstance(value, tuple):
        return getattr(value, "_make", tuple)(map(_as_computed, value))
    return value


def _as_returned(value: object) -> Any:
    if isinstance(value, tuple):
        return getattr(value, "_make", tuple)(map(_as_returned, value))
    return int(value) if type(value) is Word else value
