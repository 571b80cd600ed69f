"""What becomes of a try's writing: it succeeds, and goes nowhere."""

import io
import os
from collections.abc import Callable
from typing import Any

from playertwo.core.sandbox.introspection import Tool
from playertwo.core.sandbox.moment import Place

IDLE_IN_TRIES = {
    "os": (
        *("remove", "unlink", "rename", "replace", "mkdir", "rmdir"),
        *("link", "symlink", "truncate", "chmod", "utime", "fsync"),
    ),
    "logging:Logger": ("isEnabledFor",),
}
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC


class Discard(Tool):
    """Takes the place of a file that is open for writing."""

    closed = False

    def write(self, data: Any) -> int:
        return len(data)

    def flush(self, *arguments: object) -> None:
        pass

    writelines = close = seek = truncate = __exit__ = flush

    def __enter__(self) -> "Discard":
        return self


DISCARD = Discard()


def _open(usual: Any, file: Any, mode: str = "r", *arguments: Any, **options: Any) -> Any:
    if isinstance(file, int) or set(mode).isdisjoint("wax+"):
        return usual(file, mode, *arguments, **options)
    if "r" not in mode:
        return usual(os.devnull, mode.replace("x", "w"), *arguments, **options)
    with usual(file, mode.replace("+", ""), *arguments, **options) as real:
        return (io.BytesIO if "b" in mode else io.StringIO)(real.read())


def _print(usual: Any, *values: object, file: Any = None, **options: Any) -> None:
    """A game's messages are of moves that were never made. A debugger names its file."""
    if file is not None:
        usual(*values, file=file, **options)


def _open_descriptor(usual: Any, path: Any, flags: int, *arguments: Any, **options: Any) -> Any:
    if flags & _WRITING:
        return usual(os.devnull, os.O_RDWR)
    return usual(path, flags, *arguments, **options)


def _connect(usual: Any, database: Any, *arguments: Any, **options: Any) -> Any:
    """SQLite writes its own files, so it is given a copy in memory."""
    memory = usual(":memory:", *arguments, **options)
    if options.get("uri") or os.path.exists(database):  # noqa: PTH110 (it may be bytes)
        real = usual(database, *arguments, **options)
        real.backup(memory)
        real.close()
    return memory


#: Each is given the usual function, and then the arguments of the call.
ANSWERS_IN_TRIES: dict[Place, Callable[..., Any]] = {
    ("builtins", "open"): _open,
    ("builtins", "print"): _print,
    ("io", "open"): _open,
    ("os", "open"): _open_descriptor,
    ("sqlite3", "connect"): _connect,
}
