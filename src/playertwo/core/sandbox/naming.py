"""Text for an object that is the same on every run, unlike a default `repr` with its address."""

import itertools
from collections.abc import Mapping

from playertwo.core.sandbox.contents import READERS, UnreadableError, attributes_of, is_record
from playertwo.core.sandbox.plain import is_plain

_MOST_ITEMS = 32


def outline(value: object, depth: int, known: Mapping[int, object] | None = None) -> str:
    """Its class and contents, `depth` objects deep. `known` numbers objects by their ids."""
    kind, read = type(value), READERS[type(value)]
    if read is None or (kind is tuple and is_plain(value)):
        return repr(value)
    if known and id(value) in known:
        return f"#{known[id(value)]}"
    try:
        contents = attributes_of(value).values() if is_record(kind) else read(value)
    except UnreadableError:
        contents = ()
    if depth == 0 or not contents:
        return kind.__name__
    shown = contents if kind in (set, frozenset) else itertools.islice(contents, _MOST_ITEMS)
    items = [outline(item, depth - 1, known) for item in shown]
    if kind in (set, frozenset):
        items.sort()
    return f"{'' if kind is tuple else kind.__name__}({', '.join(items)})"
