"""What the commands that play many games share: their options, progress and output files."""

import dataclasses
import functools
import math
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from playertwo.cli.common import printable, progress_bar
from playertwo.core.errors import InputError

if TYPE_CHECKING:
    from playertwo.lab import Runner

F = TypeVar("F", bound=Callable[..., Any])

_FORFEITS_SHOWN = 5
_USUAL_TIMEOUT = 30.0

seed_option = click.option("--seed", type=int, default=0, help="Derives the games' seeds. [0]")
force_option = click.option("--force", is_flag=True, help="Overwrite files that exist.")
report_option = click.option("--report", metavar="FILE", type=Path, help="Write an HTML report.")


@dataclasses.dataclass
class Running:
    """The options that say where games are played."""

    jobs: int | None
    scheduler: str
    send: tuple[Path, ...]
    timeout: float
    store: Path | None
    replays: Path | None

    @property
    def is_usual(self) -> bool:
        """Whether the workers are left for the command to choose."""
        return (self.jobs, self.scheduler, self.timeout) == (None, "", _USUAL_TIMEOUT)

    @contextmanager
    def runner(self, game: str, keep: bool = True) -> Iterator["Runner"]:
        """With `keep`, the results and replays have files even if none is named."""
        from playertwo.core.loading import find_game
        from playertwo.lab.running.runner import Runner

        stem = re.sub(r"[^\w-]", "_", find_game(game).name)
        forfeits: list[str] = []

        def note(name: str, fault: str, path: Path | None) -> None:
            forfeits.append(name)
            if len(forfeits) <= _FORFEITS_SHOWN:
                replay = f" (replay: {path})" if path else ""
                click.echo(printable(f"forfeit: {name} {fault}{replay}"), err=True)

        with (
            progress_bar() as progress,
            Runner(
                self.jobs,
                scheduler=self.scheduler,
                send=self.send,
                timeout=self.timeout,
                store=self.store or (f"{stem}-results.sqlite" if keep else None),
                replays=self.replays or f"{stem}-replays",
                progress=progress,
                on_forfeit=note,
            ) as runner,
        ):
            yield runner
        if len(forfeits) > _FORFEITS_SHOWN:
            click.echo(f"... and {len(forfeits) - _FORFEITS_SHOWN:,} more forfeits", err=True)


def running_options(store: str = "[GAME-results.sqlite]", replays: str = "") -> Callable[[F], F]:
    """Gives the command one argument, `running`. The arguments end two of the help texts."""
    replays = replays or "Save the replays of forfeits and findings here. [GAME-replays]"
    options = (
        click.option("--jobs", type=int, help="Worker processes. [every core]"),
        click.option("--scheduler", metavar="ADDRESS", default="", help="Use this Dask cluster."),
        click.option(
            "--send", metavar="PATH", type=Path, multiple=True, help="Data that its workers need."
        ),
        click.option(
            "--timeout",
            metavar="SECONDS",
            type=float,
            default=_USUAL_TIMEOUT,
            help="For one decision, or it forfeits; 0 for no limit. [30]",
        ),
        click.option("--store", metavar="FILE", type=Path, help=f"Keep each game here. {store}"),
        click.option("--replays", metavar="DIR", type=Path, help=replays),
    )

    def decorate(command: F) -> F:
        @functools.wraps(command)
        def gathered(**given: Any) -> Any:
            names = [field.name for field in dataclasses.fields(Running)]
            return command(running=Running(*map(given.pop, names)), **given)

        for option in reversed(options):
            option(gathered)
        return gathered  # type: ignore[return-value]

    return decorate


def check_outputs(force: bool, *paths: Path | None, keep: Path | None = None) -> None:
    """Refuse before the work, rather than after it. None of them may be the file to `keep`."""
    given = [path for path in paths if path]
    if len({path.resolve() for path in (*given, keep) if path}) < len(given) + bool(keep):
        raise InputError("two options name the same file")
    for path in given:
        if str(path).startswith("--"):
            raise InputError(f"the option before {path} needs the name of a file")
        if os.path.isdir(path):  # noqa: PTH112 (never raises)
            raise InputError(f"{path} is a folder; name a file")
        if os.path.lexists(path) and not force:
            raise InputError(f"{path} exists already; add --force to replace it")
        folder = next(each for each in path.absolute().parents if os.path.lexists(each))
        if not (folder.is_dir() and os.access(folder, os.W_OK)):
            raise InputError(
                f"{path}: cannot be written: {folder} is not a folder, or is read-only"
            )


def as_json(value: Any) -> Any:
    """Results as plain data. Replays are left to their own files."""
    if dataclasses.is_dataclass(value):
        shown = [field.name for field in dataclasses.fields(value) if field.repr]
        return {name: as_json(getattr(value, name)) for name in shown}
    if isinstance(value, dict):
        return {key: as_json(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return list(map(as_json, value))
    if isinstance(value, float) and not math.isfinite(value):
        return None
    return str(value) if isinstance(value, Path) else value
