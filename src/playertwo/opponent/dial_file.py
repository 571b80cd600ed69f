"""Reading a game's dial.toml. What it leaves out comes from the toolkit's own."""

import dataclasses
import functools
import itertools
from pathlib import Path

from playertwo.core import schema
from playertwo.core.errors import InputError
from playertwo.core.files import read_toml
from playertwo.core.params import Choice, Number
from playertwo.opponent.dial import HIGHEST, LEAST_HANDICAP, MOST_HANDICAP, Curve, Dial, Limits
from playertwo.opponent.game_info import GameInfo
from playertwo.opponent.noise import LAWS
from playertwo.search.base import NamedSearch
from playertwo.search.catalogue import search_for
from playertwo.search.turns.planner import TurnPlanner

FORMAT = 1

_DIALS = Path(__file__).with_name("dials")
#: The toolkit's own dials count these at this frame rate.
_IN_FRAMES, _USUAL_FPS = ("delay_frames", "tap_frames"), 60
#: How long level 10 thinks over a turn's first choice, on average. With noise, a search may take
#: twice as long; and a plan is made again after each roll of the dice.
_SEARCHING_SECONDS, _PLANNING_SECONDS = 2.2, 1.6
#: More would make the lab slow, for little gain.
_MOST_NODES, _MOST_RUNTIME_NODES = 12_000, 200_000
_LEAST_RANGE = 10  # level 10's nodes over level 1's
_SPEED = Number("nodes_per_frame", 1.0, 0.01, 10**9)
_NOISE_LAW = Choice("noise_law", "spread", LAWS)
_HANDICAP = Number("handicap", 0.0, LEAST_HANDICAP, MOST_HANDICAP)
_LEVEL = Number("level", 1.0, 1, 10)
_CURVE = Number("curve", 1.0, 0.1, 10)
_HESITATION = Number("hesitation", 1.0, 0, 1)
_LIMITS = {
    "noise": Number("noise", 0.0, 0, 100),
    "delay_frames": Number("delay_frames", 0, 0, 3600),
    "tap_frames": Number("tap_frames", 2, 1, 600),
    "nodes": Number("nodes", 1, 1, 10**9),
    "script_delay": Number("script_delay", 1.0, 0.001, 100),
    "oversight": Number("oversight", 0.0, 0, 1),
}
_AT_MAX = {**_LIMITS, "look_deeper": Number("look_deeper", 0.0, 0, 1)}


def find_dial(info: GameInfo, search: type[NamedSearch] | None = None) -> Dial:
    """For the game's usual search, unless a character has another."""
    search = search or search_for(info.model)
    kinds = reversed(search.__mro__)  # a search has the dials of its bases too
    ours = dict.fromkeys(vars(kind).get("name", "any") for kind in kinds)
    versions = tuple((file, file.stat().st_mtime_ns) for file in dial_files(info))
    dial, usual = (_merge(tuple(ours), round(info.fps), each) for each in (versions, ()))
    if not info.waits_for_moves or dial.curves.get("nodes") != usual.curves.get("nodes", ()):
        return dial
    in_a_runtime = info.model.traits.is_external
    if search is TurnPlanner:
        speed = dial.speed or info.model.nodes_per_frame(None, search.plain_nodes_per_frame)
        most = _MOST_RUNTIME_NODES if in_a_runtime else _MOST_NODES
        return _with_top_nodes(dial, usual, min(speed * info.fps * _PLANNING_SECONDS, most))
    fitting = min(dial.speed * info.fps * _SEARCHING_SECONDS, _MOST_RUNTIME_NODES)
    is_slow = fitting < dial.curves["nodes"].hardest
    return _with_top_nodes(dial, usual, fitting) if fitting and (is_slow or in_a_runtime) else dial


def needs_no_speed(info: GameInfo, speed: float) -> bool:
    """For a game that waits for moves: whether its budgets are the same at this speed as at any
    greater one."""
    search, nodes = search_for(info.model), find_dial(info).curves.get("nodes")
    fits = nodes is None or speed * info.fps * _SEARCHING_SECONDS >= nodes.hardest
    return fits and search is not TurnPlanner


