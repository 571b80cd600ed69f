"""What the bridges from other libraries' games share."""

import re
import sys
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeAlias

from playertwo.core.model.traits import Adapter, Traits
from playertwo.core.params import Number
from playertwo.core.rules import Rules

Features: TypeAlias = Callable[[Any, int], Mapping[str, float]]


class Borrowed(Rules, Adapter):
    """Another library's game. Its characters and dial lie beside the module that borrows it."""

    #: Optional methods that the class has, but this game has no use for.
    unused_hooks: frozenset[str] = frozenset()

    def __init__(self, title: str, about: str, module: str, features: Features | None) -> None:
        self._name = "".join(word[:1].upper() + word[1:] for word in re.findall(r"[^\W_]+", title))
        self._about, self._module = about, module
        if features:
            self.features = features  # type: ignore[assignment]
            self.style = [Number(name, 1.0) for name in features(self.start(), 0)]

    def traits(self, usual: Traits) -> Traits:
        file = getattr(sys.modules.get(self._module), "__file__", None)
        return replace(
            usual,
            name=self._name,
            about=self._about,
            hooks=usual.hooks - self.unused_hooks,
            sources=(Path(file), *usual.sources) if file else usual.sources,
        )


def calling_module() -> str:
    """The name of the module that called the function that calls this."""
    return str(sys._getframe(2).f_globals.get("__name__", "__main__"))
