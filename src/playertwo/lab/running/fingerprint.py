"""A digest of live objects, and of all the user's code and data that they can reach.

Files alone do not say what a game is: it has its constructor's arguments, and its modules may have
been changed in memory, or edited since they were imported.
"""

import functools
import gc
import hashlib
import marshal
import os
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from types import CodeType, FunctionType, MappingProxyType, MethodType, ModuleType
from typing import Any, NamedTuple

from playertwo.lab.running.origins import Origin, origin_of_module

_ATOMS = frozenset({type(None), bool, int, float, complex, str, bytes, type(...)})
_MOST_OBJECTS = 5_000_000
_LONGEST_NAME = 255
#: Python's own bookkeeping, and text that no game reads.
_IGNORED = re.compile(
    r"_abc_impl|__(dict|weakref|doc|slotnames|firstlineno|module|orig_bases|parameters"
    r"|dataclass_fields|annotat\w+)__"
)
#: A global of one of these libraries' classes differs from run to run, and holds no rules.
_VOLATILE = ("random", "numpy.random", "logging", "pygame", "threading", "os")
_HAS_A_NAME = re.compile(r"\w")  # unlike "/" or "."
_CACHE = type(functools.cache(int))


class Variable(NamedTuple):
    """A global or a class attribute that another process can find."""

    module: str
    #: The class's qualified name; empty for a global.
    owner: str
    name: str


