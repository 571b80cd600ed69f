"""What is kept of one game of self-play."""

import math
from collections.abc import Callable, Sequence
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from playertwo.core.learned.evaluation import FEATURES, POINTS
from playertwo.core.learned.judge import Features, usual_value
from playertwo.core.model import Model
from playertwo.core.rules import End

Read = TypeVar("Read")
#: From a state, a seat and the features if they are known, to what is kept of the position.
Reads: TypeAlias = Callable[[Any, int, Features | None], Read]


class Trail(NamedTuple, Generic[Read]):
    """One seat's positions in one game."""

    seat: int
    positions: list[Read]
    #: At each, and then at the end: the lead in points or the features' value, if predicted.
    standings: list[float]
    #: By its place: what the best move promised, wherever a random one was made in its stead.
    forgone: dict[int, float]
    #: 1 for a win and -1 for a loss. It is NaN if the game was cut short.
    result: float


class Journal(Generic[Read]):
    """Notes positions for some seats."""

    def __init__(
        self, model: Model, predicts: str, seats: Sequence[int], read: Reads[Read]
    ) -> None:
        self._model, self._predicts, self._read = model, predicts, read
        self._usual_value = usual_value(model)
        self._trails = {seat: Trail[Read](seat, [], [], {}, math.nan) for seat in seats}

    @property
    def seats(self) -> list[int]:
        return list(self._trails)

    def note(self, state: Any, seat: int) -> None:
        trail, model = self._trails[seat], self._model
        features = model.rules.features(state, seat) if self._predicts == FEATURES else None
        trail.positions.append(self._read(state, seat, features))
        trail.standings.append(self.standing(state, seat, features))

    def note_forgone(self, seat: int, promise: float) -> None:
        """For the latest position."""
        if trail := self._trails.get(seat):
            trail.forgone[len(trail.positions) - 1] = promise

    def standing(self, state: Any, seat: int, features: Features | None = None) -> float:
        if self._predicts == FEATURES:
            return self._usual_value(features or self._model.rules.features(state, seat))
        return self._model.lead(state, seat) if self._predicts == POINTS else 0.0

    def close(self, results: Sequence[float], last_state: Any = None) -> list[Trail[Read]]:
        """`results` has one for each of the game's seats."""
        trails = [trail for trail in self._trails.values() if trail.positions]
        for trail in trails:
            is_known = last_state is not None
            last = self.standing(last_state, trail.seat) if is_known else trail.standings[-1]
            trail.standings.append(last)
        return [trail._replace(result=results[trail.seat]) for trail in trails]


def result_for(model: Model, state: Any, outcome: int, seat: int) -> float:
    traits = model.traits
    if traits.points and traits.has_rivals:
        lead = model.lead(state, seat)
        return (lead > 0) - (lead < 0)
    if outcome == End.DRAW:
        return 0.0
    return 1.0 if outcome >= 0 and traits.teams[outcome] == traits.teams[seat] else -1.0
