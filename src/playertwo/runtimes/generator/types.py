"""The types of the portable subset, and reading them from annotations."""

import collections.abc as abc
import dataclasses
import enum
import types
import typing
from dataclasses import dataclass
from typing import Any

from playertwo.core.model.storage import Items, StackMove
from playertwo.core.variables import Move, State
from playertwo.runtimes.generator.manifest import STAND_INS
from playertwo.runtimes.portable.native import Data


class UnportableError(Exception):
    """Some Python lies outside the subset."""


@dataclass
class Type:
    """An `unknown` one is that of an empty list's items, and is settled by their first use."""

    kind: str
    #: The items', the key's and value's, or the result's.
    parts: tuple["Type", ...] = ()
    #: For a record or a class.
    python: Any = None

    @property
    def item(self) -> "Type":
        return self.parts[-1]

    @property
    def present(self) -> "Type":
        """Itself, once it is known not to be None."""
        return self.item if self.kind == "optional" else self

    @property
    def is_number(self) -> bool:
        return self.kind in ("int", "float")

    def settle(self, known: "Type") -> None:
        """Wherever either is unknown, it becomes the other."""
        if self.kind == "unknown":
            self.kind, self.parts, self.python = known.kind, known.parts, known.python
        elif known.kind == "unknown":
            known.settle(self)
        elif self.kind == known.kind:
            for own, other in zip(self.parts, known.parts, strict=False):
                own.settle(other)

    def with_generic(self, given: "Type") -> "Type":
        if self.kind == "generic":
            return given
        parts = tuple(part.with_generic(given) for part in self.parts)
        return Type(self.kind, parts, self.python)

    @property
    def is_generic(self) -> bool:
        return self.kind == "generic" or any(part.is_generic for part in self.parts)


INT, FLOAT, BOOL, TEXT, NONE = map(Type, ("int", "float", "bool", "text", "none"))
#: A game's own state or move, which is only handed back; and data as JSON has it.
OPAQUE, DATA = Type("opaque"), Type("data")

_PLAIN: dict[Any, Type] = {
    int: INT,
    float: FLOAT,
    bool: BOOL,
    str: TEXT,
    abc.Hashable: TEXT,
    None: NONE,
    types.NoneType: NONE,
    Data: DATA,
    **dict.fromkeys((Any, object, State, Move, StackMove), OPAQUE),
}
_LISTS = (list, abc.Sequence, abc.Iterable, Items)


def unknown() -> Type:
    return Type("unknown")


def list_of(item: Type) -> Type:
    return Type("list", (item,))


def dict_of(key: Type, value: Type) -> Type:
    """A key of several parts is kept as text."""
    return Type("dict", (TEXT if key.kind in ("list", "tuple") else key, value))


def optional(present: Type) -> Type:
    return (
        present if present.kind in ("optional", "opaque", "data") else Type("optional", (present,))
    )


def is_record(kind: object) -> bool:
    """Plain fields, with no identity of its own."""
    if not isinstance(kind, type):
        return False
    return hasattr(kind, "_fields") or (dataclasses.is_dataclass(kind) and "__eq__" in vars(kind))


def type_of(hint: Any) -> Type:
    origin, parts = typing.get_origin(hint), typing.get_args(hint)
    if hint in STAND_INS or origin in STAND_INS:
        return type_of(STAND_INS.get(hint) or STAND_INS[origin])
    if hint in _PLAIN:
        return _PLAIN[hint]
    if isinstance(hint, typing.TypeVar):
        return Type("generic")
    if origin in (typing.Union, types.UnionType) and len(parts) == 2 and types.NoneType in parts:
        return optional(type_of(parts[0]))
    if origin in _LISTS or (origin is tuple and parts[-1] is ...):
        return list_of(type_of(parts[0]))
    if origin is tuple:
        return Type("tuple", tuple(map(type_of, parts)))
    if origin in (dict, abc.Mapping):
        return dict_of(*map(type_of, parts))
    if origin in (set, frozenset):
        return dict_of(type_of(parts[0]), BOOL)
    if origin is abc.Generator:
        return Type("work", (type_of(parts[2]),))
    kind = origin or hint
    if isinstance(kind, type) and issubclass(kind, enum.IntEnum):
        return INT
    if isinstance(kind, type) and kind.__module__.startswith("playertwo"):
        return Type("record" if is_record(kind) else "class", python=kind)
    raise UnportableError(f"the type {hint} is not portable")
