"""What the benchmarks share: new projects, the yardstick, timing, and printing."""

import contextlib
import os
import platform
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from playertwo.lab import MatchResult, Runner

#: Tuning used seeds below 1,000, so strength is measured on this one.
FRESH_SEED = 20_000
JOBS = os.cpu_count() or 1
#: Every core. Its workers start when first needed, and end with the program.
RUNNER = Runner()
#: The lowest and the highest level of each third of the dial.
THIRDS = ((1, 4), (4, 7), (7, 10))


def machine() -> str:
    return f"{platform.machine()}, {JOBS} cores, Python {platform.python_version()}"


def command(line: str, check: bool = True) -> str:
    words = [sys.executable, "-m", "playertwo", *line.split()]
    return subprocess.run(words, stdout=subprocess.PIPE, text=True, check=check).stdout


@contextlib.contextmanager
def new_project(name: str, kind: str) -> Iterator[str]:
    """Yields the path of the game that `new` writes in an empty folder."""
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        command(f"new {name} --kind {kind}")
        yield str(Path(folder, f"{name}.py"))


@contextlib.contextmanager
def copy_of(name: str) -> Iterator[str]:
    """Yields what a command calls one of the games here, in a folder of its own as a user's is."""
    sources = list(Path(__file__).parent.glob(f"{name.lower()}*.py"))
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for source in sources:
            text = source.read_text("utf-8").replace("from benchmarks import", "import")
            Path(source.name).write_text(text, "utf-8")
        yield f"{Path(folder, name.lower())}.py:{name}"


def seconds(work: Callable[[], object], clock: Callable[[], float] = time.process_time) -> float:
    """How long `work` takes. The default clock does not see what the lab's workers do."""
    began = clock()
    work()
    return clock() - began


def side_by_side(
    rounds: int, clock: Callable[[], float] = time.process_time, **works: Callable[[], object]
) -> dict[str, float]:
    """Each job's median time. They take turns, so that a busy spell slows all of them alike."""
    times = [[seconds(work, clock) for work in works.values()] for _ in range(rounds)]
    return dict(zip(works, map(statistics.median, zip(*times, strict=True)), strict=True))


def yardstick() -> int:
    """A fixed piece of plain Python, by which a figure from another machine can be scaled."""
    return sum(number * number for number in range(10_000_000))


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(int(share * len(values)), len(values) - 1)]


def median_with_interval(values: list[float], places: int) -> str:
    """The 95% interval comes from the ranks around the middle."""
    ranked, reach = sorted(values), round(0.98 * len(values) ** 0.5)
    low, high = (ranked[len(ranked) // 2 + side * reach] for side in (-1, 1))
    return f"{statistics.median(ranked):.{places}f} ({low:.{places}f}-{high:.{places}f})"


def milliseconds(times: list[float]) -> str:
    figures = (statistics.median(times), percentile(times, 0.99), max(times))
    return ", ".join(f"{1000 * figure:.2f}" for figure in figures) + " ms"


def score(result: MatchResult, places: int = 1) -> str:
    low, high = result.interval
    return f"{result.score:.{places}%} ({100 * low:.{places}f}-{100 * high:.{places}f})"


def heading(*cells: str) -> None:
    """Start a Markdown table."""
    print()
    row(*cells)
    print("|" + "---|" * len(cells))


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def frame_loop(each_frame: Callable[[], float], frames: int) -> tuple[list[float], int]:
    """Run at 60 frames a second. Returns what each call returned, and the frames dropped."""
    results, dropped, due = [], 0, time.perf_counter()
    for _ in range(frames):
        results.append(each_frame())
        due += 1 / 60
        spare = due - time.perf_counter()
        if spare < 0:
            dropped, due = dropped + 1, time.perf_counter()
        else:
            time.sleep(spare)
    return results, dropped
