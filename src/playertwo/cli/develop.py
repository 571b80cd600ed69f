"""`new`, `check` and `speed`: for someone who brings a game of their own."""

import dataclasses
import keyword
import math
import os
import re
import sys
from pathlib import Path

import click

from playertwo.cli.common import (
    caution,
    json_option,
    measure_if_need_be,
    print_json,
    progress_bar,
    say,
)
from playertwo.core.commands import command_line, shell_word
from playertwo.core.errors import InputError, RulesError, quote

_TEMPLATE = Path(__file__).with_name("template")
_KINDS = ("board", "tactics", "fighter", "action", "cards", "simultaneous", "web")
#: Starting up and measuring the speed take about two seconds more.
_USUAL_GAMES, _CHECKING_SECONDS = 20, 8.0
_SUFFIXES = (".py", ".toml", ".mjs", ".html")


@click.command()
@click.argument("name")
@click.option(
    "--kind",
    type=click.Choice(_KINDS, case_sensitive=False),
    default="board",
    help="Taking turns, armies with a bot of their own, a fighting game, falling blocks, hidden "
    "hands, choosing at once, or JavaScript in a browser. [board]",
)
def new(name: str, kind: str) -> None:
    """Write NAME.py, a small working game, and three characters for it."""
    from playertwo.core.files import write_atomically

    given = Path(name)
    stem = re.sub(r"[- ]", "_", re.sub(r"(?i)\.py$", "", given.name))
    if not re.fullmatch(r"[A-Za-z]\w{0,59}", stem, re.ASCII) or keyword.iskeyword(stem):
        raise InputError(f"{quote(name)} cannot name a Python file; use a word such as my_game")
    if stem.lower() in (*sys.stdlib_module_names, "playertwo", "numpy", "numba", "pygame"):
        raise InputError(f"{stem}.py would hide the module of that name; try {stem}_game")
    game, folder = given.with_name(f"{stem}.py"), given.with_name(f"{stem}_characters")
    template = _TEMPLATE / kind
    files = [each for each in sorted(template.rglob("*.*")) if each.suffix in _SUFFIXES]
    copies = {
        given.parent / each.relative_to(template).as_posix().replace("my_game", stem): each
        for each in files
    }
    for path in (*{each.parent for each in copies} - {given.parent}, *copies):
        if os.path.lexists(path):
            raise InputError(f"{path} exists already; choose another name")

    title = "".join(word[:1].upper() + word[1:] for word in stem.split("_"))
    source = (template / "my_game.py").read_text("utf-8")
    if keyword.iskeyword(title) or (title != "MyGame" and re.search(rf"\b{title}\b", source)):
        title += "Game"
    names = {"MyGame": title, "my_game": stem}
    for path, original in copies.items():
        text = re.sub("MyGame|my_game", lambda old: names[old[0]], original.read_text("utf-8"))
        write_atomically(path, text.encode())
    written = [str(path) for path in copies if path.suffix == ".py"]
    program, file = os.environ.get("PLAYERTWO_COMMAND", "playertwo"), shell_word(str(game))
    first, _, last = (path.stem for path in copies if path.parent == folder)
    first_step = f"{program} play {file} --vs {first}@4"
    if kind == "web":
        page = given.with_name(f"{stem}_web")
        written.append(f"a page in {page}")
        first_step = f"npx serve {shell_word(str(page))}     (or any other web server)"
        _export_first_characters(game, page / "opponents.json")
    click.echo(
        f"Wrote {' and '.join(written)}, and three characters in {folder}. Next:\n"
        f"  {first_step}\n"
        f"  {program} match {file} {first}@7 {last}@3\n"
        f"  {program} check {file}"
    )


def _export_first_characters(game: Path, out: Path) -> None:
    from playertwo import lab

    try:
        lab.export(str(game), out)
    except (InputError, RulesError) as error:
        command = command_line("export", game, "--out", out)
        caution(f"{error}. Install Node 18 or later, and then run: {command}")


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
