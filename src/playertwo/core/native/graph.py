"""Everything that a function reaches, and a fingerprint of it.

Numba bakes helpers and constants into machine code, but its own cache watches only one file. A
fingerprint of all the code and constants within reach changes whenever the machine code would.
"""

import dis
import functools
import hashlib
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum, EnumType
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from playertwo.core.native import bits

#: A larger constant array is not copied into the machine code, which then cannot be kept.
LARGEST_CONSTANT = 32 * 1024 * 1024
#: A module that sets this has proved its own indices, so they are not checked even where the
#: functions that it calls are. The searches do: it triples their speed on checked rules.
TRUSTED = "_INDICES_ARE_SAFE"
# Numba has its own versions of what these offer, so they are left as they are.
_LIBRARIES = frozenset({"numpy", "numba", *sys.stdlib_module_names})

_SPELT_OUT = (int, float, complex, str, bytes, range, slice, np.dtype)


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
    """The helpers and constants that functions refer to, found as they are asked for."""

    def __init__(self) -> None:
        self._nodes: dict[FunctionType, Node] = {}
        #: What has been met that no fingerprint can stand for in another process.
        self.unreadable: list[Any] = []

    def node(self, function: FunctionType) -> Node:
        if function not in self._nodes:
            names = sorted({name for code in _codes(function.__code__) for name in code.co_names})
            space, read = function.__globals__, _global_names(function.__code__)
            self._nodes[function] = Node(
                {
                    name: _resolve(space[name], names)
                    for name in names
                    if name in read & space.keys()
                },
                [_resolve(cell.cell_contents, names) for cell in function.__closure__ or ()],
            )
        return self._nodes[function]

    @property
    def size(self) -> int:
        """The bytes of bytecode in the functions met so far."""
        return sum(len(function.__code__.co_code) for function in self._nodes)

    def fill(
        self, function: FunctionType, copy: FunctionType, swap: Callable[[object], object]
    ) -> None:
        """Give an `empty_copy` what `swap` makes of each helper and constant of the function."""

        def swapped(value: object) -> Any:
            if isinstance(value, Namespace):
                module = ModuleType("linked")
                vars(module).update({name: swapped(each) for name, each in value.members.items()})
                return module
            if isinstance(value, tuple):
                return getattr(value, "_make", tuple)(map(swapped, value))
            return swap(value)

        node = self.node(function)
        copy.__globals__.update({name: swapped(each) for name, each in node.globals.items()})
        for cell, value in zip(copy.__closure__ or (), node.cells, strict=True):
            cell.cell_contents = swapped(value)

    def detached(
        self, function: FunctionType, convert: Callable[[Any], Any] = lambda value: value
    ) -> FunctionType:
        """A copy of the function and its helpers that refers to none of their modules. Their
        constants go through `convert`."""
        copies: dict[FunctionType, FunctionType] = {}

        def swap(value: Any) -> Any:
            if not is_ours(value):
                return convert(value)
            if value not in copies:
                copies[value] = empty_copy(value)
                self.fill(value, copies[value], swap)
            return copies[value]

        return swap(function)  # type: ignore[no-any-return]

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
            return _describe_constant(value, self.unreadable)

        digest = hashlib.sha256()
        for each in waiting:  # grows as helpers are found
            node = self.node(each)
            parts = (
                describe_code(each.__code__),
                _describe_constant(each.__defaults__, self.unreadable),
                describe(Namespace(node.globals)),
                [describe(cell) for cell in node.cells],
            )
            digest.update(repr(parts).encode())
        return digest.hexdigest()[:32]


def empty_copy(function: FunctionType) -> FunctionType:
    """The function's code, with nothing yet in its globals and its closure."""
    cells = tuple(CellType(None) for _ in function.__closure__ or ())
    # Loading cached code imports this name, and a user's file may go by another next time.
    space = {"__name__": __name__, "__builtins__": __builtins__}
    copy = FunctionType(function.__code__, space, None, function.__defaults__, cells)
    setattr(copy, TRUSTED, is_trusted(function))
    return copy


