"""Games in other programs: what the protocol costs, their dials, and a page's frame rate."""

import contextlib
import io
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.browser import browsing, play_by_clicks
from benchmarks.common import FRESH_SEED, RUNNER, heading, milliseconds, row, seconds
from benchmarks.godot3 import backport
from playertwo import cli, lab
from playertwo.bridges import from_program
from playertwo.lab import Runner

GODOT = Path(__file__).parents[1] / "examples" / "godot"
#: A program whose matches take no time at all.
INSTANT = """
import json, sys
knob = {"name": "aim", "easiest": 1, "hardest": 0}
print(json.dumps({"type": "hello", "protocol": 1, "seats": 2, "knobs": [knob]}), flush=True)
for request in map(json.loads, sys.stdin):
    result = {"type": "result", "id": request["id"], "winner": request["seed"] % 2}
    print(json.dumps(result), flush=True)
"""
FRAME_TIMES = """
window.gaps = []; window.work = [];
const request = requestAnimationFrame;
let last;
window.requestAnimationFrame = (step) => request((now) => {
  const began = performance.now();
  step(now);
  work.push(performance.now() - began);
  if (last) gaps.push(now - last);
  last = now;
});
"""


def protocol(godot: str) -> None:
    game, games = from_program([sys.executable, "-c", INSTANT]), 5000
    taken = seconds(
        lambda: lab.play_match(game, ["ace@3", "ace@5"], games=games), time.perf_counter
    )
    heading("The protocol", "")
    row(
        "A match in a program that does no work, with all of the lab's",
        f"{1000 * taken / games:.2f} ms",
    )
    rates: dict[int, list[float]] = {1: [], 2: []}
    with Runner(1) as one, Runner(2) as two:
        for turn in range(4):  # the first starts the workers
            for runner in (one, two):
                began = time.perf_counter()
                lab.play_match(godot, ["ace@5", "ace@5"], games=1000 if turn else 50, runner=runner)
                rates[runner.size] += [1000 / (time.perf_counter() - began)] * bool(turn)
    single, double = map(statistics.median, rates.values())
    row(
        "The Godot game, matches a second on one worker and on two",
        f"{single:.0f} and {double:.0f}: {double / single:.2f} times",
    )


def dials(games: dict[str, str]) -> None:
    heading(
        "After two minutes, Elo on fresh games", "Levels 1-4", "4-7", "7-10", "Each", "Games each"
    )
    for name, game in games.items():
        result = lab.calibrate(game, seed=FRESH_SEED, runner=RUNNER)
        result.save()
        for key, ladder in result.calibration.characters.items():
            margin = statistics.median(third.margin for third in ladder.thirds)
            thirds = (f"{third.value:.0f}" for third in ladder.thirds)
            row(f"{name}: {key}", *thirds, f"± {margin:.0f}", ladder.games_a_third)
    RUNNER.close()


def frames(game: str, folder: Path) -> None:
    lab.export(game, folder / "opponents.json")
    with browsing(folder) as page:
        page.run(FRAME_TIMES)
        page.click("#level", across=0.99)
        for _ in range(10):
            page.click("#again")
            play_by_clicks(page)
        gaps, work = page.run("[gaps, work]")
    heading("The web template at level 10, ten games by clicks", "")
    row("Frames a second", f"{1000 / statistics.fmean(gaps):.1f}")
    row("Frames dropped", f"{sum(gap > 25 for gap in gaps)} of {len(gaps):,}")
    row(
        "The page's work in a frame: median, 99th percentile, worst",
        milliseconds([each / 1000 for each in work]),
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        godot = str(shutil.copytree(GODOT, folder / "godot") / "game.py")
        backport(folder / "godot")
        web = folder / "web" / "four.py"
        with contextlib.redirect_stdout(io.StringIO()):
            cli.main(["new", str(web), "--kind", "web"])
        protocol(godot)
        dials({"Godot": godot, "Web": str(web)})
        frames(str(web), web.with_name("four_web"))


if __name__ == "__main__":
    main()
