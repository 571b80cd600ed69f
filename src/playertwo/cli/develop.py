"""`new` and `check`: for someone who brings a game of their own."""

import dataclasses
import keyword
import os
import re
import sys
from pathlib import Path

import click

from playertwo.cli.common import json_option, print_json, progress_bar, shell_word
from playertwo.core.errors import InputError, quote

_TEMPLATE = Path(__file__).with_name("template")


@click.command()
@click.argument("name")
def new(name: str) -> None:
    """Write NAME.py, a small working game, and three characters for it."""
    from playertwo.core.files import write_atomically

    given = Path(name)
    stem = re.sub(r"[- ]", "_", re.sub(r"(?i)\.py$", "", given.name))
    if not re.fullmatch(r"[A-Za-z]\w{0,59}", stem, re.ASCII) or keyword.iskeyword(stem):
        raise InputError(f"{quote(name)} cannot name a Python file; use a word such as my_game")
    if stem.lower() in (*sys.stdlib_module_names, "playertwo", "numpy", "numba", "pygame"):
        raise InputError(f"{stem}.py would hide the module of that name; try {stem}_game")
    game, folder = given.with_name(f"{stem}.py"), given.with_name(f"{stem}_characters")
    for path in (game, folder):
        if os.path.lexists(path):
            raise InputError(f"{path} exists already; choose another name")

    title = "".join(word[:1].upper() + word[1:] for word in stem.split("_"))
    if title in ("End", "Number", "Rules", "None", "True", "False"):  # taken in the template
        title += "Game"
    source = (_TEMPLATE / "my_game.py").read_text("utf-8")
    names = {"MyGame": title, "my_game": stem}
    write_atomically(game, re.sub("MyGame|my_game", lambda old: names[old[0]], source).encode())
    for character in sorted(_TEMPLATE.glob("my_game_characters/*.toml")):
        write_atomically(folder / character.name, character.read_bytes())
    program, file = os.environ.get("PLAYERTWO_COMMAND", "playertwo"), shell_word(str(game))
    click.echo(
        f"Wrote {game}, and three characters in {folder}. Next:\n"
        f"  {program} play {file} --vs bully@4\n"
        f"  {program} match {file} bully@7 turtle@3\n"
        f"  {program} check {file}"
    )


@click.command()
@click.argument("game")
@click.option("--games", type=click.IntRange(1, 100_000), default=20, help="Random games. [20]")
@click.option("--seed", type=click.IntRange(0), default=0, help="Seeds them. [0]")
@json_option
def check(game: str, games: int, seed: int, as_json: bool) -> None:
    """Test GAME's rules and characters for the ordinary mistakes. Exits with 1 if it finds any."""
    from playertwo import lab

    with progress_bar() as progress:
        faults = lab.check(game, games=games, seed=seed, progress=progress)
    if as_json:
        print_json({"faults": [dataclasses.asdict(fault) for fault in faults]})
    elif faults:
        click.echo("\n\n".join(map(repr, faults)))
        click.echo(f"\n{len(faults)} fault{'s' * (len(faults) > 1)}. Mending one may show more.")
    else:
        click.echo(f"No faults found in {games} random games.")
    if faults:
        sys.exit(1)
