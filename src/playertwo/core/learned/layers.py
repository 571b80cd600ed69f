"""The ways in which people store a board. Each layer gives a plain value for every cell."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from itertools import chain
from typing import Any, TypeAlias

from playertwo.core.learned.paths import Path, Viewer, getter, summary_getter

#: From what the layer's path leads to, to the cells in rows.
CellReader: TypeAlias = Callable[[Any], Iterable[Any]]


@dataclass(frozen=True)
class Layer(ABC):
    """Where a board, or one kind of its pieces, is kept."""

    path: Path

    @abstractmethod
    def reader(self, size: int, viewer: Viewer) -> CellReader:
        """For a board of `size` cells."""


@dataclass(frozen=True)
class Cells(Layer):
    """A string, a flat list or an array, from the item at `start` on."""

    start: int = 0
    #: Where the cells are objects: the paths within one that tell what it is.
    what: tuple[Path, ...] = ()

    def reader(self, size: int, viewer: Viewer) -> CellReader:
        stretch = slice(self.start, self.start + size)
        return _summarised(lambda value: _flat(value)[stretch], self.what, viewer)


@dataclass(frozen=True)
class Planes(Layer):
    """An array with several numbers for each cell, along its first axis or else its last."""

    planes: int
    is_last: bool = False

    def reader(self, size: int, viewer: Viewer) -> CellReader:
        stretches = [
            slice(plane, None, self.planes) if self.is_last else slice(plane * size, None)
            for plane in range(self.planes)
        ]
        return lambda value: zip(*map(_flat(value).__getitem__, stretches), strict=False)


@dataclass(frozen=True)
class Rows(Layer):
    """A list of lists or of strings. A short row, such as a column of discs, is filled up."""

    columns: int
    what: tuple[Path, ...] = ()

    def reader(self, size: int, viewer: Viewer) -> CellReader:
        columns, blanks = self.columns, [None] * self.columns

        def cells(rows: Any) -> Iterable[Any]:
            return chain.from_iterable(
                [row if len(row) == columns else [*row, *blanks][:columns] for row in rows]
            )

        return _summarised(cells, self.what, viewer)


@dataclass(frozen=True)
class Bits(Layer):
    """A bitboard, with the first cell in its lowest bit."""

    def reader(self, size: int, viewer: Viewer) -> CellReader:
        mask, form = (1 << size) - 1, f"0{size}b"
        return lambda value: format(int(value) & mask, form)[::-1]


@dataclass(frozen=True)
class Pieces(Layer):
    """A set or list of things that know their places, or a dict's (place, piece) pairs."""

    #: The paths within one to its row and column; or only to its cell's number.
    where: tuple[Path, ...]
    #: The least of each of those, and how many values it can have.
    origin: tuple[int, ...]
    extent: tuple[int, ...]
    what: tuple[Path, ...] = ()

    def reader(self, size: int, viewer: Viewer) -> CellReader:
        getters = [getter(path, viewer) for path in self.where]
        axes = list(zip(getters, self.origin, self.extent, strict=True))
        summary = summary_getter(self.what, viewer)

        def cells(pieces: Any) -> list[Any]:
            found: list[Any] = [None] * size
            for piece in pieces.items() if isinstance(pieces, Mapping) else pieces:
                cell = 0
                for get, origin, extent in axes:
                    place = get(piece)
                    if place is None or not 0 <= place - origin < extent:
                        break
                    cell = cell * extent + int(place - origin)
                else:
                    found[cell] = _first_of(found[cell], summary(piece))
            return found

        return cells


def _first_of(present: Any, piece: tuple[Any, ...]) -> Any:
    """Of two pieces in one cell. A set's order must not decide it."""
    return piece if present is None else min(present, piece, key=repr)


def _flat(value: Any) -> Any:
    return value.ravel().tolist() if hasattr(value, "ravel") else value


def _summarised(cells: CellReader, what: tuple[Path, ...], viewer: Viewer) -> CellReader:
    if not what:
        return cells
    summary = summary_getter(what, viewer)
    return lambda value: [None if cell is None else summary(cell) for cell in cells(value)]
