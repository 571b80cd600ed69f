"""Laying patterns over what is read.

While it learns, a pattern's weight is a sum of *terms*: what those codes are worth in that place,
with that seat to move, at that stage of the game, and anywhere on the board. The general ones learn
quickly, and the particular ones correct them. In the end they are added into the pattern's table.
"""

import math
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from playertwo.lab.learning.grids import Grid, Mapping, Window

#: The most entries in the table of a block or a run, and in that of a whole line.
_BLOCK_ENTRIES, _LINE_ENTRIES = 1000, 7000
#: With many codes, as numbered tiles have, so many cells are still read together.
_LEAST_CELLS = 4
_BLOCKS = ((2, 2), (2, 3), (3, 3), (3, 4), (4, 4))
#: Of one board: past these, its patterns are smaller or fewer.
_MOST_ENTRIES, _MOST_PATTERNS = 2_500_000, 400


#: The kinds of term. One of cells is 0 where they are all empty, since all such would only repeat
#: each other. A linear one does not look up its slot, but multiplies its weight by that number.
PLAIN, CELLS, LINEAR = "plain", "cells", "linear"
#: The slot that tells who is to move.
MOVER = 0


class Term(NamedTuple):
    """Some slots, and the number of the table that they share with others."""

    slots: tuple[int, ...]
    #: One more slot, such as the stage of the game, or none.
    context: tuple[int, ...]
    table: int
    kind: str
    #: If it counts for one mover only, that one's code.
    only_for: int | None = None
    #: If it reads its table for the other colour: what each code becomes. It then counts against.
    recolouring: tuple[int, ...] = ()

    @property
    def all_slots(self) -> tuple[int, ...]:
        return *self.slots, *self.context, *(() if self.only_for is None else (MOVER,))


class Reversal(NamedTuple):
    """How a duel's board looks from the other side: what each cell and each code becomes."""

    mapping: Mapping
    recolouring: tuple[int, ...]


class Terms:
    """Gathers terms, and numbers their tables."""

    def __init__(self, sizes: Sequence[int]) -> None:
        self._sizes = sizes
        self._tables: dict[Hashable, int] = {}
        self._terms: dict[Term, None] = {}

    def __iter__(self) -> Iterator[Term]:
        return iter(self._terms)

    def add(self, kind: str, slots: Window, contexts: Sequence[int], name: Hashable) -> None:
        """A term for the slots alone, and one with each context. Those of one name share tables."""
        for context in [(), *((each,) for each in contexts if each not in slots)]:
            table = self._tables.setdefault((name, context, kind), len(self._tables))
            self._terms[Term(slots, context, table, kind)] = None

    def add_single(self, slot: int, contexts: Sequence[int], is_number: bool) -> None:
        self.add(PLAIN, (slot,), contexts, slot)
        if is_number and self._sizes[slot] > 3:
            self.add(LINEAR, (slot,), contexts, slot)

    def add_for_the_mover(
        self,
        first: int,
        window: Window,
        contexts: Sequence[int],
        name: Hashable,
        reversal: Reversal,
    ) -> None:
        """As `add` for cells, with one table for both seats, each reading it from its own side."""
        slots = tuple(first + cell for cell in window)
        opposite = tuple(first + reversal.mapping[cell] for cell in window)
        for context in [(), *((each,) for each in contexts if each != MOVER)]:
            table = self._tables.setdefault((name, context, reversal), len(self._tables))
            self._terms[Term(slots, context, table, CELLS, 0)] = None
            self._terms[Term(opposite, context, table, CELLS, 1, reversal.recolouring)] = None

    def add_probe(self, grid: Grid) -> None:
        """A few that are quick to learn, by which to compare ways of understanding a board."""
        for run in grid.runs(3 if self._sizes[0] <= 4 else 2):
            self.add(CELLS, run, (), grid.shape_of(run))
        for cell in sorted(grid.live):
            self.add(CELLS, (cell,), (), cell)

    def add_neighbours(self, first: int, grid: Grid) -> None:
        """For a board of which few games will be seen: only what small patterns are worth anywhere,
        and a cell in its row or its column."""
        windows = [
            *grid.runs(2, diagonals=False),
            *grid.runs(3, diagonals=False),
            *grid.blocks(2, 2),
        ]
        for window in windows:
            slots = tuple(first + cell for cell in window)
            self.add(CELLS, slots, (), (first, "anywhere", grid.shape_of(window)))
        for cell in sorted(grid.live):
            for axis, line in enumerate(divmod(cell, grid.columns)):
                self.add(CELLS, (first + cell,), (), (first, "in line", axis, line))

    def add_board(
        self,
        first: int,
        grid: Grid,
        symmetries: Sequence[Mapping],
        reversal: Reversal | None,
        contexts: Sequence[int],
    ) -> None:
        """`first` is its first cell's slot."""
        codes = self._sizes[first]
        large, small = _windows(grid, codes, symmetries)
        entries = sum(codes ** len(window) for window in large)
        fitting: list[int] = []
        for context in contexts:
            if entries * self._sizes[context] <= _MOST_ENTRIES:
                entries, fitting = entries * self._sizes[context], [*fitting, context]
        reversal = reversal if MOVER in fitting else None
        for window, image in _with_images([*large, *small], symmetries):
            slots, here = tuple(first + cell for cell in image), (first, "here", window)
            for name in (here, (first, "anywhere", grid.shape_of(window))):
                if reversal:
                    self.add_for_the_mover(first, image, fitting, name, reversal)
                else:
                    self.add(CELLS, slots, fitting, name)
            # Even then a colour may have good places of its own, as odd rows are in Connect Four.
            if reversal and len(window) <= _LEAST_CELLS:
                self.add(CELLS, slots, [MOVER], here)


