"""Thousands of matches of each game, between random pads and cheap opponents."""

import os
import resource
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor

from benchmarks.common import JOBS, heading, row
from playertwo.core.loading import game_names
from tests.release.soak import OTHER_KINDS, copy_of_kind, soak

MATCHES = int(os.environ.get("SOAK_MATCHES", "2000"))


def run(label: str, name: str) -> tuple[object, ...]:
    began, megabytes, frames, longest, limited = time.process_time(), [], 0, 0.0, 0
    for count, game in enumerate(soak(name, MATCHES), 1):
        frames, longest = frames + game.frame, max(longest, game.frame / game.fps / 60)
        limited += "limit" in game.outcome.reason
        if count in (MATCHES // 10, MATCHES):
            megabytes.append(f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f}")
    figures = (f"{MATCHES:,}", f"{frames / 1e6:.0f} M", f"{longest:.0f} min", limited)
    return label, *figures, ", ".join(megabytes), f"{time.process_time() - began:.0f}"


def main() -> None:
    memory = "MB after a tenth, and after all"
    heading("Soak", "Matches", "Frames", "Longest", "Ended by a limit", memory, "Seconds")
    with (
        tempfile.TemporaryDirectory() as folder,
        ProcessPoolExecutor(JOBS, max_tasks_per_child=1) as pool,
    ):
        games = {name: name for name in game_names()}
        games |= {f"The {kind} template": copy_of_kind(kind, folder) for kind in OTHER_KINDS}
        for cells in pool.map(run, games, games.values()):
            row(*cells)


if __name__ == "__main__":
    main()
