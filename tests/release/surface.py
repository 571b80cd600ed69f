"""Lists the public surface: the exported names, and those of their members that the docs show.

To pin an addition: python -m tests.release.surface
"""

import dataclasses
import enum
import functools
import importlib
import inspect
import pkgutil
import re
from pathlib import Path

import click

from examples.pig import Pig
from playertwo.bridges import gymnasium_env
from playertwo.cli import playertwo as cli
from playertwo.core.loading import find_game, game_names
from playertwo.lab.running.store import Pairing
from playertwo.opponent.calibration import Calibration, Ladder
from playertwo.opponent.game_info import info_of
from playertwo.opponent.roster import character_names

PINNED = Path(__file__).with_name("surface.txt")
MODULES = (
    *(f"playertwo{part}" for part in ("", ".draw", ".lab", ".bridges")),
    *(f"playertwo.games.{name}" for name in sorted(game_names())),
)
#: Like the lab's results, these are only handed out, so their constructors are not promised.
GIVEN = {"Canvas", "Decision", "Problem", "Ranking"}


@functools.cache
def shown():
    """Every word of code in the manual, the examples and the templates."""
    root = Path(__file__).parents[2]
    pages = [page.read_text("utf-8") for page in (root / "README.md", *root.glob("docs/*.md"))]
    code = [span for page in pages for span in re.findall(r"```.*?```|`[^`]*`", page, re.DOTALL)]
    programs = [*root.glob("examples/**/*.py"), *root.glob("src/playertwo/cli/template*/**/*.py*")]
    code += [each.read_text("utf-8") for each in programs if each.suffix != ".pyc"]
    return set(re.findall(r"\w+", " ".join(code)))


def exports():
    for module in map(importlib.import_module, MODULES):
        for name in module.__all__:
            yield module.__name__, name, getattr(module, name)


def parameters(name, function):
    """A line for each, so that a new optional one leaves the pinned lines as they are."""
    yield f"{name}()"
    listed = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    for place, each in enumerate(listed):
        where = "keyword" if each.kind == each.KEYWORD_ONLY else place
        default = each.default
        plain = isinstance(default, int | float | str | tuple | None)
        optional = "" if default is each.empty else f"={default!r}" if plain else "=..."
        yield f"{name}({where}: {each.name}{optional})"


def members(name, kind):
    fields = [f.name for f in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else []
    own = [each for each in kind.__mro__ if each.__module__.startswith("playertwo")]
    inherited = [each for each in own[1:] if any(each is value for *_, value in exports())]
    names = {*fields, *(n for each in own for n in (*vars(each), *inspect.get_annotations(each)))}
    for each in own:
        if hasattr(vars(each).get("__init__"), "__code__") and not fields:
            names |= set(re.findall(r"self\.(\w+)(?=[,:]| =)", inspect.getsource(each.__init__)))
    for member in sorted(names - {n for each in inherited for n in dir(each)}):
        value = inspect.getattr_static(kind, member, None)
        if member in getattr(kind, "__members__", ()):
            yield f"{name}.{member} = {kind[member].value}"
        elif member.startswith("_") or not (member in shown() or member in fields):
            continue
        elif inspect.isfunction(value) or isinstance(value, classmethod | staticmethod):
            yield from parameters(f"{name}.{member}", getattr(kind, member))
        else:
            yield f"{name}.{member}"


def python_lines():
    for module, short, value in exports():
        name = f"{module}.{short}"
        yield name
        if inspect.isfunction(value):
            yield from parameters(name, value)
        elif inspect.ismodule(value):
            yield from (
                f"{name}.{each}" for each in vars(value) if each.isupper() and each in shown()
            )
        elif inspect.isclass(value) and value.__module__.startswith("playertwo"):
            given = short in GIVEN or (module == "playertwo.lab" and short != "Runner")
            if inspect.isfunction(value.__init__) and not (given or issubclass(value, enum.Enum)):
                yield from parameters(name, value.__init__)
            if not (".games." in module and hasattr(value, "seat_counts")):  # just a Game
                yield from members(name, value)


def handed_lines():
    """Types that need no importing, since they are only met as results."""
    for kind in (Calibration, Ladder, Pairing):
        yield from members(f"handed {kind.__name__}", kind)
    env = gymnasium_env(Pig())
    yield from (
        f"handed env.{x}" for x in ("action_masks", "encoding", "replay") if hasattr(env, x)
    )


def command_lines(command, name):
    yield name
    for each in command.params:
        yield from (f"{name} {flag}" for flag in each.opts)
    if isinstance(command, click.Group):
        context = click.Context(command)
        for child in command.list_commands(context):
            yield from command_lines(command.get_command(context, child), f"{name} {child}")


def game_lines():
    for name in game_names():
        kind = find_game(name)
        yield from (f"$ {name} --set {option.name}" for option in kind.options)
        yield from (f"$ {name} opponent {key}" for key in character_names(info_of(kind)))
        if kind.commands:
            yield from command_lines(pkgutil.resolve_name(kind.commands), f"$ playertwo {name}")


def surface():
    return {*python_lines(), *handed_lines(), *command_lines(cli, "$ playertwo"), *game_lines()}


if __name__ == "__main__":
    before = PINNED.read_text().splitlines() if PINNED.exists() else []
    PINNED.write_text("\n".join(sorted({*before, *surface()})) + "\n")
