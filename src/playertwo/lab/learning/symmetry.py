"""Verifying a board's symmetries, by playing games on both sides of the mirror."""

import operator
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from random import Random
from typing import Any

from playertwo.core.model import Model
from playertwo.core.sandbox.luck import Roll, present_luck
from playertwo.lab.learning.grids import Mapping

_GAMES, _LONGEST = 4, 120
#: Of the moves in one position, as chance may have, only so many can be compared.
_MOST_MOVES = 400


def verified(
    model: Model, start: Any, cells_of: Callable[[Any], bytes], candidates: Sequence[Mapping]
) -> list[Mapping]:
    """Those under which random games have a twin: at every move, the same seat is to play, and the
    boards that can follow are each other's images, with the same odds, results and points."""
    with model.thinking():
        return [
            mapping
            for mapping in candidates
            if all(_has_twin(model, start, cells_of, mapping, seed) for seed in range(_GAMES))
        ]


def _has_twin(
    model: Model, start: Any, cells_of: Callable[[Any], bytes], mapping: Mapping, seed: int
) -> bool:
    turn, random = operator.itemgetter(*mapping), Random(seed)

    def image_of(state: Any) -> bytes:
        return bytes(turn(cells_of(state)))

    state = twin = start
    if cells_of(state) != image_of(twin):
        return False
    for _ in range(_LONGEST):
        if model.outcome(state) is not None:
            break
        ours, theirs = _followers(model, state, cells_of), _followers(model, twin, image_of)
        if not ours or Counter(key for key, _ in ours) != Counter(key for key, _ in theirs):
            return False
        place = random.randrange(len(ours))
        key, state = ours[place]
        # Moves that look alike, as passes do, are paired in their order.
        twin = [after for each, after in theirs if each == key][
            sum(each == key for each, _ in ours[:place])
        ]
    return True


def _followers(
    model: Model, state: Any, cells_of: Callable[[Any], bytes]
) -> list[tuple[Hashable, Any]]:
    """Each state that can follow, after all that has to match about it."""
    moves, odds = model.moves(state), model.odds(state)
    found: list[tuple[Hashable, Any]] = []
    for place, move in enumerate(moves if len(moves) <= _MOST_MOVES else ()):
        present_luck().begin(Roll(0))
        after = model.play(state, move)
        outcome = model.outcome(after)
        points = tuple(model.points(after)) if model.traits.points and outcome is not None else ()
        chance = round(odds[place] / sum(odds), 9) if odds else None
        found.append(((cells_of(after), chance, outcome, points, model.mover(after)), after))
    return found
