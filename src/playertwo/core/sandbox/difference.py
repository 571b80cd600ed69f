"""Naming the place at which two states differ."""

import re
from collections.abc import Hashable, Iterator
from typing import Any
from uuid import UUID

from playertwo.core.sandbox.contents import (
    READERS,
    UnreadableError,
    attributes_of,
    is_record,
    read_identity,
)
from playertwo.core.sandbox.plain import is_plain
from playertwo.core.sandbox.snapshot import Snapshot, in_order

_UUID = re.compile(r"[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}")
_LONGEST_PATH = 80


def first_difference(one: object, other: object) -> str:
    """Such as "state.players[0].gold"; empty if there is none.

    What is new each time that it is made, such as a window, a clock or a UUID, does not count.
    """
    waiting = [("state", one, other)]
    seen: set[tuple[int, int]] = set()
    for path, first, second in waiting:  # grows as parts are read
        if first is second or (id(first), id(second)) in seen or _is_new_each_time(first):
            continue
        seen.add((id(first), id(second)))
        if type(first) is not type(second):
            return path
        if READERS[type(first)] is None:
            if Snapshot(first).key != Snapshot(second).key:
                return path
            continue
        these, those = list(_steps(first)), list(_steps(second))
        if [step for step, _ in these] != [step for step, _ in those]:
            return path
        for (step, this), (_, that) in zip(these, those, strict=True):
            waiting.append((path + step if len(path) < _LONGEST_PATH else path, this, that))
    return ""


def _is_new_each_time(value: object) -> bool:
    if isinstance(value, str):
        return bool(_UUID.fullmatch(value))
    return isinstance(value, UUID) or READERS[type(value)] is read_identity


def _steps(part: Any) -> Iterator[tuple[str, object]]:
    """Each thing that it holds, with the way to it if Python has one."""
    if is_record(type(part)):
        yield from ((f".{name}", item) for name, item in attributes_of(part).items())
    elif isinstance(part, tuple) and hasattr(part, "_fields"):
        yield from ((f".{name}", item) for name, item in zip(part._fields, part, strict=True))
    elif type(part) in (list, tuple):
        yield from ((f"[{index}]", item) for index, item in enumerate(part))
    elif isinstance(part, set | frozenset):
        yield from (("", member) for member in in_order(tuple(part), {}))
    elif type(part) is dict and all(is_plain(x) and not _is_new_each_time(x) for x in part):
        yield from ((f"[{key!r}]", item) for key, item in part.items())
    else:
        try:
            yield from (("", item) for item in READERS[type(part)](part))  # type: ignore[misc]
        except UnreadableError:
            return


def leaves(value: object) -> Iterator[tuple[str, Hashable]]:
    """Each number, text or other atom that it holds, with its path."""
    waiting, seen = [("state", value)], set()
    for path, part in waiting:  # grows as parts are read
        if READERS[type(part)] is None:
            yield path, part
        elif id(part) not in seen and not _is_new_each_time(part):
            seen.add(id(part))
            waiting += [(path + step, item) for step, item in _steps(part)]
