"""Options and output that several commands share."""

import _thread
import json
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import click

from playertwo.core.errors import InputError, quote
from playertwo.core.game import Game

_LONGEST_MEASURE_SECONDS = 30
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


def caution(text: str) -> None:
    """Warn on standard error. A report that the command writes will say it too."""
    context = click.get_current_context(silent=True)
    if context:
        context.meta.setdefault("cautions", []).append(text)
    click.echo(printable(f"warning: {text}"), err=True)


def cautions_so_far() -> list[str]:
    return list(click.get_current_context().meta.get("cautions", ()))


@contextmanager
def _interrupted_after(seconds: float) -> Iterator[None]:
    """Raises TimeoutError, so that a game that hangs does not hang the command."""
    began, timer = time.monotonic(), threading.Timer(seconds, _thread.interrupt_main)
    timer.start()
    try:
        yield
    except KeyboardInterrupt:
        if time.monotonic() - began < seconds:
            raise
        raise TimeoutError from None
    finally:
        timer.cancel()


def measure_if_need_be(kind: type[Game]) -> None:
    """Once, for a game whose opponents depend on its speed, and that gives none itself.

    A game of turns that has been calibrated keeps the budgets on which that was done.
    """
    from playertwo.lab.speed import is_timed, promised_speed, write_speed
    from playertwo.opponent.calibration import calibration_places
    from playertwo.opponent.game_info import info_of

    info, written = info_of(kind), None
    is_settled = info.waits_for_moves and any(map(Path.is_file, calibration_places(info)))
    if is_timed(info) and not (promised_speed(info) or is_settled):
        try:
            with _interrupted_after(_LONGEST_MEASURE_SECONDS):
                written = write_speed(kind, only_if_needed=True)
        except TimeoutError:
            caution(f"its thinking speed is only a guess, until you run: {info.command('speed')}")
        except InputError as error:
            caution(f"its thinking speed is only a guess: {error}")
        except Exception:
            pass  # the command itself reports a fault in the game, with its evidence
    if written:
        click.echo(printable(f"Measured its thinking speed, into {written.path}"), err=True)
        if written.advice:
            caution(written.advice)


def prepare_game(game: str, opponents: Sequence[str | None], at_levels: bool = False) -> None:
    """Measure a game's thinking speed if it has none, and warn if the levels of these opponents are
    stale. With `at_levels`, each will be given one."""
    from playertwo.core.loading import find_game
    from playertwo.opponent.calibration import calibration_path
    from playertwo.opponent.character import is_baseline
    from playertwo.opponent.game_info import info_of
    from playertwo.opponent.roster import find_opponent

    kind, keys = find_game(game), []
    measure_if_need_be(kind)
    if calibration_path(info_of(kind)):
        from playertwo.lab.calibrating.staleness import warn_if_stale

        for character, level in (find_opponent(kind, spec) for spec in opponents if spec):
            has_level = at_levels or not isinstance(level or character.without_level, str)
            keys += [character.key] if has_level and not is_baseline(character) else []
        warn_if_stale(game, keys)


class _ProgressLines:
    """A line now and then about one phase of a command.

    The time left is reckoned from the first line on, since stored games come all at once before it.
    """

    def __init__(self, phase: str) -> None:
        self.phase = phase
        self._shown = time.monotonic()
        #: When the first line was written, and how much was done by then.
        self._first: tuple[float, float] | None = None

    def update(self, done: float, total: float) -> None:
        now = time.monotonic()
        if not done or now - self._shown < _QUIET_SECONDS:
            return
        self._shown, self._first = now, self._first or (now, done)
        began, done_before = self._first
        line = f"{self.phase}: {done / total:.0%}"
        if done > done_before:
            left = round((now - began) * (total - done) / (done - done_before))
            line += f", about {left // 60}:{left % 60:02} left"
        click.echo(line, err=True)


@contextmanager
def progress_bar() -> Iterator[Callable[[str, float, float], None]]:
    """Yields a function of (what, done, in all).

    It writes to standard error: a bar on a terminal, and otherwise a line now and then.
    """
    from rich.console import Console
    from rich.progress import Progress

    console, lines = Console(stderr=True), _ProgressLines("")
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Starting", total=None)

        def show(what: str, done: float, total: float) -> None:
            nonlocal lines
            if what != lines.phase:
                lines = _ProgressLines(what)
                bar.reset(task, description=what)
            bar.update(task, completed=done, total=total)
            if not console.is_terminal:
                lines.update(done, total)

        yield show
