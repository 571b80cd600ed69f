"""The shipped calibrations, as their own fresh games measured them.

With --again, they are measured once more on other seeds, which takes hours.
"""

import statistics
import sys

from benchmarks.common import FRESH_SEED, RUNNER, heading, row
from playertwo.core.loading import find_game, game_names
from playertwo.lab import verify_calibration
from playertwo.lab.calibrating import evenness
from playertwo.opponent.calibration import THIRD, Calibration, find_calibration
from playertwo.opponent.game_info import info_of


def calibrations() -> list[Calibration]:
    found = []
    for game in ("examples/connect_four/compiled.py", *game_names()):
        if calibration := find_calibration(info_of(find_game(game))):
            if "--again" in sys.argv:
                games = max(ladder.games_a_step for ladder in calibration.characters.values())
                again = verify_calibration(game, games=games, seed=FRESH_SEED, runner=RUNNER)
                calibration = again.calibration
            found.append(calibration)
    return found


def main() -> None:
    dials = calibrations()
    heading(
        "Dial", "Games a step", "Steps in Elo", "95%", "Mean", "Furthest from it", "Thirds", "Top"
    )
    for dial in dials:
        for key, ladder in dial.characters.items():
            mean, steps = evenness.mean_step(ladder).value, evenness.spans(ladder, 1).values()
            if not steps:
                row(f"{dial.game}, `{key}`", *[""] * 6, f"{ladder.highest:.1f}")
                continue
            row(
                f"{dial.game}, `{key}`",
                f"{ladder.games_a_step:,}",
                " ".join(f"{step.value:.0f}" for step in steps),
                f"± {statistics.median(step.margin for step in steps):.0f}",
                f"{mean:.0f}",
                f"{max(abs(step.value / mean - 1) for step in steps):.0%}",
                " ".join(f"{third.value:.0f}" for third in evenness.spans(ladder, THIRD).values()),
                f"{ladder.highest:.1f}",
            )
    heading("Dial", "Elo from strongest to weakest, at levels 1 to 10", "95%, for each")
    for dial in dials:
        if spreads := evenness.level_spreads(dial):
            ladders = dial.characters.values()
            margin = statistics.median(lead.margin for each in ladders for lead in each.offsets)
            row(dial.game, " ".join(f"{spread:.0f}" for spread in spreads), f"± {margin:.0f}")
    heading("Dial", "The level that other opponents are equal to, carried on past either end")
    for dial in dials:
        row(
            dial.game,
            "; ".join(
                f"`{k}` at {v.value:.1f} ± {max(v.margin, 0.1):.1f}"
                for k, v in dial.landmarks.items()
            ),
        )


if __name__ == "__main__":
    main()
