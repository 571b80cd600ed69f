"""The type variables for a game's own states and moves. One that is left out is `Any`."""

from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:  # Python's own TypeVar has no default before 3.13
    import typing_extensions

    State = typing_extensions.TypeVar("State", default=Any)
    Move = typing_extensions.TypeVar("Move", default=Any)
else:
    State = TypeVar("State")
    Move = TypeVar("Move")
