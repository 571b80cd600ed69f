"""A record of what a game has really read: its modules, its data files and its libraries.

Python reports each import and each `open` to an audit hook. A read is put down to the module that
made it, so a game's record is all that its own modules have read, and theirs in turn. It counts for
the rest of the process's life, since the game may have kept what it read.
"""

import fnmatch
import functools
import hashlib
import os
import stat
import sys
import threading
from collections.abc import Iterable
from pathlib import Path
from types import CodeType, FrameType
from typing import Any, TypeAlias

from playertwo.core.loading import IMPORTED_FILES
from playertwo.lab.running.origins import (
    Origin,
    library_of,
    library_stamp,
    origin_of,
    origin_of_module,
)

#: The version of each thing that was read. A name is an absolute path, or else is in brackets.
Sources: TypeAlias = dict[str, str]

#: Versions that are no digest. Games that rest on an `UNKNOWN` one are never reused.
MISSING, UNKNOWN = "missing", "unknown"
#: It was read twice, and differed.
CHANGED = "changed"
#: In a record that a worker makes: a library, whose version the client fills in.
INSTALLED = "installed"
#: The game wrote it and never read it, as it might a log.
WRITTEN = "written"

_NO_VERSIONS = frozenset({UNKNOWN, INSTALLED, WRITTEN})
_OUTSIDE = "(another program)"
_READS = frozenset({"open", "os.listdir", "os.scandir", "sqlite3.connect", "ctypes.dlopen"})
_LEAVES = frozenset({"subprocess.Popen", "os.system", "socket.connect"})
_EVENTS = _READS | _LEAVES | {"exec", "import"}
_NOT_FILES = ("/proc/", "/sys/", "/dev/")
#: What Python and the lab write into a game's folder is no part of its listing.
_NOT_LISTED = ("__pycache__", ".*", "*.sqlite*", "*-replays", "*calibration.toml")

#: By the file of the module that read them.
_reads: dict[str, Sources] = {}
_busy = threading.local()


@functools.cache
def start_recording() -> None:
    """It cannot be stopped."""
    sys.addaudithook(_hook)


def sources_read_by(modules: Iterable[str] | None = None) -> Sources:
    """`modules` are files. With None, it is all that any module has read."""
    found: Sources = {}
    waiting = list(_reads if modules is None else modules)
    for module in waiting:  # grows as imports are found
        for name, version in _reads.get(module, {}).copy().items():
            if name not in found and name != module:
                waiting.append(name)
            _note(found, name, version)
    return found


def loaded_libraries() -> Sources:
    return _libraries_among(len(sys.modules))


@functools.lru_cache(maxsize=1)
def _libraries_among(_count_of_modules: int) -> Sources:
    files = [getattr(module, "__dict__", {}).get("__file__") for module in [*sys.modules.values()]]
    own = [file for file in files if isinstance(file, str) and origin_of(file) is Origin.LIBRARY]
    return dict.fromkeys(map(library_of, own), INSTALLED)


def version_of(name: str) -> str:
    """As it is now."""
    if name.startswith("("):
        return UNKNOWN
    if library_of(name) == name:
        return library_stamp(name)
    try:
        found = Path(name).stat()
        if stat.S_ISDIR(found.st_mode):
            return hashlib.sha256(repr(listing(name)).encode()).hexdigest()[:16]
        if not stat.S_ISREG(found.st_mode):
            return UNKNOWN
        return _digest(name, found.st_size, found.st_mtime_ns, found.st_ctime_ns)
    except (OSError, ValueError):
        return MISSING


def listing(folder: str) -> list[str]:
    names = sorted(each.name for each in Path(folder).iterdir())
    return [name for name in names if not any(fnmatch.fnmatch(name, x) for x in _NOT_LISTED)]


def outdated(sources: Sources) -> list[str]:
    """The files that are no longer as they were read."""
    known = {name: each for name, each in sources.items() if each not in _NO_VERSIONS}
    return [name for name, each in known.items() if name[0] != "(" and version_of(name) != each]


def forget_edited_modules() -> None:
    """So that a file that is named by its path is imported again, if it or what it read has
    changed. Otherwise a long-lived process would go on playing the old game."""
    for file in map(str, list(IMPORTED_FILES.values())):
        sources = sources_read_by([file])
        if outdated(sources):
            for name, module in list(sys.modules.items()):
                if getattr(module, "__dict__", {}).get("__file__") in sources:
                    del sys.modules[name]
                    IMPORTED_FILES.pop(name, None)
                    _reads.pop(str(module.__file__), None)


@functools.lru_cache(maxsize=4096)
def _digest(name: str, *_signature: int) -> str:
    with Path(name).open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:16]


def _note(sources: Sources, name: str, version: str) -> None:
    if sources.setdefault(name, version) != version:
        sources[name] = UNKNOWN if _NO_VERSIONS & {version, sources[name]} else CHANGED


def _hook(event: str, details: tuple[Any, ...]) -> None:
    if event in _EVENTS and not getattr(_busy, "is_set", False):
        _busy.is_set = True
        try:
            _record(event, details, sys._getframe().f_back)
        finally:
            _busy.is_set = False


def _record(event: str, details: tuple[Any, ...], frame: FrameType | None) -> None:
    is_import = frame is not None and "importlib._bootstrap" in frame.f_code.co_filename
    if event == "exec":
        if is_import and isinstance(details[0], CodeType):
            _record_module(details[0].co_filename, frame)
    elif event == "import":
        if details[1]:  # a compiled extension
            _record_module(details[1], frame)
    elif not is_import and (reader := _reader(frame)):
        if event in _LEAVES:
            _reads.setdefault(reader, {})[_OUTSIDE] = UNKNOWN
        elif isinstance(details[0], str | bytes | os.PathLike):
            _record_file(reader, os.fsdecode(details[0]), details[2] if event == "open" else 0)
        elif details[0] is None and event.startswith("os."):
            _record_file(reader, os.curdir, 0)


def _record_module(file: str, frame: FrameType | None) -> None:
    if origin_of(file) is Origin.USER and not file.startswith("<"):
        version = version_of(file)
        _reads[file] = {file: version}
        if importer := _reader(frame):
            _note(_reads.setdefault(importer, {}), file, version)


def _record_file(reader: str, given: str, flags: int) -> None:
    name = os.path.abspath(given)  # noqa: PTH100 (a link may later point elsewhere)
    if "\0" in name or "__pycache__" in name or name.startswith(_NOT_FILES):
        return
    if origin_of(name) is not Origin.USER:
        return
    if flags & (os.O_WRONLY | os.O_RDWR):
        _note(_reads.setdefault(reader, {}), name, WRITTEN)
    if not flags & os.O_WRONLY:
        _note(_reads.setdefault(reader, {}), name, version_of(name))


def _reader(frame: FrameType | None) -> str:
    """The module on whose behalf something is being read; empty if it is not a game's.

    What the toolkit reads for itself is left out, and so is what a library reads as it is imported.
    """
    installed = ""
    while frame:
        file, name = frame.f_code.co_filename, frame.f_globals.get("__name__", "")
        is_typed = file.startswith("<")  # at a prompt, or made by `exec`
        origin = origin_of_module(frame.f_globals) if is_typed else origin_of(file)
        if origin is Origin.USER:
            return str(frame.f_globals.get("__file__") or name)
        if origin is Origin.LIBRARY or name.startswith("playertwo.games."):
            if frame.f_code.co_name == "<module>":
                return ""
            installed = file
        elif origin is Origin.TOOLKIT and name != "playertwo.core.files":
            return "" if name.startswith("playertwo.core.native") else installed
        frame = frame.f_back
    return ""
