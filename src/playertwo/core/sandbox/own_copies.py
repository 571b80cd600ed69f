"""Using a game's own way of copying: a class's `__deepcopy__`, or the rules' `copy`.

It is quick, so a search uses it between its own states. But it would pass the live game's dice and
callbacks on. So the first copy of a decision only learns from it what may be shared.
"""

import weakref
from collections.abc import Callable, Iterator
from types import FunctionType
from typing import TYPE_CHECKING, Any

from playertwo.core.sandbox.contents import (
    READERS,
    UnreadableError,
    attributes_of,
    is_collection,
    is_record,
    parts_of,
)
from playertwo.core.sandbox.introspection import is_generator, is_global
from playertwo.core.sandbox.pausing import PARTS_AT_ONCE, checkpoint
from playertwo.core.sandbox.uncopied import Uncopied

if TYPE_CHECKING:
    from playertwo.core.sandbox.copying import Copier

_MOST_REMEMBERED = 4096


def by_deepcopy(copier: "Copier", value: Any, depth: int) -> Any:
    def own_copy(memo: dict[int, Any]) -> Any:
        memo.update(copier.named)
        return value.__deepcopy__(memo)

    try:
        return by_own_copy(copier, value, depth, own_copy)
    except (TypeError, RecursionError):  # it has given `deepcopy` a Mask, a long chain or the like
        return copier.methods.structural(type(value))(copier, value, depth)


def by_own_copy(
    copier: "Copier", value: Any, depth: int, own_copy: Callable[[dict[int, Any]], Any]
) -> Any:
    kind, methods = type(value), copier.methods
    is_readable = is_record(kind) or is_collection(kind) or kind in (list, dict, tuple)
    if not is_readable or (copier.is_trusting and kind not in methods.distrusted):
        twin = copier.memo[id(value)] = own_copy(copier.memo)
        return twin
    structural = methods[kind] if kind in (list, dict, tuple) else methods.structural(kind)
    if copier.is_in_own_copy:
        return structural(copier, value, depth)

    own = own_copy(copier.memo.copy())
    if own is value:
        return value
    shared = [part for part in _in_common(copier, value, own) if _is_harmless(copier, part)]
    copier.memo.update(zip(map(id, shared), shared, strict=True))
    closures, failures, copier.is_in_own_copy = copier.closures, copier.failures, True
    try:
        twin = structural(copier, value, depth)
    finally:
        copier.is_in_own_copy = False
    if copier.closures > closures:
        methods.distrusted.add(kind)
    if copier.failures > failures and is_record(kind):
        for name, item in attributes_of(twin).items():
            if any(type(x) is Uncopied for x in parts_of(item, lambda part: part is twin)):
                object.__setattr__(twin, name, getattr(own, name, item))
    return twin


def _in_common(copier: "Copier", value: object, twin: object) -> Iterator[object]:
    """The outermost parts that an object and its copy have in the same places."""
    pairs, seen = [(value, twin)], set[int]()
    for count, (part, other) in enumerate(pairs, 1):  # grows as parts are read
        read, identity = READERS[type(part)], id(part)
        if not count % PARTS_AT_ONCE:
            checkpoint(count)
        if identity in seen or identity in copier.memo or identity in copier.named:
            continue
        seen.add(identity)
        if part is other:
            yield part
        elif read and type(part) is type(other):
            try:
                items = zip(read(part), read(other), strict=False)
            except UnreadableError:
                continue
            pairs += [pair for pair in items if READERS[type(pair[0])]]


def _is_harmless(copier: "Copier", value: object) -> bool:
    """Whether it holds nothing through which a move could reach the live game or its dice."""
    known = copier.methods.harmless
    if id(value) not in known:
        for count, part in enumerate(parts_of(value, lambda x: id(x) in copier.named), 1):
            if not count % PARTS_AT_ONCE:
                checkpoint(count)
            if _is_a_link(part):
                return False
        if len(known) >= _MOST_REMEMBERED:
            known.clear()
        known[id(value)] = value
    return True


def _is_a_link(part: Any) -> bool:
    kind = type(part)
    if kind is FunctionType:
        return bool(part.__closure__ or part.__defaults__) and not is_global(part)
    if issubclass(kind, (weakref.ref, *weakref.ProxyTypes)) or is_generator(kind):
        return True
    return callable(part) and READERS[type(getattr(part, "__self__", None))] is not None