class Fingerprint:
    """The digest of some objects, and the modules, files and variables found through them."""

    def __init__(self, *objects: Any) -> None:
        #: Each variable within reach: its digest, and its value.
        self.variables: dict[Variable, tuple[str, Any]] = {}
        #: The files of the user's modules that are within reach.
        self.modules: set[str] = set()
        self._waiting: list[tuple[Variable | None, str, Any]] = []
        self._queued: dict[tuple[int, str], Any] = {}
        self._texts: set[str] = set()
        self._caches: list[Any] = []
        self._count = 0
        parts = [self._digest(objects, is_variable=False)]
        for variable, name, value in self._waiting:  # grows as code is read
            parts += [name, self._digest(value, is_variable=True)]
            if variable:
                self.variables[variable] = (parts[-1], value)
        parts += [self._digest(cache, is_variable=True) for cache in self._caches]
        #: Any text in the code that names a file, a folder or an environment variable counts.
        self.named_paths = sorted(self._named_paths())
        parts += [f"{name}={os.environ[name]}" for name in sorted(self._texts & set(os.environ))]
        self.digest = _hash(*parts)

    @classmethod
    def of_variable(cls, value: Any) -> str:
        return cls()._digest(value, is_variable=True)

    def _named_paths(self) -> Iterator[str]:
        folders = {Path.cwd(), *(Path(module).parent for module in self.modules)}
        for text in filter(_HAS_A_NAME.search, self._texts):
            for path in (folder / text for folder in folders):
                if os.path.exists(path):  # noqa: PTH110 (never raises)
                    yield os.path.abspath(path)  # noqa: PTH100

    def _digest(self, value: Any, is_variable: bool) -> str:
        self._is_variable = is_variable
        #: By id: an object's digest, and the object, so that no other can take its id.
        self._seen: dict[int, tuple[str, Any]] = {}
        try:
            return self._of(value)
        except RecursionError:
            return _doubt()

    def _of(self, value: Any) -> str:
        if type(value) in _ATOMS:
            self._note_texts([value])
            return _hash(marshal.dumps(value, 2))
        if id(value) not in self._seen:
            self._count += 1
            if self._count > _MOST_OBJECTS:
                return _doubt()
            self._seen[id(value)] = (f"cycle {len(self._seen)}", value)
            self._seen[id(value)] = (_hash(*self._parts(value)), value)
        return self._seen[id(value)][0]

    def _parts(self, value: Any) -> Iterable[str | bytes]:
        kind = type(value)
        if kind in (list, tuple):
            if _ATOMS.issuperset(map(type, value)):
                self._note_texts(value)
                return [marshal.dumps(value, 2)]
            return [kind.__name__, *map(self._of, value)]
        if kind in (set, frozenset):
            return [kind.__name__, *sorted(map(self._of, value))]
        if kind in (dict, MappingProxyType):
            return ["dict", self._of(list(value)), self._of(list(value.values()))]
        if kind is CodeType:
            shape = (value.co_code, value.co_names, value.co_varnames, value.co_argcount)
            return [self._of(value.co_consts), marshal.dumps(shape, 2)]
        if kind is FunctionType:
            return self._function(value)
        if kind is MethodType:
            return [self._of(value.__func__), self._of(value.__self__)]
        if kind is property:
            return [self._of(value.fget), self._of(value.fset)]
        if kind in (staticmethod, classmethod):
            return [kind.__name__, self._of(value.__func__)]
        if isinstance(value, type):
            return self._class(value)
        if isinstance(value, ModuleType):
            self._queue_globals(vars(value), [name for name in vars(value) if name[:2] != "__"])
            return [value.__name__]
        return self._instance(value)

    def _function(self, function: FunctionType) -> list[str]:
        space, cells = function.__globals__, function.__closure__ or ()
        # A library's function may be a wrapper, which holds the user's in a cell.
        held = [self._of(contents) for cell in cells for contents in gc.get_referents(cell)]
        if origin_of_module(space) is not Origin.USER:
            return [str(function.__module__), function.__qualname__, *held]
        names = list(dict.fromkeys(_names_in(function.__code__)))
        self._queue_globals(space, names)
        package = space.get("__package__") or ""
        for name in names:  # it may import a module when it is called
            for module in map(sys.modules.get, _meanings(name, package)):
                if module and origin_of_module(vars(module)) is Origin.USER:
                    self._of(module)
        own = (function.__code__, function.__defaults__, function.__kwdefaults__, vars(function))
        return [*map(self._of, own), *held]

    def _class(self, kind: type) -> list[str]:
        space = getattr(sys.modules.get(kind.__module__), "__dict__", {"__name__": "__main__"})
        if origin_of_module(space) is Origin.USER:
            self._queue_globals(space, ())
            is_importable = space.get(kind.__qualname__) is kind and kind.__module__ != "__main__"
            for name, value in vars(kind).items():
                variable = Variable(kind.__module__, kind.__qualname__, name)
                self._queue(kind, variable if is_importable else None, name, value)
        return [kind.__module__, kind.__qualname__, *map(self._of, kind.__bases__)]

    def _instance(self, value: Any) -> list[str]:
        kind = type(value)
        attributes = getattr(value, "__dict__", {})
        if kind is _CACHE:  # what it has kept may have come from a file
            self._caches.append(
                [each for each in gc.get_referents(value) if each is not attributes]
            )
        if plain := attributes.get("py_func") or attributes.get("__wrapped__"):
            return [self._of(plain)]
        module = f"{kind.__module__}."
        if self._is_variable and module.startswith(tuple(f"{name}." for name in _VOLATILE)):
            return [self._of(kind)]
        try:
            reduced = value.__reduce_ex__(4)
        except Exception:
            # In a variable, it came from the code and files, which the version covers.
            return [self._of(kind), self._of(attributes), "" if self._is_variable else _doubt()]
        if isinstance(reduced, str):
            return [self._of(kind), reduced]
        items = [list(each or ()) for each in reduced[3:5]]
        return [self._of(kind), self._of(reduced[1:3]), self._of(items)]

    def _queue_globals(self, space: dict[str, Any], names: Iterable[str]) -> None:
        if origin_of_module(space) is Origin.USER:
            module = space.get("__name__", "")
            self.modules.add(space.get("__file__") or module)
            is_importable = getattr(sys.modules.get(module), "__dict__", None) is space
            for name in filter(space.__contains__, names):
                variable = Variable(module, "", name)
                is_found = is_importable and module != "__main__" and name[:2] != "__"
                self._queue(space, variable if is_found else None, name, space[name])

    def _queue(self, owner: Any, variable: Variable | None, name: str, value: Any) -> None:
        if not _IGNORED.fullmatch(name) and (id(owner), name) not in self._queued:
            self._queued[id(owner), name] = owner
            self._waiting.append((variable, name, value))

    def _note_texts(self, atoms: Any) -> None:
        if len(atoms) <= _LONGEST_NAME:  # a longer list is data, not names
            self._texts.update(x for x in atoms if type(x) is str and 0 < len(x) <= _LONGEST_NAME)


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)


def _meanings(name: str, package: str) -> list[str]:
    """The modules that an import of `name` could mean, from within a package."""
    parents = package.split(".") if package else []
    return [".".join([*parents[:count], name]) for count in range(len(parents) + 1)]


def _hash(*parts: str | bytes) -> str:
    data = [part.encode(errors="replace") if isinstance(part, str) else part for part in parts]
    return hashlib.sha256(b"\0".join(data)).hexdigest()[:16]


def _doubt() -> str:
    """For what cannot be read. It equals nothing, so no stored game is reused."""
    return os.urandom(8).hex()
