"""The types of what a stack of states gives a search to hold.

Each kind of stack has its own version of the first four, and a search only hands them back.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NewType, Protocol, Self, TypeAlias, TypeVar, overload

#: What the steps work on.
Memory = NewType("Memory", object)
#: A transposition table.
Table = NewType("Table", object)
#: A move of the stack's own copy of a state. It may hold a piece of that state.
StackMove = NewType("StackMove", object)
#: What finds a move again after the search has left its state.
Bookmark = NewType("Bookmark", object)

Item = TypeVar("Item")


class Items(Protocol[Item]):
    """A list for plain rules, or a NumPy array for compiled ones. Its length is fixed."""

    def __len__(self) -> int: ...

    def __iter__(self) -> Iterator[Item]: ...

    @overload
    def __getitem__(self, index: int, /) -> Item: ...

    @overload
    def __getitem__(self, index: slice, /) -> Self: ...

    @overload
    def __setitem__(self, index: int, item: Item, /) -> None: ...

    @overload
    def __setitem__(self, index: slice, items: Iterable[Item], /) -> None: ...


Ints: TypeAlias = Items[int]
Floats: TypeAlias = Items[float]
#: For each ply, the moves that were last listed there.
MoveLists: TypeAlias = Sequence[Items[StackMove]]
