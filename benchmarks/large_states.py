"""How long `update` takes with large states, from the first frame."""

import json
import subprocess
import sys

from benchmarks import large_games
from benchmarks.common import heading, percentile, row

SIZES = (100, 1000, 10_000)


def main() -> None:
    heading("`update`, with 2 ms", "Objects", "First, 99th percentile and worst, in ms", "Dropped")
    for kind in large_games.KINDS:
        for objects in SIZES:
            command = [sys.executable, "-P", large_games.__file__, kind, str(objects)]
            times, dropped = json.loads(subprocess.check_output(command))
            figures = (times[0], percentile(times, 0.99), max(times))
            row(kind, f"{objects:,}", ", ".join(f"{1000 * x:.1f}" for x in figures), dropped)


if __name__ == "__main__":
    main()
