"""The parts of a position that are read, and how each becomes codes."""

from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from playertwo.core.learned.layers import Layer
from playertwo.core.learned.paths import ABSENT, Path, Viewer, getter, label_of, summary_getter

#: From a Sight to the codes of some slots.
Reader: TypeAlias = Callable[["Sight"], bytes]

_BYTES = [bytes([code]) for code in range(256)]
_MOST_REMEMBERED = 4096  # values, by each coding


class Sight(NamedTuple):
    """All that is read of a position, for one seat. Every path starts here."""

    #: How many seats after this one the mover is; or the number of seats, where chance moves.
    mover: int
    seat: int
    observation: Any
    #: The game's own, if they are read.
    features: Mapping[str, float]


class Part(ABC):
    """Some slots that lie together."""

    @property
    @abstractmethod
    def sizes(self) -> list[int]:
        """How many codes each slot has."""

    @abstractmethod
    def reader(self, viewer: Viewer) -> Reader:
        """Where a position lacks the part, its codes are 0."""


@dataclass(frozen=True)
class Quantity(Part):
    """A number, or a collection's length. Its code is 1 more than the edges that it has reached."""

    path: Path
    edges: tuple[float, ...]
    is_length: bool = False

    @property
    def sizes(self) -> list[int]:
        return [len(self.edges) + 2]

    def reader(self, viewer: Viewer) -> Reader:
        get, edges, codes = getter(self.path, viewer), self.edges, _BYTES[1:]
        if self.is_length:
            return _or_blank(lambda sight: codes[bisect_right(edges, len(get(sight)))], 1)
        return _or_blank(lambda sight: codes[bisect_right(edges, get(sight))], 1)


@dataclass(frozen=True)
class Category(Part):
    """One of a few plain values, such as a phase or a card."""

    path: Path
    labels: tuple[str, ...]

    @property
    def sizes(self) -> list[int]:
        return [len(self.labels)]

    def reader(self, viewer: Viewer) -> Reader:
        get, codes = getter(self.path, viewer), _Codes(self.labels, ())
        return _or_blank(lambda sight: _BYTES[codes[get(sight)]], 1)


@dataclass(frozen=True)
class Bag(Part):
    """A collection whose order is left out, such as a hand. It has a count for each label."""

    path: Path
    labels: tuple[str, ...]
    #: The highest count that is told apart.
    most: int
    #: Where the items are objects: the paths within one that tell what it is.
    what: tuple[Path, ...] = ()

    @property
    def sizes(self) -> list[int]:
        return [self.most + 1] * len(self.labels)

    def reader(self, viewer: Viewer) -> Reader:
        get, most, count = getter(self.path, viewer), self.most, len(self.labels)
        codes = _Codes((*self.labels, ""), ())  # an unknown item is counted apart, and dropped
        summary = summary_getter(self.what, viewer) if self.what else None

        def read(sight: Sight) -> bytes:
            counts = bytearray(count + 1)
            for item in map(summary, get(sight)) if summary else get(sight):
                code = codes[item]
                if counts[code] < most:
                    counts[code] += 1
            return bytes(counts[:count])

        return _or_blank(read, count)


class Tally(NamedTuple):
    """A slot for how many of a board's cells have one code."""

    code: int
    edges: tuple[float, ...]


@dataclass(frozen=True)
class Board(Part):
    """A slot for each cell, in rows, and then one for each tally."""

    layers: tuple[Layer, ...]
    size: int
    #: A cell's code is the place of its label; or, where cells are numbers, the edges reached.
    labels: tuple[str, ...] = ()
    edges: tuple[float, ...] = ()
    tallies: tuple[Tally, ...] = ()

    @property
    def codes(self) -> int:
        return len(self.labels) or len(self.edges) + 1

    @property
    def sizes(self) -> list[int]:
        return [self.codes] * self.size + [len(tally.edges) + 1 for tally in self.tallies]

    def cells(self, viewer: Viewer) -> Callable[[Sight], Iterable[Any]]:
        """Gives each cell's plain value, which is a tuple if there are several layers."""
        layers = [(getter(x.path, viewer), x.reader(self.size, viewer)) for x in self.layers]
        if len(layers) > 1:
            return lambda sight: zip(*[read(get(sight)) for get, read in layers], strict=False)
        get, read = layers[0]
        return lambda sight: read(get(sight))

    def reader(self, viewer: Viewer) -> Reader:
        cells_of, size, tallies = self.cells(viewer), self.size, self.tallies
        code_of = _Codes(self.labels, self.edges).__getitem__

        def read(sight: Sight) -> bytes:
            cells = bytes(map(code_of, cells_of(sight)))
            if len(cells) != size:
                cells = cells[:size].ljust(size, b"\0")
            return cells + bytes([bisect_right(edges, cells.count(x)) for x, edges in tallies])

        return _or_blank(read, len(self.sizes))


def reader_of(parts: Sequence[Part], viewer: Viewer) -> Reader:
    readers = [part.reader(viewer) for part in parts]
    return lambda sight: b"".join([read(sight) for read in readers])


def sizes_of(parts: Sequence[Part]) -> list[int]:
    return [size for part in parts for size in part.sizes]


class _Codes(dict[Any, int]):
    """From a plain value to its code. A label that is not listed shares the last one's."""

    def __init__(self, labels: Sequence[str], edges: Sequence[float]) -> None:
        self._places, self._edges = {label: code for code, label in enumerate(labels)}, edges
        self._last = len(labels) - 1

    def __missing__(self, value: Any) -> int:
        if self._places:
            code = self._places.get(label_of(value), self._last)
        else:
            code = bisect_right(self._edges, value)
        if len(self) < _MOST_REMEMBERED:
            self[value] = code
        return code


def _or_blank(read: Reader, slots: int) -> Reader:
    blank = bytes(slots)

    def read_or_blank(sight: Sight) -> bytes:
        try:
            return read(sight)
        except ABSENT:
            return blank

    return read_or_blank
