"""What a first `calibrate` gives on the templates. Words on the command line pick templates."""

import json
import statistics
import sys

from benchmarks.common import FRESH_SEED, RUNNER, THIRDS, command, heading, new_project, row
from playertwo.lab import play_match
from playertwo.lab.stats.tally import Tally

GAMES, ACTION_MINUTES, WANTED_MARGIN = 600, 5, 20


def step_of(result: dict) -> str:
    return f"{result['calibration']['step_elo']:.0f} ± {result['step_margin']:.0f}"


def board() -> None:
    with new_project("duel", "board") as game:
        result = json.loads(command("calibrate duel.py --json"))
        verdict = "installed" if result["installed"] else "not installed"
        print(f"The default `calibrate` reported steps of {step_of(result)} Elo: {verdict}.")
        spans = (f"{low} to {high}" for low, high in THIRDS)
        title = f"Elo a step, {GAMES} fresh games each"
        heading(title, *spans, "Mean", "Furthest from it", "Top")
        for name, ladder in result["calibration"]["characters"].items():
            leads = []
            for low, high in THIRDS:
                pair = [f"{name}@{high}", f"{name}@{low}"]
                match = play_match(game, pair, games=GAMES, seed=FRESH_SEED, runner=RUNNER)
                leads.append(Tally.of(match.games).elo)
            mean = statistics.fmean(lead.value for lead in leads)
            row(
                f"`{name}`",
                *(f"{lead.value / 3:.0f} ± {lead.margin / 3:.0f}" for lead in leads),
                f"{mean / 3:.0f}",
                f"{max(abs(lead.value / mean - 1) for lead in leads):.0%}",
                f"{ladder['highest']:.1f}",
            )


def action() -> None:
    title = f"The action template's `ace`, {ACTION_MINUTES} minutes"
    heading(title, "Elo a step", f"Minutes for ± {WANTED_MARGIN}, by the square-root law")
    for label, flags in (("By results", ""), ("`--by lines`", "--by lines")):
        with new_project("fall", "action"):
            command("speed fall.py")
            line = f"calibrate fall.py ace --minutes {ACTION_MINUTES} {flags} --json"
            result = json.loads(command(line))
        minutes = ACTION_MINUTES * (result["step_margin"] / WANTED_MARGIN) ** 2
        row(label, step_of(result), f"{minutes:.0f}")


def main(wanted: list[str]) -> None:
    for part in (board, action):
        if not wanted or part.__name__ in wanted:
            part()


if __name__ == "__main__":
    main(sys.argv[1:])
