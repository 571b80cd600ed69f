"""Start-up times and memory, each in a new process. Needs Linux, for the memory figure."""

import json
import os
import statistics
import subprocess
import sys

from benchmarks.common import heading, row
from playertwo.core.loading import game_names

PLAY = """
from playertwo.arcade.match_screen import MatchScreen
from playertwo.arcade.sources import Lineup, Live
from playertwo.arcade.window import Window
from playertwo.core.loading import find_game

window = Window()
window.shared.show_mind = True
live = Live(Lineup(find_game({!r}), ("ace", "ace"), {{}}, 1))
window.screen = MatchScreen(window.shared, live, lambda: None)
for _ in range({}):
    window.frame(1 / 60)
"""
# A child's memory figure starts from its parent's, so a small process stands between.
LAUNCH = """
import os, sys, time
began = time.perf_counter()
quiet = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]
child = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet)
_, status, usage = os.wait4(child, 0)
print(time.perf_counter() - began, usage.ru_maxrss / 1024)
sys.exit(status != 0)
"""


def run(arguments: list[str]) -> tuple[float, float]:
    """Seconds, and the most megabytes resident."""
    env = {**os.environ, "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    command = [sys.executable, "-S", "-c", LAUNCH, sys.executable, *arguments]
    seconds, megabytes = map(float, subprocess.check_output(command, env=env).split())
    return seconds, megabytes


def report(label: str, *arguments: str, runs: int = 7) -> None:
    run(list(arguments))  # fills the cache
    times, sizes = zip(*(run(list(arguments)) for _ in range(runs)), strict=True)
    row(label, f"{statistics.median(times):.2f}", f"{max(sizes):.0f}")


def example_position(game: str) -> str:
    command = [sys.executable, "-m", "playertwo", "list", game, "--json"]
    return json.loads(subprocess.check_output(command))["position"]


def main() -> None:
    heading("A new process", "Seconds (median)", "MB resident")
    report("Python alone", "-c", "pass")
    report("`--help`", "-m", "playertwo", "--help")
    for game in game_names():
        position = example_position(game)
        report(f"{game}: to a first decision", "-m", "playertwo", "explain", game, "ace", position)
        report(f"{game}: 1,200 drawn frames of play", "-c", PLAY.format(game, 1200), runs=1)


if __name__ == "__main__":
    main()
