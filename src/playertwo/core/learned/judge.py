"""A learned evaluation at work on one game's states."""

import functools
import math
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

from playertwo.core.learned.evaluation import FEATURES, LEARNED, POINTS, Learned, Reading
from playertwo.core.learned.parts import Sight, reader_of
from playertwo.core.learned.paths import Viewer
from playertwo.core.rules import Style

if TYPE_CHECKING:
    from playertwo.core.model.base import Model

Features: TypeAlias = Mapping[str, float]

_NO_FEATURES: Features = {}


def sighter(model: "Model", needs_view: bool = True) -> Callable[[Any, int, Features], Sight]:
    """Gives what a seat may read of a state. Where there are secrets, that is only its view.

    Rules for one seat may serve each of a game's seats, with a position of its own.
    """
    rules, traits, seats = model.rules, model.traits, model.traits.seats
    has_turns, has_chance = traits.takes_turns, traits.chance
    observe = model.observer() if needs_view else rules.observation

    def sight(state: Any, seat: int, features: Features) -> Sight:
        odds = rules.odds(state) if has_chance else None
        if odds is not None and len(odds):
            mover = seats
        else:
            mover = (rules.turn(state) - seat) % seats if has_turns else 0
        return Sight(mover, seat % seats, observe(state, seat), features)

    return sight


def coder(model: "Model", reading: Reading) -> Callable[[Any, int, Features | None], bytes]:
    """Gives a state's codes for a seat. It is also given the features, if those are known."""
    sight, seats = sighter(model, reading.needs_view), model.traits.seats
    readers = [reader_of(reading.parts, Viewer(seat, seats)) for seat in range(seats)]
    find_features = model.rules.features if reading.reads_features else None

    def codes(state: Any, seat: int, features: Features | None) -> bytes:
        if features is None:
            features = find_features(state, seat) if find_features else _NO_FEATURES
        return readers[seat % seats](sight(state, seat, features))

    return codes


def usual_value(model: "Model") -> Callable[[Features], float]:
    """Gives what features are worth at their default weights."""
    defaults = {number.name: number.default for number in model.rules.style}

    def value(features: Features) -> float:
        result = 0.0
        for name, feature in features.items():
            result += defaults.get(name, 0.0) * feature
        return result

    return value


class Judge:
    """The feature `learned` is the learned value, less what the other features are worth at their
    default weights. So the default style judges by the learned value alone, and any other style
    differs from it just as it differed from the default."""

    def __init__(self, model: "Model", learned: Learned) -> None:
        self._model, self._learned, self._reading = model, learned, learned.reading
        self._codes, self._total = coder(model, learned.reading), learned.total
        self._usual_value = usual_value(model)

    def predicted(self, state: Any, seat: int, features: Features | None = None) -> float:
        """What the tables alone say."""
        if seat and self._reading.is_zero_sum:
            return -self._learned.unit * self._total(self._codes(state, 0, None))
        return self._learned.unit * self._total(self._codes(state, seat, features))

    def whole(self, state: Any, seat: int, features: Features | None = None) -> float:
        """The learned value."""
        predicts = self._reading.predicts
        if predicts == FEATURES:
            features = self._model.rules.features(state, seat) if features is None else features
            return self._usual_value(features) + self.predicted(state, seat, features)
        so_far = self._model.lead(state, seat) if predicts == POINTS else 0.0
        return self._learned.scale * (so_far + self.predicted(state, seat, features))

    def feature(self, state: Any, seat: int, features: Features) -> float:
        if self._reading.predicts == FEATURES:
            return self.predicted(state, seat, features)
        usual = self._usual_value(features)  # which may be infinite, to forbid a position
        return self.whole(state, seat, features) - (usual if math.isfinite(usual) else 0.0)

    def valuer(self, style: Style) -> Callable[[Any, int], float]:
        """Gives a position's value in this style, without its features where they cancel out."""
        weight, defaults = style[LEARNED.name], self._model.rules.style
        names = self._model.feature_names
        if any(style[x.name] != weight * x.default for x in defaults if x.name in names):
            return functools.partial(self._sum_of_terms, style)
        whole = self.whole
        return whole if weight == 1 else lambda state, seat: weight * whole(state, seat)

    def _sum_of_terms(self, style: Style, state: Any, seat: int) -> float:
        features, result = self._model.rules.features(state, seat), 0.0
        for name, feature in features.items():
            result += style[name] * feature
        return result + style[LEARNED.name] * self.feature(state, seat, features)
