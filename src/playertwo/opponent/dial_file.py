"""Reading a game's dial.toml. What it leaves out comes from the toolkit's own."""

import dataclasses
import functools
import itertools
from pathlib import Path
from typing import Any

from playertwo.core.errors import InputError, Problems
from playertwo.core.files import check_format, read_toml
from playertwo.core.params import Choice, Number, Option, parse_values
from playertwo.opponent.dial import HIGHEST, MOST_HANDICAP, Curve, Dial, Limits
from playertwo.opponent.game_info import GameInfo
from playertwo.opponent.noise import LAWS
from playertwo.opponent.tables import as_line, as_table, known_keys
from playertwo.search.catalogue import search_for

FORMAT = 1

_DIALS = Path(__file__).with_name("dials")
_KEYS = ("format", "noise_law", "max_name", "limits", "max", "handicaps", "names", "presets")
_NOISE_LAW = Choice("noise_law", "spread", tuple(LAWS))
_HANDICAP = Number("handicap", 0.0, 0, MOST_HANDICAP)
_LEVEL = Number("level", 1.0, 1, 10)
_CURVE = Number("curve", 1.0, 0.1, 10)
_LIMITS = {
    "noise": Number("noise", 0.0, 0, 100),
    "delay_frames": Number("delay_frames", 0, 0, 3600),
    "tap_frames": Number("tap_frames", 2, 1, 600),
    "nodes": Number("nodes", 1, 1, 10**9),
    "script_delay": Number("script_delay", 1.0, 0.001, 100),
}
_AT_MAX = {**_LIMITS, "look_deeper": Number("look_deeper", 0.0, 0, 1)}


def find_dial(info: GameInfo) -> Dial:
    kinds = reversed(search_for(info.model).__mro__)  # a search has the dials of its bases too
    ours = [_DIALS / f"{vars(kind).get('name', 'any')}.toml" for kind in kinds]
    ours = list(dict.fromkeys(ours))
    files = [file for file in (*ours, *reversed(info.beside("dial.toml"))) if file.is_file()]
    return _merge(tuple((file, file.stat().st_mtime_ns) for file in files))


@functools.lru_cache(maxsize=32)
def _merge(versions: tuple[tuple[Path, int], ...]) -> Dial:
    dial = Dial("spread", {}, Limits(), "", {})
    for path, _changed in versions:
        dial = read_dial(path, dial)
    return dial


def read_dial(path: Path, base: Dial) -> Dial:
    problems = Problems(str(path))
    document = read_toml(path)
    with problems.at("format"):
        check_format(document.get("format", FORMAT), FORMAT)
    problems.raise_any()
    table = known_keys(document, _KEYS, problems)

    def part(key: str) -> dict[str, Any]:
        return as_table(table.get(key, {}), problems, key)

    noise_law, max_name = base.noise_law, base.max_name
    with problems.at("noise_law"):
        noise_law = _NOISE_LAW.parse(table.get("noise_law", noise_law))
    with problems.at("max_name"):
        max_name = as_line(table.get("max_name", max_name), 20).lower()
    curves = dict(base.curves)
    for name, given in known_keys(part("limits"), _LIMITS, problems, "limits.").items():
        curves[name] = _curve(name, given, problems)
    at_max = parse_values(_AT_MAX, part("max"), "key", problems, "max.")
    handicaps = dict(base.handicaps)
    for name, points in part("handicaps").items():
        with problems.at(f"handicaps.{name}"):
            handicaps[name.lower()] = parse_handicaps(points)
    names = dict(base.names)
    for name, level in part("names").items():
        with problems.at(f"names.{name}"):
            names[as_line(name, 20).lower()] = round(_LEVEL.parse(level), 1)
    presets = {}
    for name, given in part("presets").items():
        place = f"presets.{name}"
        with problems.at(place):
            values = as_table(given, problems, place)
            key = as_line(name, 20).lower()
            presets[key] = parse_values(
                {**_AT_MAX, "level": _LEVEL}, values, "key", problems, f"{place}."
            )
    problems.raise_any()
    limits = dataclasses.replace(base.at_max, **at_max)
    dial = Dial(noise_law, curves, limits, max_name, handicaps, names)
    levels = {name: each.pop("level", HIGHEST) for name, each in presets.items()}
    own = {n: (dataclasses.replace(dial.limits(0), **x), levels[n]) for n, x in presets.items()}
    return dataclasses.replace(dial, presets={**base.presets, **own})


def _curve(name: str, given: object, problems: Problems) -> Curve:
    place = f"limits.{name}"
    table = as_table(given, problems, place)
    keys: dict[str, Option] = {"hardest": _LIMITS[name], "easiest": _LIMITS[name], "curve": _CURVE}
    values = parse_values(keys, table, "key", problems, place + ".")
    if len(values) == len(table) and not {"hardest", "easiest"} <= values.keys():
        problems.add(place, "needs both 'hardest' and 'easiest'")
    return Curve(**{"hardest": 1, "easiest": 1, **values})


def parse_handicaps(points: object) -> tuple[float, ...]:
    if not isinstance(points, list) or len(points) < 2:
        raise InputError("must be a list of at least two handicaps, from level 1.0 to level 10.0")
    numbers = tuple(map(_HANDICAP.parse, points))
    if any(later > earlier for earlier, later in itertools.pairwise(numbers)):
        raise InputError("may not rise, or a higher level would be weaker")
    return numbers
