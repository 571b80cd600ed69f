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
from playertwo.opponent.character import PACE, Character, Mood
from playertwo.opponent.dial import Limits, round_half_up
from playertwo.opponent.stage import Stage
from playertwo.search.catalogue import full_style, search_for
from playertwo.search.line import runs_compiled

_COMPILED_SPEED_UP = 100  # a cautious guess, for rules that do not give their own speed


@dataclass(frozen=True)
class Temper:
    style: Style
    limits: Limits
    nodes_per_frame: int


def temper_of(stage: Stage, character: Character, mood: Mood, limits: Limits) -> Temper:
    pace = _full_pace({**character.pace, **mood.pace})
    least_tap = 2 if stage.hands else 1  # a button has to come up before hands can press it again
    tap_frames = max(least_tap, round_half_up(limits.tap_frames * pace["hands"]))
    style = full_style(stage.rules, {**character.style, **mood.style}, character.mind)
    if "hold" in style and isinstance(stage.rules, RealTimeRules):
        # Whole taps, or roll-outs would count on changes that its hands cannot make.
        style = {**style, "hold": math.ceil(style["hold"] / tap_frames) * tap_frames}
    return Temper(
        style,
        dataclasses.replace(
            limits,
            script_delay=limits.script_delay * pace["delay"],
            delay_frames=round_half_up(limits.delay_frames * pace["delay"]),
            tap_frames=tap_frames,
        ),
        int(pace["nodes_per_frame"]) or _speed(stage, character),
    )


def _speed(stage: Stage, character: Character) -> int:
    rules = stage.rules
    plain = search_for(rules).plain_nodes_per_frame
    if runs_compiled(rules, character.evaluator):
        return rules.nodes_per_frame or plain * _COMPILED_SPEED_UP
    return plain if isinstance(rules, CompiledRules) else rules.nodes_per_frame or plain


def _full_pace(given: Mapping[str, float]) -> dict[str, float]:
    problems = Problems("pace")
    values = parse_values(PACE, given, "name", problems)
    problems.raise_any()
    return {name: values.get(name, number.default) for name, number in PACE.items()}
