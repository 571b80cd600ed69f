"""Options and output that several commands share."""

import json
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import click

from playertwo.core.errors import InputError, quote
from playertwo.core.game import Game

_QUIET_SECONDS = 15  # between lines of progress, where there is no terminal to draw a bar on


def parse_pairs(context: Any, parameter: Any, pairs: Sequence[str]) -> dict[str, str]:
    settings = {}
    for pair in pairs:
        key, equals, value = pair.partition("=")
        if not equals:
            raise InputError(f"{parameter.opts[0]} takes KEY=VALUE, not {quote(pair)}")
        settings[key.strip().lower()] = value
    return settings


set_option = click.option(
    "--set",
    "settings",
    multiple=True,
    metavar="KEY=VALUE",
    callback=parse_pairs,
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
        table.add_column(Text(printable(heading)), justify=justify, overflow="fold")
    for row in rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    console = Console()
    if not console.is_terminal:
        console.width = 160
    with console.capture() as captured:
        console.print(table)
    click.echo("\n".join(line.rstrip() for line in captured.get().splitlines()))


def printable(text: str) -> str:
    """Names come from users' files, so they must not steer the terminal."""
    return "".join(c if c.isprintable() or c == "\n" else repr(c)[1:-1] for c in text)


def say(text: str) -> None:
    click.echo(printable(text))


@contextmanager
def progress_bar() -> Iterator[Callable[[str, float, float], None]]:
    """Yields a function of (what, done, in all).

    It writes to standard error: a bar on a terminal, and otherwise a line now and then.
    """
    from rich.console import Console
    from rich.progress import Progress

    console, phase, began, shown = Console(stderr=True), "", 0.0, 0.0
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Starting", total=None)

        def show(what: str, done: float, total: float) -> None:
            nonlocal phase, began, shown
            now = time.monotonic()
            if what != phase:
                phase, began, shown = what, now, now
                bar.reset(task, description=what)
            bar.update(task, completed=done, total=total)
            if not console.is_terminal and done and now - shown >= _QUIET_SECONDS:
                shown, left = now, round((now - began) * (total - done) / done)
                line = f"{what}: {done / total:.0%}, about {left // 60}:{left % 60:02} left"
                click.echo(line, err=True)

        yield show
