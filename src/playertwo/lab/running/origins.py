"""Whose code a file is: the user's, an installed library's, the toolkit's or Python's."""

import functools
import hashlib
import os
import sys
from collections.abc import Mapping
from enum import Enum, auto
from pathlib import Path
from typing import Any

import playertwo

TOOLKIT = Path(playertwo.__file__).resolve().parent

_PYTHON = Path(os.__file__).resolve().parent
_INSTALLED = ("site-packages", "dist-packages")


class Origin(Enum):
    """Who a source file belongs to."""

    USER = auto()
    LIBRARY = auto()
    TOOLKIT = auto()
    PYTHON = auto()


@functools.lru_cache(maxsize=8192)
def origin_of(file: str) -> Origin:
    path = Path(os.path.realpath(file))
    if path.is_relative_to(TOOLKIT):
        return Origin.TOOLKIT
    if library_of(file):
        return Origin.LIBRARY
    return Origin.PYTHON if path.is_relative_to(_PYTHON) else Origin.USER


def origin_of_module(namespace: Mapping[str, Any]) -> Origin:
    """`namespace` is a module's globals. Code that was typed at a prompt is the user's."""
    if isinstance(file := namespace.get("__file__"), str):
        return origin_of(file)
    folders = list(namespace.get("__path__") or ())  # a package with no __init__.py
    if folders:
        return origin_of(folders[0])
    return Origin.USER if namespace.get("__name__") == "__main__" else Origin.PYTHON


@functools.lru_cache(maxsize=8192)
def library_of(file: str) -> str:
    """The installed package or module that a file is part of, as a path; empty if it is none."""
    parts = Path(os.path.realpath(file)).parts
    places = [index for index, part in enumerate(parts[:-1]) if part in _INSTALLED]
    return str(Path(*parts[: places[-1] + 2])) if places else ""


def project_folder(file: Path) -> Path:
    """That of a module; or else its installed package, or what holds its own top package."""
    if library := library_of(str(file)):
        return Path(library)
    folder = file.parent
    while (folder / "__init__.py").is_file() and folder != folder.parent:
        folder = folder.parent
    return folder


def users_modules() -> list[str]:
    """The files of those that have been imported."""
    files = [getattr(module, "__dict__", {}).get("__file__") for module in [*sys.modules.values()]]
    return [file for file in files if isinstance(file, str) and origin_of(file) is Origin.USER]


def installed_packages() -> str:
    """It changes when any is installed, upgraded or removed."""
    folders = [Path(each) for each in sys.path if Path(each).name in _INSTALLED]
    records = [path for folder in folders for path in folder.glob("*-info")]
    return _short(repr(sorted({(str(x), x.stat().st_mtime_ns) for x in records})).encode())


@functools.cache
def toolkit_digest() -> str:
    """The same on every machine. Characters, dials and calibrations count by what they say."""
    files = [file for file in TOOLKIT.rglob("*") if _is_content(file)]
    contents = sorted(
        (file.relative_to(TOOLKIT).as_posix(), _short(file.read_bytes().replace(b"\r\n", b"\n")))
        for file in files
        if file.parent.name != "characters" and file.name not in ("dial.toml", "calibration.toml")
    )
    return _short(repr(contents).encode())


def _is_content(file: Path) -> bool:
    return "__pycache__" not in file.parts and not file.name.startswith(".") and file.is_file()


def _short(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]
