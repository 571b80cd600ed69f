"""A match of rules that are played frame by frame."""

import operator
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar

from playertwo.core.action.rules import ActionRules
from playertwo.core.errors import RulesError
from playertwo.core.game import Game
from playertwo.core.game_adapter import GameAdapter
from playertwo.core.real_time import RealTimeRules
from playertwo.core.rules_game import RulesGame, RulesView

_FIRST = operator.itemgetter(0)


class RealTimeGame(RulesGame):
    """A match of RealTimeRules. Subclass it for options, statistics or a scene of your own."""

    rules: ClassVar[RealTimeRules]
    _adapter = GameAdapter("playertwo.lab.checking.checkers:FrameChecker")

    def __init__(
        self, seed: int, seats: int | None = None, settings: Mapping[str, object] | None = None
    ) -> None:
        super().__init__(seed, seats, settings)
        self.frame_limit = round(self.fps * self.rules.seconds_limit)

    @classmethod
    def from_position(cls, position: Any, settings: Mapping[str, Any]) -> Game:
        game = cls(0, None, settings)
        game.state = position
        return game

    def ticks(self, tapes: Sequence[bytes], frames: int) -> int:
        """A reflex gives one frame at a time, in which there is no turn to watch for."""
        if frames != 1:
            with self._playing():
                return super().ticks(tapes, frames)
        if self._world:
            with self._world:
                self.tick(list(map(_FIRST, tapes)))
        else:
            self.tick(list(map(_FIRST, tapes)))
        return 1

    def tick(self, pads: Sequence[int]) -> None:
        if self._world:
            self._world.moment.begin_frame()
        tick: Callable[..., object] = self.rules.tick
        returned = tick(self.state, pads, self.rng.random())
        if returned is not None and not self._model.call(operator.is_, self.state, returned):
            name = self._model.traits.name
            raise RulesError(f"{name}.tick() returned a value; it must change the state in place")
        self.outcome = self.judge()

    def turn(self, seat: int) -> int:
        return 0

    def view(self, seat: int) -> RulesView:
        position, moment = (
            self._model.glimpse(self.state),
            self._world.moment.copy() if self._world else None,
        )
        return RulesView(self.frame, seat, 0, position, False, self.rules, moment)

    def stats(self, seat: int) -> dict[str, float]:
        return dict(self.rules.features(self.state, seat))


class SteeredGame(RealTimeGame):
    """A match of ActionRules that are steered all the time."""

    attached: ClassVar[ActionRules]

    @property
    def match(self) -> Any:
        """The game's own object."""
        return self._model.call(operator.attrgetter("match"), self.state)

    def draw(self, surface: Any) -> None:
        assert self._world
        with self._world.for_drawing(self.frame):
            self._model.call(lambda state: self.attached.draw(surface, state.match), self.state)

    def stats(self, seat: int) -> dict[str, float]:
        assert self._world
        with self._world.for_drawing(self.frame):
            return super().stats(seat)
