"""Which modules and classes are a game's, and which of their variables a search can come to use.

A script keeps its live game in variables too, such as the board that only its `draw` reads. Those
have to be copied with the state, so a variable counts only if code that a search may run names it.
Any doubt counts as naming: a method is taken to be called wherever its name follows a dot.
"""

import dis
import functools
import sys
from collections import Counter
from collections.abc import Iterator
from enum import Enum, auto
from types import BuiltinFunctionType, CodeType, FunctionType, MethodType, ModuleType
from typing import Any, NamedTuple

from playertwo.core.sandbox.contents import read_cell
from playertwo.core.sandbox.cpython import space_of
from playertwo.core.sandbox.hidden import MEMBERS

_NEVER_A_GAMES = frozenset({"playertwo", "pygame", "numpy", "numba", *sys.stdlib_module_names})
#: The rules' methods that no search calls.
_UNSEARCHED = ("start", "set_up", "first_deal", "parse_position", "prepare", "draw", "show", "spot")
#: The modules through which a game can come to the clocks and events of a world.
_CLOCKS = frozenset({"time", "timeit", "sched", "pygame", "importlib"})
_CONSTRUCTORS = ("__new__", "__init__", "__post_init__")
#: Where the things that wrap a function keep it.
_WRAPPED = ("__func__", "__wrapped__", "fget", "fset", "func", "py_func")


class Kind(Enum):
    """Of a Space."""

    #: A module or class of the developer's.
    OWN = auto()
    #: One of an installed package whose objects are in the state. All of its variables count.
    INSTALLED = auto()
    #: The attributes of the rules and their classes, and what the game's functions capture.
    PRIVATE = auto()


class Space(NamedTuple):
    """A dict of variables."""

    #: Its module, class or object, if it has one.
    owner: Any
    variables: dict[str, Any]
    kind: Kind
    #: The names of those that a search can come to use.
    used: set[str]

    @property
    def name(self) -> str:
        if isinstance(self.owner, type):
            return self.owner.__name__
        if self.kind is Kind.PRIVATE:
            return "self" if self.owner is not None else "<captured>"
        file = str(self.variables.get("__file__") or self.variables.get("__name__"))
        folder, _, name = file.replace("\\", "/").removesuffix(".py").rpartition("/")
        return folder.rpartition("/")[2] if name == "__init__" else name


