"""Finding a game's characters by name or by file."""

import os
from pathlib import Path

from playertwo.core.errors import InputError, quote, unknown
from playertwo.core.loading import is_python, load_python
from playertwo.core.params import normal_name
from playertwo.opponent.character import ACE, BOT, IDLE, RANDOM, Character
from playertwo.opponent.character_file import read_character_file
from playertwo.opponent.dial import Level
from playertwo.opponent.dial_file import find_dial
from playertwo.opponent.game_info import GameInfo, Playable, as_playable, info_of

#: How many times one character can hand over to another, by `at_max`.
MAX_HANDOVERS = 8


def character_names(info: GameInfo) -> list[str]:
    return list(_files(info) | _built_in(info))


def own_characters(info: GameInfo) -> list[str]:
    """Those that have files; or, if none does, the toolkit's `ace`."""
    return list(_files(info)) or ["ace"]


def find_opponent(
    game: Playable, spec: str | os.PathLike[str] | Character, level: object = None
) -> tuple[Character, Level]:
    """The character and level of `NAME[@LEVEL]`, `file.toml[@LEVEL]` and the like."""
    info = info_of(game)
    if isinstance(spec, str):
        name, at, named = spec.rpartition("@")
        # An @ inside a file's path is left alone.
        if at and not (spec.lower().endswith((".toml", ".py")) or "/" in named or "\\" in named):
            if level is not None:
                raise InputError(f"the level is given twice: as @{named} and as {quote(level)}")
            spec, level = name, named
    character = spec if isinstance(spec, Character) else find_character(info, spec)
    return character, find_dial(info).parse_level(level)


def read_character(character: str | os.PathLike[str], game: "Playable | str") -> Character:
    """One of a game's characters by name, or a file; to vary with `dataclasses.replace`."""
    return find_character(info_of(as_playable(game)), character)


def find_character(info: GameInfo, spec: str | os.PathLike[str]) -> Character:
    """The character that `spec` names: `NAME`, `file.toml`, `file.py` or `file.py:name`."""
    if not isinstance(spec, str | os.PathLike):
        raise InputError(
            f"{quote(spec)} is not a character's name, file or Character; a level goes in level="
        )
    text = os.fspath(spec)
    return _from_python(text) if is_python(text) else _from_data(info, text, ())


def _from_data(info: GameInfo, spec: str, asked_by: tuple[Path, ...]) -> Character:
    if spec.lower().endswith(".toml"):
        beside = (
            [asked_by[-1].parent]
            if asked_by
            else [Path(), *info.beside("characters"), *(source.parent for source in info.sources)]
        )
        path = next((f / spec for f in beside if os.path.isfile(f / spec)), beside[0] / spec)  # noqa: PTH113
    else:
        files = _files(info)
        names = {normal_name(name): name for name in files | _built_in(info)}
        if normal_name(spec) not in names:
            folders = " and ".join(map(str, dict.fromkeys(info.beside("characters"))))
            where = f"\n  Character files are read from {folders}" if folders else ""
            if info.sources and not files:
                where += f", or {info.sources[0].stem}_characters beside it"
            if os.path.isfile(f"{spec}.toml"):  # noqa: PTH113 (never raises)
                where = f"\n  For the file here, write {spec}.toml"
            elif normal_name(spec) == "bot":
                where = "\n  For `bot`, add OwnBot to the rules' base classes, and write bot()"
            elif spec.replace(".", "", 1).isdigit():
                where = f"\n  A level follows a name, as in ace@{spec}"
            raise InputError(f"{unknown('opponent', spec, names.values())}{where}")
        name = names[normal_name(spec)]
        if name not in files:
            return _built_in(info)[name]
        path = files[name]
    if path.resolve() in asked_by:
        loop = ", ".join(each.name for each in (*asked_by, path))
        raise InputError(f"forms a loop: {loop}")
    if len(asked_by) > MAX_HANDOVERS:
        raise InputError(f"forms a chain of more than {MAX_HANDOVERS} files")
    chain = (*asked_by, path.resolve())
    return read_character_file(path, info, lambda other: _from_data(info, other, chain))


def _from_python(spec: str) -> Character:
    module, name = load_python(spec)
    found = {key: value for key, value in vars(module).items() if isinstance(value, Character)}
    if name:
        if name not in found:
            raise unknown("character", name, found)
        return found[name]
    if len(found) != 1:
        several = f"several characters ({', '.join(found)}); name one as {spec}:NAME"
        raise InputError(f"{spec} defines {several if found else 'no playertwo.Character'}")
    return found.popitem()[1]


def _built_in(info: GameInfo) -> dict[str, Character]:
    bot = {"bot": BOT} if info.model.has("bot") else {}
    return {"ace": ACE, **bot, "idle": IDLE, "random": RANDOM}


def _files(info: GameInfo) -> dict[str, Path]:
    files: dict[str, Path] = {}
    for folder in info.beside("characters"):
        for path in sorted(folder.glob("[!.]*.[tT][oO][mM][lL]")):
            files.setdefault(path.stem.lower(), path)
    return files
