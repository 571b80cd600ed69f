"""Reading a game's dial.toml. What it leaves out comes from the toolkit's own."""

import dataclasses
import functools
import itertools
from pathlib import Path

from playertwo.core import schema
from playertwo.core.errors import InputError
from playertwo.core.files import read_toml
from playertwo.core.params import Choice, Number
from playertwo.opponent.dial import HIGHEST, MOST_HANDICAP, Curve, Dial, Limits
from playertwo.opponent.game_info import GameInfo
from playertwo.opponent.noise import LAWS
from playertwo.search.catalogue import search_for

FORMAT = 1

_DIALS = Path(__file__).with_name("dials")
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
    def word(given: object) -> str:
        return str(schema.line(20)(given)).lower()

    keys = {
        "noise_law": _NOISE_LAW.parse,
        "max_name": word,
        "limits": schema.table({name: _curve(number) for name, number in _LIMITS.items()}),
        "max": schema.options(_AT_MAX),
        "handicaps": schema.named(parse_handicaps, str.lower),
        "names": schema.named(lambda level: round(_LEVEL.parse(level), 1), word),
        "presets": schema.named(schema.options({**_AT_MAX, "level": _LEVEL}), word),
    }
    document = {"format": FORMAT, **read_toml(path)}
    given = schema.parse_document(path, document, schema.table(keys), FORMAT)
    dial = Dial(
        noise_law=given.get("noise_law", base.noise_law),
        curves={**base.curves, **given.get("limits", {})},
        at_max=dataclasses.replace(base.at_max, **given.get("max", {})),
        max_name=given.get("max_name", base.max_name),
        handicaps={**base.handicaps, **given.get("handicaps", {})},
        names={**base.names, **given.get("names", {})},
    )
    presets = dict(base.presets)
    for name, limits in given.get("presets", {}).items():
        level = limits.pop("level", HIGHEST)
        presets[name] = (dataclasses.replace(dial.limits(0), **limits), level)
    return dataclasses.replace(dial, presets=presets)


def _curve(limit: Number) -> schema.Parser:
    keys = {"hardest": limit.parse, "easiest": limit.parse, "curve": _CURVE.parse}
    return lambda given: Curve(**schema.table(keys, required=("hardest", "easiest"))(given))


def parse_handicaps(points: object) -> tuple[float, ...]:
    wanted = "a list of at least two handicaps, from level 1.0 to level 10.0"
    numbers: tuple[float, ...] = schema.list_of(_HANDICAP.parse, range(2, 10**6), wanted)(points)
    if any(later > earlier for earlier, later in itertools.pairwise(numbers)):
        raise InputError("may not rise, or a higher level would be weaker")
    return numbers
