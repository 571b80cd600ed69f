"""Checking the tables of a TOML file, for character and dial files alike."""

from collections.abc import Collection
from typing import Any

from playertwo.core.errors import InputError, Problems, quote, unknown
from playertwo.core.params import normal_name


def as_table(value: object, problems: Problems, place: str) -> dict[str, Any]:
    if isinstance(value, dict):
        return value
    example = "moods.NAME" if place == "moods" else place
    problems.add(place, f"must be a table, such as [{example}], not {quote(value)}")
    return {}


def known_keys(
    table: dict[str, Any], valid: Collection[str], problems: Problems, prefix: str = ""
) -> dict[str, Any]:
    """The table under normalised keys. Keys that are not `valid` go into `problems`."""
    known: dict[str, Any] = {}
    for key, value in table.items():
        name = normal_name(key)
        if name not in valid:
            problems.add(prefix + key, unknown("key", key, valid))
        elif name in known:
            problems.add(prefix + key, "is given twice")
        else:
            known[name] = value
    return known


def as_line(value: object, longest: int) -> str:
    """One line of printable text."""
    if not isinstance(value, str):
        raise InputError(f"must be text in quotes, not {quote(value)}")
    line = " ".join(value.split())
    if len(line) > longest:
        raise InputError(f"may have at most {longest} characters")
    if any(character < " " or "\x7f" <= character <= "\x9f" for character in line):
        raise InputError("may not contain control characters")
    return line
