"""Generated states. A recipe is plain data, from which any number of equal states can be built."""

import array
import collections
import enum
import itertools
import random
import types
from dataclasses import dataclass, field
from fractions import Fraction

import numpy as np
import pygame
from hypothesis import strategies as st


class Plain:
    def __init__(self, items):
        for index, item in enumerate(items):
            setattr(self, f"field{index}", item)


class Lookalike(Plain):
    pass


class Slotted:
    __slots__ = ("first", "rest")

    def __init__(self, items):
        self.first, self.rest = items[:1], items[1:]


class Iterable(Plain):
    def __iter__(self):
        return iter(())


class Callable(Plain):
    def __call__(self):
        return None


class AlwaysEqual(Plain):
    def __eq__(self, other):
        return True

    def __hash__(self):
        return 0


@dataclass(frozen=True)
class NotCompared:
    items: list = field(compare=False)


class Labelled(list):
    def __init__(self, items):
        super().__init__(items[1:])
        self.label = items[:1]


class Ledger(dict):
    def __init__(self, items):
        super().__init__(enumerate(items[1:]))
        self.label = items[:1]


class Pickled:
    def __init__(self, items):
        self.items, self.cache = items, object()

    def __getstate__(self):
        return {"items": self.items}


class Side(enum.IntEnum):
    ONE = 1


class Suit(enum.IntEnum):
    ONE = 1


Pair = collections.namedtuple("Pair", "head tail")


def as_objects(items):
    cells = np.empty(len(items), object)
    for index, item in enumerate(items):
        cells[index] = item
    return cells


def with_back_references(items):
    board = Plain([])
    board.pieces = [Plain([board, item]) for item in items]
    return board


def capturing(items):
    return lambda: items


def advanced(iterator, steps):
    collections.deque(itertools.islice(iterator, steps), maxlen=0)
    return iterator


#: Many are equal by `==`, or have equal bytes. All differ in something that rules could read.
LEAVES = [
    *(lambda value=value: value for value in (0, 1, True, False, 1.0, 0.0, -0.0, None, "", "1")),
    *(
        lambda value=value: value
        for value in (b"1", Side.ONE, Suit.ONE, Plain, Lookalike, len, max)
    ),
    lambda: float("nan"),
    lambda: Fraction(1),
    lambda: np.int64(1),
    lambda: np.zeros((2, 3), np.int8),
    lambda: np.zeros((3, 2), np.int8),
    lambda: np.zeros(6, np.uint8),
    lambda: np.arange(1000),
    lambda: np.arange(1000) % 999,
    lambda: bytearray(b"1"),
    lambda: array.array("b", [1]),
    lambda: advanced(iter([1, 2, 3]), 0),
    lambda: advanced(iter([1, 2, 3]), 1),
    lambda: random.Random(1),
    lambda: advanced(itertools.cycle([1, 2, 3]), 1),
    lambda: advanced(itertools.cycle([1, 2, 3]), 5),
    lambda: itertools.count(1),
    lambda: itertools.count(1, 2),
    lambda: capturing([1]),
    lambda: capturing([2]),
    lambda: [1].append,
    lambda: pygame.Rect(1, 2, 3, 4),
    lambda: pygame.Color(1, 2, 3, 4),
    lambda: pygame.Vector2(1, 2),
    lambda: pygame.Mask((3, 3)),
    lambda: pygame.Mask((3, 3), fill=True),
    lambda: pygame.event.Event(pygame.USEREVENT, lines=[1]),
    lambda: collections.defaultdict(int),
    lambda: collections.defaultdict(lambda: 1),
    lambda: {"a": 1, "b": 1},
    lambda: {"b": 1, "a": 1},
    lambda: [[0]] * 2,
    lambda: [[0], [0]],
    lambda: {1, 2},
    lambda: {True, 2},
]
CONTAINERS = [
    list,
    tuple,
    collections.deque,
    Plain,
    Lookalike,
    Slotted,
    Iterable,
    Callable,
    AlwaysEqual,
    NotCompared,
    Labelled,
    Ledger,
    Pickled,
    as_objects,
    with_back_references,
    capturing,
    lambda items: dict(enumerate(items)),
    lambda items: collections.OrderedDict(enumerate(items)),
    lambda items: Pair(items[:1], items[1:]),
    lambda items: types.SimpleNamespace(items=items),
    lambda items: {Plain([index, item]) for index, item in enumerate(items)},
    lambda items: frozenset(Plain([index, item]) for index, item in enumerate(items)),
]

leaves = st.integers(0, len(LEAVES) - 1)
containers = st.integers(0, len(CONTAINERS) - 1)
recipes = st.recursive(
    leaves,
    lambda inner: st.tuples(containers, st.lists(inner, min_size=1, max_size=4)),
    max_leaves=12,
)


def build(recipe):
    if isinstance(recipe, int):
        return LEAVES[recipe]()
    container, items = recipe
    return CONTAINERS[container]([build(item) for item in items])


def changed(recipe, rng):
    """The recipe with one leaf or one container swapped for another."""
    if isinstance(recipe, int):
        return (recipe + rng.randrange(1, len(LEAVES))) % len(LEAVES)
    container, items = recipe
    index = rng.randrange(len(items) + 1)
    if index == len(items):
        return (container + rng.randrange(1, len(CONTAINERS))) % len(CONTAINERS), items
    return container, [*items[:index], changed(items[index], rng), *items[index + 1 :]]
