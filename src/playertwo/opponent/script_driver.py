"""Running a Script: a step a frame, or none while it has said that it has nothing to do."""

from playertwo.core.errors import RulesError, quote
from playertwo.core.rng import Rng
from playertwo.core.script import Script
from playertwo.core.view import View
from playertwo.opponent.driver import REST, Act
from playertwo.opponent.mind import Mind


class ScriptDriver:
    decision = None
    late = 0

    def __init__(self, mind: Mind, kind: type[Script], seed: int) -> None:
        self._mind = mind
        self.kind = kind
        self._rng = Rng(seed, "script")
        self.drop()

    def drop(self) -> None:
        """Start again from the first step."""
        self.script = self.kind()
        self.script.rng = self._rng
        self._turn: int | None = None
        self._latest: object = self

    def act(self, view: View) -> Act:
        if self._turn is not None and (view.turn is None or view.frame < self.script.frame):
            self.drop()
        script = self.script
        if view.turn is None:
            return Act(None, REST)
        skipped = view.frame - script.frame - 1 if self._turn is not None else 0
        if view.turn == self._turn and skipped < script.rest:
            return Act(None, bytes([script.pad]) * (script.rest - skipped))
        if 0 < script.delay == script.rest:  # it was waiting, and the wait went on meanwhile
            script.delay = max(script.delay - skipped, 0)

        latest = script.transitions[-1] if script.transitions else None
        if latest is not self._latest:  # a mood holds from one change of step to the next
            self._latest = latest
            temper = self._mind.temper_for(view)
            script.numbers, script.delay_scale = temper.style, temper.limits.script_delay
        self._turn, script.seat, script.frame, script.rest = view.turn, view.seat, view.frame, 0
        script.guard(view.position)
        getattr(script, script.step)(view.position)
        if script.pad not in range(256):
            raise RulesError(f"{self.kind.__name__}.pad must be Buttons, not {quote(script.pad)}")
        script.rest *= script.wakes_on_turn
        return Act(None, bytes([script.pad]) * (1 + script.rest))
