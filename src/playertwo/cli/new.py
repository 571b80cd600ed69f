"""`new`: a small working game to start from."""

import keyword
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import click

from playertwo.cli.common import caution, measure_if_need_be
from playertwo.core.commands import command_line, shell_word
from playertwo.core.errors import InputError, RulesError, quote

_TEMPLATES = Path(__file__).with_name("template")
_RUNTIMES = Path(__file__).parents[1] / "runtimes"
#: The games in other languages are the same game, and so have the same characters.
_SHARED = _TEMPLATES / "shared"


class _Project(NamedTuple):
    """A game in another language, in the folder my_game_KIND."""

    #: Its runtime's folder in the toolkit, and where that goes in the project.
    runtime: str
    place: str
    #: What the lab needs in order to play it; and how a person does, given its folder.
    needs: str
    start: str


_PROJECTS = {
    "web": _Project(
        "javascript", "", "Node 18 or later", "npx serve {}     (or any other web server)"
    ),
    "csharp": _Project(
        "csharp", "Playertwo", "the .NET SDK, 8 or later", "dotnet run --project {}"
    ),
    "godot": _Project(
        "godot", "addons/playertwo", "Godot 4, as the command godot", "godot --path {}"
    ),
    "lua": _Project("lua", "", "Lua", "love {}"),
}
_KINDS = ("board", "tactics", "fighter", "action", "cards", "simultaneous", *_PROJECTS)


@click.command()
@click.argument("name")
@click.option(
    "--kind",
    type=click.Choice(_KINDS, case_sensitive=False),
    default="board",
    help="In Python: taking turns, armies with a bot of their own, a fighting game, falling "
    "blocks, hidden hands or choosing at once. Or for a browser, Unity, Godot or LÖVE. [board]",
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
    copies = {given.parent / place.replace("my_game", stem): file for place, file in _files(kind)}
    for path in (*{each.parent for each in copies} - {given.parent}, *copies):
        if os.path.lexists(path):
            raise InputError(f"{path} exists already; choose another name")

    names = {"MyGame": _title(stem, kind), "my_game": stem}
    for path, original in copies.items():
        text = re.sub("MyGame|my_game", lambda old: names[old[0]], original.read_text("utf-8"))
        write_atomically(path, text.encode())
    written = [str(path) for path in copies if path.suffix == ".py"]
    program, file = os.environ.get("PLAYERTWO_COMMAND", "playertwo"), shell_word(str(game))
    first, _, last = (path.stem for path in copies if path.parent == folder)
    first_step = f"{program} play {file} --vs {first}@4"
    if project := _PROJECTS.get(kind):
        home = given.with_name(f"{stem}_{kind}")
        written.append(f"the game itself in {home}")
        first_step = project.start.format(shell_word(str(home)))
        _export_first_characters(game, home / "opponents.json", project.needs)
    click.echo(
        f"Wrote {' and '.join(written)}, and three characters in {folder}. Next:\n"
        f"  {program} check {file}\n"
        f"  {program} match {file} {first}@7 {last}@3\n"
        f"  {first_step}"
    )


def _files(kind: str) -> Iterator[tuple[str, Path]]:
    """Each one's place in the new project, and its original."""
    sources = {_TEMPLATES / kind: Path()}
    if project := _PROJECTS.get(kind):
        sources |= {
            _SHARED: Path(),
            _RUNTIMES / project.runtime: Path(f"my_game_{kind}", project.place),
        }
    for source, place in sources.items():
        for file in sorted(source.rglob("*.*")):
            if file.suffix != ".pyc":
                yield (place / file.relative_to(source)).as_posix(), file


def _title(stem: str, kind: str) -> str:
    """The name of its class, which must not be one that the template has for something else."""
    title = "".join(word[:1].upper() + word[1:] for word in stem.split("_"))
    source = (_TEMPLATES / kind / "my_game.py").read_text("utf-8")
    is_taken = keyword.iskeyword(title) or (
        title != "MyGame" and re.search(rf"\b{title}\b", source)
    )
    return f"{title}Game" if is_taken else title


def _export_first_characters(game: Path, out: Path, needs: str) -> None:
    from playertwo import lab
    from playertwo.core.loading import find_game

    try:
        measure_if_need_be(find_game(str(game)))
        lab.export(str(game), out)
    except (InputError, RulesError) as error:
        command = command_line("export", game, "--out", out)
        caution(f"{error}. Install {needs}, and then run: {command}")
