"""Finding what a game keeps outside its own objects, in its modules and classes."""

import functools
import sys
from collections.abc import Iterator
from types import BuiltinFunctionType, FunctionType, MethodType, ModuleType
from typing import Any, NamedTuple

from playertwo.core.action import stand_ins
from playertwo.core.action.rules import ActionRules
from playertwo.core.action.stand_ins import FrameClock, Silent, is_pygames, is_sound
from playertwo.core.states.contents import is_plain

_LIBRARIES = frozenset({"playertwo", "pygame", "numpy", *sys.stdlib_module_names})


class Swap(NamedTuple):
    """A module's or class's variable, and what replaces it during a simulated frame."""

    space: dict[Any, Any]
    name: Any
    usual: Any
    stand_in: Any


class Surroundings(NamedTuple):
    """All that a game's code can reach outside the objects that are copied."""

    #: The globals of each of the game's modules.
    modules: list[dict[str, Any]]
    #: Those modules and their classes, less the ones that the rules list as shared.
    unshared: list[Any]
    clocks_and_devices: list[Swap]
    sounds: list[Swap]
    surfaces: list[Any]
    #: The ids of objects such as `EMPTY = Cell()`, which it may compare by identity.
    constants: frozenset[int]
    uses_numpy: bool


@functools.lru_cache(maxsize=64)
def surroundings_of(rules: ActionRules) -> Surroundings:
    modules = _modules_from(type(rules))
    owners = [sys.modules[space["__name__"]] for space in modules]
    owners += [x for space in modules for x in space.values() if _is_defined_in(x, space)]
    unshared = [owner for owner in owners if owner not in rules.shared]
    tables = [value for space in modules for value in space.values() if type(value) is dict]
    held = [(space, name, value) for space in modules + tables for name, value in space.items()]
    clocks = [Swap(*each, FrameClock()) for each in held if is_pygames(each[2], "Clock")]
    sounds = [Swap(*each, Silent()) for each in held if is_sound(type(each[2]))]
    if mixer := sys.modules.get("pygame.mixer"):
        sounds.append(Swap(vars(mixer), "music", getattr(mixer, "music", None), Silent()))
    named = [x for owner in unshared for name, x in vars(owner).items() if name.isupper()]
    leaves = [x for x in named if hasattr(x, "__dict__") and is_plain(tuple(vars(x).values()))]
    used = {_module_of(value).partition(".")[0] for space in modules for value in space.values()}
    return Surroundings(
        modules=modules,
        unshared=unshared,
        clocks_and_devices=[*_library_swaps(modules), *clocks],
        sounds=sounds,
        surfaces=[value for _, _, value in held if is_pygames(value, "Surface")],
        constants=frozenset(map(id, leaves)),
        uses_numpy="numpy" in used,
    )


def variables_of(owner: object) -> dict[str, Any]:
    """Of a class or module: all but its code, and whatever of ours it holds."""
    space = vars(owner)
    return {name: space[name] for name in _variable_names(owner, len(space)) if name in space}


@functools.lru_cache(maxsize=1024)
def _variable_names(owner: object, count: int) -> list[str]:
    """`count` is of all its names, so that a new one is noticed."""
    imported = getattr(sys.modules.get("pygame.locals"), "__dict__", {})
    return [
        name
        for name, value in vars(owner).items()
        if not (name.startswith("__") or name == "_abc_impl" or _is_no_data(value))
        and not (name in imported and imported[name] is value)
    ]


def _is_no_data(value: object) -> bool:
    is_code = callable(value) or isinstance(value, ModuleType) or hasattr(type(value), "__get__")
    is_tool = type(value).__module__.partition(".")[0] in ("playertwo", "logging")
    return is_code or isinstance(value, ActionRules) or (is_tool and not _is_stand_in(value))


def _is_stand_in(value: object) -> bool:
    return isinstance(value, Silent | FrameClock)


def _library_swaps(modules: list[dict[str, object]]) -> Iterator[Swap]:
    for place in (place for place in stand_ins.ANSWERS if place[0] in sys.modules):
        home = vars(sys.modules[place[0]])
        usual = getattr(home[place[1]], "__wrapped__", home[place[1]])
        stand_in = stand_ins.stand_in_at(place, usual)
        yield Swap(home, place[1], usual, stand_in)
        for space in modules:  # `from time import time` binds it there too
            yield from (Swap(space, x, usual, stand_in) for x in space if space[x] is usual)


def _is_defined_in(value: object, space: dict[str, object]) -> bool:
    return isinstance(value, type) and value.__module__ == space["__name__"]


def _modules_from(kind: type) -> list[dict[str, Any]]:
    """The module of the class, and those of the user's that it uses, and so on."""
    names = list(dict.fromkeys(base.__module__ for base in kind.__mro__))
    spaces = []
    for name in names:  # grows as more are found
        space = getattr(sys.modules.get(name), "__dict__", None)
        is_installed = name != kind.__module__ and "-packages" in str(
            space and space.get("__file__")
        )
        if space is None or name.partition(".")[0] in _LIBRARIES or is_installed:
            continue
        spaces.append(space)
        used = dict.fromkeys(map(_module_of, list(space.values())))
        names += [each for each in used if each not in names]
    return spaces


def _module_of(value: object) -> str:
    """The name of a module, or else of the one that a value comes from."""
    if isinstance(value, ModuleType):
        return value.__name__
    if isinstance(value, BuiltinFunctionType | MethodType):  # as `from numpy.random import rand`
        return _module_of(value.__self__)
    return str((value if isinstance(value, type | FunctionType) else type(value)).__module__)
