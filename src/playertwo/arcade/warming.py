"""Compiling the other games in a process of low priority, while the menu is idle."""

import atexit
import functools
import subprocess
import sys

from playertwo.arcade.sources import Lineup, Live
from playertwo.core.loading import find_game, game_names
from playertwo.core.native import compiling
from playertwo.draw.scene import demo_players


def warm_if_cold(names: tuple[str, ...]) -> None:
    """If this run has had to compile one game, then the rest are likely to need it too."""
    if compiling.has_ordered() and compiling.progress() is None:
        _start(names)


@functools.cache
def _start(names: tuple[str, ...]) -> None:
    installed = [name for name in names if name in game_names()]
    if len(installed) > 1:
        process = subprocess.Popen(
            [sys.executable, "-m", __name__, *installed],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        atexit.register(process.wait)
        atexit.register(process.kill)


def _warm(names: list[str]) -> None:
    import psutil

    psutil.Process().nice(getattr(psutil, "IDLE_PRIORITY_CLASS", 19))
    for kind in map(find_game, names):
        players = demo_players(kind)
        for first in dict.fromkeys([players[0], kind.default_opponent, "ace"]):
            with compiling.together():
                Live(Lineup(kind, (first, *players[1:]), {}, 0))


if __name__ == "__main__":
    _warm(sys.argv[1:])
