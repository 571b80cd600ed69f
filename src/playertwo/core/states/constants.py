"""Finding a game's constants: objects such as `EMPTY = object()` or `CROSS = Mark("x")`.

Rules often compare those by identity, which a deep copy of the state would break. So copies share
them. That takes nothing from a copy's isolation, since the rules reach them by name anyway. Only an
object that holds nothing but atoms counts, which leaves out a live board that has a global name.
"""

import dis
import functools
import inspect
import sys
from collections.abc import Iterable, Iterator
from types import CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple

from playertwo.core.states.contents import READERS, attributes_of, is_plain, is_record

#: The methods that a search calls. What only `start` or `draw` names may be a live object.
_SEARCHED = ("turn", "moves", "play", "make", "unmake", "outcome", "features", "reward", "odds")
_SEARCHED_TOO = (
    "forcing_moves",
    "follow_ups",
    "key",
    "points",
    "tick",
    "reflex",
    "view",
    "deal",
    "roll",
)
_NOT_THE_GAME = frozenset({"playertwo", "numpy", "numba", "pygame", *sys.stdlib_module_names})
_LONGEST_TABLE = 256


class _Named(NamedTuple):
    """The objects that a game's code refers to by name."""

    #: Globals, class attributes and captured variables, each with its name.
    values: list[tuple[str, Any]]
    #: Every name that follows a dot, which may be an attribute of the rules.
    attributes: set[str]


def constants_of(rules: object, changes_states: bool) -> dict[int, Any]:
    """By id, in an order that is the same on every run.

    If the rules change states in place, a list or dict is taken to hold constants only if its name
    is in capitals. Otherwise it may be a piece of the live game, which a search must not touch.
    """
    kind: type = type(rules)
    attributes = _named_by(kind).attributes
    own = [(name, value) for name, value in vars(rules).items() if name in attributes]
    return _constants_of_class(kind, changes_states) | _constants_among(own, changes_states)


@functools.lru_cache(maxsize=256)
def _constants_of_class(kind: type, changes_states: bool) -> dict[int, Any]:
    return _constants_among(_named_by(kind).values, changes_states)


def _constants_among(values: list[tuple[str, object]], changes_states: bool) -> dict[int, Any]:
    found: dict[int, object] = {}
    for name, value in values:
        tables = (tuple,) if changes_states and not name.isupper() else (tuple, list, dict)
        found |= {id(each): each for each in _constants_in(value, tables, depth=2)}
    return found


def _constants_in(value: Any, tables: tuple[type, ...], depth: int) -> Iterator[Any]:
    if type(value) in tables:
        if depth and len(value) <= _LONGEST_TABLE:
            for item in [*value, *value.values()] if type(value) is dict else value:
                yield from _constants_in(item, tables, depth - 1)
    elif is_record(type(value)):
        held = attributes_of(value).values()
        if all(READERS[type(item)] is None or is_plain(item) for item in held):
            yield value


@functools.lru_cache(maxsize=256)
def _named_by(kind: type) -> _Named:
    """What the searched methods name, and in turn the functions and methods that they name."""
    holders = _holders_near(kind)
    named = _Named([], set())
    functions: list[FunctionType] = []

    def meet(name: str, value: object) -> None:
        value = getattr(value, "fget", None) if isinstance(value, property) else value
        value = value.__func__ if isinstance(value, staticmethod | classmethod) else value
        if not isinstance(value, FunctionType):
            named.values.append((name, value))
        elif value not in functions and _is_the_games(value.__module__):
            functions.append(value)

    def meet_attribute(name: str) -> None:
        if name not in named.attributes:
            named.attributes.add(name)
            for holder in holders:
                # A module's lower-case variable is more likely to share the name by chance.
                is_variable = isinstance(holder, ModuleType) and not name.isupper()
                value = vars(holder).get(name)
                if not is_variable or isinstance(value, FunctionType):
                    meet(name, value)

    for name in (*_SEARCHED, *_SEARCHED_TOO):
        meet_attribute(name)
    for function in functions:  # grows as they are met
        for step in _instructions(function.__code__):
            if step.opname == "LOAD_GLOBAL":
                meet(step.argval, function.__globals__.get(step.argval))
            elif step.opname in ("LOAD_ATTR", "LOAD_METHOD"):
                meet_attribute(step.argval)
        for name, value in _captured_by(function):
            meet(name, value)
    return named


def _holders_near(kind: type) -> list[type | ModuleType]:
    """The rules' classes, and the game's own modules and classes that their modules can name."""
    modules = _own(sys.modules.get(base.__module__) for base in kind.__mro__)
    modules += _own(value for module in modules for value in vars(module).values())
    members = [value for module in modules for value in vars(module).values()]
    classes = [kind, *(member for member in members if isinstance(member, type))]
    bases = [base for each in classes for base in each.__mro__ if _is_the_games(base.__module__)]
    return list(dict.fromkeys([*bases, *modules]))


def _own(values: Iterable[object]) -> list[ModuleType]:
    return [each for each in values if inspect.ismodule(each) and _is_the_games(each.__name__)]


def _is_the_games(module: object) -> bool:
    return str(module).partition(".")[0] not in _NOT_THE_GAME


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _instructions(constant)


def _captured_by(function: FunctionType) -> Iterator[tuple[str, Any]]:
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        try:
            yield name, cell.cell_contents
        except ValueError:  # not assigned yet
            continue
