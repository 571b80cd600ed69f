"""`audit`: balance bugs."""

import sys
from pathlib import Path
from typing import Any

import click

from playertwo.cli import running as run
from playertwo.cli.common import (
    json_option,
    parse_pairs,
    prepare_game,
    set_option,
)
from playertwo.cli.summary import tell

_STATUS = {"no findings": 0, "findings": 1, "inconclusive": 3}


@click.command()
@click.argument("game")
@click.argument("opponents", metavar="[OPP ...]", nargs=-1)
@click.option("--minutes", type=float, default=5.0, help="The time budget. [5]")
@click.option("--games", type=int, default=10_000, help="The most for any one test. [10,000]")
@click.option(
    "--only",
    metavar="A,B,..",
    help="Of bot, weights, moods, cheap, levels, alike, seats and stalls; or none.",
)
@click.option("--levels", metavar="A,B,..", default="3,6,9", help="Line them up at these. [3,6,9]")
@click.option(
    "--compare",
    metavar="KEY=VALUE",
    multiple=True,
    callback=parse_pairs,
    help="Measure what this option is worth to each character and habit.",
)
@click.option("--alarm", type=float, default=0.05, help="The chance of any false finding. [0.05]")
@run.seed_option
@set_option
@run.report_option
@run.force_option
@json_option
@run.running_options()
def audit(
    game: str,
    opponents: tuple[str, ...],
    only: str | None,
    levels: str,
    report: Path | None,
    force: bool,
    as_json: bool,
    running: run.Running,
    **options: Any,
) -> None:
    """Look for balance bugs in OPP, or in all of GAME's characters.

    Exits with 1 on a finding, and with 3 if it had too few games to tell.
    """
    from playertwo import lab
    from playertwo.core.loading import find_game
    from playertwo.opponent.game_info import info_of
    from playertwo.opponent.roster import own_characters

    (page,) = running.outputs(game, force, report)
    prepare_game(game, opponents or own_characters(info_of(find_game(game))), at_levels=True)
    if only is not None:
        options["checks"] = [word for word in _words(only) if word != "none"]
    with running.runner(game) as runner:
        result = lab.audit(game, opponents, levels=_words(levels), runner=runner, **options)
    tell(result, page)
    sys.exit(_STATUS[result.verdict])


def _words(text: str) -> list[str]:
    return text.lower().replace(",", " ").split()
