"""The variables of the modules and classes that rules list as `shared`: a part of the game's state
that is not in its objects."""

import functools
import sys
from collections.abc import Callable, Container, Sequence
from types import ModuleType
from typing import Any, TypeAlias

from playertwo.core.sandbox.contents import READERS, read_identity
from playertwo.core.sandbox.introspection import is_the_toolkits

#: For each of the modules and classes, its variables.
Values: TypeAlias = list[dict[str, Any]]


def shared_by(rules: object) -> tuple[Any, ...]:
    """Rules may have a `shared` of their own, so only a list of modules and classes counts."""
    listed = vars(rules).get("shared", getattr(type(rules), "shared", ()))
    is_ours = isinstance(listed, list | tuple) and all(
        isinstance(x, type | ModuleType) for x in listed
    )
    return tuple(listed) if is_ours else ()


class Variables:
    """Reads and writes them."""

    def __init__(
        self, owners: Sequence[Any], counted: Callable[[Any], Container[str]] | None = None
    ) -> None:
        """`counted` gives the names that matter in each owner, if not all of them do."""
        self._owners, self._counted = owners, counted

    def read(self) -> Values:
        return [self._of(owner) for owner in self._owners]

    def swap(self, values: Values) -> Values:
        """Returns those that were in place."""
        outgoing = self.read()
        for owner, old, new in zip(self._owners, outgoing, values, strict=True):
            for name in old.keys() - new.keys():
                delattr(owner, name)
            for name, value in new.items():
                setattr(owner, name, value)
        return outgoing

    def _of(self, owner: Any) -> dict[str, Any]:
        space = vars(owner)
        counted = self._counted(owner) if self._counted else space
        names = _variable_names(owner, len(space))
        return {name: space[name] for name in names if name in space and name in counted}


@functools.lru_cache(maxsize=1024)
def _variable_names(owner: object, count: int) -> list[str]:
    """All but its code, and whatever of ours it holds. `count` is there to notice a new name."""
    imported = getattr(sys.modules.get("pygame.locals"), "__dict__", {})
    return [
        name
        for name, value in vars(owner).items()
        if not (name.startswith("__") or name == "_abc_impl" or is_left_in_place(value))
        and not (name in imported and imported[name] is value)
    ]


def is_left_in_place(value: object) -> bool:
    """Whether a variable with this value stays out of copies, even in what is listed."""
    kind = type(value)
    is_code = callable(value) or isinstance(value, ModuleType) or hasattr(kind, "__get__")
    is_tool = READERS[kind] is read_identity or (READERS[kind] and is_the_toolkits(kind))
    return is_code or bool(is_tool)
