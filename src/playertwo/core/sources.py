"""Which files define a game."""

import contextlib
import functools
import inspect
from abc import ABC
from pathlib import Path
from typing import Generic


def is_core(kind: type) -> bool:
    """Whether it is one of the toolkit's base classes, rather than a game's."""
    return kind.__module__.startswith(f"{__package__}.") or kind in (ABC, Generic, object)


@functools.lru_cache(maxsize=256)
def source_of(kind: type) -> tuple[Path, ...]:
    """The files that define a class and its bases, less the toolkit's own."""
    files = []
    for base in kind.__mro__:
        if not is_core(base):
            with contextlib.suppress(OSError, TypeError):  # built in, or defined at a prompt
                files.append(Path(inspect.getfile(base)))
    return tuple(dict.fromkeys(files))
