"""Reading what a program sends. Fields that are not known here are ignored."""

import json
import re
from collections.abc import Collection, Mapping
from typing import Any

from playertwo.core import schema
from playertwo.core.errors import InputError, Problems, quote
from playertwo.core.external import RUNTIME_SEARCHES, Report, RuntimeRules, SkillKnob
from playertwo.core.params import Choice, Number, Option, Text, normal_name
from playertwo.core.view import Signal

PROTOCOL = 1

_METHODS = ("play", "features", "odds", "view", "bot", "points", "reward")
_MOST_ITEMS = 200
#: For engines whose JSON has no null.
_NO_WINNER = -1
_RESULT_FIELDS = ("type", "id", "reason", "frames", "stats", "checksum")
_ANY = Number("number", 0.0)
_SEATS = Number("seats", 2, 1, 8)


def read_hello(message: Mapping[str, Any]) -> dict[str, Any]:
    """The attributes of the game's rules; and its `name` and `about`. Raises InputError."""
    version = _fields({"protocol": schema.count}, ["protocol"])(message)["protocol"]
    if version != PROTOCOL:
        raise InputError(f"protocol: this playertwo speaks version {PROTOCOL}, not {version}")
    parsers = {
        "name": schema.line(60),
        "about": schema.line(300),
        "seats": _seat_counts,
        "fps": Number("fps", 60.0, 0.01, 10_000).parse,
        "knobs": _list(_knob),
        "options": _list(_option),
        "signals": _list(_signal),
        "baselines": _list(Choice("baseline", "random", ("random", "idle")).parse),
        "search": Choice("search", "", RUNTIME_SEARCHES).parse,
        "rules": _runtime_rules,
    }
    given = _fields(parsers, ["seats"])({**message, "fps": message.get("fps") or None})
    knobs = given.get("knobs", ())
    skills = [knob for knob in knobs if isinstance(knob, SkillKnob)]
    style = [knob.factor if isinstance(knob, SkillKnob) else knob for knob in knobs]
    _check_distinct("knobs", [*style, *(skill.number for skill in skills)])
    _check_distinct("options", given.get("options", ()))
    return {
        "name": given.get("name", ""),
        "about": given.get("about", ""),
        "seat_counts": given["seats"],
        "seats": max(given["seats"]),
        "fps": given.get("fps", 60.0),
        "style": style,
        "skills": skills,
        "options": given.get("options", ()),
        "signals": given.get("signals", ()),
        "baselines": given.get("baselines", ()),
        "search": given.get("search", "" if "rules" in given else "program"),
        "runtime": given.get("rules"),
    }


def read_result(message: Mapping[str, Any], number: int, seats: int) -> Report:
    """`number` is the id of the match that was asked for. Raises InputError."""
    stats = schema.list_of(_statistics, [seats], f"a list with an object for each of {seats} seats")
    parsers = {
        "id": schema.count,
        "winner": Number("winner", 0, _NO_WINNER, seats - 1).parse,
        "reason": schema.line(60),
        "frames": Number("frames", 0.0, 0, 2**53).parse,
        "stats": stats,
    }
    has_no_winner = message.get("winner") is False  # Lua's `won and seat`
    given = _fields(parsers, ["id"])({**message, "winner": None} if has_no_winner else message)
    if given["id"] != number:
        raise InputError(f"id: is {given['id']}, but the match that was asked for is {number}")
    if "winner" not in message and "winner" in map(str.lower, message):
        raise InputError("winner: has to be in lower case")
    winner = None if given.get("winner") == _NO_WINNER else given.get("winner")
    usual_reason = "won" if winner is not None else "draw" if seats > 1 else "lost"
    return Report(
        winner=winner,
        reason=given.get("reason") or usual_reason,
        frames=round(given.get("frames", 0)),
        stats=given.get("stats") or [{} for _ in range(seats)],
        checksum=json.dumps(message.get("checksum"), sort_keys=True),
    )


def unread_in_place_of_a_winner(result: Mapping[str, Any]) -> list[str]:
    """The fields that are not known, if it has no `winner`. It may be a draw from Lua."""
    return [] if "winner" in result else [key for key in result if key not in _RESULT_FIELDS]


def _fields(parsers: Mapping[str, schema.Parser], required: Collection[str] = ()) -> schema.Parser:
    """An object of which only these fields are read. A null is as good as no field. So is an
    optional one that is empty: Unity writes unset text as "", and Lua an empty table either way."""

    def is_given(key: str, value: object) -> bool:
        return value is not None and (key in required or value not in ("", [], {}))

    def parse(given: object) -> Any:
        if isinstance(given, Mapping):
            given = {key: x for key, x in given.items() if key in parsers and is_given(key, x)}
        return schema.table(parsers, required)(given)

    return parse


