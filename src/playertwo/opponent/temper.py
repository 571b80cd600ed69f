"""How a character plays in one mood, at one level."""

import dataclasses
import math
from collections.abc import Mapping
from dataclasses import dataclass

from playertwo.core.errors import Problems
from playertwo.core.native.rules import CompiledRules
from playertwo.core.params import parse_values
from playertwo.core.real_time import RealTimeRules
from playertwo.core.rules import Style
from playertwo.opponent.calibration import handicaps_of
from playertwo.opponent.character import PACE, Character, Mood
from playertwo.opponent.dial import HIGHEST, Dial, Level, Limits, handicap_at, round_half_up
from playertwo.opponent.game_info import GameInfo
from playertwo.search.catalogue import full_style, model_of, search_for
from playertwo.search.line import runs_compiled

_COMPILED_SPEED_UP = 100  # a cautious guess, for rules that do not give their own speed
_SPELL_SECONDS = 2
_GOLDEN = 0.6180339887  # its multiples spread evenly from 0 to 1
_BELOW_1 = 0.999999
_NO_MOOD = Mood("")


@dataclass(frozen=True)
class Temper:
    style: Style
    limits: Limits
    nodes_per_frame: int


class Tempers:
    """All of a character's tempers at one level. An unfit style or pace is refused at once.

    A level's pace seldom comes to whole frames, and one frame can be worth 75 Elo. So it is rounded
    up for the right share of the time, in spells of two seconds. `phase` (0 to 1) shifts them.
    """

    def __init__(
        self, info: GameInfo, dial: Dial, character: Character, level: Level, phase: float
    ) -> None:
        if level is None and character.without_level != "top":
            level = dial.parse_level(character.without_level)
        while level == "max" and character.at_max:
            character = character.at_max
        #: The one that plays. Its moods read `level_signal` as the level.
        self.character = character
        self._phase: float | None = None
        if level is None or isinstance(level, str):
            named = {**dial.presets, "max": (dial.at_max, HIGHEST + 1)}
            self._limits, self.level_signal = named[level] if level else (dial.limits(0), HIGHEST)
            delay, tap = float(self._limits.delay_frames), float(self._limits.tap_frames)
        else:
            handicap = handicap_at(handicaps_of(info, dial, character), level)
            self._limits, self.level_signal, self._phase = dial.limits(handicap), level, phase
            delay, tap = (dial.curves[name].at(handicap) for name in ("delay_frames", "tap_frames"))
        self._info = info
        self._spell = max(1, round(info.fps * _SPELL_SECONDS))
        self._made: dict[tuple[str, int, int], Temper] = {}
        self._frames, self._styles, self._paces = {}, {}, {}
        for mood in (_NO_MOOD, *character.moods):
            pace = self._paces[mood.name] = _full_pace({**character.pace, **mood.pace})
            style = {**character.style, **mood.style}
            self._styles[mood.name] = full_style(info.rules, style, character.mind)
            self._frames[mood.name] = (max(delay, 0) * pace["delay"], tap * pace["hands"])
            self.at(mood, 0)

    def at(self, mood: Mood | None, frame: int) -> Temper:
        mood, phase = mood or _NO_MOOD, self._phase
        half = 0.5 if phase is None else (phase + frame // self._spell * _GOLDEN) % 1 * _BELOW_1
        delay, tap = self._frames[mood.name]
        key = (mood.name, round_half_up(delay, half), round_half_up(tap, half))
        return self._made.get(key) or self._made.setdefault(key, self._make(mood, *key[1:]))

    def _make(self, mood: Mood, delay_frames: int, tap_frames: int) -> Temper:
        info, character = self._info, self.character
        pace, style = self._paces[mood.name], self._styles[mood.name]
        # A button has to come up before hands can press it again.
        tap_frames = max(2 if info.hands else 1, tap_frames)
        if "hold" in style and isinstance(info.rules, RealTimeRules):
            # Whole taps, or roll-outs would count on changes that its hands cannot make.
            style = {**style, "hold": math.ceil(style["hold"] / tap_frames) * tap_frames}
        limits = dataclasses.replace(
            self._limits,
            script_delay=self._limits.script_delay * pace["delay"],
            delay_frames=delay_frames,
            tap_frames=tap_frames,
        )
        return Temper(style, limits, int(pace["nodes_per_frame"]) or _speed(info, character))


def _speed(info: GameInfo, character: Character) -> int:
    rules = model_of(info.rules, character.mind)
    plain = search_for(rules).plain_nodes_per_frame
    if runs_compiled(rules, character.evaluator):
        return rules.nodes_per_frame or plain * _COMPILED_SPEED_UP
    return plain if isinstance(rules, CompiledRules) else rules.nodes_per_frame or plain


def _full_pace(given: Mapping[str, float]) -> dict[str, float]:
    problems = Problems("pace")
    values = parse_values(PACE, given, "name", problems)
    problems.raise_any()
    return {name: values.get(name, number.default) for name, number in PACE.items()}
