"""Named values that describe themselves: a game's options, and the numbers of a style."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from playertwo.core.errors import InputError, Problems, quote, unknown


@dataclass(frozen=True)
class Number:
    """A number with a range. It has to be whole if it has a range, and its default is an int."""

    name: str
    default: float
    low: float = -math.inf
    high: float = math.inf
    help: str = ""
    per_seat: bool = field(default=False, kw_only=True)

    @property
    def whole(self) -> bool:
        return isinstance(self.default, int) and math.isfinite(self.high - self.low)

    @property
    def allowed(self) -> str:
        if math.isinf(self.low) and math.isinf(self.high):
            return "any number"
        return f"{self.low:.12g} to {self.high:.12g}"

    def parse(self, value: object) -> float:
        """Check a number, or text that spells one."""
        try:
            number = float(value)  # type: ignore[arg-type]
        except (TypeError, ValueError, OverflowError):
            number = math.nan
        if isinstance(value, bool) or not math.isfinite(number):
            raise InputError(f"{quote(value)} is not a number ({self.allowed})")
        nearest = min(max(number, self.low), self.high)
        if number != nearest:
            raise InputError(
                f"{number:.12g} is out of range ({self.allowed}); the nearest is {nearest:.12g}"
            )
        if self.whole and not number.is_integer():
            raise InputError(f"{number:g} is not a whole number; the nearest is {round(number)}")
        return int(number) if self.whole else number


@dataclass(frozen=True)
class Choice:
    """One of a few lower-case words."""

    name: str
    default: str
    choices: tuple[str, ...]
    help: str = ""
    per_seat: bool = field(default=False, kw_only=True)

    @property
    def allowed(self) -> str:
        return ", ".join(self.choices)

    def parse(self, value: object) -> str:
        word = str(value).strip().lower()
        if word not in self.choices:
            raise unknown("value", value, self.choices)
        return word


@dataclass(frozen=True)
class Text:
    """Free text, which the game checks for itself."""

    name: str
    default: str
    help: str = ""
    per_seat: bool = field(default=False, kw_only=True)
    allowed = "text"

    def parse(self, value: object) -> str:
        return str(value).strip()


Option: TypeAlias = Number | Choice | Text


def normal_name(name: object) -> str:
    """A key as it is compared: letter case, and `-` for `_`, make no difference."""
    return str(name).strip().lower().replace("-", "_").replace(" ", "_")


def parse_values(
    params: Mapping[str, Option],
    given: Mapping[str, object],
    kind: str,
    problems: Problems,
    prefix: str = "",
) -> dict[str, Any]:
    """Check each given value against its parameter. What is wrong goes into `problems`."""
    is_exact = given.keys() <= params.keys()
    names = {normal_name(name): name for name in (given if is_exact else params)}
    values = {}
    for key, value in given.items():
        with problems.at(prefix + str(key)):
            if normal_name(key) not in names:
                raise unknown(kind, key, params)
            name = names[normal_name(key)]
            if name in values:
                raise InputError("is given twice")
            values[name] = params[name].parse(value)
    return values


def resolve_settings(
    options: Iterable[Option], given: Mapping[str, object], seats: int
) -> dict[str, Any]:
    """Every option's value. One that is `per_seat` also appears as `name1`, `name2` and so on."""
    params: dict[str, Option] = {}
    for option in options:
        params[option.name] = option
        if option.per_seat:
            params.update({f"{option.name}{seat + 1}": option for seat in range(seats)})
    problems = Problems()
    values = parse_values(params, given, "option", problems)
    problems.raise_any()
    return {
        name: values.get(name, values.get(option.name, option.default))
        for name, option in params.items()
    }
