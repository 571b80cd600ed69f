"""Checking what a stored file holds. Characters, dials, calibrations and replays all use this.

A parser takes a value from TOML or JSON, and returns it checked, or raises InputError. The
functions here build parsers from others, and report all of a table's problems at once.
"""

import unicodedata
from collections.abc import Callable, Collection, Mapping
from typing import Any, TypeAlias

from playertwo.core.errors import InputError, Problems, quote, unknown
from playertwo.core.params import Option, normal_name

Parser: TypeAlias = Callable[[Any], Any]


def parse_document(
    source: object, document: Mapping[str, object], parser: Parser, newest: int
) -> Any:
    """`newest` is the latest format. It is checked first, since a later one's keys are unknown."""
    problems = Problems(str(source))
    with problems.at("format"):
        _check_format(document.get("format"), newest)
    problems.raise_any()
    with problems.at():
        parsed = parser({k: v for k, v in document.items() if normal_name(k) != "format"})
    problems.raise_any()
    return parsed


def table(
    parsers: Mapping[str, Parser],
    required: Collection[str] = (),
    misplaced: Mapping[str, str] | None = None,
) -> Parser:
    """A table with these keys, whatever their letter case, which becomes a dict.

    `misplaced` has what to say of other keys that people are known to try.
    """
    names = {normal_name(name): name for name in parsers}

    def parse(given: object) -> dict[str, Any]:
        problems, values = Problems(), {}
        keys = [normal_name(key) for key in _as_table(given)]
        for place, (key, value) in enumerate(_as_table(given).items()):
            with problems.at(key):
                name = keys[place]
                if name not in names:
                    hint = (misplaced or {}).get(name)
                    raise InputError(hint) if hint else unknown("key", key, parsers)
                if keys.index(name) < place:
                    raise InputError("is given twice")
                values[names[name]] = parsers[names[name]](value)
            problems.raise_if_many()
        for name in required:
            if name not in keys:
                problems.add(name, "is missing")
        problems.raise_any()
        return values

    return parse


def options(declared: Mapping[str, Option]) -> Parser:
    return table({name: option.parse for name, option in declared.items()})


def named(parser: Parser, name: Parser = str) -> Parser:
    """A table whose keys are the user's own names."""

    def parse(given: object) -> dict[str, Any]:
        problems, values = Problems(), {}
        for key, value in _as_table(given).items():
            with problems.at(key):
                values[name(key)] = parser(value)
            problems.raise_if_many()
        problems.raise_any()
        return values

    return parse


def list_of(parser: Parser, lengths: Collection[int], wanted: str) -> Parser:
    """A list, which becomes a tuple. `wanted` describes one, for an error."""
    return lambda given: _items([parser] * len(_as_list(given, lengths, wanted)), given)


def row(parsers: list[Parser], wanted: str) -> Parser:
    """A list with one item for each parser."""
    return lambda given: _items(parsers, _as_list(given, [len(parsers)], wanted))


def or_none(parser: Parser) -> Parser:
    return lambda given: None if given is None else parser(given)


def line(longest: int) -> Parser:
    """One line of printable text."""

    def parse(given: object) -> str:
        words = " ".join(unicodedata.normalize("NFC", text(given)).split())
        if len(words) > longest:
            raise InputError(f"may have at most {longest} characters")
        if any(character < " " or "\x7f" <= character <= "\x9f" for character in words):
            raise InputError("may not contain control characters")
        return words

    return parse


def text(given: object) -> str:
    if not isinstance(given, str):
        raise InputError(f"must be text in quotes, not {quote(given)}")
    return given


def switch(given: object) -> bool:
    if not isinstance(given, bool):
        raise InputError(f"must be true or false, not {quote(given)}")
    return given


def count(given: object) -> int:
    """Unlike a `Number`, it stays exact however large it is."""
    if not isinstance(given, int | float) or isinstance(given, bool) or given < 0 or given % 1:
        raise InputError(f"must be a whole number from 0, not {quote(given)}")
    return int(given)


def anything(given: object) -> Any:
    return given


def _check_format(found: object, newest: int) -> None:
    if isinstance(found, str) and found.isdecimal() and len(found) < 10:
        found = int(found)
    if not isinstance(found, int | float) or isinstance(found, bool) or found < 1 or found % 1:
        wrong = "is missing" if found is None else f"{quote(found)} is not a whole number from 1"
        raise InputError(f"{wrong}; this playertwo writes {newest}")
    if found > newest:
        raise InputError(
            f"the file has format {found}, and this playertwo reads up to {newest}; upgrade it"
        )


def _as_table(given: object) -> dict[str, Any]:
    if not isinstance(given, dict):
        raise InputError(f"must be a table, not {quote(given)}")
    return given


def _as_list(given: object, lengths: Collection[int], wanted: str) -> list[Any]:
    if not isinstance(given, list) or len(given) not in lengths:
        raise InputError(f"must be {wanted}")
    return given


def _items(parsers: list[Parser], given: list[object]) -> tuple[Any, ...]:
    """It stops at the first problem, since a list may be long."""
    items: list[object] = []
    try:
        for parser, item in zip(parsers, given, strict=True):
            items.append(parser(item))
    except InputError as error:
        raise InputError(f"item {len(items) + 1}: {error}") from None
    return tuple(items)
