"""Reading a character's TOML file. Every problem in it is reported at once."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from playertwo.core.errors import InputError, Problems, quote
from playertwo.core.files import check_format, read_toml
from playertwo.core.params import Choice, Number, normal_name, parse_values
from playertwo.opponent.character import PACE, Character, Mood
from playertwo.opponent.dial_file import find_dial
from playertwo.opponent.formula import parse_formula
from playertwo.opponent.game_info import GameInfo
from playertwo.opponent.minds import numbers_of
from playertwo.opponent.tables import as_line, as_table, known_keys

FORMAT = 1
MAX_MOODS = 64

_KEYS = (
    "format",
    "name",
    "about",
    "without_level",
    "at_max",
    "mind",
    "style",
    "pace",
    "moods",
    "settings",
)
_MOOD_KEYS = ("when", "until", "lasts", "once", "style", "pace", "stall", "fidget")
_MINDS = ("usual", "search", "reflex")
LASTS = Number("lasts", 0.0, 0, 86_400)
FIDGET = Number("fidget", 0, 2, 600)


def read_character_file(path: Path, info: GameInfo, find: Callable[[str], Character]) -> Character:
    """`find` looks up the character that `at_max` names."""
    return _Reader(path, info, find).character()


class _Reader:
    def __init__(self, path: Path, info: GameInfo, find: Callable[[str], Character]) -> None:
        self._path = path
        self._info = info
        self._find = find
        self._problems = Problems(str(path))

    def character(self) -> Character:
        document = read_toml(self._path)
        if not document:  # as a failed save leaves it
            raise InputError(f"{self._path}: is empty; write at least format = {FORMAT}")
        with self._problems.at("format"):  # a newer file's other keys cannot be judged
            check_format(document.get("format", FORMAT), FORMAT)
        self._problems.raise_any()
        mind = next((value for key, value in document.items() if normal_name(key) == "mind"), "")
        self._numbers = numbers_of(self._info, str(mind).strip().lower() or "usual")
        table = self._known(document, _KEYS, "")
        fields = self._fields(
            table,
            "",
            name=lambda value: as_line(value, 40),
            about=lambda value: as_line(value, 300),
            without_level=self._level,
            mind=Choice("mind", _MINDS[0], (*_MINDS, *self._info.rules.minds)).parse,
            at_max=lambda value: self._find(as_line(value, 200)),
        )
        fields["name"] = fields.get("name") or self._path.stem
        fields |= self._style_and_pace(table, "")
        own = {option.name: option for option in self._info.options if option.per_seat}
        given = as_table(table.get("settings", {}), self._problems, "settings")
        fields["settings"] = parse_values(own, given, "option", self._problems, "settings.")
        moods = self._moods(as_table(table.get("moods", {}), self._problems, "moods"))
        self._problems.raise_any()
        return Character(**fields, moods=moods, path=self._path)

    def _level(self, value: object) -> Any:
        dial = find_dial(self._info)
        try:
            return "top" if normal_name(value) == "top" else dial.parse_level(value)
        except InputError as error:
            raise InputError(f"{error}; here it may also be top") from None

    def _moods(self, tables: dict[str, Any]) -> tuple[Mood, ...]:
        if len(tables) > MAX_MOODS:
            self._problems.add("moods", f"there may be at most {MAX_MOODS}")
            return ()
        moods: list[Mood] = []
        for name, table in tables.items():
            place = f"moods.{name}"
            with self._problems.at(place):
                if normal_name(as_line(name, 40)) in (normal_name(mood.name) for mood in moods):
                    raise InputError("is given twice")
                if moods and _is_permanent(moods[-1]):
                    raise InputError(
                        f"can never apply, since {quote(moods[-1].name)} comes before it "
                        "and has no 'when'"
                    )
            moods.append(self._mood(name, as_table(table, self._problems, place), list(tables)))
        return tuple(moods)

    def _mood(self, name: str, given: dict[str, Any], names: list[str]) -> Mood:
        prefix = f"moods.{name}."
        table = self._known(given, _MOOD_KEYS, prefix)

        def formula(value: object) -> Any:
            return parse_formula(value, self._info.signal_names, names)

        fields = self._fields(
            table,
            prefix,
            when=formula,
            until=formula,
            stall=formula,
            lasts=LASTS.parse,
            fidget=FIDGET.parse,
            once=_as_switch,
        )
        if "fidget" in table and "stall" not in table:
            self._problems.add(prefix + "fidget", "needs 'stall', the frames to fidget for")
        if len(table) < len(given) or "when" in table:
            # A misspelt or faulty `when` is reported already; it must not pass for "always".
            fields.setdefault("when", formula(False))
        return Mood(name.lower(), **fields, **self._style_and_pace(table, prefix))

    def _known(self, table: dict[str, Any], keys: tuple[str, ...], prefix: str) -> dict[str, Any]:
        """As `known_keys`, but says where a number of the style or pace should have gone."""
        rest = {}
        homes = dict.fromkeys(PACE, "pace") | dict.fromkeys(self._numbers, "style")
        for key, value in table.items():
            if normal_name(key) in homes and normal_name(key) not in keys:
                self._problems.add(
                    prefix + key, f"belongs under [{prefix}{homes[normal_name(key)]}]"
                )
            elif normal_name(key) == "level":
                self._problems.add(prefix + key, "is not part of a character; give it as NAME@3")
            else:
                rest[key] = value
        return known_keys(rest, keys, self._problems, prefix)

    def _fields(
        self, table: dict[str, Any], prefix: str, **readers: Callable[[Any], Any]
    ) -> dict[str, Any]:
        fields = {}
        for key, value in table.items():
            if key in readers:
                with self._problems.at(prefix + key):
                    fields[key] = readers[key](value)
        return fields

    def _style_and_pace(self, table: dict[str, Any], prefix: str) -> dict[str, Any]:
        def numbers(key: str, declared: Mapping[str, Number]) -> dict[str, float]:
            given = as_table(table.get(key, {}), self._problems, prefix + key)
            return parse_values(declared, given, "key", self._problems, f"{prefix}{key}.")

        style = numbers("style", self._numbers)
        return {"style": style, "pace": numbers("pace", PACE)}


def _is_permanent(mood: Mood) -> bool:
    return mood.when is None and mood.until is None and not mood.once


def _as_switch(value: object) -> bool:
    if not isinstance(value, bool):
        raise InputError(f"must be true or false, not {quote(value)}")
    return value
