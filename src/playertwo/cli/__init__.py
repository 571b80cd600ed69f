"""The command line. Commands parse, call and print; each imports what it needs when it runs."""

import functools
import os
import pkgutil
import sys
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

from playertwo.cli.arcade import open_arcade, play, watch
from playertwo.cli.audit import audit
from playertwo.cli.calibrate import calibrate
from playertwo.cli.common import caution, printable
from playertwo.cli.develop import check, speed
from playertwo.cli.explain import explain
from playertwo.cli.export import export, vectors
from playertwo.cli.learn import learn
from playertwo.cli.listing import list_
from playertwo.cli.match import match
from playertwo.cli.new import new
from playertwo.cli.nintaco import nintaco
from playertwo.cli.replay import replay
from playertwo.cli.streams import OutputError, utf8_when_redirected
from playertwo.cli.tournament import results, tournament
from playertwo.cli.tune import tune
from playertwo.core.errors import (
    InputError,
    RulesError,
    StaleCalibrationWarning,
    StaleLearningWarning,
    no_pygame,
    unknown,
)
from playertwo.core.tried_crashes import TriedCrashWarning


class _Commands(click.Group):
    """The group of all commands, including those that games add."""

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in self.commands and not args[0].startswith("-"):
            from playertwo.core.loading import find_game, game_names

            name = args[0].lower()
            if name not in game_names():
                raise unknown("command", args[0], self.commands)
            if not find_game(name).commands:
                raise InputError(f"{name} is a game, not a command; try: playertwo play {name}")
            return name, pkgutil.resolve_name(find_game(name).commands), args[1:]
        return super().resolve_command(ctx, args)


@click.group(
    cls=_Commands,
    commands=[
        list_,
        play,
        watch,
        match,
        explain,
        replay,
        new,
        check,
        speed,
        tournament,
        results,
        calibrate,
        tune,
        learn,
        audit,
        export,
        vectors,
        nintaco,
    ],
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="playertwo")
@click.pass_context
def playertwo(context: click.Context) -> None:
    """CPU opponents that are fun to play against. With no command, opens the arcade.

    \b
    GAME is a name from `playertwo list`, file.py, or module:name.
    OPP is NAME[@LEVEL] or file.toml[@LEVEL]; a LEVEL is 1.0 to 10.0, or max.
    A game may have commands of its own: `playertwo GAME --help`.
    """
    if context.invoked_subcommand is None:
        open_arcade()
    elif context.invoked_subcommand not in ("play", "watch", "replay"):
        for driver in ("SDL_VIDEODRIVER", "SDL_AUDIODRIVER"):  # a user's game may open its own
            os.environ.setdefault(driver, "dummy")
        os.environ.setdefault("SDL_NO_SIGNAL_HANDLERS", "1")  # or it would swallow SIGTERM


def _show_warning(
    usual: Callable[..., None], shown: set[str], message: Warning | str, *details: Any
) -> None:
    if str(message) in shown:
        return
    shown.add(str(message))
    category, file = details[:2]
    is_ours = category is UserWarning and Path(file).is_relative_to(Path(__file__).parents[1])
    if is_ours or category in (StaleCalibrationWarning, StaleLearningWarning, TriedCrashWarning):
        caution(str(message))
    else:
        usual(message, *details)


def main(arguments: Sequence[str] | None = None) -> None:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # it would spoil `--json`
    try:
        with utf8_when_redirected("stderr"), utf8_when_redirected("stdout"):
            _run(arguments)
    except OutputError as error:
        if not error.is_closed_pipe:
            click.echo(f"error: the output cannot be written: {error}", err=True)
            sys.exit(2)


def _run_command(arguments: Sequence[str] | None) -> None:
    try:
        typed = sys.argv[1:] if arguments is None else list(arguments)  # for advice to repeat
        playertwo.main(arguments, "playertwo", standalone_mode=False, obj=typed)
    except ModuleNotFoundError as error:  # in the arcade, or in a user's own game
        if error.name == "pygame":
            raise no_pygame() from None
        raise


def _run(arguments: Sequence[str] | None) -> None:
    try:
        with warnings.catch_warnings():
            warnings.showwarning = functools.partial(_show_warning, warnings.showwarning, set())
            warnings.simplefilter("default", StaleCalibrationWarning)
            _run_command(arguments)
    except (InputError, RulesError) as error:
        for line in map(printable, str(error).splitlines()):
            click.echo(line if line.startswith(" ") else f"error: {line}", err=True)
        sys.exit(2)
    except click.ClickException as error:
        error.show()
        sys.exit(2)
    except (click.Abort, KeyboardInterrupt):
        sys.exit(130)
