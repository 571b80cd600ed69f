"""Noticing that a program has been edited or rebuilt."""

import fnmatch
import hashlib
import itertools
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from playertwo.core.external import is_export

#: What the lab reads or writes for itself, and logs. A report is never a program's input.
_NOT_THE_PROGRAM = (
    ".*",
    "__pycache__",
    "characters",
    "*_characters",
    "*calibration.toml",
    "*dial.toml",
    "*.sqlite*",
    "*-replays",
    "*.html",
    "*.log",
)
_MOST_FILES = 200_000


def stamp_of(paths: Iterable[Path]) -> str:
    """Of the size and times of every file at or under these paths. With too many, it is new."""
    files = list(itertools.islice(_files_under(paths), _MOST_FILES + 1))
    if len(files) > _MOST_FILES:
        return os.urandom(8).hex()
    return hashlib.sha256(repr(sorted(set(files))).encode()).hexdigest()[:16]


def _files_under(paths: Iterable[Path]) -> Iterator[tuple[str, int, int, int]]:
    waiting, seen = list(paths), set[Path]()
    while waiting:
        try:
            path = waiting.pop().resolve()
            if path in seen:
                continue
            seen.add(path)
            if path.is_dir():
                waiting += [each for each in path.iterdir() if not _is_ignored(each.name)]
            elif path.is_file() and not (path.suffix == ".json" and is_export(path)):
                found = path.stat()
                yield str(path), found.st_size, found.st_mtime_ns, found.st_ctime_ns
        except (OSError, RuntimeError):  # it has gone, may not be read, or is a loop of links
            continue


def _is_ignored(name: str) -> bool:
    return any(fnmatch.fnmatch(name, pattern) for pattern in _NOT_THE_PROGRAM)
