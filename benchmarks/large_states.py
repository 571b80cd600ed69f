"""How long `update` takes with large states, from the first frame, beside the last release."""

import json
import subprocess
import sys
from pathlib import Path

from benchmarks import large_games
from benchmarks.against_release import ROOT, environment_for, released_checkout
from benchmarks.common import heading, percentile, row

SIZES = (100, 1000, 10_000)


def measure(root: Path, kind: str, objects: int) -> tuple[str, ...]:
    command = [sys.executable, "-P", large_games.__file__, kind, str(objects)]
    times, dropped = json.loads(subprocess.check_output(command, env=environment_for(root)))
    figures = (times[0], percentile(times, 0.99), max(times))
    return ", ".join(f"{1000 * figure:.1f}" for figure in figures), dropped


def main() -> None:
    times = "first, 99th percentile and worst, in ms"
    heading("`update`, with 2 ms", "Objects", f"Today: {times}", "Dropped", "0.2.0", "Dropped")
    with released_checkout() as released:
        for kind in large_games.KINDS:
            for objects in SIZES:
                is_new = "unchanging" in kind
                before = ("-", "-") if is_new else measure(released, kind, objects)
                row(kind, f"{objects:,}", *measure(ROOT, kind, objects), *before)


if __name__ == "__main__":
    main()