def _with_top_nodes(dial: Dial, usual: Dial, nodes: float) -> Dial:
    """The toolkit's own budgets, scaled to give level 10 so many."""
    curve, nodes = dial.curves["nodes"], max(round(nodes), _LEAST_RANGE)
    sized = Curve(nodes, min(curve.easiest, nodes / _LEAST_RANGE), curve.curve)
    at_max = dial.at_max
    if at_max.nodes == usual.at_max.nodes:
        at_max = dataclasses.replace(at_max, nodes=round(at_max.nodes * nodes / curve.hardest))
    return dataclasses.replace(dial, curves={**dial.curves, "nodes": sized}, at_max=at_max)


def dial_files(info: GameInfo) -> list[Path]:
    """The game's own, each lying over those before it."""
    files = [*reversed(info.beside("dial.toml")), *filter(None, [speed_path(info)])]
    return [file for file in files if file.is_file()]


def speed_path(info: GameInfo) -> Path | None:
    """Unlike a dial, it is never shared by the games of a folder."""
    return next((x.with_name(f"{x.stem}_speed.toml") for x in info.sources), None)


@functools.lru_cache(maxsize=32)
def _merge(ours: tuple[str, ...], fps: int, versions: tuple[tuple[Path, int], ...]) -> Dial:
    dial = Dial("spread", {}, Limits(), "", {})
    for path in filter(Path.is_file, (_DIALS / f"{name}.toml" for name in ours)):
        dial = read_dial(path, dial)
    if fps != _USUAL_FPS:
        paces = {name: _scaled(dial.curves[name], fps / _USUAL_FPS) for name in _IN_FRAMES}
        dial = dataclasses.replace(dial, curves={**dial.curves, **paces})
    for path, _changed in versions:
        dial = read_dial(path, dial)
    return dial


def _scaled(curve: Curve, factor: float) -> Curve:
    return Curve(curve.hardest * factor, curve.easiest * factor, curve.curve)


def read_dial(path: Path, base: Dial) -> Dial:
    def word(given: object) -> str:
        return str(schema.line(20)(given)).lower()

    keys = {
        "noise_law": _NOISE_LAW.parse,
        "max_name": word,
        "nodes_per_frame": _SPEED.parse,
        "hesitation": _HESITATION.parse,
        "opening_noise": _LIMITS["noise"].parse,
        "limits": schema.table({name: _curve(number) for name, number in _LIMITS.items()}),
        "max": schema.options(_AT_MAX),
        "handicaps": schema.named(parse_handicaps, str.lower),
        "names": schema.named(lambda level: round(_LEVEL.parse(level), 1), word),
        "presets": schema.named(schema.options({**_AT_MAX, "level": _LEVEL}), word),
    }
    document = {"format": FORMAT, **read_toml(path)}
    given = schema.parse_document(path, document, schema.table(keys), FORMAT)
    curves = {**base.curves, **given.get("limits", {})}
    dial = Dial(
        noise_law=given.get("noise_law", base.noise_law),
        curves={name: curve for name, curve in curves.items() if curve},
        at_max=dataclasses.replace(base.at_max, **given.get("max", {})),
        max_name=given.get("max_name", base.max_name),
        handicaps={**base.handicaps, **given.get("handicaps", {})},
        names={**base.names, **given.get("names", {})},
        speed=given.get("nodes_per_frame", base.speed),
        hesitation=given.get("hesitation", base.hesitation),
        opening_noise=given.get("opening_noise", base.opening_noise),
    )
    presets = dict(base.presets)
    for name, limits in given.get("presets", {}).items():
        level = limits.pop("level", HIGHEST)
        presets[name] = (dataclasses.replace(dial.limits(0), **limits), level)
    return dataclasses.replace(dial, presets=presets)


def _curve(limit: Number) -> schema.Parser:
    keys = {"hardest": limit.parse, "easiest": limit.parse, "curve": _CURVE.parse}
    table = schema.table(keys, required=("hardest", "easiest"))
    return lambda given: None if limit.name == "nodes" and given is False else Curve(**table(given))


def parse_handicaps(points: object) -> tuple[float, ...]:
    wanted = "a list of at least two handicaps, from level 1.0 to level 10.0"
    numbers: tuple[float, ...] = schema.list_of(_HANDICAP.parse, range(2, 10**6), wanted)(points)
    if any(later > earlier for earlier, later in itertools.pairwise(numbers)):
        raise InputError("may not rise, or a higher level would be weaker")
    return numbers