def is_trusted(function: FunctionType) -> bool:
    return bool(getattr(function, TRUSTED, function.__globals__.get(TRUSTED)))


def is_ours(value: object) -> bool:
    """Whether `value` is a Python function that has to be compiled along with its caller."""
    if not isinstance(value, FunctionType):
        return False
    module = value.__module__ or ""
    return module != bits.__name__ and not is_library(module)


def describe_code(code: CodeType) -> Any:
    """What a piece of code does, leaving out where it stands in its file."""
    constants = [_describe_constant(constant, []) for constant in code.co_consts]
    return (code.co_code, constants, code.co_names, code.co_varnames, code.co_argcount)


def is_library(module: str) -> bool:
    return module.partition(".")[0] in _LIBRARIES


def _codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _codes(constant)


@functools.lru_cache(maxsize=4096)
def _global_names(code: CodeType) -> frozenset[str]:
    """Leaving out attributes, which may happen to share a global's name."""
    steps = (step for each in _codes(code) for step in dis.get_instructions(each))
    return frozenset(step.argval for step in steps if step.opname == "LOAD_GLOBAL")


def _resolve(value: object, names: list[str], inside: tuple[object, ...] = ()) -> Any:
    if isinstance(value, Enum) and isinstance(value, int):
        return int(value)
    if isinstance(value, EnumType) and issubclass(value, int):
        members = value.__members__  # type: ignore[attr-defined]
        return Namespace({name: int(members[name]) for name in names if name in members})
    if isinstance(value, ModuleType):
        if is_library(value.__name__) or value in inside:
            return value
        found = [name for name in names if hasattr(value, name)]
        return Namespace({n: _resolve(getattr(value, n), names, (*inside, value)) for n in found})
    # A function that is already marked, by `compiled` or by Numba itself, is taken plain.
    plain = getattr(value, "py_func", None)
    return plain if isinstance(plain, FunctionType) else value


def _describe_constant(value: object, unreadable: list[object]) -> Any:
    """What cannot be described is added to `unreadable`, and stands only for itself."""
    if isinstance(value, CodeType):
        return describe_code(value)
    if isinstance(value, np.ndarray) and value.nbytes <= LARGEST_CONSTANT:
        return (str(value.dtype), value.shape, hashlib.sha256(value.tobytes()).hexdigest())
    if isinstance(value, tuple):
        items = [_describe_constant(item, unreadable) for item in value]
        return (getattr(value, "_fields", ()), items)
    if isinstance(value, frozenset):
        return sorted(map(repr, value))
    if value is None or isinstance(value, _SPELT_OUT) or value is ...:
        return repr(value)
    if isinstance(value, np.generic | Enum):
        return (type(value).__name__, repr(value))
    if isinstance(value, EnumType):
        return repr(list(value))
    if isinstance(value, type) and issubclass(value, tuple | BaseException):
        defaults = tuple(getattr(value, "_field_defaults", {}).items())
        fields = (getattr(value, "_fields", ()), _describe_constant(defaults, unreadable))
        return (value.__module__, value.__qualname__, fields)
    if name := _library_name(value):
        return name
    unreadable.append(value)
    return id(value)


def _library_name(value: object) -> str:
    """Empty unless it is a library's own object, and not just one that a library has made."""
    if isinstance(value, ModuleType):
        return value.__name__
    if type(value).__module__.startswith("numba.core.types"):
        return repr(value)
    name = getattr(value, "__name__", "")
    modules = (getattr(value, "__module__", None) or "numpy", "numpy.random", "random")
    for module in modules:
        is_known = is_library(module) or module == bits.__name__
        if is_known and getattr(sys.modules.get(module), name, None) is value:
            return f"{module}.{name}"
    return ""
