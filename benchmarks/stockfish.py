"""A bot that we did not write: our ten levels of Stockfish, beside ten of its own Skill Level."""

import itertools
import statistics
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks import uci_adapter
from benchmarks.common import FRESH_SEED, JOBS, RUNNER, heading, row
from playertwo import lab
from playertwo.lab.stats.tally import Tally
from playertwo.opponent.calibration import Estimate

GAMES, MINUTES = 200, 5
SKILLS = [round(20 * rung / 9) for rung in range(10)]


def our_steps(folder: Path) -> tuple[tuple[Estimate, ...], list[float]]:
    """The steps on fresh games, and each level's nodes."""
    command = [sys.executable, uci_adapter.__file__]
    game = folder / "stockfish.py"
    game.write_text(f"from playertwo.bridges import from_program\ngame = from_program({command!r})")
    result = lab.calibrate(str(game), minutes=MINUTES, games=GAMES, seed=FRESH_SEED, runner=RUNNER)
    result.save()
    rows = lab.export(str(game))["characters"]["ace"]["levels"]
    nodes = [rows[f"{level}.0"]["knobs"]["nodes"] for level in range(1, 11)]
    return result.calibration.characters["ace"].steps, nodes


def skill_step(weaker: int, stronger: int) -> Estimate:
    """Skill Level draws on the clock, so its games do not repeat, and the lab would refuse them."""
    engines, tally = uci_adapter.start_engines(), Tally()
    for index in range(GAMES):
        seat, skills = index % 2, (weaker, stronger) if index % 2 else (stronger, weaker)
        knobs = [{"nodes": uci_adapter.MOST_NODES, "skill": skill} for skill in skills]
        winner = uci_adapter.play(engines, FRESH_SEED + index // 2, knobs)["winner"]
        tally.add(0.5 if winner is None else float(winner == seat))
    for engine in engines:
        engine.quit()
    return tally.elo


def report(name: str, steps: list[Estimate]) -> None:
    mean = statistics.fmean(step.value for step in steps)
    beyond = sum(abs(step.value - mean) - step.margin > mean / 4 for step in steps)
    margin = statistics.median(step.margin for step in steps)
    row(name, *(f"{step.value:.0f}" for step in steps), f"{mean:.0f}", f"± {margin:.0f}", beyond)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        ours, nodes = our_steps(Path(folder))
        RUNNER.close()
    with ThreadPoolExecutor(JOBS) as pool:
        theirs = list(pool.map(skill_step, *zip(*itertools.pairwise(SKILLS), strict=True)))
    spans = [f"{low}-{low + 1}" for low in range(1, 10)]
    heading(f"Elo, {GAMES} games a step", *spans, "Mean", "Each", "Over 25% from the mean")
    report("Our dial, on its nodes", list(ours))
    report("Its Skill Level", theirs)
    print(f"\nOur levels have {', '.join(f'{each:,.0f}' for each in nodes)} nodes.")


if __name__ == "__main__":
    main()
