"""Following a character's moods through a match."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from playertwo.core.errors import RulesError
from playertwo.core.view import Signal
from playertwo.opponent.character import Mood
from playertwo.opponent.dial import round_half_up
from playertwo.opponent.formula import streak_signal

_MOST_STALL_FRAMES = 3600


class _Spell(NamedTuple):
    """Whether one mood is active, and until when."""

    active: bool = False
    has_started: bool = False
    ends: float = math.inf


_NOT_YET = _Spell()


class MoodMemory(NamedTuple):
    """It is kept by name, so it survives an edit to the character in mid-match."""

    #: As the game gave them at the last decision.
    signals: Mapping[str, float] = {}
    spells: Mapping[str, _Spell] = {}
    #: The last decision's mood, and how many decisions in a row have had it.
    latest: str = ""
    streak: int = 0


def signal_values(
    declared: Sequence[Signal], given: Mapping[str, float], before: MoodMemory
) -> dict[str, float]:
    """The game's signals, with each event's total turned into its growth since last time."""
    values = {}
    for signal in declared:
        if signal.name not in given:
            raise RulesError(f"the game declares the signal {signal.name!r}, but does not give it")
        values[signal.name] = given[signal.name]
        if signal.event:
            values[signal.name] -= before.signals.get(signal.name, 0.0)
    return values


def mood_for(
    moods: Sequence[Mood], given: Mapping[str, float], values: dict[str, float], before: MoodMemory
) -> tuple[Mood | None, MoodMemory, int]:
    """The mood for one decision, what to remember of it, and the frames that it stalls for."""
    mood, after = choose_mood(moods, given, values, before)
    stall = mood.stall.evaluate(values) if mood and mood.stall else 0.0
    return mood, after, round_half_up(min(stall, _MOST_STALL_FRAMES)) if stall > 0 else 0


def choose_mood(
    moods: Sequence[Mood], given: Mapping[str, float], values: dict[str, float], before: MoodMemory
) -> tuple[Mood | None, MoodMemory]:
    """Adds each mood's streak to `values`."""
    for mood in moods:
        values[streak_signal(mood.name)] = before.streak if mood.name == before.latest else 0
    chosen, spells = None, dict(before.spells)
    for mood in moods:
        spell = spells[mood.name] = _next_spell(mood, spells.get(mood.name, _NOT_YET), values)
        if spell.active and chosen is None:
            chosen = mood
    name = chosen.name if chosen else ""
    streak = before.streak + 1 if name == before.latest else 1
    return chosen, MoodMemory(given, spells, name, streak)


def _next_spell(mood: Mood, spell: _Spell, values: Mapping[str, float]) -> _Spell:
    now = values["seconds"]
    leaving = mood.until is not None and mood.until.evaluate(values)
    may_start = not (leaving or (mood.once and spell.has_started))
    if may_start and (mood.when is None or mood.when.evaluate(values)):
        return _Spell(True, True, now + mood.lasts if mood.lasts else math.inf)
    if spell.active and (leaving or now >= spell.ends or not (mood.until or mood.lasts)):
        return _Spell(False, True, spell.ends)
    return spell
