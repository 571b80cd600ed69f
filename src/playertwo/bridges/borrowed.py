"""What the bridges from other libraries' games share."""

import re
import sys
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from playertwo.core.params import Number
from playertwo.core.rules import Rules

Features: TypeAlias = Callable[[Any, int], Mapping[str, float]]


def own_rules(
    base: type[Rules[Any, Any]], source: Any, title: str, features: Features | None, **details: Any
) -> Rules[Any, Any]:
    """`base(source)`, in a class that seems to be written where the bridge was called.

    So the game has a name of its own, and its characters and dial are looked for beside that file.
    """
    details["__module__"] = sys._getframe(2).f_globals.get("__name__", "__main__")
    name = "".join(word[:1].upper() + word[1:] for word in re.findall(r"[^\W_]+", title))
    if features:
        details["features"] = staticmethod(features)
    rules: Rules[Any, Any] = type(name, (base,), details)(source)
    if features:
        rules.style = [Number(each, 1.0) for each in features(rules.start(), 0)]
    return rules
