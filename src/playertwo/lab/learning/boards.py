"""Finding the boards in a state, however they are stored."""

import contextlib
import dataclasses
import itertools
import re
import statistics
from collections import Counter, deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from playertwo.core.learned.layers import Bits, Cells, Layer, Pieces, Planes, Rows
from playertwo.core.learned.parts import Board, Sight
from playertwo.core.learned.paths import ABSENT, Path, Step, Viewer, path_name
from playertwo.lab.learning.samples import (
    Samples,
    edges_of,
    is_atom,
    is_collection,
    is_list,
    is_number,
    is_plain,
    is_whole,
    labels_of,
    leaves,
    samples_of,
    telling_paths,
    variety,
)

LEAST_CELLS, MOST_CELLS = 9, 1024
MOST_CODES = 16

_LEAST_SIDE, _WIDEST = 3, 32
#: Narrow rows of numbers, such as (x, y, health), are records unless there are about as many.
_RECORD_FIELDS = 4
#: The things on a board are sorted into so many kinds at most, unless one field alone has more.
_PIECE_KINDS = 8
_MOST_PIECES_SEEN = 20_000
#: Boards of a flat list may be followed by a few other numbers.
_MOST_EXTRAS = 4
_ROW, _COLUMN = (
    re.compile(r"(^|[._'])(y|r|row|rank)('\])?$"),
    re.compile(r"(^|[._'])(x|c|q|col|column|file)('\])?$"),
)


class Found(NamedTuple):
    """A board, and what its storage says of its shape."""

    board: Board
    #: The numbers of columns that it may have.
    widths: tuple[int, ...]
    #: The steps from its path to what lies beside it in the same list.
    others: tuple[Step, ...] = ()


def layer_in(samples: Samples) -> Found | None:
    """The board that is stored here, if one is. Its codes are not yet known."""
    finders: tuple[Callable[[Samples], Found | None], ...] = (_array, _rows, _flat, _bits, _pieces)
    for finder in finders:
        found = finder(samples)
        if found and LEAST_CELLS <= found.board.size <= MOST_CELLS:
            return found
    return None


def boards_of(layers: Sequence[Found], sights: Sequence[Sight], seats: int) -> list[Found]:
    """With their codes. Layers that depend on each other, as two colours' do, become one board."""
    boards: list[Found] = []
    for layer in _aligned(layers):
        own = variety(_live_cells(layer.board, sights, seats))
        for place, earlier in enumerate(boards if own > 1 else ()):
            if (earlier.board.size, earlier.widths) == (layer.board.size, layer.widths):
                both = Board((*earlier.board.layers, *layer.board.layers), layer.board.size)
                apart = own * variety(_live_cells(earlier.board, sights, seats))
                together = variety(_live_cells(both, sights, seats))
                if together < apart and together <= MOST_CODES:
                    boards[place] = earlier._replace(board=both)
                    break
        else:
            boards += [layer] * (own > 1)
    return [each._replace(board=_coded(each.board, sights, seats)) for each in boards]


def is_uniform(board: Board, sights: Sequence[Sight], seats: int) -> bool:
    """As a pile of copies of one card is, which is no board."""
    return all(variety(cells) < 2 for cells in _cells_in(board, sights, seats))


def _cells_in(board: Board, sights: Sequence[Sight], seats: int) -> Iterator[list[Any]]:
    readers = [board.cells(Viewer(seat, seats)) for seat in range(seats)]
    for sight in sights:
        with contextlib.suppress(*ABSENT):
            yield list(readers[sight.seat](sight))


def _live_cells(board: Board, sights: Sequence[Sight], seats: int) -> list[Any]:
    """All that is seen in the cells that ever change."""
    rows = _cells_in(board, sights, seats)
    return [cell for seen in zip(*rows, strict=False) if variety(seen) > 1 for cell in seen]


def _coded(board: Board, sights: Sequence[Sight], seats: int) -> Board:
    cells = Counter(_live_cells(board, sights, seats))
    # Numbers whose first is the commonest keep their order, so that larger ones can be read too.
    are_numbers = all(map(is_number, cells)) and len(cells) > 4
    if are_numbers and (min(cells) == cells.most_common(1)[0][0] or len(cells) > MOST_CODES):
        return dataclasses.replace(board, edges=edges_of(cells.elements(), MOST_CODES))
    return dataclasses.replace(board, labels=labels_of(cells.elements())[:MOST_CODES])


