"""What a game's turns are like, as a short run of seeded random play shows."""

import contextlib
import itertools
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from playertwo.core.hidden import first_state
from playertwo.core.model import Model
from playertwo.core.model.traits import Timing
from playertwo.core.rng import Rng
from playertwo.core.sandbox.luck import Roll
from playertwo.core.sandbox.present import present
from playertwo.core.sandbox.sandbox import Sandbox

SURVEYED_MOVES = 120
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
    if traits.is_external and (runtime := model.particular.runtime):
        return Survey(runtime.has_long_turns, runtime.is_wide, traits.chance)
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
        for _ in range(SURVEYED_MOVES):
            if model.outcome(state) is not None:
                state, games = model.fork(start), games + 1
            moves, odds = model.moves(state), model.odds(state)
            if not odds:
                made.append(((games, model.turn(state)), len(moves)))
            state = model.step(state, moves[rng.weighted(odds)] if odds else rng.choice(moves))
        has_dice |= world.luck.has_drawn
    turns = [[count for _, count in run] for _, run in itertools.groupby(made, lambda x: x[0])]
    return survey_of_turns(turns, has_dice)


def survey_of_turns(turns: list[list[int]], has_dice: bool) -> Survey:
    """Each turn has the number of legal moves at each of its actions."""
    with_choices, wide = 0, 0
    for turn in turns:
        lines = 1
        for count in turn:
            lines = min(lines * count, _WIDE_LINES)
        if sum(count > 1 for count in turn) > 1:
            with_choices, wide = with_choices + 1, wide + (lines == _WIDE_LINES)
    is_wide = with_choices >= _WIDE_SHARE * len(turns) and 2 * wide > with_choices
    return Survey(any(len(turn) > 1 for turn in turns), is_wide, has_dice)
