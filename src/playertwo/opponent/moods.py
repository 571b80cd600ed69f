"""Following a character's moods through a match."""

import copy
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from playertwo.core.errors import RulesError
from playertwo.core.view import Signal
from playertwo.opponent.character import Mood
from playertwo.opponent.formula import streak_signal


@dataclass(slots=True)
class _Spell:
    """Whether one mood is active, and until when."""

    active: bool = False
    has_started: bool = False
    ends: float = math.inf


class MoodTracker:
    """What it remembers is kept by name, so it survives an edit to the character in mid-match."""

    def __init__(self, signals: Sequence[Signal]) -> None:
        self._names = [signal.name for signal in signals]
        self._totals = {signal.name: 0.0 for signal in signals if signal.event}
        self.counts_events = bool(self._totals)
        self._spells: dict[str, _Spell] = {}
        self._latest = ""
        self._streak = 0

    def copy(self) -> "MoodTracker":
        twin = copy.copy(self)
        twin._totals = dict(self._totals)
        twin._spells = {name: replace(spell) for name, spell in self._spells.items()}
        return twin

    def read(self, signals: Mapping[str, float]) -> dict[str, float]:
        """The game's signals, with each event's total turned into its growth since last time."""
        try:
            values = {name: signals[name] for name in self._names}
        except KeyError as error:
            raise RulesError(
                f"the game declares the signal {error}, but does not give it"
            ) from None
        for name, before in self._totals.items():
            self._totals[name] = values[name]
            values[name] -= before
        return values

    def choose(self, moods: Sequence[Mood], values: dict[str, float]) -> Mood | None:
        """The mood for one decision. Adds each mood's streak to `values`."""
        for mood in moods:
            values[streak_signal(mood.name)] = self._streak if mood.name == self._latest else 0
        active = [mood for mood in moods if self._update(mood, values)]
        name = active[0].name if active else ""
        self._streak = self._streak + 1 if name == self._latest else 1
        self._latest = name
        return active[0] if active else None

    def _update(self, mood: Mood, values: Mapping[str, float]) -> bool:
        spell = self._spells.get(mood.name) or self._spells.setdefault(mood.name, _Spell())
        now = values["seconds"]
        leaving = mood.until is not None and mood.until.evaluate(values)
        if leaving or now >= spell.ends or not (mood.until or mood.lasts):
            spell.active = False
        may_start = not (leaving or (mood.once and spell.has_started))
        if may_start and (mood.when is None or mood.when.evaluate(values)):
            spell.active = spell.has_started = True
            spell.ends = now + mood.lasts if mood.lasts else math.inf
        return spell.active
