"""What a game's turns are like, as a short run of seeded random play shows."""

import contextlib
import itertools
import math
import statistics
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from playertwo.core.hidden import first_state
from playertwo.core.model import Model
from playertwo.core.model.traits import Timing
from playertwo.core.rng import Rng
from playertwo.core.sandbox.luck import Roll
from playertwo.core.sandbox.present import present
from playertwo.core.sandbox.sandbox import Sandbox

_MOVES = 120
#: A game is wide if so large a share of its turns have several choices, and those can typically be
#: played in so many ways. Alpha-beta would then need 10,000 nodes to see one reply.
_WIDE_SHARE, _WIDE_LINES = 0.4, 100


class Survey(NamedTuple):
    """The defaults are for a game of which nothing is known."""

    #: Whether a seat may make several moves in a row, while it has rivals.
    has_long_turns: bool = True
    is_wide: bool = False
    has_dice: bool = True


_surveys: WeakKeyDictionary[Sandbox, Survey] = WeakKeyDictionary()


def survey_of(model: Model) -> Survey:
    traits = model.traits
    is_plain = model.is_sandboxed and traits.timing is Timing.TURNS and traits.is_simulated
    if not (is_plain and traits.seats > 1):
        return Survey(has_long_turns=False, has_dice=traits.chance)
    if model.sandbox not in _surveys:
        if present.world and present.world.is_thinking:  # as when `start` makes an opponent
            return Survey()
        _surveys[model.sandbox] = Survey()
        # A game in its own loop has no need of a `start` that works, and `check` reports crashes.
        with contextlib.suppress(Exception):
            model.prepare()
            _surveys[model.sandbox] = _survey(model)
    return _surveys[model.sandbox]


def _survey(model: Model) -> Survey:
    start = model.sandbox.spare_start(lambda: first_state(model.rules, 0))
    rng, has_dice = Rng(0, "survey"), model.traits.chance
    #: Who made each move, counting each game's seats apart; and out of how many.
    made: list[tuple[Any, int]] = []
    with model.sandbox.new_thinking() as world:
        world.begin(Roll(0), None)
        state, games = model.fork(start), 0
        for _ in range(_MOVES):
            if model.outcome(state) is not None:
                state, games = model.fork(start), games + 1
            moves, odds = model.moves(state), model.odds(state)
            if not odds:
                made.append(((games, model.turn(state)), len(moves)))
            state = model.step(state, moves[rng.weighted(odds)] if odds else rng.choice(moves))
        has_dice |= world.luck.has_drawn
    turns = [[count for _, count in run] for _, run in itertools.groupby(made, lambda x: x[0])]
    lines = [math.prod(turn) for turn in turns if sum(count > 1 for count in turn) > 1]
    is_wide = len(lines) >= _WIDE_SHARE * len(turns) and statistics.median_low(lines) >= _WIDE_LINES
    return Survey(any(len(turn) > 1 for turn in turns), is_wide, has_dice)
