"""Where a search's time goes, in the terms of the game's own code."""

import cProfile
import pstats
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from playertwo.core.model import bot
from playertwo.core.sandbox import sandbox
from playertwo.lab.running.origins import Origin, origin_of

_COPYING = "copying the game"


class HotSpots(NamedTuple):
    """A profile, summed up."""

    #: The three that take most, in words. Each counts with the libraries that it calls.
    functions: str
    is_mostly_copying: bool
    #: Of the time: that in the game's own bot, and all that it calls.
    bot_share: float


def hot_spots(think: Callable[[], None]) -> HotSpots:
    with cProfile.Profile() as profile:
        think()
    stats = pstats.Stats(profile)
    calls, whole = stats.stats, stats.total_tt  # type: ignore[attr-defined]
    own = {key for key in calls if Path(key[0]).is_file() and origin_of(key[0]) is Origin.USER}
    seconds: Counter[str] = Counter()
    in_the_bot = 0.0
    for key, (*_, total, callers) in calls.items():
        file, _, function = key
        if key in own:
            seconds[_label(key)] += total
            for caller in own.intersection(callers):
                seconds[_label(caller)] -= callers[caller][3]
        elif (file, function) == (sandbox.__file__, "_copy"):
            seconds[_COPYING] += total
        elif (file, function) == (bot.__file__, "bot_answer"):
            in_the_bot = total
    largest = seconds.most_common(3)
    functions = ", ".join(f"{name} ({part / whole:.0%})" for name, part in largest)
    return HotSpots(functions, seconds[_COPYING] > whole / 2, in_the_bot / whole)


def _label(key: tuple[str, int, str]) -> str:
    return f"{key[2]} at {Path(key[0]).name}:{key[1]}"
