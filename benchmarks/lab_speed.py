"""The lab's use of cores and memory, and a first calibration."""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.common import heading, row
from playertwo.lab import Runner, tournament

FIELD = ("rosalia@5", "daize@5", "yosoti@5")


def workers(folder: Path) -> None:
    times: dict[int, list[float]] = {1: [], 2: []}
    results = []
    for turn in range(3):
        for jobs, taken in times.items():
            with Runner(jobs, store=folder / f"{jobs}-{turn}.sqlite") as runner:
                tournament("petals", FIELD, games=4, seed=1, runner=runner)  # starts the workers
                began = time.perf_counter()
                results.append(tournament("petals", FIELD, games=120, runner=runner))
                taken.append(time.perf_counter() - began)
    one, two = map(statistics.median, times.values())
    same = "identical" if all(each == results[0] for each in results) else "DIFFERENT"
    row(
        "360 Petals games: one worker, two",
        f"{one:.1f} s, {two:.1f} s: {one / two:.2f} times, {same}",
    )


def command(folder: Path, line: str) -> tuple[dict, float, float]:
    """Its JSON, its seconds, and the most megabytes that any one of its processes had."""
    began = time.perf_counter()
    arguments = [sys.executable, "-m", "playertwo", *line.split(), "--json"]
    with subprocess.Popen(arguments, cwd=folder, stdout=subprocess.PIPE) as process:
        document = json.load(process.stdout)
        usage = os.wait4(process.pid, 0)[2]
    return document, time.perf_counter() - began, usage.ru_maxrss / 1024


def main() -> None:
    heading("The lab", "Measured")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        workers(folder)
        shutil.copytree("tests/lab/toy", folder / "toy")
        for games in (10_000, 100_000):
            line = (
                f"tournament darts.py ruby azure --games {games} --csv {games}.csv --store {games}"
            )
            _, seconds, megabytes = command(folder / "toy", line)
            row(
                f"{games:,} tiny games, stored and exported", f"{megabytes:.0f} MB, {seconds:.0f} s"
            )
        four = shutil.copytree("examples/connect_four", folder / "four")
        (four / "calibration.toml").unlink(missing_ok=True)
        result, seconds, _ = command(four, "calibrate compiled.py --minutes 1.8")
        step = f"{result['calibration']['step_elo']:.0f} ± {result['step_margin']:.0f}"
        row("A first calibration of compiled Connect Four", f"{seconds:.0f} s: steps of {step} Elo")


if __name__ == "__main__":
    main()
