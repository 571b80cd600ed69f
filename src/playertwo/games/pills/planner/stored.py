"""The learned tables as a file, with each pattern's renamings left out."""

import itertools
from pathlib import Path
from typing import Any

import numpy as np

from playertwo.games.learned import load_entries, pack_entries
from playertwo.games.pills.planner.patterns import KINDS, SIZES, Tables

FILE = Path(__file__).with_name("patterns.xz")
#: Stored numbers are in frames times this.
SCALE = 8.0

#: The cells at the end of each table's index. The other tables are small enough to keep whole.
_CELLS = Tables(6, 6, 4, 3, 4, 0, 0)


def pack(tables: Tables) -> bytes:
    parts = []
    for table, size, cells in zip(tables, SIZES, _CELLS, strict=True):
        kept = _first_renaming(size, cells) == np.arange(size)
        parts.append(table[kept])
    return pack_entries(np.concatenate(parts), SCALE)


def load() -> Tables:
    numbers, tables = load_entries(FILE), []
    for size, cells in zip(SIZES, _CELLS, strict=True):
        first = _first_renaming(size, cells)
        places = np.cumsum(first == np.arange(size)) - 1
        tables.append(numbers.take(places[first], axis=0))
        numbers = numbers[places[-1] + 1 :]
    return Tables(*tables)


def _first_renaming(size: int, cells: int) -> Any:
    """For each index, the lowest that it becomes when the colours are renamed."""
    lowest = np.arange(KINDS**cells, dtype=np.int32)
    for order in itertools.permutations((1, 2, 3)):
        kinds = np.array([0, *order, *(colour + 3 for colour in order)], np.int32)
        renamed = np.zeros(1, np.int32)
        for _ in range(cells):
            renamed = (KINDS * renamed[:, None] + kinds).ravel()
        lowest = np.minimum(lowest, renamed)
    return (np.arange(0, size, len(lowest))[:, None] + lowest).ravel()
