"""The numbers in a character, each under a name such as `style.chain` or `moods.panic.when.1`."""

import dataclasses
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from playertwo.core.errors import InputError, unknown
from playertwo.core.params import Number, normal_name
from playertwo.opponent.character import PACE, Character, Mood
from playertwo.opponent.character_file import FIDGET, LASTS
from playertwo.opponent.formula import parse_formula
from playertwo.opponent.game_info import GameInfo
from playertwo.opponent.setup import numbers_of
from playertwo.search.catalogue import search_for

_FORMULAS = ("when", "until", "stall")
_NUMERAL = re.compile(r"""(?<![\w.'"-])\d+\.?\d*(?![\w.])|(?<=[\s(]-)\d+\.?\d*(?![\w.])""")
_THRESHOLD = Number("number", 0.0, 0, 1e9)


@dataclass(frozen=True)
class Knob:
    """One number of a character that the lab can change."""

    #: The mood that it is in, if any; its table or key; and its name, or its place in a formula.
    mood: str
    part: str
    item: str
    number: Number
    value: float
    #: Whether the character sets it, rather than taking the default.
    written: bool
    #: Whether it scales what a level sets, so that changing it is only changing the level.
    is_factor: bool = False

    @property
    def name(self) -> str:
        path = (f"moods.{self.mood}" if self.mood else "", self.part, self.item)
        return ".".join(filter(None, path))

    @property
    def is_weight(self) -> bool:
        return self.part == "style" and not (self.number.whole or self.is_factor)


def knobs_of(info: GameInfo, character: Character) -> list[Knob]:
    """All that it could set. A mood has only those that it does set."""
    tables = {"style": numbers_of(info, character.mind, character.style_names), "pace": PACE}
    needs = search_for(info.model).numbers_needing
    barred = {name for name, method in needs.items() if not info.model.has(method)}
    skills = info.model.particular.skills if info.model.traits.is_external else ()
    factors = {skill.factor.name for skill in skills}
    knobs = []
    for part, numbers in tables.items():
        given = _by_declared_name(getattr(character, part), numbers)
        for name, number in numbers.items():
            if name not in barred:
                value = given.get(name, number.default)
                knobs.append(Knob("", part, name, number, value, name in given, name in factors))
    for mood in character.moods:
        for part, numbers in tables.items():
            for name, value in _by_declared_name(getattr(mood, part), numbers).items():
                knobs.append(Knob(mood.name, part, name, numbers[name], value, True))
        for number in (LASTS, FIDGET):
            if value := getattr(mood, number.name):
                knobs.append(Knob(mood.name, number.name, "", number, value, True))
        for part in _FORMULAS:
            text = getattr(getattr(mood, part), "text", "")
            for place, numeral in enumerate(_NUMERAL.findall(text), 1):
                knobs.append(Knob(mood.name, part, str(place), _THRESHOLD, float(numeral), True))
    return knobs


def pick(knobs: Sequence[Knob], wanted: Sequence[str]) -> list[Knob]:
    """A name may leave out `style.`, and one such as `moods.panic` stands for all below it."""
    picked = []
    for name in wanted:
        starts = tuple(f"{prefix}{normal_name(name)}." for prefix in ("", "style."))
        found = [knob for knob in knobs if f"{normal_name(knob.name)}.".startswith(starts)]
        if not found:
            raise unknown("number", name, [knob.name for knob in knobs])
        picked += found
    return list(dict.fromkeys(picked))


def turned(info: GameInfo, character: Character, values: Mapping[Knob, float]) -> Character:
    """The character with these numbers changed."""
    moods = {mood.name: mood for mood in character.moods}
    for knob, value in values.items():
        if knob.mood:
            moods[knob.mood] = _turn_mood(info, moods, knob, value)
        else:
            character = _with_number(character, knob, value)
    return dataclasses.replace(character, moods=tuple(moods.values()))


def without_mood(character: Character, name: str) -> Character:
    """It stays in the list, since another may count its streak."""
    never = parse_formula(False, (), ())
    moods = (dataclasses.replace(m, when=never) if m.name == name else m for m in character.moods)
    return dataclasses.replace(character, moods=tuple(moods))


def _turn_mood(info: GameInfo, moods: Mapping[str, Mood], knob: Knob, value: float) -> Mood:
    mood = moods[knob.mood]
    changed: Any = value
    if knob.part in _FORMULAS:
        text = getattr(mood, knob.part).text
        spot = list(_NUMERAL.finditer(text))[int(knob.item) - 1]
        numeral = f"{value:f}".rstrip("0").rstrip(".")
        text = text[: spot.start()] + numeral + text[spot.end() :]
        changed = parse_formula(text, info.signal_names, moods)
    elif knob.item:
        return _with_number(mood, knob, value)  # type: ignore[no-any-return]
    return dataclasses.replace(mood, **{knob.part: changed})


def _with_number(owner: Any, knob: Knob, value: float) -> Any:
    table = getattr(owner, knob.part)
    others = {
        key: each for key, each in table.items() if normal_name(key) != normal_name(knob.item)
    }
    return dataclasses.replace(owner, **{knob.part: {**others, knob.item: value}})


def _by_declared_name(
    given: Mapping[str, float], numbers: Mapping[str, Number]
) -> dict[str, float]:
    declared = {normal_name(name): name for name in numbers}
    if strange := [name for name in given if normal_name(name) not in declared]:
        raise InputError(str(unknown("name", strange[0], numbers)))
    return {declared[normal_name(name)]: value for name, value in given.items()}
