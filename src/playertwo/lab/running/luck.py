"""How far the dice of a finished game have favoured each seat.

Each roll is worth the position that it gave, less the mean of those that it might have given, by
the game's own weights. However poor those are, the sum averages exactly 0. So it can be taken out
of a result as a control variate, with no bias: the chance term of AIVAT (Burch and others, 2018).
"""

import contextlib
import math
from typing import Any

from playertwo.core.game import Game
from playertwo.core.learned.evaluation import LEARNED
from playertwo.core.model import Model, model_of
from playertwo.core.rng import Rng
from playertwo.core.turn_game import TurnGame

#: The statistic's name, which no feature can have.
LUCK = "(luck)"
#: A roll with more outcomes than a die is compared with this many, drawn by their odds.
_MOST_OUTCOMES, _SAMPLES = 6, 4


def has_luck(kind: type[Game]) -> bool:
    """Whether there are odds to go by, and something by which to judge a position."""
    if not issubclass(kind, TurnGame):
        return False
    model = model_of(kind.rules)
    return model.traits.chance and bool(model.feature_names or model.learned)


def luck_of(game: TurnGame) -> list[float]:
    """By seat."""
    model, rng = model_of(game.rules), Rng(game.seed, "luck")
    totals = [0.0] * game.seats
    after = [*game.earlier[1:], game.state]
    for (mover, _), before, given in zip(game.history, game.earlier, after, strict=False):
        if mover is not None:
            continue
        # The features need not work halfway through a deal, or after a roll that did not come up.
        with contextlib.suppress(Exception), model.thinking():
            if odds := model.odds(before):
                gains = _gains(model, before, given, odds, rng, game.seats)
                if all(map(math.isfinite, gains)):
                    totals = [total + gain for total, gain in zip(totals, gains, strict=True)]
    return totals


def _gains(
    model: Model, before: Any, given: Any, odds: list[float], rng: Rng, seats: int
) -> list[float]:
    style = {number.name: number.default for number in (*model.rules.style, LEARNED)}

    def value(state: Any, seat: int) -> float:
        return float(sum(model.value_terms(None, style, state, seat).values()))

    chances = [(index, each / sum(odds)) for index, each in enumerate(odds) if each]
    if len(chances) > _MOST_OUTCOMES:
        chances = [(rng.weighted(odds), 1 / _SAMPLES) for _ in range(_SAMPLES)]
    moves = model.moves(before)
    others = [(model.play(before, moves[index]), chance) for index, chance in chances]
    return [
        value(given, seat) - sum(chance * value(state, seat) for state, chance in others)
        for seat in range(seats)
    ]
