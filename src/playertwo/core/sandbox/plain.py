"""Plain data: it cannot change and is its own description, so it is never copied or guarded."""

import itertools
import types
from typing import Any

#: Atoms that equal no value of another type, unlike True, 1.0 or a member of an IntEnum.
EXACT_ATOMS = frozenset({int, str, bytes, types.NoneType})
#: Parts that cannot change, so that it does not matter whether two of them are one object.
IMMUTABLE = frozenset({tuple, frozenset})
#: The most items in plain data, and in the description of a state for a transposition table.
SMALL = 4096

_PLAIN = EXACT_ATOMS | IMMUTABLE
_PLAIN_DEPTH = 5


def is_plain(value: Any) -> bool:
    """Whether it is an int, text or None, or a small nest of tuples and frozensets of those."""
    if type(value) not in IMMUTABLE:
        return type(value) in EXACT_ATOMS
    items = value
    for _ in range(_PLAIN_DEPTH):
        if EXACT_ATOMS.issuperset(map(type, items)):
            return True
        if not _PLAIN.issuperset(map(type, items)):
            break
        nests = [item for item in items if type(item) in IMMUTABLE]
        if sum(map(len, nests)) > SMALL:
            break
        items = list(itertools.chain.from_iterable(nests))
    return False
