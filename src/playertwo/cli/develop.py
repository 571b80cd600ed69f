"""`check` and `speed`: for someone who brings a game of their own."""

import contextlib
import dataclasses
import math
import sys
from typing import TYPE_CHECKING

import click

from playertwo.cli.common import (
    caution,
    json_option,
    measure_if_need_be,
    print_json,
    progress_bar,
    say,
)
from playertwo.core.commands import command_line
from playertwo.core.errors import InputError

if TYPE_CHECKING:
    from playertwo.opponent.game_info import GameInfo

#: Starting up and measuring the speed take about two seconds more.
_USUAL_GAMES, _CHECKING_SECONDS = 20, 8.0


@click.command()
@click.argument("game")
@click.option(
    "--games",
    type=click.IntRange(1, 100_000),
    help="Random games, however long they take. [20, as far as about 10 s go]",
)
@click.option("--seed", type=click.IntRange(0), default=0, help="Seeds them. [0]")
@json_option
def check(game: str, games: int | None, seed: int, as_json: bool) -> None:
    """Test GAME's rules and characters for the ordinary mistakes. Exits with 1 if it finds any."""
    from playertwo import lab
    from playertwo.core.loading import find_game
    from playertwo.lab.results import counted

    unreached: list[str] = []
    games, seconds = (games, math.inf) if games else (_USUAL_GAMES, _CHECKING_SECONDS)
    with progress_bar() as progress:
        faults = lab.check(
            game,
            games=games,
            seed=seed,
            progress=progress,
            seconds=seconds,
            on_unreached=unreached.append,
        )
    if not faults:
        measure_if_need_be(find_game(game))
    if as_json:
        print_json(
            {"faults": [dataclasses.asdict(fault) for fault in faults], "unreached": unreached}
        )
    elif faults:
        click.echo("\n\n".join(map(repr, faults)))
        click.echo(f"\n{counted(len(faults), 'fault')}. Mending one may show more.")
    elif unreached:
        say(f"No faults found, but there was no time for: {'; '.join(unreached)}.")
        say(f"To check it all: {command_line('check', game, '--games', games)}")
    else:
        click.echo(f"No faults found in {counted(games, 'random game')}.")
    if faults:
        sys.exit(1)
    if not as_json:
        say(_next_step(game))


def _next_step(game: str) -> str:
    from playertwo.core.loading import find_game
    from playertwo.lab.learning.planning import check_learnable
    from playertwo.opponent.calibration import calibration_path
    from playertwo.opponent.game_info import info_of

    info = info_of(find_game(game))
    if calibration_path(info):
        return f"Next, look for balance bugs: {command_line('audit', game)}"
    with contextlib.suppress(InputError):
        check_learnable(info)
        if not (info.model.learned or _gains_little_by_learning(info)):
            return f"Next, let it learn to judge positions: {command_line('learn', game)}"
    return f"Next, make the levels even: {command_line('calibrate', game)}"


def _gains_little_by_learning(info: "GameInfo") -> bool:
    """It is steered; or it has wide turns, in which features and a bot do as well."""
    from playertwo.opponent.character import ACE
    from playertwo.opponent.setup import set_up

    model = info.model
    has_wide_turns = model.has("bot") and model.has("features") and set_up(info, ACE).plans
    return model.traits.real_time or has_wide_turns


@click.command()
@click.argument("game")
@click.option(
    "--slice-ms",
    type=click.FloatRange(0.1, 100),
    default=2.0,
    help="The slice_ms that your game gives its opponents. [2]",
)
def speed(game: str, slice_ms: float) -> None:
    """Measure how fast GAME's search thinks, and keep that beside it. Run it after an edit."""
    from playertwo.core.loading import find_game
    from playertwo.lab.running.origins import Origin, origin_of
    from playertwo.lab.speed import write_speed

    kind = find_game(game)
    if any(origin_of(str(source)) is Origin.TOOLKIT for source in kind.sources()[:1]):
        raise InputError(f"{kind.name} is built in, and has its speed already")
    written = write_speed(kind, slice_ms)
    if written is None:
        raise InputError(
            f"none of {kind.name}'s characters searches, so it has no speed to measure"
        )
    say(
        f"Opponents will count on {written.nodes_per_frame:,g} nodes a frame. Wrote {written.path}."
    )
    if written.advice:
        caution(written.advice)
