"""Everything that a function reaches, and a fingerprint of it.

Numba bakes helpers and constants into machine code, but its own cache watches only one file. A
fingerprint of all the code and constants within reach changes whenever the machine code would.
"""

import hashlib
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, EnumType
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from playertwo.core.native import bits

# Numba has its own versions of what these offer, so they are left as they are.
_LIBRARIES = frozenset({"numpy", "numba", *sys.stdlib_module_names})


@dataclass
class Namespace:
    """A module of the user's, or an enum, cut down to the members that a function names."""

    members: dict[str, Any]


@dataclass
class Node:
    """One function's links to the outside."""

    globals: dict[str, Any]
    cells: list[Any]


class Graph:
    def __init__(self) -> None:
        self._nodes: dict[FunctionType, Node] = {}

    def node(self, function: FunctionType) -> Node:
        if function not in self._nodes:
            names = sorted({name for code in _codes(function.__code__) for name in code.co_names})
            space = function.__globals__
            self._nodes[function] = Node(
                {name: _resolve(space[name], names) for name in names if name in space},
                [_resolve(cell.cell_contents, names) for cell in function.__closure__ or ()],
            )
        return self._nodes[function]

    def fingerprint(self, function: FunctionType) -> str:
        order = {function: 0}
        waiting = [function]

        def describe(value: Any) -> Any:
            if is_ours(value):
                if value not in order:
                    order[value] = len(order)
                    waiting.append(value)
                return ("function", order[value])
            if isinstance(value, Namespace):
                return {name: describe(member) for name, member in value.members.items()}
            return _describe_constant(value)

        digest = hashlib.sha256()
        for each in waiting:  # grows as helpers are found
            node = self.node(each)
            parts = (
                describe_code(each.__code__),
                _describe_constant(each.__defaults__),
                describe(Namespace(node.globals)),
                [describe(cell) for cell in node.cells],
            )
            digest.update(repr(parts).encode())
        return digest.hexdigest()[:32]


def is_ours(value: Any) -> bool:
    """Whether `value` is a Python function that has to be compiled along with its caller."""
    if not isinstance(value, FunctionType):
        return False
    module = value.__module__ or ""
    return module != bits.__name__ and not _is_library(module)


def describe_code(code: CodeType) -> Any:
    """What a piece of code does, leaving out where it stands in its file."""
    constants = [_describe_constant(constant) for constant in code.co_consts]
    return (code.co_code, constants, code.co_names, code.co_varnames, code.co_argcount)


def _is_library(module: str) -> bool:
    return module.partition(".")[0] in _LIBRARIES


def _codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _codes(constant)


def _resolve(value: Any, names: list[str], inside: tuple[Any, ...] = ()) -> Any:
    if isinstance(value, Enum) and isinstance(value, int):
        return int(value)
    if isinstance(value, EnumType) and issubclass(value, int):
        members = value.__members__  # type: ignore[attr-defined]
        return Namespace({name: int(members[name]) for name in names if name in members})
    if isinstance(value, ModuleType):
        if _is_library(value.__name__) or value in inside:
            return value
        found = [name for name in names if hasattr(value, name)]
        return Namespace({n: _resolve(getattr(value, n), names, (*inside, value)) for n in found})
    # A function that is already marked, by `compiled` or by Numba itself, is taken plain.
    plain = getattr(value, "py_func", None)
    return plain if isinstance(plain, FunctionType) else value


def _describe_constant(value: Any) -> Any:
    if isinstance(value, CodeType):
        return describe_code(value)
    if isinstance(value, np.ndarray):
        return (str(value.dtype), value.shape, hashlib.sha256(value.tobytes()).hexdigest())
    if isinstance(value, tuple):
        return (getattr(value, "_fields", ()), [_describe_constant(item) for item in value])
    if isinstance(value, frozenset):
        return sorted(map(repr, value))
    if value is None or isinstance(value, int | float | complex | str | bytes | range | np.dtype):
        return repr(value)
    if isinstance(value, np.generic | Enum):
        return (type(value).__name__, repr(value))
    if isinstance(value, EnumType):
        return repr(list(value))
    name = getattr(value, "__qualname__", None) or getattr(value, "__name__", type(value).__name__)
    return (getattr(value, "__module__", ""), name, getattr(value, "_fields", ()))
