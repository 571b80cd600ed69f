"""A default `calibrate` of the board template, with each step then measured on fresh games."""

import json
import statistics

from benchmarks.common import FRESH_SEED, RUNNER, command, heading, new_project, row
from playertwo.lab import Estimate, play_match
from playertwo.lab.calibrating.evenness import STEP_TOLERANCE
from playertwo.lab.stats.tally import Tally

GAMES = 600


def step(game: str, name: str, low: int) -> Estimate:
    pair = [f"{name}@{low + 1}", f"{name}@{low}"]
    match = play_match(game, pair, games=GAMES, seed=FRESH_SEED + low, runner=RUNNER)
    return Tally.of(match.games).elo


def main() -> None:
    with new_project("duel", "board") as game:
        result = json.loads(command("calibrate duel.py --json"))
        reported = f"{result['calibration']['step_elo']:.0f} ± {result['step_margin']:.0f}"
        verdict = "installed" if result["installed"] else "not installed"
        print(f"The default `calibrate` reported steps of {reported} Elo: {verdict}.")
        steps = (f"{low}-{low + 1}" for low in range(1, 10))
        heading(
            f"Elo, {GAMES} games each", *steps, "Each", "Mean", "Over 25% from it, beyond error"
        )
        for name in result["calibration"]["characters"]:
            leads = [step(game, name, low) for low in range(1, 10)]
            mean = statistics.fmean(lead.value for lead in leads)
            uneven = sum(abs(x.value - mean) > STEP_TOLERANCE * mean + x.margin for x in leads)
            margin = statistics.median(lead.margin for lead in leads)
            cells = (f"{lead.value:.0f}" for lead in leads)
            row(f"`{name}`", *cells, f"± {margin:.0f}", f"{mean:.0f}", uneven)


if __name__ == "__main__":
    main()
