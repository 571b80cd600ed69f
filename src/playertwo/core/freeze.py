"""A snapshot of any state that can be compared and hashed."""

from collections.abc import Hashable, Mapping
from enum import Enum
from typing import Any

_ATOMS = frozenset({int, float, bool, str, bytes, type(None)})


def freeze(value: Any) -> Hashable:
    """Equal for states with equal contents, whatever mix of containers and objects they are."""
    if type(value) in _ATOMS or isinstance(value, Enum):
        return value  # type: ignore[no-any-return]
    if isinstance(value, list | tuple):
        return tuple([item if type(item) in _ATOMS else freeze(item) for item in value])
    if isinstance(value, Mapping):
        return frozenset([(key, freeze(item)) for key, item in value.items()])
    if isinstance(value, set | frozenset):
        return frozenset(value)
    if hasattr(value, "tobytes") and getattr(value, "dtype", None) != "O":
        return bytes(value.tobytes())
    if hasattr(value, "__iter__"):
        return freeze(list(value))
    if callable(value):
        return value  # type: ignore[no-any-return]
    contents = value.__getstate__()
    return value if contents is None and not hasattr(value, "__dict__") else freeze(contents)
