"""Paths into a game's own objects. They lead only through data, so a stored one runs no code."""

import functools
import operator
from collections.abc import Callable, Iterable
from enum import Enum
from typing import Any, NamedTuple, TypeAlias

Getter: TypeAlias = Callable[[Any], Any]

#: What following a path raises where this position has nothing at its end.
ABSENT = (LookupError, AttributeError, TypeError)


class Step(NamedTuple):
    """An object's field; a list's item; a dict's value, by its key or as the nth; or, of a list
    with an item for each seat, that of the seat so many after the one whose position this is."""

    kind: str
    key: Any


Path: TypeAlias = tuple[Step, ...]


class Viewer(NamedTuple):
    """The seat for which positions are read, and how many seats there are."""

    seat: int
    seats: int


def getter(path: Path, viewer: Viewer) -> Getter:
    steps = [_step_getter(step, viewer) for step in path]
    if len(steps) == 1:
        return steps[0]

    def follow(value: Any) -> Any:
        for step in steps:
            value = step(value)
        return value

    return follow


def summary_getter(paths: Iterable[Path], viewer: Viewer) -> Getter:
    """Gives what is at the end of each path as a tuple, with None where there is nothing."""
    getters = [getter(path, viewer) for path in paths]

    def summary(value: Any) -> tuple[Any, ...]:
        found = []
        for get in getters:
            try:
                found.append(get(value))
            except ABSENT:
                found.append(None)
        return tuple(found)

    return summary


def label_of(value: Any) -> str:
    """A plain value as text, which is the same in every process, and for equal values."""
    if isinstance(value, tuple):
        return f"({','.join(map(label_of, value))})"
    if isinstance(value, Enum) and not isinstance(value, int | str):
        return str(value.name)
    if isinstance(value, str):
        return str.__repr__(value)
    if hasattr(value, "__float__"):
        return f"{float(value):.12g}"
    return "None" if value is None else type(value).__name__


def path_name(path: Path) -> str:
    """As Python would write it."""
    forms = {"field": ".{}", "item": "[{}]", "key": "[{!r}]", "value": "[#{}]", "seat": "[seat+{}]"}
    return "".join(forms[kind].format(key) for kind, key in path).replace("+0]", "]")


def _step_getter(step: Step, viewer: Viewer) -> Getter:
    if step.kind == "field":
        return functools.partial(_field, step.key)
    if step.kind == "key":  # indexing would add it to a defaultdict
        return operator.methodcaller("get", step.key)
    if step.kind == "value":
        return lambda mapping: list(mapping.values())[step.key]
    key = (viewer.seat + step.key) % viewer.seats if step.kind == "seat" else step.key
    return operator.itemgetter(key)


def _field(name: str, value: Any) -> Any:
    kind: type = type(value)
    if _is_computed(kind, name):
        raise AttributeError(name)
    return object.__getattribute__(value, name)


@functools.lru_cache(maxsize=4096)
def _is_computed(kind: type, name: str) -> bool:
    """Whether the class has a property or the like of that name, and not a slot or tuple field."""
    member = next((vars(base)[name] for base in kind.__mro__ if name in vars(base)), None)
    is_stored = type(member).__name__ in ("member_descriptor", "_tuplegetter")
    return hasattr(member, "__get__") and not is_stored