def _array(samples: Samples) -> Found | None:
    if not samples.all(lambda value: isinstance(value, np.ndarray) and value.dtype != object):
        return None
    shapes = {tuple(side for side in value.shape if side > 1) for value in samples.present}
    shape = shapes.pop()
    if shapes or len(shape) not in (2, 3):
        return None
    layer: Layer = Cells(samples.path)
    if len(shape) == 3:
        axis = min((0, 2), key=lambda axis: _kinds_along(samples, shape, axis))
        layer, shape = Planes(samples.path, shape[axis], axis == 2), shape[1 - axis // 2 :][:2]
    elif shape[0] < _LEAST_SIDE or _is_one_hot(samples, shape):
        return Found(Board((Planes(samples.path, shape[0]),), shape[1]), _widths(shape[1], True))
    elif _are_records(*shape):
        return None
    return Found(Board((layer,), shape[0] * shape[1]), (shape[1],))


def _kinds_along(samples: Samples, shape: tuple[int, ...], axis: int) -> int:
    cells = np.moveaxis(np.reshape(samples.present[::10], (-1, *shape)), axis + 1, -1)
    return len(np.unique(cells.reshape(-1, shape[axis]), axis=0))


def _is_one_hot(samples: Samples, shape: tuple[int, ...]) -> bool:
    return all((value.reshape(shape).sum(axis=0) == 1).all() for value in samples.present)


def _are_records(rows: int, columns: int) -> bool:
    return columns < _LEAST_SIDE or (columns <= _RECORD_FIELDS and rows > columns + 2)


def _rows(samples: Samples) -> Found | None:
    if not samples.all(is_list) or variety(map(len, samples.present)) > 1:
        return None
    rows = [row for value in samples.present for row in value]
    if not rows or not all(is_list(row) or isinstance(row, str) for row in rows):
        return None
    count, lengths = len(samples.present[0]), set(map(len, rows))
    is_for_each_seat = count == samples.viewers[0].seats and lengths != {count}
    if is_for_each_seat or count < 2 or _are_records(count, max(lengths)) or _are_words(rows):
        return None
    what = _what_tells([cell for row in rows[:_MOST_PIECES_SEEN] for cell in row])
    if what is None:
        return None
    layer = Rows(samples.path, max(lengths), what)
    return Found(Board((layer,), count * layer.columns), (layer.columns,))


def _are_words(rows: list[Any]) -> bool:
    """As the names of cards are. A board has many more different rows than letters."""
    are_text = all(isinstance(row, str) for row in rows)
    return are_text and len(set(rows)) <= 2 * len(set("".join(rows)))


def _flat(samples: Samples) -> Found | None:
    if not samples.all(lambda value: isinstance(value, str | list | tuple) or is_list(value)):
        return None
    lengths = set(map(len, samples.present))
    length = max(lengths)
    if len(lengths) > 1 or length < LEAST_CELLS or hasattr(samples.present[0], "_fields"):
        return None
    cells = [cell for value in samples.present for cell in value]
    if all(map(is_atom, cells)):
        first, end = _alike_stretch([set(cells[place::length]) for place in range(length)])
        cells = [cell for value in samples.present for cell in list(value)[first:end]]
    elif any(cell is None for cell in cells) or variety(map(id, cells)) < length:
        first, end = 0, length
    else:  # it lists the pieces
        return None
    what = _what_tells(cells)
    if what is None or isinstance(samples.present[0], deque):
        return None
    others = tuple(Step("item", place) for place in (*range(first), *range(end, length)))
    board = Board((Cells(samples.path, first, what),), end - first)
    return Found(board, _widths(board.size, True), others)


def _alike_stretch(seen: list[set[Any]]) -> tuple[int, int]:
    """Leaves out the items at either end that take values which the rest do not, as counters do."""
    quarter = len(seen) // 4
    middle = set().union(*seen[quarter : len(seen) - quarter])
    room = len(middle) // 2

    def is_unlike(values: set[Any]) -> bool:
        return len(values - middle) > room or (len(values) > 1 and not values & middle)

    odd = [place for place, values in enumerate(seen) if is_unlike(values)]
    first = max((place + 1 for place in odd if place < quarter), default=0)
    return first, min((place for place in odd if place >= len(seen) - quarter), default=len(seen))


def _what_tells(cells: list[Any]) -> tuple[Path, ...] | None:
    """The paths that tell what a cell holds. None if there are too many kinds for a board."""
    if all(map(is_plain, cells)):
        are_few = variety(cells) <= MOST_CODES + 1  # and one more, for the ends of lines
        return () if are_few or all(is_number(x) and abs(x) < 1 << 20 for x in cells) else None
    things = samples_of(cell for cell in cells[:_MOST_PIECES_SEEN] if cell is not None)
    return _kinds_of(things, list(leaves(things))) or None


def _kinds_of(pieces: Samples, fields: list[Samples]) -> tuple[Path, ...]:
    """Fields that stay as they are, such as a colour, usually come first in a piece."""
    fields = [field for field in fields if variety(field.values) < MOST_CODES]
    fields.sort(key=lambda field: field.all(is_whole) and variety(field.values) > _LEAST_SIDE)
    return telling_paths(pieces, fields, _PIECE_KINDS) or telling_paths(pieces, fields, MOST_CODES)


def _bits(samples: Samples) -> Found | None:
    """In a bitboard, a move changes few bits, and the high ones about as often as the low."""
    if not samples.all(is_whole):
        return None
    numbers = [int(value) for value in samples.present]
    if min(numbers) < 0:
        numbers = [number % (1 << 64) for number in numbers]
    size = max(numbers).bit_length()
    changes = [a ^ b for a, b in itertools.pairwise(numbers) if a != b]
    if size < LEAST_CELLS or not changes:
        return None
    flipped = [change.bit_count() for change in changes]
    are_high = sum(
        (change >> size // 2) > 0 and change % (1 << size // 2) == 0 for change in changes
    )
    if statistics.median(flipped) > size / 4 or are_high < len(changes) / 10:
        return None
    return Found(Board((Bits(samples.path),), size), ())


def _pieces(samples: Samples) -> Found | None:
    are_dicts = samples.all(lambda value: isinstance(value, Mapping))
    if not (are_dicts or samples.all(is_collection)):
        return None
    listed = (each.items() if are_dicts else each for each in samples.present)
    pieces = samples_of(itertools.islice(itertools.chain.from_iterable(listed), _MOST_PIECES_SEEN))
    if pieces.all(is_list) and not _are_small_records(pieces, samples):
        return None
    fields = list(leaves(pieces))
    where = _where(fields, is_unordered=not samples.all(is_list), are_pairs=are_dicts)
    if not where:
        return None
    origin = tuple(int(min(axis.present)) for axis in where)
    extent = tuple(int(max(x.present)) - low + 1 for x, low in zip(where, origin, strict=True))
    paths = tuple(axis.path for axis in where)
    what = _kinds_of(pieces, [field for field in fields if field.path not in paths])
    layer = Pieces(samples.path, paths, origin, extent, what)
    return Found(Board((layer,), int(np.prod(extent))), ())


def _are_small_records(pieces: Samples, samples: Samples) -> bool:
    """As (x, y, colour) is, and a hand of numbered cards is not."""
    lengths = set(map(len, pieces.present))
    is_for_each_seat = set(map(len, samples.present)) == {samples.viewers[0].seats}
    return len(lengths) == 1 and max(lengths) <= _RECORD_FIELDS and not is_for_each_seat


def _where(fields: list[Samples], is_unordered: bool, are_pairs: bool) -> list[Samples]:
    """A piece's row and column, or its cell's number; or nothing."""
    places = [
        field
        for field in fields
        if field.all(is_whole)
        and not _is_in_a_list(field.path[1:] if are_pairs else field.path)
        and variety(field.present) >= _LEAST_SIDE
        and _span(field) <= MOST_CELLS
    ]
    named = [
        next((each for each in places if axis.search(path_name(each.path).lower())), None)
        for axis in (_ROW, _COLUMN)
    ]
    if named[0] and named[1]:
        pair = [named[0], named[1]]
    else:  # two numbers side by side in a tuple, which in a dict is the key
        places = [each for each in places if not are_pairs or each.path[0] == Step("item", 0)]
        items = [each for each in places if each.path and each.path[-1].kind == "item"]
        pairs = ([a, b] for a, b in itertools.pairwise(items) if a.path[:-1] == b.path[:-1])
        pair = next(pairs, [])
    if pair:
        return pair if max(map(_span, pair)) <= _WIDEST else []
    return [each for each in places if variety(each.present) >= LEAST_CELLS][:1] * is_unordered


def _is_in_a_list(path: Path) -> bool:
    """As `[0].x` is. What holds such a field is a list of pieces, not a piece."""
    are_indices = [step.kind == "item" and isinstance(step.key, int) for step in path]
    return any(are_indices) and not are_indices[-1]


def _span(field: Samples) -> int:
    return int(max(field.present)) - int(min(field.present)) + 1


def _aligned(layers: Sequence[Found]) -> list[Found]:
    """Bitboards, and sets of pieces, tell only of the cells that they have reached. So each is
    given the room of all those of its kind."""
    kinds = [each.board.layers[0] for each in layers]
    bits = max((x.board.size for x in layers if isinstance(x.board.layers[0], Bits)), default=0)
    aligned = []
    for found, layer in zip(layers, kinds, strict=True):
        if isinstance(layer, Bits):
            found = Found(Board((layer,), bits), _widths(bits, False))
        elif isinstance(layer, Pieces):
            kin = [x for x in kinds if isinstance(x, Pieces) and len(x.where) == len(layer.where)]
            origin = np.min([each.origin for each in kin], axis=0)
            extent = np.max([np.add(each.origin, each.extent) for each in kin], axis=0) - origin
            if extent.prod() <= MOST_CELLS:
                spread = {"origin": tuple(origin.tolist()), "extent": tuple(extent.tolist())}
                layer = dataclasses.replace(layer, **spread)
            size = int(np.prod(layer.extent))
            found = Found(Board((layer,), size), layer.extent[1:] or _widths(size, False))
        aligned.append(found)
    return aligned


def _widths(size: int, is_whole_board: bool) -> tuple[int, ...]:
    """Those that a flat board may have. Its last row may lack a line's end, or be a few extras."""
    widths = range(_LEAST_SIDE, min(size // 2, _WIDEST) + 1)
    if is_whole_board:
        return (*(w for w in widths if size % w <= _MOST_EXTRAS or size % w == w - 1), size)
    return (*widths, size)