class Scope:
    """It grows as classes and functions are met in states."""

    def __init__(self, rules: object) -> None:
        #: By the id of each one's variables, in the order of meeting.
        self.spaces: dict[int, Space] = {}
        #: Every global name, and name after a dot, in the code that a search may run. One that may
        #: be of `pygame.image` is also there as "image.NAME".
        self.mentions: set[str] = set()
        #: How many of those functions have each name.
        self.functions_naming: Counter[str] = Counter()
        #: The global names that one of them has twice, as when it tests a variable and sets it.
        self.repeated: set[str] = set()
        #: The top-level packages that the game's modules import from.
        self.imports: set[str] = set()
        #: Whether a search may come to draw on NumPy's random generators.
        self.draws_by_numpy = False
        #: Whether it may come to read a clock, or pygame's events.
        self.keeps_time = False
        #: It changes whenever any of those does.
        self.version = 0
        self._home = type(rules).__module__.partition(".")[0]
        #: By id: the modules, classes and code that have been read; the classes given to `meet`.
        self._met: dict[int, object] = {}
        self._instantiated: dict[int, type] = {}
        self._waiting: list[object] = []
        self._classes: list[Space] = []
        self._packages: set[str] = set()
        self._rules = self._add(rules, vars(rules), Kind.PRIVATE)
        self._captured = self._add(None, {}, Kind.PRIVATE)
        self._rules_classes = type(rules).__mro__
        members = [item for owner in (*self._rules_classes, rules) for item in vars(owner).items()]
        self._rules_methods = {x for _, value in members for x in _functions_in(value)}
        self.meet(type(rules))
        for name, value in members:
            if not (name in _UNSEARCHED or name in _CONSTRUCTORS):
                self._waiting += _functions_in(value)
        self._work()

    def meet(self, value: object) -> None:
        """A module, a class whose instances a search is given, or a function that it may call."""
        if isinstance(value, type):
            if id(value) in self._instantiated:
                return
            self._instantiated[id(value)] = value
            for base in value.__mro__:
                self._add_package(base.__module__)
                self._note_numpy(base.__module__)
        elif isinstance(value, ModuleType):
            self._add_package(value.__name__)
        elif id(getattr(value, "__code__", None)) in self._met:
            return
        self._waiting += [value] if isinstance(value, type | ModuleType) else _functions_in(value)
        self._work(value)

    def _work(self, in_a_state: object = None) -> None:
        """What a closure in a state has captured is part of that state, and so is not named."""
        while self._waiting:
            value: Any = self._waiting.pop()
            key = value.__code__ if isinstance(value, FunctionType) else value
            if id(key) not in self._met and self._kind_of(_module_of(value)) is Kind.OWN:
                self._met[id(key)] = key
                self.version += 1
                if isinstance(value, type):
                    self._add_class(value)
                elif isinstance(value, ModuleType):
                    self._add_module(value, vars(value))
                else:
                    self._read(value)
                    if value is not in_a_state:
                        self._capture(value)
        self.keeps_time |= bool(self._packages) or not _CLOCKS.isdisjoint(self.imports)

    def _note_numpy(self, module: str) -> None:
        if module.startswith("numpy.random") and not self.draws_by_numpy:
            self.draws_by_numpy = True
            self.version += 1

    def _kind_of(self, module: str) -> Kind | None:
        package = module.partition(".")[0]
        if package in _NEVER_A_GAMES:
            return None
        file = str(getattr(sys.modules.get(module), "__file__", ""))
        is_installed = "site-packages" in file or "dist-packages" in file
        return Kind.INSTALLED if is_installed and package != self._home else Kind.OWN

    def _add(self, owner: object, variables: dict[str, Any], kind: Kind) -> Space:
        return self.spaces.setdefault(id(variables), Space(owner, variables, kind, set()))

    def _add_package(self, name: str) -> None:
        module = sys.modules.get(name)
        package = name.partition(".")[0]
        if module and self._kind_of(name) is Kind.INSTALLED and package not in self._packages:
            self.version += 1
            self._packages.add(package)
            for key, each in sorted(sys.modules.items()):
                if key.partition(".")[0] == package and isinstance(each, ModuleType):
                    self._add(each, vars(each), Kind.INSTALLED)
                    for value in list(vars(each).values()):
                        self.imports.add(_module_of(value).partition(".")[0])
                        self.draws_by_numpy |= _module_of(value).startswith("numpy")
                        if isinstance(value, type) and value.__module__ == key:
                            self._add(value, space_of(value), Kind.INSTALLED)

    def _add_module(self, module: ModuleType | None, variables: dict[str, Any]) -> Space:
        if id(variables) not in self.spaces:
            homes = dict.fromkeys(map(_module_of, list(variables.values())))
            self.imports.update(home.partition(".")[0] for home in homes)
            self._waiting += filter(None, map(sys.modules.get, homes))
            self._waiting += [value for value in variables.values() if isinstance(value, type)]
        return self._add(module, variables, Kind.OWN)

    def _add_class(self, kind: type) -> None:
        is_of_the_rules = kind in self._rules_classes
        space = self._add(kind, space_of(kind), Kind.PRIVATE if is_of_the_rules else Kind.OWN)
        self._waiting += filter(None, [*kind.__bases__, sys.modules.get(kind.__module__)])
        self._waiting += [value for value in space.variables.values() if isinstance(value, type)]
        if not is_of_the_rules:
            self._classes.append(space)
            for name in list(space.variables):
                is_special = (
                    name.startswith("__") and name not in _CONSTRUCTORS
                ) or name == MEMBERS
                if is_special or name in self.mentions or "getattr" in self.mentions:
                    self._use(space, name)

    def _read(self, function: FunctionType) -> None:
        module = sys.modules.get(function.__module__)
        is_its_module = module is not None and vars(module) is function.__globals__
        home = self._add_module(module if is_its_module else None, function.__globals__)
        code = function.__code__
        self.functions_naming.update({name for run in _names_in(code) for name in run})
        self.keeps_time |= _imports_something(code)
        self.repeated.update(
            x for x, n in Counter(run[0] for run in _names_in(code)).items() if n > 1
        )
        for first, *attributes in _names_in(code):
            holder = None
            if "image" in (first, *attributes) or not attributes:
                self.mentions.add(f"image.{(first, *attributes)[-1]}")
            if first == "self":
                holder = self._rules.owner if function in self._rules_methods else None
            elif first:
                self._mention(first, is_attribute=False)
                holder = self._use(home, first)
            if "random" in attributes and "numpy" in self.imports:
                self._note_numpy("numpy.random")
            for name in attributes:
                self._mention(name, is_attribute=True)
                holder = self._use_attribute(holder, name)
        if "globals" in code.co_names or "eval" in code.co_names:
            for name in list(home.variables):
                self._use(home, name)

    def _call_into_package(self, function: object) -> None:
        """A package may keep the game in a module's variables. No call is followed out of that."""
        if not isinstance(function, FunctionType) or id(function.__code__) in self._met:
            return
        module = sys.modules.get(function.__module__)
        if module is None or self._kind_of(module.__name__) is not Kind.INSTALLED:
            return
        self._met[id(function.__code__)], self.keeps_time = function.__code__, True
        self.version += 1
        space = self._add(module, vars(module), Kind.INSTALLED)
        for name in {run[0] for run in _names_in(function.__code__)}:
            space.used.add(name)
            called = space.variables.get(name)
            if isinstance(called, FunctionType) and called.__module__ == module.__name__:
                self._call_into_package(called)

    def _capture(self, function: FunctionType) -> None:
        cells = zip(function.__code__.co_freevars, function.__closure__ or (), strict=True)
        values = [(name, value) for name, cell in cells for value in read_cell(cell)]
        values += [(f"a default of {function.__name__}", x) for x in function.__defaults__ or ()]
        variables = self._captured.variables
        for name, value in values:
            name = name if name not in variables else f"{name} ({len(variables)})"
            variables[name] = value
            self._use(self._captured, name)

    def _mention(self, name: str, is_attribute: bool) -> None:
        is_new = name not in self.mentions
        self.mentions.add(name)
        for space in self._classes if is_attribute or (is_new and name == "getattr") else ():
            for each in list(space.variables) if name == "getattr" else [name]:
                self._use(space, each)

    def _use_attribute(self, holder: object, name: str) -> object:
        """Returns its value, if `holder` is the rules, or one of the game's modules or classes."""
        if not (holder is self._rules.owner or isinstance(holder, ModuleType | type)):
            return None
        if isinstance(holder, ModuleType) and self._kind_of(holder.__name__) is Kind.INSTALLED:
            self._call_into_package(vars(holder).get(name))
        classes = (holder if isinstance(holder, type) else type(holder)).__mro__
        spaces = (self.spaces.get(id(space_of(owner))) for owner in (holder, *classes))
        values = [self._use(space, name) for space in spaces if space]
        return next((value for value in values if value is not None), None)

    def _use(self, space: Space, name: str) -> object:
        value = space.variables.get(name)
        if name not in space.used:
            space.used.add(name)
            self._note_numpy(_module_of(value))
            self.keeps_time |= _module_of(value).partition(".")[0] in _CLOCKS
            self._waiting += _functions_in(value)
            if space.kind is not Kind.INSTALLED:
                self._call_into_package(value)
            if isinstance(value, type):
                made_by = (vars(base).get(x) for base in value.__mro__ for x in _CONSTRUCTORS)
                self._waiting += [value, *(x for each in made_by for x in _functions_in(each))]
            elif isinstance(value, ModuleType) and self._kind_of(value.__name__) is Kind.OWN:
                self._add_module(value, vars(value))
        return value


