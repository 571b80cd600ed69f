"""A game's files, and when each last changed."""

import contextlib
import fnmatch
import functools
import hashlib
import os
import re
import time
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import NamedTuple, TypeAlias

from playertwo.core.errors import InputError
from playertwo.core.external import is_export
from playertwo.core.files import read_toml
from playertwo.core.params import normal_name
from playertwo.lab.running.store import is_results_file
from playertwo.opponent.character_file import CHARACTER_KEYS

_MOST_FILES = 200_000


def _one_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(map(fnmatch.translate, patterns)))


#: No game reads these: hidden files, caches, logs, documents, and the lab's reports and replays.
_NEVER_READ = _one_of(".*", "__pycache__", "*.log", "*.md", "*.html", "*-replays", "*.egg-info")
#: These count by what they say, as characters do.
_SETTINGS = _one_of("*calibration.toml", "*dial.toml", "*_speed.toml")
_DATABASE = re.compile(r"(.*\.(sqlite3?|db))(-wal|-shm|-journal)?")


class Stamp(NamedTuple):
    """It differs after any write, even one that puts back what the file once held."""

    size: int
    modified_ns: int
    changed_ns: int


#: By absolute path.
Stamps: TypeAlias = dict[str, Stamp]


def stamp_of(file: str) -> Stamp | None:
    try:
        found = Path(file).stat()
    except OSError:
        return None
    return Stamp(found.st_size, found.st_mtime_ns, found.st_ctime_ns)


def contents_of(file: str) -> str:
    """A digest; empty if it cannot be read."""
    try:
        with Path(file).open("rb") as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()[:16]
    except OSError:
        return ""


def differences(before: Stamps, now: Stamps) -> set[str]:
    """The files that have been changed, added or removed."""
    return set() if before == now else {file for file, _ in before.items() ^ now.items()}


def newest(stamps: Stamps) -> int:
    return max((max(each.modified_ns, each.changed_ns) for each in stamps.values()), default=0)


class GameFiles:
    """The files at or under some paths, less those that cannot be a game's input."""

    def __init__(self, paths: Iterable[Path], outputs: Iterable[Path] = ()) -> None:
        """`outputs` are the files and folders that the lab is to write."""
        self._paths = sorted({os.path.realpath(path) for path in paths})
        self._outputs = {os.path.realpath(path) for path in outputs}
        self._outputs |= {
            path + end for path in self._outputs for end in ("-wal", "-shm", "-journal")
        }

    def scan(self, also_in: Collection[str] = ()) -> Stamps:
        """`also_in` are folders whose own files count, though not their folders.

        Past the limit, each scan has a made-up file of its own, so that no two are alike.
        """
        stamps: Stamps = {}
        streams = _standard_streams()
        waiting = [path for path in self._paths if not os.path.isfile(path)]  # noqa: PTH113
        for file in set(self._paths) - set(waiting):
            if not self._is_ignored(*os.path.split(file)) and (stamp := stamp_of(file)):
                stamps[file] = stamp
        seen = set(waiting)
        for folder, is_deep in _growing(waiting, also_in):
            for entry in _entries(folder):
                with contextlib.suppress(OSError):  # it has gone, or is a broken link
                    if self._is_ignored(folder, entry.name):
                        continue
                    if entry.is_file():
                        # On Windows the entry's own `stat` has no inode, and may be out of date.
                        found = os.stat(entry)  # noqa: PTH116
                        if (found.st_dev, found.st_ino) not in streams:
                            times = found.st_mtime_ns, found.st_ctime_ns
                            stamps[entry.path] = Stamp(found.st_size, *times)
                    elif is_deep and entry.is_dir():
                        path = os.path.realpath(entry.path) if entry.is_symlink() else entry.path
                        if path not in seen and not _is_a_python(path):
                            seen.add(path)
                            waiting.append(path)
            if len(stamps) + len(seen) > _MOST_FILES:
                return {f"(too many files) {os.urandom(8).hex()}": Stamp(0, time.time_ns(), 0)}
        return stamps

    def _is_ignored(self, folder: str, name: str) -> bool:
        if _NEVER_READ.match(name):
            return True
        path = folder + os.sep + name
        if path in self._outputs:
            return True
        if name.endswith(".toml"):
            return bool(_SETTINGS.match(name)) or _is_ours(path, stamp_of(path))
        if database := _DATABASE.fullmatch(path):
            return is_results_file(Path(database[1]))
        return name.endswith(".json") and is_export(Path(path))


@functools.lru_cache(maxsize=4096)
def _is_ours(file: str, _stamp: Stamp | None) -> bool:
    """Whether a TOML file is a character or a calibration, wherever it is and whatever its name."""
    try:
        keys = set(map(normal_name, read_toml(Path(file))))
    except InputError:
        return False
    return keys <= CHARACTER_KEYS or normal_name("step_elo") in keys


def _growing(deep: list[str], shallow: Collection[str]) -> Iterable[tuple[str, bool]]:
    yield from ((folder, True) for folder in deep)
    yield from ((folder, False) for folder in shallow if folder not in deep)


def _entries(folder: str) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as entries:
            return list(entries)
    except OSError:
        return []


def _is_a_python(folder: str) -> bool:
    """A virtual environment. Its packages count by their versions."""
    return os.path.exists(folder + os.sep + "pyvenv.cfg")  # noqa: PTH110 (quicker)


def _standard_streams() -> set[tuple[int, int]]:
    """The files into which this command's own output is being redirected."""
    streams = set()
    for descriptor in (1, 2):
        with contextlib.suppress(OSError):
            found = os.fstat(descriptor)
            streams.add((found.st_dev, found.st_ino))
    return streams - {(0, 0)}
