"""The patterns' tables, and their sum for one position."""

import math
import operator
import struct
from array import array
from collections.abc import Callable, Sequence
from typing import NamedTuple

Pattern = tuple[int, ...]


class Indexing(NamedTuple):
    """Where each pattern finds its weight: at its start, plus each slot's code times its stride."""

    starts: list[int]
    #: Pattern n has the slots and strides from `bounds[n]` up to `bounds[n + 1]`.
    bounds: list[int]
    slots: list[int]
    strides: list[int]


def indexing_of(patterns: Sequence[Pattern], sizes: Sequence[int]) -> Indexing:
    """For tables that lie one after another, each with its last slot changing fastest. `starts`
    has one more item, which is their whole length."""
    indexing = Indexing([0], [0], [], [])
    for pattern in patterns:
        own = [sizes[slot] for slot in pattern]
        indexing.starts.append(indexing.starts[-1] + math.prod(own))
        indexing.slots.extend(pattern)
        indexing.strides.extend(math.prod(own[place + 1 :]) for place in range(len(own)))
        indexing.bounds.append(len(indexing.slots))
    return indexing


def entry_of(indexing: Indexing, pattern: int, codes: Sequence[int]) -> int:
    entry: int = indexing.starts[pattern]
    for place in range(indexing.bounds[pattern], indexing.bounds[pattern + 1]):
        entry += indexing.strides[place] * codes[indexing.slots[place]]
    return entry


def quick_sum(
    patterns: Sequence[Pattern], sizes: Sequence[int], weights: "array[int]"
) -> Callable[[bytes], int]:
    """Gives the sum of the weights at each pattern's `entry_of`, with no loop in Python.

    One long integer holds all the entries side by side, in 32 bits each. What a slot's code adds to
    them is another such integer, so a position takes one addition for each slot.
    """
    indexing, count = indexing_of(patterns, sizes), len(patterns)
    starts = sum(start << 32 * lane for lane, start in enumerate(indexing.starts[:count]))
    steps = [0] * len(sizes)
    for lane in range(count):
        for place in range(indexing.bounds[lane], indexing.bounds[lane + 1]):
            steps[indexing.slots[place]] += indexing.strides[place] << 32 * lane
    additions = [[step * code for code in range(n)] for step, n in zip(steps, sizes, strict=True)]
    # A spare lane is always there, since a getter of one item would not give a tuple.
    lanes, getitem, itemgetter = (
        struct.Struct(f"<{count + 1}I"),
        operator.getitem,
        operator.itemgetter,
    )
    unpack, length, spare = lanes.unpack, lanes.size, weights[0]

    def total(codes: bytes) -> int:
        entries = sum(filter(None, map(getitem, additions, codes)), starts)
        found: int = sum(itemgetter(*unpack(entries.to_bytes(length, "little")))(weights))
        return found - spare

    return total
