"""A package's public names are loaded on first use, so that commands and workers start quickly."""

import importlib
import sys
from collections.abc import Callable
from typing import Any


def lazily(package: str) -> tuple[Callable[[str], Any], Callable[[], list[str]]]:
    """A `__getattr__` and a `__dir__` that hand out what the package's `_api.py` lists."""

    def find(name: str) -> Any:
        api = importlib.import_module(f"{package}._api")
        if name != "__all__" and name not in api.__all__:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return getattr(api, name)

    return find, lambda: [*vars(sys.modules[package]), *find("__all__")]
