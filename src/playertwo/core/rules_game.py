"""What every Game that is made from Rules has, whether it runs by turns or by frames."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any

from playertwo.core.errors import InputError
from playertwo.core.game import ON_POINTS, Game, Outcome
from playertwo.core.hidden import first_state
from playertwo.core.model import Model, as_played, model_of
from playertwo.core.model.contracts import ONE_SEAT_HINT
from playertwo.core.rng import Rng
from playertwo.core.rules import End, Rules
from playertwo.core.sandbox.moment import Moment
from playertwo.core.sandbox.world import World
from playertwo.core.sources import source_of
from playertwo.core.view import Signal, View


@dataclass(slots=True)
class RulesView(View):
    """Its signals are the position's features."""

    rules: Rules
    #: In real time: the clocks, events and timers that go with the position.
    moment: Moment | None = None

    def signals(self) -> Mapping[str, float]:
        found = self.rules.features(self.position, self.seat)
        return {number.name: found.get(number.name, 0.0) for number in self.rules.style}


def signals_of(model: Model) -> list[Signal]:
    names = [number.name for number in model.rules.style if number.name in model.feature_names]
    return [Signal(name, "The feature of that name") for name in names]


class RulesGame(Game):
    """What games of turns and of frames have in common."""

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if "rules" in vars(cls):
            cls.rules = as_played(cls.rules)

    def __init__(
        self, seed: int, seats: int | None = None, settings: Mapping[str, object] | None = None
    ) -> None:
        super().__init__(seed, self.rules.seats if seats is None else seats, settings)
        self._model = model_of(self.rules)
        self._model.prepare()
        self.rng = Rng(seed, "chance")
        model = self._model
        fps = self.fps if model.traits.real_time else None
        self._world: World | None = model.sandbox.match(seed, fps) if model.is_sandboxed else None
        with self._playing():
            self.state = self.first_state()

    @classmethod
    def resolve(cls, settings: Mapping[str, object], seats: int) -> dict[str, Any]:
        if seats > 1 and cls.seat_counts == (1,):
            raise InputError(f"{cls.name} has one seat. {ONE_SEAT_HINT}")
        return super().resolve(settings, seats)

    @classmethod
    def sources(cls) -> list[Path]:
        return list(dict.fromkeys([*source_of(cls), *model_of(cls.rules).traits.sources]))

    def first_state(self) -> Any:
        return first_state(self.rules, self.seed)

    def _playing(self) -> AbstractContextManager[object]:
        """Within it, the game's own random numbers and clocks are the match's."""
        return self._world or nullcontext()

    def judge(self) -> Outcome | None:
        """How the game has ended, if it has."""
        result = self._model.outcome(self.state)
        if result is not None and self._model.traits.points:
            return _on_points(self._model.points(self.state), self._model.traits.teams, result)
        if result in (End.DRAW, End.LOSS):
            return Outcome(None, "draw" if result == End.DRAW else "lost")
        return None if result is None else Outcome(int(result), "won")


def _on_points(points: list[float], teams: Sequence[int], result: int) -> Outcome:
    if not any(teams):  # with no rivals, only the rules can say that it was won
        return Outcome(None if result < 0 else 0, ON_POINTS, tuple(points))
    seats = range(len(points))
    means = [fmean([points[seat] for seat in seats if teams[seat] == team]) for team in teams]
    placings = []
    for own, team in zip(means, teams, strict=True):
        rivals = [means[seat] for seat in seats if teams[seat] != team]
        placings.append(
            fmean([1.0 if own > each else 0.5 if own == each else 0.0 for each in rivals])
        )
    winner = placings.index(1.0) if 1.0 in placings else None
    return Outcome(winner, ON_POINTS, tuple(points), tuple(placings))
