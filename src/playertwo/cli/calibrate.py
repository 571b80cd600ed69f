"""`calibrate`: an even dial."""

import contextlib
import functools
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from playertwo.cli import running as run
from playertwo.cli.common import (
    json_option,
    prepare_game,
    print_json,
    printable,
    say,
    set_option,
)
from playertwo.cli.summary import tell
from playertwo.core.commands import command_line
from playertwo.core.errors import InputError

if TYPE_CHECKING:
    from playertwo.lab import Calibrated
    from playertwo.opponent.calibration import Calibration


@click.command()
@click.argument("game")
@click.argument("characters", metavar="[CHARACTER ...]", nargs=-1)
@click.option("--minutes", type=float, default=2.0, help="The time budget. [2]")
@click.option("--games", type=int, help="Fresh games to verify each step, on top of the budget.")
@click.option("--by", metavar="FORMULA", default="", help="A margin of victory, as: lines. [found]")
@click.option("--bottom", metavar="OPP", help="Make level 1.0 equal to OPP.")
@click.option("--top", metavar="OPP", help="Make level 10.0 equal to OPP.")
@click.option("--landmark", metavar="OPP", multiple=True, help="Also place OPP on the dial.")
@click.option("--add", is_flag=True, help="Fit these to the present dial, and keep the others.")
@click.option("--verify", is_flag=True, help="Only measure the present dial on fresh games.")
@click.option("--check", is_flag=True, help="Only see whether it is stale; if so, exit with 1.")
@click.option("--out", metavar="FILE", type=Path, help="[calibration.toml, beside the game]")
@run.seed_option
@set_option
@run.report_option
@run.force_option
@json_option
@run.running_options()
def calibrate(
    game: str,
    characters: tuple[str, ...],
    minutes: float,
    games: int | None,
    by: str,
    bottom: str | None,
    top: str | None,
    landmark: tuple[str, ...],
    add: bool,
    verify: bool,
    check: bool,
    out: Path | None,
    seed: int,
    settings: dict[str, str],
    report: Path | None,
    force: bool,
    as_json: bool,
    running: run.Running,
) -> None:
    """Make GAME's levels even in strength, and its characters equal at each.

    Run it again with --force and more --minutes to refine it; no game is played twice. A fit
    that is not shown to be better than the default dial is not installed.
    """
    from playertwo import lab
    from playertwo.core.loading import find_game
    from playertwo.lab.calibrating.file import usual_path
    from playertwo.lab.exporting import stale_exports
    from playertwo.opponent.calibration import read_calibration

    shapes_a_fit = any((characters, by, bottom, top, landmark, settings, add))
    if (verify and check) or ((verify or check) and shapes_a_fit):
        raise InputError("--verify and --check each take the calibration just as it is")
    if check:
        stale = lab.stale_parts(game)
        if as_json:
            print_json({"stale": stale})
        else:
            say("\n".join(f"Stale: {each}." for each in stale) or "The calibration is up to date.")
        sys.exit(bool(stale))
    prepare_game(game, [])
    usual = usual_path(find_game(game))
    path = out or (None if verify else usual)
    is_usual = path is not None and path.resolve() == usual.resolve()
    file, _ = running.outputs(game, force or (add and is_usual), path, report)
    (page,) = running.outputs(game, force, report)
    before = read_calibration(usual) if add and is_usual and usual.is_file() else None
    with running.runner(game) as runner:
        if verify:
            count = 200 if games is None else games
            result = lab.verify_calibration(game, games=count, seed=seed, runner=runner)
        else:
            result = lab.calibrate(
                game,
                characters,
                minutes=minutes,
                games=games,
                by=by,
                bottom=bottom,
                top=top,
                landmarks=landmark,
                add=add,
                seed=seed,
                settings=settings,
                runner=runner,
                on_forecast=functools.partial(_say_forecast, minutes),
                on_answer=_say_early,
            )
    path = None
    if file and not (result.doubt and is_usual):
        merge = functools.partial(_join, before, result) if before else None
        path = file.write(result.save, merge)
    is_installed = path is not None and result.is_installed
    more = {"path": path, "installed": is_installed, "uneven": result.shortcomings}
    tell(result, page, [path], more)
    if as_json:
        return
    if path and not is_installed:
        say(f"To use it, move it to {usual}.")
    elif is_installed:
        for export in stale_exports(find_game(game)):
            again = command_line("export", game, "--out", export)
            say(f"Your export has the old levels. Write it again: {again}")


def _say_forecast(minutes: float, margin: float) -> None:
    length = "1 minute" if minutes == 1 else f"{minutes:g} minutes"
    line = f"Judged by the first games, {length} will give each step to about ± {margin:.0f} Elo."
    _say_early(line)


def _say_early(line: str) -> None:
    click.echo(printable(line), err=True)


def _join(before: "Calibration", result: "Calibrated", path: Path) -> bool:
    """Another run has added to the file meanwhile. Returns whether both additions are in it."""
    from playertwo.lab.calibrating.file import joined, write_calibration
    from playertwo.opponent.calibration import read_calibration

    with contextlib.suppress(InputError):
        if both := joined(read_calibration(path), before, result.calibration):
            write_calibration(both, path)
            return True
    return False