def _with_images(
    windows: Sequence[Window], symmetries: Sequence[Mapping]
) -> Iterator[tuple[Window, Window]]:
    """One of each set of windows that are each other's images, with each of those in turn."""
    met: set[frozenset[int]] = set()
    for window in windows:
        if frozenset(window) not in met:
            images = {tuple(mapping[cell] for cell in window) for mapping in symmetries}
            met.update(map(frozenset, images))
            yield from ((window, image) for image in sorted(images))


def _windows(
    grid: Grid, codes: int, symmetries: Sequence[Mapping]
) -> tuple[list[Window], list[Window]]:
    """The largest that their tables allow; and smaller ones within those, which learn sooner."""
    cells = max(int(math.log(_BLOCK_ENTRIES, codes)), _LEAST_CELLS)
    longest = max(int(math.log(_LINE_ENTRIES, codes)), _LEAST_CELLS)
    has_diagonals = codes**cells <= _LINE_ENTRIES
    fitting = [x for x in _BLOCKS if max(map(len, grid.blocks(*x)), default=0) <= cells]
    blocks, runs = grid.blocks(*fitting[-1]), grid.runs(cells, longest, has_diagonals)
    if longest >= 2 * _LEAST_CELLS and (step := grid.forwards(symmetries)):
        blocks = [grid.doubled(run, step) for run in grid.runs(_LEAST_CELLS)]
    if len(blocks) + len(runs) > _MOST_PATTERNS:
        blocks = []
    while sum(codes ** len(window) for window in (*blocks, *runs)) > _MOST_ENTRIES:
        cells -= 1
        blocks, runs = [], grid.runs(cells, diagonals=False)
    small = grid.runs(min(cells - 1, _LEAST_CELLS), diagonals=has_diagonals)
    if not has_diagonals:
        small += grid.runs(2, diagonals=False)
    elif blocks:
        small += grid.blocks(2, 2)
    return [*blocks, *runs], [*small, *((cell,) for cell in sorted(grid.live))]
