"""A game's calibration.toml: the handicaps that make its levels even, and what they rest on."""

import dataclasses
import functools
import hashlib
import json
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from playertwo.core import schema
from playertwo.core.errors import InputError, StaleCalibrationWarning, quote
from playertwo.core.files import read_toml
from playertwo.core.params import Number
from playertwo.opponent.character import Character, Mood, is_baseline
from playertwo.opponent.dial import HIGHEST, LOWEST, Dial
from playertwo.opponent.dial_file import parse_handicaps
from playertwo.opponent.game_info import GameInfo
from playertwo.opponent.setup import model_for
from playertwo.search.lookout import Lookout

FORMAT = 2
FILE_NAME = "calibration.toml"
#: The whole levels, the steps between them, and the steps in a third of the dial.
RUNGS, STEPS, THIRD = 10, 9, 3

_DEPTH_OF_A_CALLER = 6  # from here up to the line that makes an Opponent or sets its level
_ANY, _LEVEL = Number("number", 0.0), Number("level", LOWEST, LOWEST, HIGHEST)


@dataclass(frozen=True)
class Estimate:
    """A measured figure, and half the width of its 95% interval."""

    value: float
    margin: float

    def rounded(self, digits: int | None = None) -> "Estimate":
        return Estimate(round(self.value, digits), round(self.margin, digits))

    def as_share(self) -> str:
        """For a value from 0 to 1: "62% (55% to 69%)"."""
        low, high = max(self.value - self.margin, 0), min(self.value + self.margin, 1)
        return f"{self.value:.0%} ({low:.0%} to {high:.0%})"


@dataclass(frozen=True)
class Ladder:
    """One character's levels."""

    #: At evenly spaced levels from 1.0 to 10.0.
    handicaps: tuple[float, ...]
    #: Digests of what was measured: its numbers with the dial's, and a few of its games.
    numbers: str = ""
    play: str = ""
    #: From fresh games: each whole step in Elo, and at each whole level its lead over the others.
    steps: tuple[Estimate, ...] = ()
    games_a_step: int = 0
    offsets: tuple[Estimate, ...] = ()
    #: From level 1 to 4, 4 to 7 and 7 to 10.
    thirds: tuple[Estimate, ...] = ()
    games_a_third: int = 0
    #: The levels that it is strong enough or weak enough for. Beyond them it plays the same.
    lowest: float = LOWEST
    highest: float = HIGHEST

    @property
    def is_flat(self) -> bool:
        return self.handicaps[0] == self.handicaps[-1]

    def reaches(self, level: float) -> bool:
        return self.lowest <= level <= self.highest


@dataclass(frozen=True)
class Calibration:
    """The contents of a calibration file."""

    game: str
    #: When, and on how many games.
    measured: str
    #: The Elo from one whole level to the next that the fit aimed for.
    step_elo: float
    #: The game's options that were not at their defaults.
    settings: Mapping[str, Any]
    characters: Mapping[str, Ladder]
    #: The level that other opponents are equal to. It may lie outside the dial.
    landmarks: Mapping[str, Estimate] = field(default_factory=dict)
    #: Its score between equal opponents.
    first_seat: Estimate = Estimate(0.5, 0.5)

    @functools.cached_property
    def usual_handicaps(self) -> tuple[float, ...]:
        """For a character that was not measured: the mean of those that reach the highest level.

        One that stops short has no handicap left well below that level, so it is no guide.
        Nor is a flat one; and if all are flat, this is empty.
        """
        rising = [each for each in self.characters.values() if not each.is_flat]
        top = max((each.highest for each in rising), default=HIGHEST)
        ladders = [each for each in rising if each.highest == top]
        columns = zip(*(each.handicaps for each in ladders), strict=True)
        return tuple(sum(column) / len(column) for column in columns)


def calibration_places(info: GameInfo) -> list[Path]:
    """Where the game's calibration may be, nearest first.

    The folder's own is not for a game that has a characters folder of its own.
    """
    places = []
    for source, folder in zip(info.sources, info.beside("characters"), strict=True):
        prefixes = [f"{source.stem}_{name}_" for name in info.names] + [f"{source.stem}_"]
        prefixes += [""] if folder.name == "characters" else []
        places += [source.with_name(prefix + FILE_NAME) for prefix in prefixes]
    return places


def calibration_path(info: GameInfo) -> Path | None:
    """The first file that was measured on this game, or that does not say on which."""
    files = filter(Path.is_file, calibration_places(info))
    return next((path for path in files if _read(path).game in ("", *info.names)), None)


def find_calibration(info: GameInfo) -> Calibration | None:
    path = calibration_path(info)
    return _read(path) if path else None


def handicaps_of(
    info: GameInfo, dial: Dial, character: Character, warns_if_stale: bool = True
) -> Sequence[float]:
    """The character's own, or else those that the dial file gives it by name, or else measured."""
    if character.handicaps:
        return parse_handicaps(list(character.handicaps))
    if character.key in dial.handicaps or is_baseline(character):
        return dial.handicaps.get(character.key) or dial.handicaps["default"]
    calibration = find_calibration(info)
    if warns_if_stale and (reason := _why_stale(info, dial, character, calibration)):
        warnings.warn(reason, StaleCalibrationWarning, stacklevel=_DEPTH_OF_A_CALLER)
    if calibration is None:
        return dial.handicaps["default"]
    ladder = calibration.characters.get(character.key)
    return ladder.handicaps if ladder else calibration.usual_handicaps or dial.handicaps["default"]


