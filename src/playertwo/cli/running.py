"""What the commands that play many games share: their options, progress and output files."""

import dataclasses
import functools
import math
import re
import signal
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from playertwo.cli.common import printable, progress_bar
from playertwo.cli.outputs import Output, outputs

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
    began: float = dataclasses.field(default_factory=time.monotonic, init=False)

    @property
    def is_usual(self) -> bool:
        """Whether the workers are left for the command to choose."""
        return (self.jobs, self.scheduler, self.timeout) == (None, "", _USUAL_TIMEOUT)

    def outputs(self, game: str, force: bool, *paths: Path | None) -> list[Output | None]:
        """None of them may be the results file, or a file of the game's."""
        from playertwo.core.loading import find_game

        keep = [self.store or _usual_name(game, "results.sqlite"), *find_game(game).sources()]
        return outputs(force, *paths, keep=keep)

    @contextmanager
    def runner(self, game: str, keep: bool = True) -> Iterator["Runner"]:
        """With `keep`, the results and replays have files even if none is named."""
        from playertwo.lab.running.runner import Runner

        forfeits: list[str] = []

        def note(name: str, fault: str, path: Path | None) -> None:
            forfeits.append(name)
            if len(forfeits) <= _FORFEITS_SHOWN:
                replay = f" (replay: {path})" if path else ""
                click.echo(printable(f"forfeit: {name} {fault}{replay}"), err=True)

        store = self.store or (_usual_name(game, "results.sqlite") if keep else None)
        with (
            _stopping_gently(store),
            progress_bar() as progress,
            Runner(
                self.jobs,
                scheduler=self.scheduler,
                send=self.send,
                timeout=self.timeout,
                store=store,
                replays=self.replays or _usual_name(game, "replays"),
                progress=progress,
                on_forfeit=note,
            ) as runner,
        ):
            runner.command_began = self.began
            yield runner
        if len(forfeits) > _FORFEITS_SHOWN:
            click.echo(f"... and {len(forfeits) - _FORFEITS_SHOWN:,} more forfeits", err=True)


@contextmanager
def _stopping_gently(store: Path | None) -> Iterator[None]:
    """SIGTERM acts as Ctrl-C, so that the workers are ended and the games saved."""
    usual = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    except KeyboardInterrupt:
        if store and store.exists():
            kept = f"Stopped. The games so far are in {store}, and the same command goes on."
            click.echo(printable(kept), err=True)
        raise
    finally:
        signal.signal(signal.SIGTERM, usual)


def _usual_name(game: str, ending: str) -> Path:
    from playertwo.core.loading import find_game

    return Path(re.sub(r"[^\w-]", "_", find_game(game).name) + f"-{ending}")


def running_options(
    store: str | None = "[GAME-results.sqlite]", replays: str = ""
) -> Callable[[F], F]:
    """Gives the command one argument, `running`. The arguments end two of the help texts; with no
    `store`, it keeps no games."""
    replays = replays or "Save the replays of forfeits and findings here. [GAME-replays]"
    keeping = click.option(
        "--store", metavar="FILE", type=Path, help=f"Keep each game here. {store}"
    )
    options = (
        click.option("--jobs", type=int, help="Worker processes. [every core]"),
        click.option("--scheduler", metavar="ADDRESS", default="", help="Use this Dask cluster."),
        click.option(
            "--send", metavar="PATH", type=Path, multiple=True, help="Also send it these files."
        ),
        click.option(
            "--timeout",
            metavar="SECONDS",
            type=float,
            default=_USUAL_TIMEOUT,
            help="For one decision, or it forfeits; 0 for no limit. [30]",
        ),
        *[keeping] * (store is not None),
        click.option("--replays", metavar="DIR", type=Path, help=replays),
    )

    def decorate(command: F) -> F:
        @functools.wraps(command)
        def gathered(**given: Any) -> Any:
            names = [field.name for field in dataclasses.fields(Running) if field.init]
            return command(running=Running(*(given.pop(x, None) for x in names)), **given)

        for option in reversed(options):
            option(gathered)
        return gathered  # type: ignore[return-value]

    return decorate


def as_json(value: Any) -> Any:
    """Results as plain data. Replays are left to their own files."""
    if dataclasses.is_dataclass(value):
        shown = [field.name for field in dataclasses.fields(value) if field.repr]
        return {name: as_json(getattr(value, name)) for name in shown}
    if isinstance(value, Mapping):
        return {key: as_json(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return list(map(as_json, value))
    if isinstance(value, float) and not math.isfinite(value):
        return None
    return str(value) if isinstance(value, Path) else value
