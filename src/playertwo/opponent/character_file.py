"""Reading a character's TOML file. Every problem in it is reported at once."""

import functools
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from playertwo.core import schema
from playertwo.core.errors import InputError, Problems, quote
from playertwo.core.files import read_toml
from playertwo.core.params import Choice, Number, normal_name
from playertwo.opponent.character import PACE, Character, Mood
from playertwo.opponent.dial import Level
from playertwo.opponent.dial_file import find_dial
from playertwo.opponent.formula import parse_formula
from playertwo.opponent.game_info import GameInfo
from playertwo.opponent.setup import numbers_of

FORMAT = 1
MAX_MOODS = 64
_KEYS = "format name about without_level at_max mind moods settings style pace"
#: All that a character's file can have at its top level.
CHARACTER_KEYS = frozenset(map(normal_name, _KEYS.split()))

_MINDS = ("usual", "search", "reflex", "bot")
LASTS = Number("lasts", 0.0, 0, 86_400)
FIDGET = Number("fidget", 0, 2, 600)


def read_character_file(path: Path, info: GameInfo, find: Callable[[str], Character]) -> Character:
    """`find` looks up the character that `at_max` names."""
    document = read_toml(path)
    if not document:  # as a failed save leaves it
        raise InputError(f"{path}: is empty; write at least format = {FORMAT}")
    mind = next((value for key, value in document.items() if normal_name(key) == "mind"), "")
    numbers = numbers_of(info, str(mind).strip().lower() or "usual", _style_names(document))
    keys: dict[str, schema.Parser] = {
        "name": schema.line(40),
        "about": schema.line(300),
        "without_level": functools.partial(_level, info),
        "at_max": lambda given: find(schema.line(200)(given)),
        "mind": Choice("mind", _MINDS[0], (*_MINDS, *info.rules.minds)).parse,
        "moods": functools.partial(_moods, info, numbers),
        "settings": schema.options({each.name: each for each in info.options if each.per_seat}),
    }
    parser = _with_style_and_pace(keys, numbers, "")
    fields = schema.parse_document(path, {"format": FORMAT, **document}, parser, FORMAT)
    return Character(**{**fields, "name": fields.get("name") or path.stem}, path=path)


def _style_names(table: object) -> Iterator[str]:
    """All that it and its moods set, before any of it has been checked."""
    for key, value in table.items() if isinstance(table, dict) else ():
        if normal_name(key) == "style" and isinstance(value, dict):
            yield from (name.strip().lower() for name in value)
        else:
            yield from _style_names(value)


def _with_style_and_pace(
    keys: Mapping[str, schema.Parser], numbers: Mapping[str, Number], prefix: str
) -> schema.Parser:
    homes = dict.fromkeys(PACE, "pace") | dict.fromkeys(map(normal_name, numbers), "style")
    misplaced = {name: f"belongs under [{prefix}{home}]" for name, home in homes.items()}
    return schema.table(
        {**keys, "style": schema.options(numbers), "pace": schema.options(PACE)},
        misplaced={"level": "is not part of a character; give it as NAME@3", **misplaced},
    )


def _level(info: GameInfo, given: object) -> Level:
    dial = find_dial(info)
    try:
        return "top" if normal_name(given) == "top" else dial.parse_level(given)
    except InputError as error:
        raise InputError(f"{error}; here it may also be top") from None


def _moods(info: GameInfo, numbers: Mapping[str, Number], tables: object) -> tuple[Mood, ...]:
    if not isinstance(tables, dict):
        raise InputError(f"must be a table, such as [moods.NAME], not {quote(tables)}")
    if len(tables) > MAX_MOODS:
        raise InputError(f"there may be at most {MAX_MOODS}")
    formula = functools.partial(parse_formula, signals=info.signal_names, moods=list(tables))
    keys: dict[str, schema.Parser] = {
        **dict.fromkeys(("when", "until", "stall"), formula),
        "lasts": LASTS.parse,
        "fidget": FIDGET.parse,
        "once": schema.switch,
    }
    problems, moods = Problems(), list[Mood]()
    for name, table in tables.items():
        with problems.at(name):
            _check_place(name, moods)
        given = set(map(normal_name, table)) if isinstance(table, dict) else set()
        if "fidget" in given and "stall" not in given:
            problems.add(f"{name}.fidget", "needs 'stall', the frames to fidget for")
        with problems.at(name):
            fields = _with_style_and_pace(keys, numbers, f"moods.{name}.")(table)
            moods.append(Mood(name.lower(), **fields))
    problems.raise_any()
    return tuple(moods)


def _check_place(name: str, earlier: list[Mood]) -> None:
    if normal_name(schema.line(40)(name)) in (normal_name(mood.name) for mood in earlier):
        raise InputError("is given twice")
    for mood in earlier[-1:]:
        if mood.when is None and mood.until is None and not mood.once:
            raise InputError(
                f"can never apply, since {quote(mood.name)} comes before it and has no 'when'"
            )