def _why_stale(
    info: GameInfo, dial: Dial, character: Character, calibration: Calibration | None
) -> str:
    if calibration is None:
        for path in filter(Path.is_file, calibration_places(info)):
            return (
                f"{path} was measured on {quote(_read(path).game)}, so {quote(info.names[0])} does "
                f"not use it, and its levels may be uneven; run: {info.command('calibrate')}"
            )
        return ""
    ladder = calibration.characters.get(character.key)
    if not (ladder and numbers_have_changed(info, dial, character, ladder)):
        return ""
    learned = ", its learned evaluation" if info.model.learned else ""
    return (
        f"{character.key}{learned} or its dial has changed since {calibration_path(info)} was "
        "measured, so its levels may be uneven; run: "
        + info.command("calibrate", character.key, "--add")
    )


def recalibration_command(info: GameInfo) -> str:
    """What replaces the game's calibration, with the options that it was measured on."""
    settings = present.settings if (present := find_calibration(info)) else {}
    options = [word for name, value in settings.items() for word in ("--set", f"{name}={value}")]
    return info.command("calibrate", "--force", *options)


def numbers_have_changed(info: GameInfo, dial: Dial, character: Character, ladder: Ladder) -> bool:
    """Since the ladder was measured. One that was typed in has no digest, and is never stale."""
    return ladder.numbers not in ("", numbers_digest(info, dial, character, ladder.handicaps))


def numbers_digest(
    info: GameInfo, dial: Dial, character: Character, handicaps: Sequence[float]
) -> str:
    """Of all the data that shapes play at a level. Layout, comments and names do not count."""
    defaults = {number.name: number.default for number in info.rules.style}
    style = {**defaults, **character.style}
    described = describe(dataclasses.replace(character, style=style))
    # A weight of 0 is left out, so that a game can gain one that nobody uses yet.
    described["style"] = {name: value for name, value in style.items() if value}
    curves = {name: dataclasses.astuple(curve) for name, curve in dial.curves.items()}
    parts = [described, dial.noise_law, curves, *filter(None, [dial.speed])]
    # So is a limit that does nothing in this game, or at these handicaps.
    traits = info.model.traits
    if Lookout.accepts(traits):
        parts.append(dial.opening_noise)
    else:
        del curves["oversight"]
    if dial.hesitation and not traits.real_time:
        parts.append(dial.hesitation)
    if learned := model_for(info, character).learned:
        parts.append(learned.digest)
    if min(handicaps) < 0:
        parts.append(dataclasses.astuple(dial.at_max))
    return digest(parts)


def describe(character: Character) -> dict[str, Any]:
    """What shapes a character's play below `max`, as plain data."""
    mind = character.mind if isinstance(character.mind, str) else "its own"
    parts: dict[str, Any] = {
        "style": character.style,
        "pace": character.pace,
        "settings": character.settings,
    }
    if character.learned or character.effort != 1:
        parts["trial"] = {
            "learned": character.learned and character.learned.digest,
            "effort": character.effort,
        }
    if character.eased:
        parts["eased"] = character.eased
    return {**parts, "mind": mind, "moods": list(map(_describe_mood, character.moods))}


def digest(data: object) -> str:
    """The same for equal data, whatever the order of its keys, and whether 1 is 1.0."""
    plain = json.loads(json.dumps(data, default=dict), parse_int=float)
    return hashlib.sha256(json.dumps(plain, sort_keys=True).encode()).hexdigest()[:16]


def _describe_mood(mood: Mood) -> list[Any]:
    formulas = [each and each.text.replace(" ", "") for each in (mood.when, mood.until, mood.stall)]
    return [mood.name, formulas, mood.lasts, mood.once, mood.fidget, mood.style, mood.pace]


def _read(path: Path) -> Calibration:
    found = path.stat()
    return _read_version(path, found.st_mtime_ns, found.st_ino)


@functools.lru_cache(maxsize=32)
def _read_version(path: Path, *_version: int) -> Calibration:
    return read_calibration(path)


def read_calibration(path: Path) -> Calibration:
    estimate = schema.row([_ANY.parse] * 2, "[value, margin]")

    def estimates(count: int) -> schema.Parser:
        return schema.list_of(
            lambda given: Estimate(*estimate(given)), (0, count), f"a list of {count} estimates"
        )

    ladder = schema.table(
        {
            "handicaps": parse_handicaps,
            "numbers": schema.line(64),
            "play": schema.line(64),
            "steps": estimates(STEPS),
            "games_a_step": schema.count,
            "offsets": estimates(RUNGS),
            "thirds": estimates(STEPS // THIRD),
            "games_a_third": schema.count,
            "lowest": _LEVEL.parse,
            "highest": _LEVEL.parse,
        },
        required=["handicaps"],
    )
    keys = {
        "game": schema.line(200),
        "measured": schema.line(200),
        "step_elo": _ANY.parse,
        "first_seat": lambda given: Estimate(*estimate(given)),
        "settings": schema.named(schema.anything),
        "characters": schema.named(lambda given: Ladder(**ladder(given)), str.lower),
        "landmarks": schema.named(lambda given: Estimate(*estimate(given))),
    }
    fields = schema.parse_document(path, read_toml(path), schema.table(keys), FORMAT)
    calibration = dataclasses.replace(Calibration("", "", 0.0, {}, {}), **fields)
    if len({len(each.handicaps) for each in calibration.characters.values()}) != 1:
        raise InputError(f"{path}: characters: needs at least one, each with as many handicaps")
    return calibration
