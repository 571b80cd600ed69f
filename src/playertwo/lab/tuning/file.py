"""Writing a tuned character: its own file, comments and all, with the numbers changed."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import ParseError

from playertwo.core.errors import InputError
from playertwo.core.files import MAX_TOML_BYTES, read_text, write_atomically
from playertwo.core.params import normal_name
from playertwo.lab.knobs import Knob
from playertwo.opponent.character import ACE, Character
from playertwo.opponent.character_file import FORMAT


def check_writable(character: Character) -> None:
    plain_ace = replace(character, style={}, pace={}) == ACE
    if not (character.path or plain_ace) or character.evaluator:
        raise InputError(f"{character.name} is made in Python, so no file can hold it")


def text_of(character: Character) -> str:
    return read_text(character.path, MAX_TOML_BYTES) if character.path else f"format = {FORMAT}\n"


def write_character(character: Character, text: str, knobs: Sequence[Knob], path: Path) -> None:
    """`character` has the new numbers, and `text` is that of its file when the tuning began."""
    check_writable(character)
    try:
        document = tomlkit.parse(text)
    except ParseError as error:
        raise InputError(f"{character.path} was faulty when the tuning began: {error}") from None
    for part in ("style", "pace"):  # Python may have changed these since the file was read
        for name, number in getattr(character, part).items():
            table = _table(document, part)
            if table.get(_key(table, name)) != number:
                table[_key(table, name)] = number
    other, key = character.at_max, _key(document, "at_max")
    if other and other.path and str(document.get(key)).lower().endswith(".toml"):
        try:
            document[key] = Path(os.path.relpath(other.path, path.parent)).as_posix()
        except ValueError:  # it is on another drive
            document[key] = other.path.resolve().as_posix()
    moods = {mood.name: mood for mood in character.moods}
    for knob in knobs:
        table = _table(_table(document, "moods"), knob.mood) if knob.mood else document
        value = getattr(moods.get(knob.mood, character), knob.part)
        if knob.part in ("style", "pace"):
            table = _table(table, knob.part)
            table[_key(table, knob.item)] = value[knob.item]
        else:
            table[_key(table, knob.part)] = getattr(value, "text", value)
    write_atomically(path, tomlkit.dumps(document).encode())


def _key(table: Any, name: str) -> str:
    return next((key for key in table if normal_name(key) == normal_name(name)), name)


def _table(parent: Any, name: str) -> Any:
    if _key(parent, name) not in parent:
        parent[name] = tomlkit.table()
    return parent[_key(parent, name)]
