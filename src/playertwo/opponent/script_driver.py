"""Running a Script: a step a frame, or none while it has said that it has nothing to do."""

from playertwo.core.counter_rng import CounterRng, Stream
from playertwo.core.errors import RulesError, quote
from playertwo.core.script import Script
from playertwo.core.view import View
from playertwo.opponent.driver import REST, Act, Driver
from playertwo.opponent.thinker import Thinker


class ScriptDriver(Driver):
    """Drives an opponent that plays by a Script."""

    script: Script

    def __init__(self, thinker: Thinker) -> None:
        self._rng = CounterRng(thinker.seed, Stream.SCRIPT)
        super().__init__(thinker)

    def drop(self) -> None:
        """Start again from the first step."""
        super().drop()
        kind = self._thinker.setup.script
        assert kind
        self.script = kind()
        self.script.rng = self._rng
        self._turn: int | None = None
        self._latest: object = self

    def act(self, view: View) -> Act:
        has_changed = type(self.script) is not self._thinker.setup.script
        if has_changed or (self._turn is not None and view.turn is None):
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
            self._thinker.note_step(view)
            parameters = self._thinker.parameters
            script.numbers, script.delay_scale = parameters.style, parameters.limits.script_delay
        self._turn, script.seat, script.frame, script.rest = view.turn, view.seat, view.frame, 0
        script.guard(view.position)
        getattr(script, script.step)(view.position)
        if script.pad not in range(256):
            raise RulesError(
                f"{type(script).__name__}.pad must be Buttons, not {quote(script.pad)}"
            )
        script.rest *= script.wakes_on_turn
        return Act(None, bytes([script.pad]) * (1 + script.rest))
