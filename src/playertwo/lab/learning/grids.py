"""A board's geometry: its lines and blocks of cells, and the ways to turn or mirror it."""

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

#: Some cells, by their numbers.
Window: TypeAlias = tuple[int, ...]
#: The cell that each cell becomes.
Mapping: TypeAlias = tuple[int, ...]

_DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))
_SHORTEST_LINE = 3


class Grid(NamedTuple):
    """Cells in rows. The last row may be short."""

    size: int
    columns: int
    #: The cells that ever change. The others are padding, or squares that are not played on.
    live: frozenset[int]

    @property
    def rows(self) -> int:
        return -(-self.size // self.columns)

    def shape_of(self, window: Window) -> tuple[tuple[int, int], ...]:
        """Each cell's row and column, from the first one's."""
        places = [divmod(cell, self.columns) for cell in window]
        return tuple((row - places[0][0], column - places[0][1]) for row, column in places)

    def blocks(self, height: int, width: int) -> list[Window]:
        """Every block of that size, lying either way."""
        found = []
        for rows, columns in {(height, width), (width, height)}:
            rows, columns = min(rows, self.rows), min(columns, self.columns)
            corners = itertools.product(
                range(self.rows - rows + 1), range(self.columns - columns + 1)
            )
            for top, left in corners:
                places = itertools.product(range(top, top + rows), range(left, left + columns))
                found.append(self._live(row * self.columns + column for row, column in places))
        return sorted({window for window in found if len(window) > 1})

    def runs(self, length: int, longest: int = 0, diagonals: bool = True) -> list[Window]:
        """Every `length` cells in a line. A line of up to `longest` is taken whole."""
        found: set[Window] = set()
        for line in self._lines(_DIRECTIONS if diagonals else _DIRECTIONS[:2]):
            if _SHORTEST_LINE <= len(line) <= longest:
                found.add(line)
            else:
                found.update(line[at : at + length] for at in range(len(line) - length + 1))
        return sorted(found)

    def doubled(self, window: Window, step: tuple[int, int]) -> Window:
        """With the cell that is one step on from each of its own."""
        places = [divmod(cell, self.columns) for cell in window]
        beyond = [(row + step[0], column + step[1]) for row, column in places]
        cells = (row * self.columns + column for row, column in beyond if self._has(row, column))
        return tuple(sorted({*window, *self._live(cells)}))

    def forwards(self, symmetries: Sequence[Mapping]) -> tuple[int, int] | None:
        """On a board that has one mirror, a step along it: the way that pieces fall or advance."""
        moved = [(a, b) for each in symmetries for a, b in enumerate(each) if a != b]
        if len(symmetries) == 2 and all(a // self.columns == b // self.columns for a, b in moved):
            return 1, 0
        if len(symmetries) == 2 and all(a % self.columns == b % self.columns for a, b in moved):
            return 0, 1
        return None

    def turnings(self) -> list[Mapping]:
        """The mirrorings and quarter turns that take the live cells to themselves."""
        places = {cell: divmod(cell, self.columns) for cell in self.live}
        top, left = (min(axis) for axis in zip(*places.values(), strict=True))
        bottom, right = (max(axis) for axis in zip(*places.values(), strict=True))
        found = []
        for flips, mirrors, transposes in itertools.product((False, True), repeat=3):
            images = list(range(self.size))
            for cell, (row, column) in places.items():
                down = bottom - row if flips else row - top
                across = right - column if mirrors else column - left
                down, across = (across, down) if transposes else (down, across)
                is_inside = left + across < self.columns
                images[cell] = (top + down) * self.columns + left + across if is_inside else -1
            if {images[cell] for cell in self.live} == self.live:
                found.append(tuple(images))
        return list(dict.fromkeys(found))

    def _lines(self, directions: tuple[tuple[int, int], ...]) -> Iterator[Window]:
        for (down, across), first in itertools.product(directions, range(self.size)):
            row, column = divmod(first, self.columns)
            if not self._has(row - down, column - across):
                line = []
                while self._has(row, column):
                    line.append(row * self.columns + column)
                    row, column = row + down, column + across
                yield self._live(iter(line))

    def _has(self, row: int, column: int) -> bool:
        return row >= 0 and 0 <= column < self.columns and row * self.columns + column < self.size

    def _live(self, cells: Iterator[int]) -> Window:
        return tuple(cell for cell in cells if cell in self.live)
