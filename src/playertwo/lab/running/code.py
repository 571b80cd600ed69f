"""The files that hold a game's code, to notice a change in them and to send them to a cluster."""

import functools
import hashlib
import os
import re
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import playertwo

TOOLKIT = Path(playertwo.__file__).resolve().parent
_IMPORT = re.compile(rb"^[ \t]*(?:from[ \t]+(\w+)|import[ \t]+([\w, .]+))", re.MULTILINE)


def code_files(sources: Iterable[Path]) -> list[Path]:
    """Each source's whole package; or, for a lone file, the neighbours that it imports."""
    found = [source.resolve() for source in sources if source.is_file()]
    for file in found:  # grows as imports are found
        folder = file.parent
        if (folder / "__init__.py").is_file():
            more = sorted(folder.rglob("*.py"))
        else:
            words = b" ".join(b" ".join(each) for each in _IMPORT.findall(file.read_bytes()))
            names = re.findall(r"\w+", words.decode("ascii", "ignore"))
            paths = (folder / f"{name}{end}" for name in names for end in (".py", "/__init__.py"))
            more = [path for path in paths if path.is_file()]
        found += [path for path in dict.fromkeys(more) if path not in found]
    return list(dict.fromkeys(found))


def files_digest(files: Iterable[Path]) -> str:
    total = hashlib.sha256()
    for file in files:
        total.update(hashlib.sha256(file.read_bytes().replace(b"\r\n", b"\n")).digest())
    return total.hexdigest()[:16]


@functools.cache
def toolkit_digest() -> str:
    """Of the layers that decide how a game goes."""
    layers = ("core", "search", "opponent")
    return files_digest(file for each in layers for file in sorted((TOOLKIT / each).rglob("*.py")))


def file_of(part: Any) -> list[Path]:
    """The file, if any, that defines a function or an object's class."""
    part = getattr(part, "py_func", part)
    module = sys.modules.get(getattr(part, "__module__", None) or "")
    file = getattr(module, "__file__", None)
    return [Path(file)] if file else []


def name_in_its_file(part: Any) -> str:
    """For a class that its file alone defines; not for one that a function has made to order."""
    name = part.__qualname__ if isinstance(part, type) else ""
    return (
        name if file_of(part) and getattr(sys.modules[part.__module__], name, None) is part else ""
    )


def code_digest(part: Any) -> str:
    """Of rules, an evaluator or a Scorer: its files, and what it holds, such as weights."""
    if part is None or isinstance(part, str):
        return ""
    import cloudpickle

    plain = getattr(part, "py_func", part)
    try:
        pickled: bytes = cloudpickle.dumps(plain)
    except Exception:  # what it holds cannot be known, so its games are never reused
        pickled = os.urandom(16)
    return files_digest(code_files(file_of(part))) + hashlib.sha256(pickled).hexdigest()[:16]
