"""What is read of a position, in words."""

from collections.abc import Sequence

from playertwo.core.learned.parts import Bag, Category, Part, Quantity, Sight
from playertwo.core.learned.paths import Path, path_name
from playertwo.lab.learning.layouts import Layout
from playertwo.lab.results import counted

_MOST_NAMED = 6


def in_words(layouts: Sequence[Layout], others: Sequence[Part]) -> list[str]:
    phrases = list(map(_board, layouts))
    paths = [part.path for part in others if isinstance(part, Quantity | Category | Bag)]
    names = list(dict.fromkeys(map(_name, paths)))
    if len(names) > _MOST_NAMED + 1:
        names[_MOST_NAMED:] = [f"{len(names) - _MOST_NAMED} more"]
    return phrases + names


def _board(layout: Layout) -> str:
    board, grid, symmetries, _ = layout
    places = [divmod(cell, grid.columns) for cell in grid.live]
    rows, columns = (max(axis) - min(axis) + 1 for axis in zip(*places, strict=True))
    where = " and ".join(_name(layer.path) for layer in board.layers)
    kinds = f"{board.codes} kinds of cell" if board.labels else "numbers"
    mirrors = f", in {len(symmetries)} verified orientations" * (len(symmetries) > 1)
    return f"{where}, as {counted(rows, 'row')} of {columns} with {kinds}{mirrors}"


def _name(path: Path) -> str:
    if Sight._fields[path[0].key] == "features":
        return f"the feature {path[1].key}"
    return f"state{path_name(path[1:])}"