def _functions_in(value: object) -> list[FunctionType]:
    """Itself, or those that it wraps."""
    if isinstance(value, type) or not (callable(value) or hasattr(type(value), "__get__")):
        return []
    found = [value] if isinstance(value, FunctionType) else []
    wrapped = (_attribute(value, name) for name in _WRAPPED)
    return found + [each for inner in wrapped if inner for each in _functions_in(inner)]


def _attribute(value: object, name: str) -> object:
    """Without the object's own `__getattr__`, which might answer to any name."""
    try:
        return object.__getattribute__(value, name)
    except AttributeError:
        return None


@functools.lru_cache(maxsize=4096)
def _names_in(code: CodeType) -> list[list[str]]:
    """Each run of names with dots between them. The first is a global, "self", or else empty."""
    return [run for run in _runs(code) if run != [""] and run != ["self"]]


def _runs(code: CodeType) -> Iterator[list[str]]:
    run = [""]
    for step in dis.get_instructions(code):
        if step.opname in ("LOAD_ATTR", "LOAD_METHOD", "LOAD_SUPER_ATTR", "STORE_ATTR"):
            run.append(step.argval)
        elif step.opname != "EXTENDED_ARG":
            yield run
            last = step.argval[-1:] if isinstance(step.argval, tuple) else (step.argval,)
            is_self = step.opname != "LOAD_CONST" and last == ("self",)
            run = [step.argval if step.opname.endswith("_GLOBAL") else "self" * is_self]
    yield run
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _runs(constant)


def _imports_something(code: CodeType) -> bool:
    inner = (each for each in code.co_consts if isinstance(each, CodeType))
    return dis.opmap["IMPORT_NAME"] in code.co_code[::2] or any(map(_imports_something, inner))


def _module_of(value: object) -> str:
    """The name of a module, or else of the one that a value comes from."""
    if isinstance(value, ModuleType):
        return value.__name__
    if isinstance(value, BuiltinFunctionType | MethodType):  # as `from numpy.random import rand`
        return _module_of(value.__self__)
    return str((value if isinstance(value, type | FunctionType) else type(value)).__module__)
