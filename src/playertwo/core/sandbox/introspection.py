"""Telling what sort of thing a class, a function or a file is, without reading what it holds."""

import functools
import io
import random
import sys
import types
from collections.abc import Callable
from typing import Any, TypeVar

Answer = TypeVar("Answer")

FILES = (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom, io.FileIO)
#: The classes of pygame's that stand for a device or an asset, and hold nothing of a game.
_DEVICES = frozenset({"Sound", "Channel", "Clock", "Font", "Joystick", "JoystickType", "Window"})


class Tool:
    """It is no part of a game, though a state may refer to it. It is never read or copied."""

    __slots__ = ()


def by_class(function: Callable[[type], Answer]) -> Callable[[type], Answer]:
    return functools.cache(function)


def is_tool(kind: type) -> bool:
    is_logging = any(base.__module__ == "logging" for base in kind.__mro__)
    return issubclass(kind, Tool) or is_logging or pygame_name(kind) in _DEVICES


def is_pure_python(kind: type) -> bool:
    """Whether no base class is written in C, which could hold data that is not an attribute."""
    creators = (vars(base).get("__new__") for base in kind.__mro__[:-1])
    is_mutable_class = kind is object or not kind.__flags__ & 1 << 8  # Py_TPFLAGS_IMMUTABLETYPE
    return is_mutable_class and not any(
        isinstance(new, types.BuiltinMethodType) for new in creators
    )


@by_class
def is_generator(kind: type) -> bool:
    """Whether it is a class of random generators, Python's or NumPy's."""
    return issubclass(kind, random.Random) or any(
        base.__module__.startswith("numpy.random") and base.__name__ in ("Generator", "RandomState")
        for base in kind.__mro__
    )


@by_class
def is_the_toolkits(kind: type) -> bool:
    """Whether it is derived from one of playertwo's classes, as rules are."""
    return any(base.__module__.startswith("playertwo.") for base in kind.__mro__)


@by_class
def pygame_name(kind: type) -> str:
    """The name of the class of pygame's that it is, or is derived from; otherwise empty."""
    from_pygame = (base for base in kind.__mro__ if base.__module__.partition(".")[0] == "pygame")
    return next((base.__name__ for base in from_pygame), "")


def is_file(value: object) -> bool:
    """Whether it is a file that is open for writing."""
    return isinstance(value, FILES) and not value.closed and value.writable()


def is_global(function: Any) -> bool:
    """Whether its module or class has it under its own name."""
    found: object = sys.modules.get(getattr(function, "__module__", None) or "")
    for name in function.__qualname__.split("."):
        found = getattr(found, name, None)
    return getattr(found, "__func__", found) is function


def is_of_its_class(method: Any) -> bool:
    """Whether a bound method is one that its object's class defines."""
    return getattr(type(method.__self__), getattr(method, "__name__", ""), None) is method.__func__
