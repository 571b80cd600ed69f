"""The numbers that a character plays by, in each mood at one level."""

import dataclasses
import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from playertwo.core.errors import Problems
from playertwo.core.params import parse_values
from playertwo.core.rules import Style
from playertwo.core.sandbox.uncopied import Immutable
from playertwo.opponent.calibration import handicaps_of
from playertwo.opponent.character import PACE, Character, Mood
from playertwo.opponent.dial import (
    HIGHEST,
    NEAR_MAX,
    TURN_SECONDS,
    Dial,
    Level,
    Limits,
    handicap_at,
    round_half_up,
)
from playertwo.opponent.dial_file import find_dial
from playertwo.opponent.game_info import GameInfo
from playertwo.opponent.setup import Setup
from playertwo.opponent.turn import Turn
from playertwo.search.catalogue import full_style, search_for
from playertwo.search.steering.plans import Steering, cycle_frames

_SPELL_SECONDS = 2
#: Where a game does not wait, a search is given this long, or else the level's delay.
_THINKING_SECONDS = 0.3
#: A character that is stretched past the dial gains nodes only until it thinks for this long.
_STRETCHED_SECONDS = 4
#: Between the actions of a turn, on top of the frames from one press to the next.
_BEAT_SECONDS = 0.05
_USUAL_ACTIONS = 6
_LONGEST_TURN_SECONDS = 4
_PHASES = 997
_GOLDEN = 0.6180339887  # its multiples spread evenly from 0 to 1
_BELOW_1 = 0.999999
_NO_MOOD = Mood("")


@dataclass(frozen=True)
class Parameters(Immutable):
    """The style and limits for one decision."""

    setup: Setup
    style: Style
    limits: Limits
    fps: float
    nodes_per_frame: float
    #: The frames of thinking that pass during the delay. Any more are added to it.
    overlap_frames: int
    #: What the game's measured speed leaves time for; 0 for no limit.
    most_nodes: int
    #: For steering: from one decision to the next.
    cycle_frames: int
    noise_law: str
    #: The chance of overlooking a win in one.
    win_oversight: float
    #: As the dial's, at a numbered level; otherwise 0.
    hesitation: float
    opening_noise: float
    #: The limits with no handicap.
    top: Limits
    #: Where the game waits and its speed is only a guess: how long a turn may go on, in frames.
    longest_turn: float

    @property
    def turn_nodes(self) -> float:
        """What there is time for in a whole turn."""
        return self.nodes_per_frame * self.fps * TURN_SECONDS

    def share_left(self, turn: Turn) -> float:
        """Of the nodes that a turn has time for. A budget that is larger still is left whole."""
        if not turn.actions or self.limits.nodes > self.turn_nodes:
            return 1.0
        return max(1 - turn.nodes / self.turn_nodes, 0.0)

    def beat_frames(self, nodes: int, turn: Turn) -> int:
        """As `wait_frames`, for the later actions of a turn. In a long one they come quicker."""
        usual = self.limits.tap_frames + _BEAT_SECONDS * self.fps
        beat = usual * min(_USUAL_ACTIONS / turn.actions, 1)
        return max(min(round(beat), self.limits.delay_frames), int(nodes / self.nodes_per_frame))

    def wait_frames(self, nodes: int, factor: float = 1.0) -> int:
        """From facing a decision to acting on it, with `factor` times the usual delay."""
        thinking = int(nodes / self.nodes_per_frame)
        overlap = round(self.overlap_frames * factor)
        return round(self.limits.delay_frames * factor) + max(0, thinking - overlap)


class _InMood(NamedTuple):
    """A character's style and pace with one mood applied."""

    style: Style
    pace: Mapping[str, float]


def spell_frames(fps: float) -> int:
    return max(1, round(fps * _SPELL_SECONDS))


def rounding_point(seed: int, spell: int) -> float:
    """What is added to a pace before it is rounded down, in one spell of a match. So a delay of
    3.25 frames is 4 frames a quarter of the time, and otherwise 3."""
    return (seed % _PHASES / _PHASES + spell * _GOLDEN) % 1 * _BELOW_1