def _without_unset(given: Any) -> Any:
    """Unity writes a number that was never set as 0. Leave out each 0 that cannot be meant."""
    if not isinstance(given, Mapping):
        return given
    found = dict(given)
    for pair in (("low", "high"), ("easiest", "hardest")):
        if all(found.get(key) == 0 for key in pair):
            found |= dict.fromkeys(pair)
    low, high = (
        x if isinstance(x := found.get(key), int | float) else 0 for key in ("low", "high")
    )
    if low > high == 0:
        found["high"] = None
    if high < low == 0:
        found["low"] = None
    if found.get("default") == 0 and (low > 0 or high < 0):
        found["default"] = None
    return found


def _list(parser: schema.Parser) -> schema.Parser:
    return schema.list_of(parser, range(_MOST_ITEMS + 1), f"a list of at most {_MOST_ITEMS}")


def _name(given: object) -> str:
    if not re.fullmatch(r"[A-Za-z_]\w{0,39}", schema.text(given), re.ASCII):
        raise InputError(f"{quote(given)} is not a name; use letters, digits and _")
    return str(given)


def _runtime_rules(given: object) -> RuntimeRules:
    method = Choice("method", "play", _METHODS).parse
    parsers = {"methods": _list(method), "long_turns": schema.switch, "wide": schema.switch}
    found = _fields(parsers, ["methods"])(given)
    return RuntimeRules(
        frozenset(found["methods"]), *(found.get(x, False) for x in ("long_turns", "wide"))
    )


def _seat_counts(given: object) -> tuple[int, ...]:
    counts = _list(_SEATS.parse)(given if isinstance(given, list) and given else [given])
    return tuple(sorted(set(counts)))


def _number(given: object) -> Number:
    bounds = dict.fromkeys(("default", "low", "high"), _ANY.parse)
    found = _fields(
        {"name": _name, "help": schema.line(300), "whole": schema.switch, **bounds}, ["name"]
    )(given)
    low, high = found.get("low", _ANY.low), found.get("high", _ANY.high)
    is_bounded = "low" in found and "high" in found
    if low > high or (found.get("whole") and not is_bounded):
        raise InputError(f"{found['name']}: needs a `low` that is no more than its `high`")
    middle = (low + high) / 2 if is_bounded else min(max(0.0, low), high)
    default = Number("default", 0.0, low, high).parse(found.get("default", middle))
    default = round(default) if found.get("whole") else default
    return Number(found["name"], default, low, high, found.get("help", ""))


def _knob(given: object) -> Number | SkillKnob:
    given = _without_unset(given)
    number = _number(given)
    within = Number("end", 0.0, number.low, number.high).parse
    scale = Choice("scale", "linear", ("linear", "log"))
    ends = _fields({"easiest": within, "hardest": within, "scale": scale.parse})(given)
    if not ends.keys() & {"easiest", "hardest"}:
        return number
    if not {"easiest", "hardest"} <= ends.keys():
        raise InputError(f"{number.name}: needs both `easiest` and `hardest`, or neither")
    least, most = sorted((ends["easiest"], ends["hardest"]))
    if ends.get("scale") == "log" and least <= 0:
        raise InputError(f"{number.name}: on a log scale, both ends have to be above 0")
    # With no range, it is never taken past its ends.
    low = least if number.low == _ANY.low else number.low
    high = most if number.high == _ANY.high else number.high
    bounded = Number(number.name, number.default if number.whole else least, low, high, number.help)
    return SkillKnob(bounded, ends["easiest"], ends["hardest"], ends.get("scale") == "log")


def _option(given: object) -> Option:
    parsers = {"name": _name, "help": schema.line(300), "choices": _list(_word)}
    found = _fields({**parsers, "default": schema.anything}, ["name", "default"])(given)
    name, about = normal_name(found["name"]), found.get("help", "")
    if name != found["name"]:
        raise InputError(f"{found['name']}: an option's name has to be in lower case")
    if choices := found.get("choices"):
        return Choice(name, Choice(name, "", choices).parse(found["default"]), choices, about)
    if isinstance(found["default"], str):
        return Text(name, found["default"], about)
    return _number(_without_unset(given))


def _word(given: object) -> str:
    if schema.line(40)(given).lower() != given:
        raise InputError(f"{quote(given)} has to be in lower case")
    return str(given)


def _signal(given: object) -> Signal:
    found = _fields({"name": _name, "help": schema.line(300)}, ["name"])(given)
    return Signal(found["name"], found.get("help", ""))


def _statistics(given: object) -> dict[str, float]:
    def number(value: object) -> float:
        found = float(value) if isinstance(value, bool) else _ANY.parse(value)
        return int(found) if found.is_integer() and abs(found) < 2**53 else found

    numbers = {} if given in (None, []) else schema.named(number, schema.line(60))(given)
    return dict(sorted(numbers.items()))


def _check_distinct(kind: str, items: Collection[Option]) -> None:
    problems, names = Problems(), [normal_name(item.name) for item in items]
    for name in {name for name in names if names.count(name) > 1}:
        problems.add(kind, f"{name} is given twice")
    problems.raise_any()
