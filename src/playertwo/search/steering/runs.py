"""Running a copy of a real-time game forward, with a guess at what each rival does."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from playertwo.core.errors import RulesError
from playertwo.core.model import Model
from playertwo.core.model.bot import bot_buttons
from playertwo.core.real_time import TYPICAL_LUCK
from playertwo.core.sandbox.luck import TYPICAL_DRAWS, Roll, present_luck
from playertwo.core.sandbox.moment import Moment
from playertwo.core.sandbox.present import present
from playertwo.core.tried_crashes import Tried, mark, survive

#: In place of buttons: whatever the own bot would hold; and, for a rival, what he last held.
AS_BOT, AS_BEFORE = -1, -2
#: In place of an outcome, where an attached game has crashed on the buttons that were tried.
CRASHED = -99
#: A rival may be reacting to the seat's buttons of so many holds.
RECENT_HOLDS = 5


class Spot(NamedTuple):
    """A position, with all that it takes to run on from it. Nothing changes its state."""

    state: Any
    moment: Moment | None
    #: Each seat's buttons on the latest frame. A rival's are a guess.
    pads: tuple[int, ...]
    #: The seat's own in each of the latest holds, latest first; and for how long it has held them.
    recent: tuple[int, ...] = ()
    held_for: int = 1 << 20


class Run:
    """One copy. Only one may be running at a time, since the world has its clocks and its luck."""

    def __init__(
        self,
        model: Model,
        seat: int,
        start: Spot,
        seed: int,
        copy: Callable[[Any], Any] | None = None,
    ) -> None:
        self._model, self._seat = model, seat
        self.state = (copy or model.copy)(start.state)
        self.pads, self.recent, self._held_for = list(start.pads), start.recent, start.held_for
        #: The seat's buttons on each frame so far.
        self.tape = bytearray()
        self.outcome: int | None = None
        self._moment = None
        if model.is_sandboxed and (world := present.world):
            world.begin(Roll(seed), start.moment)
            self._moment = world.moment
            model.call(model.particular._resume, self.state, start.pads)

    def spot(self) -> Spot:
        """After this, it may not be run any further."""
        return Spot(self.state, self._moment, tuple(self.pads), self.recent, self._held_for)

    def hold(self, wanted: Sequence[int], rivals: Mapping[int, int], tap_frames: int = 0) -> None:
        """Play a frame for each of `wanted`, with at most one change in `tap_frames`."""
        pads, seat, bots = self.pads, self._seat, []
        for rival, guess in rivals.items():
            if guess == AS_BOT:
                bots.append(rival)
            elif guess != AS_BEFORE:
                pads[rival] = guess
        try:
            self._play(wanted, bots, tap_frames)
        except RulesError:
            raise
        except (Exception, SystemExit) as error:
            tried = Tried(seat, tape=bytes([*self.tape, pads[seat]]))
            if not self._model.traits.survives_crashes:
                mark(error, tried)
                raise
            survive(error, tried)
            self.outcome = CRASHED
        self.recent = (pads[seat], *self.recent[: RECENT_HOLDS - 1])

    def _play(self, wanted: Sequence[int], bots: list[int], tap_frames: int) -> None:
        model, state, pads, seat = self._model, self.state, self.pads, self._seat
        moment, luck = self._moment, present_luck()
        tick, outcome = model.particular.tick, model.rules.outcome
        for buttons in wanted:
            if self._held_for >= tap_frames:
                held = bot_buttons(model, state, seat) if buttons == AS_BOT else buttons
                if held != pads[seat]:
                    pads[seat], self._held_for = held, 0
            self._held_for += 1
            for rival in bots:
                pads[rival] = bot_buttons(model, state, rival)
            if moment:
                moment.begin_frame()
            luck.typical_draws = TYPICAL_DRAWS  # or the best plan would be the luckiest
            tick(state, pads, TYPICAL_LUCK)
            luck.typical_draws = 0
            self.tape.append(pads[seat])
            if outcome(state) is not None:
                self.outcome = model.outcome(state)
                return