def playing_as(
    info: GameInfo, dial: Dial, character: Character, level: Level
) -> tuple[Character, Level]:
    """Who plays, and at what level: a file gives the usual level, and may hand over at `max`."""
    is_asked_for_max = level == "max"
    if level is None and character.without_level != "top":
        level = dial.parse_level(character.without_level)
    while level == "max" and character.at_max:
        character = character.at_max
    if (
        is_asked_for_max
        and handicaps_of(info, dial, character, warns_if_stale=False)[-1] < NEAR_MAX
    ):
        level = HIGHEST  # which has been stretched beyond it
    return character, level


class ParameterTable(Immutable):
    """An unfit style or pace is refused at once.

    A level's pace seldom comes to whole frames, and one frame can be worth 75 Elo. So it is rounded
    up for the right share of the time, in spells of two seconds, which the seed shifts.
    """

    def __init__(
        self, info: GameInfo, dial: Dial, setup: Setup, character: Character, level: Level
    ) -> None:
        if setup.rules is info.rules and setup.search is not search_for(info.model):
            dial = find_dial(info, setup.search)
        self._info, self._dial, self._setup = info, dial, setup
        self._speed = dial.speed if setup.rules is info.rules and setup.evaluator is None else 0
        self._least_delay = max(0, round_half_up(dial.curves["delay_frames"].hardest))
        self._effort = character.effort
        self._is_numbered = isinstance(level, float | int)
        if level is None or isinstance(level, str):
            named = {**dial.presets, "max": (dial.at_max, HIGHEST + 1)}
            #: `level_signal` is what moods read as the level. Off the dial, `handicap` is 0.
            self.handicap = 0.0
            self._limits, self.level_signal = named[level] if level else (dial.limits(0), HIGHEST)
            self._delay, self._tap = (
                float(self._limits.delay_frames),
                float(self._limits.tap_frames),
            )
        else:
            handicap = self.handicap = handicap_at(handicaps_of(info, dial, character), level)
            eased = {name: getattr(dial.limits(x), name) for name, x in character.eased.items()}
            self._limits = dataclasses.replace(dial.limits(handicap), **eased)
            self.level_signal = level
            self._delay = eased.get("delay_frames", dial.limit("delay_frames", handicap))
            self._tap = dial.limit("tap_frames", handicap)
        self._spell = spell_frames(info.fps)
        self._moods = {
            mood.name: _InMood(
                style=full_style(setup.numbers, {**character.style, **mood.style}),
                pace=_full_pace({**character.pace, **mood.pace}),
            )
            for mood in (_NO_MOOD, *character.moods)
        }
        #: The last answer of `at`, after what it was for.
        self._latest: tuple[object, Parameters] | None = None
        self._made: dict[tuple[str, int, int], Parameters] = {}

    def frames(self, mood: Mood | None) -> tuple[float, float]:
        """The delay, and the frames between presses, before `at` rounds them in spells."""
        pace = self._moods[(mood or _NO_MOOD).name].pace
        delay, tap = self._delay * pace["delay"], self._tap * pace["hands"]
        return (delay, tap) if self._is_numbered else (round_half_up(delay), round_half_up(tap))

    def at(self, mood: Mood | None, frame: int, seed: int) -> Parameters:
        name, half = (mood or _NO_MOOD).name, 0.5
        asked = (name, frame // self._spell, seed)
        if (latest := self._latest) and latest[0] == asked:
            return latest[1]
        if self._is_numbered:
            half = rounding_point(seed, frame // self._spell)
        pace = self._moods[name].pace
        delay_frames = round_half_up(self._delay * pace["delay"], half)
        tap_frames = round_half_up(self._tap * pace["hands"], half)
        key = (name, delay_frames, tap_frames)
        if key not in self._made:
            self._made[key] = self._make(self._moods[name], delay_frames, tap_frames)
        self._latest = asked, self._made[key]
        return self._made[key]

    def end_of_spell(self, frame: int) -> int:
        """Until this frame, `at` gives the same for one mood."""
        return (frame // self._spell + 1) * self._spell

    def _make(self, mood: _InMood, delay_frames: int, tap_frames: int) -> Parameters:
        style, pace = mood.style, mood.pace
        # A button has to come up before hands can press it again.
        tap_frames = max(2 if self._info.hands else 1, tap_frames)
        setup, dial = self._setup, self._dial
        can_overlook = setup.new_lookout or (setup.searches and setup.model.traits.real_time)
        oversight = self._limits.oversight * bool(can_overlook)
        # No handicap makes it more careless than the dial's easiest, so only a careful character
        # goes on growing more careless past 1.
        usual = min(oversight, dial.limit("oversight", 1)) if self._is_numbered else oversight
        scale = pace["misses_threats"]
        limits = dataclasses.replace(
            self._limits,
            script_delay=self._limits.script_delay * pace["delay"],
            delay_frames=delay_frames,
            tap_frames=tap_frames,
            nodes=math.ceil(self._limits.nodes * self._effort),
            oversight=min(oversight * scale, usual * max(scale, 1), 1.0),
        )
        speed = int(pace["nodes_per_frame"]) or self._speed or self._setup.nodes_per_frame
        speed *= 1 if self._info.waits_for_moves or setup.has_fixed_work else self._effort
        if self.handicap < 0 and (top_nodes := dial.limits(0).nodes):
            longest = max(top_nodes, round(speed * self._info.fps * _STRETCHED_SECONDS))
            limits = dataclasses.replace(limits, nodes=min(limits.nodes, longest))
        overlap_frames, most_nodes, cycle = delay_frames, 0, 0
        if self._setup.has_fixed_work:  # or a slow game would have one pace at all levels
            overlap_frames = min(delay_frames, self._least_delay)
        elif setup.searches and setup.search is Steering:
            cycle = cycle_frames(int(style["hold"]), speed)
            most_nodes = math.ceil(speed * cycle) - 1
        elif self._setup.searches and self._setup.model.traits.real_time:
            hold = self._hold_frames(style["hold"], tap_frames, speed)
            # Buttons stay held until the next plan is ready, so that must take no longer.
            style, most_nodes = {**style, "hold": hold}, math.ceil(speed * hold) - 1
        elif self._speed and not self._info.waits_for_moves:
            frames = max(delay_frames, round(_THINKING_SECONDS * self._info.fps))
            most_nodes = math.ceil(speed * frames)
        varies = self._is_numbered and self._setup.judges and not self._info.model.traits.real_time
        is_given = pace["nodes_per_frame"] or dial.speed or self._setup.rules.nodes_per_frame
        is_guessed = self._is_numbered and self._setup.model.is_sandboxed and not is_given
        return Parameters(
            setup=self._setup,
            style=style,
            limits=limits,
            fps=self._info.fps,
            nodes_per_frame=speed,
            overlap_frames=overlap_frames,
            most_nodes=most_nodes,
            cycle_frames=cycle,
            noise_law=dial.noise_law,
            win_oversight=usual * pace["misses_wins"],
            hesitation=dial.hesitation if varies else 0.0,
            opening_noise=dial.opening_noise if varies and limits.noise else 0.0,
            top=dial.limits(0),
            longest_turn=_LONGEST_TURN_SECONDS * self._info.fps if is_guessed else math.inf,
        )

    def _hold_frames(self, wanted: float, tap_frames: int, speed: float) -> int:
        """Long enough to try each choice of buttons once meanwhile. It is in whole taps, or
        roll-outs would count on changes that the hands cannot make."""
        least = (len(self._setup.rules.buttons) + 1) / speed
        return math.ceil(max(wanted, least) / tap_frames) * tap_frames


def _full_pace(given: Mapping[str, float]) -> dict[str, float]:
    problems = Problems("pace")
    values = parse_values(PACE, given, "name", problems)
    problems.raise_any()
    return {name: values.get(name, number.default) for name, number in PACE.items()}
