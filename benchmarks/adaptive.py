"""How quickly the adaptive level finds simulated people, whose true levels are spread evenly."""

import statistics
from random import Random

from benchmarks.common import heading, row
from playertwo.core.loading import find_game
from playertwo.lab.stats.intervals import score_of
from playertwo.opponent.calibration import find_calibration
from playertwo.opponent.game_info import info_of
from tests.opponent.test_adaptive import levels

PEOPLE = 2000


def main() -> None:
    heading("Dial", "Median levels off: at first, after 5, after 10", "Then between 25% and 75%")
    for name in ("examples/connect_four/compiled.py", "petals"):
        kind, random = find_game(name), Random(1)
        step = find_calibration(info_of(kind)).step_elo
        truths = [random.uniform(1, 10) for _ in range(PEOPLE)]
        runs = [[4.0, *levels(kind, step, truth, 10, random)] for truth in truths]
        gaps = {n: [abs(r[n] - t) for r, t in zip(runs, truths, strict=True)] for n in (0, 5, 10)}
        even = statistics.fmean(score_of(step * gap) < 0.75 for gap in gaps[10])
        medians = ", ".join(f"{statistics.median(each):.2f}" for each in gaps.values())
        row(f"{kind.name}, {step:.0f} Elo a step", medians, f"{even:.0%} of people")


if __name__ == "__main__":
    main()
