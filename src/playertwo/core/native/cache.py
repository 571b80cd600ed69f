"""Machine code on disk, in the user's cache folder, so that a read-only install works too.

A file is named after everything that went into it and is written atomically. So none is ever stale,
and processes that compile at the same time cannot harm each other.
"""

import contextlib
import functools
import hashlib
import os
import pickle
import sys
import time
import zlib
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba.core import serialize
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.runtime import rtsys

from playertwo.core.errors import InputError
from playertwo.core.files import cache_folder, write_atomically
from playertwo.core.native.graph import describe_code

_KEEP_UNUSED_SECONDS = 30 * 24 * 3600
_SUFFIX = ".native"
_announced: set[str] = set()


class MachineCodeCache(NullCache):  # type: ignore[misc]
    """Stands in for Numba's cache of one function."""

    def __init__(self, fingerprint: str, label: str) -> None:
        self._fingerprint = fingerprint
        self._label = label

    def has(self, signature: Any, context: Any) -> bool:
        return os.path.exists(self._path(signature, context.codegen()))  # noqa: PTH110 (never raises)

    def announce(self) -> None:
        _announce(f"Compiling {self._label} (first run only)...")

    def load_overload(self, signature: Any, context: Any) -> Any:
        path = self._path(signature, context.codegen())
        with contextlib.suppress(OSError, ImportError, AttributeError):  # a class may have moved
            data = path.read_bytes()
            if data[:4] == _checksum(data[4:]):
                with contextlib.suppress(OSError):
                    path.touch()
                rtsys.initialize(context)
                return CompileResult._rebuild(context, *pickle.loads(data[4:]))
        self.announce()
        return None

    def save_overload(self, signature: Any, result: Any) -> None:
        if result.library.has_dynamic_globals:  # holds addresses that only this process can use
            _announce(f"{self._label} cannot be cached, and will be compiled on every run.")
            return
        data = serialize.dumps(result._reduce())
        path = self._path(signature, result.codegen)
        with contextlib.suppress(InputError, OSError):  # with no room for a cache, carry on without
            write_atomically(path, _checksum(data) + data)
            for old in path.parent.glob(f"*{_SUFFIX}"):
                if old.stat().st_mtime < time.time() - _KEEP_UNUSED_SECONDS:
                    old.unlink()

    def _path(self, signature: Any, codegen: Any) -> Path:
        parts = (
            self._fingerprint,
            list(map(_describe_type, signature)),
            codegen.magic_tuple(),
            _toolchain(),
        )
        return cache_folder() / (hashlib.sha256(repr(parts).encode()).hexdigest()[:32] + _SUFFIX)


class NoCache(NullCache):  # type: ignore[misc]
    """For a function that reaches something which cannot be fingerprinted."""

    def __init__(self, label: str, cause: object) -> None:
        name = getattr(cause, "__name__", None) or f"a large or unusual {type(cause).__name__}"
        self._message = f"Compiling {label} (on every run, since {name} cannot be cached)..."

    def load_overload(self, signature: object, context: object) -> None:
        _announce(self._message)


def _announce(message: str) -> None:
    if message not in _announced:
        _announced.add(message)
        print(message, file=sys.stderr, flush=True)


def _describe_type(kind: object) -> Any:
    """Numba's name for a named tuple leaves out its fields, whose order shapes the code."""
    if isinstance(kind, numba.types.BaseTuple):
        return str(kind), getattr(kind, "fields", ()), list(map(_describe_type, kind))
    return str(kind)


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(4, "big")


@functools.cache
def _toolchain() -> str:
    """All that shapes machine code besides the function itself."""
    names = ("intrinsics", "link", "pipeline")
    modules: list[Any] = [sys.modules[f"{__package__}.{name}"] for name in names]
    code = [describe_code(module.__loader__.get_code(module.__name__)) for module in modules]
    switches = (numba.config.BOUNDSCHECK, int(numba.config.OPT))
    return repr((sys.version, numba.__version__, np.__version__, switches, code))
