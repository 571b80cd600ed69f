"""`tournament` and `results`: rating opponents, and reading stored games."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from playertwo.cli import running as run
from playertwo.cli.common import (
    json_option,
    prepare_game,
    print_json,
    print_table,
    set_option,
)
from playertwo.cli.outputs import outputs
from playertwo.cli.summary import tell
from playertwo.core.errors import InputError

if TYPE_CHECKING:
    from playertwo.lab.running.store import Pairing

_USUAL_MARGIN = 20.0
_csv_option = click.option("--csv", metavar="FILE", type=Path, help="Write every game as CSV.")


@click.command()
@click.argument("game")
@click.argument("opponents", metavar="[OPP OPP ...]", nargs=-1)
@click.option("--games", type=int, help="For each pairing. [100; at most 20,000 if sequential]")
@click.option("--gauntlet", is_flag=True, help="Only the first OPP meets each of the others.")
@click.option("--sequential", is_flag=True, help="Is the first of two stronger? Stops when known.")
@click.option("--margin", metavar="ELO", type=float, help="The lead that it looks for. [20]")
@run.seed_option
@set_option
@run.report_option
@_csv_option
@run.force_option
@json_option
@run.running_options()
def tournament(
    game: str,
    opponents: tuple[str, ...],
    games: int | None,
    gauntlet: bool,
    sequential: bool,
    margin: float | None,
    seed: int,
    settings: dict[str, str],
    report: Path | None,
    csv: Path | None,
    force: bool,
    as_json: bool,
    running: run.Running,
) -> None:
    """Rate opponents by a round robin; with no OPP, the game's own characters.

    Run it again to resume, or with more --games to go on.
    """
    from playertwo import lab
    from playertwo.core.loading import find_game
    from playertwo.lab.report.csv_file import GameRows
    from playertwo.opponent.game_info import info_of
    from playertwo.opponent.roster import own_characters

    if margin is not None and not sequential:
        raise InputError("--margin goes with --sequential")
    margin = _USUAL_MARGIN if sequential and margin is None else margin
    page, sheet = running.outputs(game, force, report, csv)
    opponents = opponents or tuple(own_characters(info_of(find_game(game))))
    prepare_game(game, opponents)
    rows = GameRows() if csv else None
    with running.runner(game) as runner:
        result = lab.tournament(
            game,
            opponents,
            games=(20_000 if sequential else 100) if games is None else games,
            gauntlet=gauntlet,
            margin=margin,
            seed=seed,
            settings=settings,
            runner=runner,
            on_game=rows.add if rows else None,
        )
    tell(result, page, [sheet.write(rows.save) if rows and sheet else None])


@click.command()
@click.argument("file", type=Path)
@_csv_option
@run.force_option
@json_option
def results(file: Path, csv: Path | None, force: bool, as_json: bool) -> None:
    """Summarise the games stored in FILE, or export them."""
    import itertools
    import json

    from playertwo.lab.report.csv_file import GameRows
    from playertwo.lab.running.store import read_results
    from playertwo.lab.stats.tally import Tally

    (sheet,) = outputs(force, csv, keep=[file])
    rows, pairings = GameRows() if csv else None, []
    for pairing, games in itertools.groupby(read_results(file), lambda each: each[0]):
        tally = Tally()
        for _, game in games:
            tally.add(game.score, len(game.seats))
            if rows:
                about = {"game": pairing.game, "options": json.dumps(pairing.settings)}
                rows.add(pairing.opponents, game, **about, pairing=pairing.key)
        pairings.append((pairing, tally.record()))
    if rows and sheet:
        sheet.write(rows.save)
    if as_json:
        print_json({"pairings": [run.as_json(a) | run.as_json(b) for a, b in pairings]})
    else:
        _print_pairings(pairings)


def _print_pairings(pairings: Sequence[tuple["Pairing", object]]) -> None:
    """In order of their names, with the options that tell one game's pairings apart."""
    values: dict[tuple[str, str], set[str]] = defaultdict(set)
    for pairing, _ in pairings:
        for option, value in pairing.settings.items():
            values[pairing.game, option].add(str(value))

    lines = []
    for pairing, record in sorted(pairings, key=lambda each: _sort_key(each[0])):
        game = pairing.game
        options = [f"{k}={v}" for k, v in pairing.settings.items() if len(values[game, k]) > 1]
        opponents = " v ".join(pairing.opponents)
        lines.append((" ".join([game, *options]), opponents, str(record), pairing.key[:8]))
    print_table(("Game", "Opponents", "The first one's score", "Pairing"), lines)


def _sort_key(pairing: "Pairing") -> tuple[str, list[tuple[str, str]]]:
    """Levels are padded, so that 10.0 comes after 9.0."""
    parts = (name.partition("@") for name in pairing.opponents)
    return pairing.game, [(character, level.zfill(4)) for character, _, level in parts]
