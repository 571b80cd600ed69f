"""The data that code can carry, which a copy of a state never includes: a function's attributes,
what a decorator keeps, the results of `functools.cache`, and the attributes of an enum's members.
"""

import functools
import gc
from enum import Enum
from types import FunctionType
from typing import Any

from playertwo.core.sandbox.contents import READERS, can_change, is_record, read_cell
from playertwo.core.sandbox.introspection import is_global

#: The variable of an enum's class that holds its members.
MEMBERS = "_member_map_"
_CACHED = type(functools.cache(len))
#: A larger cache is taken to hold answers, rather than the pieces of a game.
_LARGEST_CACHE = 256


def is_code(name: str, value: object) -> bool:
    """Whether what a variable holds is to be looked for by `data_in`."""
    kind = type(value)
    return kind is _CACHED or name == MEMBERS or (kind is FunctionType and is_global(value))


def data_in(code: Any) -> list[object]:
    if type(code) is _CACHED:
        return _results_of(code) if cache_size(code) < _LARGEST_CACHE else []
    if type(code) is dict:
        return [vars(member) for member in code.values() if _has_data(member)]
    cells = [cell for cell in code.__closure__ or () if not all(map(callable, read_cell(cell)))]
    return [*cells, vars(code)] if vars(code).keys() - {"__wrapped__"} else list(cells)


def is_cache(value: object) -> bool:
    return type(value) is _CACHED


def cache_size(code: Any) -> int:
    """It changes whenever `data_in` may find more."""
    return min(code.cache_info().currsize, _LARGEST_CACHE) if type(code) is _CACHED else 0


def _results_of(cached: Any) -> list[object]:
    """The collector is shown the cache's dict, and in a bounded cache each result beside it."""
    held = [x for x in gc.get_referents(cached) if x is not vars(cached)]
    is_bounded = cached.cache_info().maxsize is not None
    table = next(x for x in reversed(held) if type(x) is dict)
    results = [x for x in held if x is not table] if is_bounded else table.values()
    kinds = ((x, type(x)) for x in results if type(x) is not object)
    return [x for x, kind in kinds if READERS[kind] and (is_record(kind) or can_change(kind))]


def _has_data(member: Enum) -> bool:
    kind = type(member.value)
    has_attributes = any(not name.startswith("_") for name in vars(member))
    return has_attributes or bool(READERS[kind] and can_change(kind))
