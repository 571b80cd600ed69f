"""Every search's speed beside the last release's, which is taken from git. The two take turns."""

import contextlib
import io
import os
import statistics
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks import workloads
from benchmarks.common import heading, row

RELEASE = "42cad55"
ROOT = Path(__file__).parents[1]
ROUNDS = 15


def environment_for(root: Path) -> dict[str, str]:
    """In which Python imports the version that is in this folder."""
    paths = os.pathsep.join(map(str, (root / "src", root)))
    return {**os.environ, "PYTHONPATH": paths, "PYGAME_HIDE_SUPPORT_PROMPT": "1"}


@contextlib.contextmanager
def version_in(root: Path) -> Iterator[Callable[[str], float]]:
    """Gives a function from a workload's name to that version's nodes a second."""
    with subprocess.Popen(
        [sys.executable, "-P", workloads.__file__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        env=environment_for(root),
    ) as process:

        def speed(name: str) -> float:
            print(name, file=process.stdin, flush=True)
            nodes, seconds = map(float, process.stdout.readline().split())
            return nodes / seconds

        yield speed


@contextlib.contextmanager
def released_checkout(commit: str = RELEASE) -> Iterator[Path]:
    archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
    with tempfile.TemporaryDirectory() as folder:
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
        yield Path(folder)


def main(wanted: list[str]) -> None:
    with released_checkout() as folder, version_in(folder) as released, version_in(ROOT) as today:
        heading("Thousand nodes a second", "0.2.0", "Today", "Ratio (quartiles)")
        for name in workloads.WORKLOADS:
            if all(word.lower() in name.lower() for word in wanted):
                pairs = [(released(name), today(name)) for _ in range(ROUNDS)]
                speeds = [statistics.median(each) / 1000 for each in zip(*pairs, strict=True)]
                low, middle, high = statistics.quantiles(new / old for old, new in pairs)
                ratio = f"{middle:.2f} ({low:.2f}-{high:.2f})"
                row(name, *(f"{speed:,.{int(speed < 20)}f}" for speed in speeds), ratio)


if __name__ == "__main__":
    main(sys.argv[1:])
