"""Options and output that several commands share."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import click

from playertwo.core.errors import InputError, quote
from playertwo.core.game import Game


def _settings(context: Any, parameter: Any, pairs: Sequence[str]) -> dict[str, str]:
    settings = {}
    for pair in pairs:
        key, equals, value = pair.partition("=")
        if not equals:
            raise InputError(f"--set takes KEY=VALUE, not {quote(pair)}")
        settings[key.strip().lower()] = value
    return settings


set_option = click.option(
    "--set",
    "settings",
    multiple=True,
    metavar="KEY=VALUE",
    callback=_settings,
    help="Set one of the game's options; repeatable.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON document.")


def seats_for(kind: type[Game], settings: Mapping[str, str]) -> int:
    """The most players that these settings suit."""
    for seats in sorted(kind.seat_counts, reverse=True):
        with suppress(InputError):
            kind.resolve(settings, seats)
            return seats
    return min(kind.seat_counts)


def print_json(document: Any) -> None:
    click.echo(json.dumps(document, indent=2))


def print_table(
    headings: Sequence[str], rows: Sequence[Sequence[str]], numbers: Sequence[int] = ()
) -> None:
    """`numbers` are the columns to align right. Cells are text, never markup."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for column, heading in enumerate(headings):
        justify: Any = "right" if column in numbers else "left"
        table.add_column(Text(heading), justify=justify, overflow="fold")
    for row in rows:
        table.add_row(*map(Text, row))
    console = Console()
    if not console.is_terminal:
        console.width = 160
    with console.capture() as captured:
        console.print(table)
    click.echo("\n".join(line.rstrip() for line in captured.get().splitlines()))


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """Yields a function of (done, in all). The bar is on standard error, if that is a terminal."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
