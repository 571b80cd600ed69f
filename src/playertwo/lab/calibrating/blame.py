"""Finding the limit that makes a dial run backwards, by easing one at a time."""

import dataclasses
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from playertwo.core.rng import derive_seed
from playertwo.lab.about import about
from playertwo.lab.calibrating.direction import Fall
from playertwo.lab.calibrating.entering import Field
from playertwo.lab.running.budget import Budget
from playertwo.lab.running.dispatcher import Dispatcher
from playertwo.lab.running.entrants import Cpu, at_handicap
from playertwo.lab.stats.tally import Tally
from playertwo.opponent.dial import HIGHEST

#: For each limit, until one of them shows a gain.
_GAMES = (12, 24, 48, 96, 192)
_SHARE = 0.12  # of the budget, on top of it


@dataclass(frozen=True)
class Reversal:
    """A character that is weaker at a higher level of the default dial than at a lower."""

    character: str
    lower: float
    higher: float
    #: The higher level's.
    score: float
    games: int
    #: The limit that causes it; empty if the games did not single one out.
    limit: str


def reversals(
    dispatcher: Dispatcher, field: Field, falls: Sequence[Fall], budget: Budget
) -> tuple[Reversal, ...]:
    """Each character's first on the default dial."""
    found, end = [], budget.spent / budget.seconds + _SHARE
    falls = [fall for fall in falls if fall.lies_within(field.default_handicaps)]
    for index, cpu in enumerate(field.cast):
        if fall := next((fall for fall in falls if fall.character == index), None):
            limit = _limit_at_fault(dispatcher, cpu, fall, lambda: budget.is_over(end))
            lower, higher = map(field.default_level, (fall.easier, fall.harder))
            found.append(Reversal(cpu.name, lower, higher, fall.score, fall.games, limit))
    return tuple(found)


def _limit_at_fault(dispatcher: Dispatcher, cpu: Cpu, fall: Fall, stop: Callable[[], bool]) -> str:
    limits = about(dispatcher, cpu).limits
    if len(limits) < 2:
        return "".join(limits)
    harder = at_handicap(cpu.name, cpu.character, HIGHEST, fall.harder)

    def eased(limit: str) -> Cpu:
        character = dataclasses.replace(harder.character, eased={limit: fall.easier})
        return harder.but(f"{cpu.name} with easier {limit}", character)

    tallies = {limit: Tally() for limit in limits}
    for games in _GAMES:
        duels = [(eased(limit), harder, derive_seed(0, "blame", games), games) for limit in limits]
        for limit, played in zip(limits, dispatcher.play_duels(duels, bool, stop), strict=True):
            for game in played:
                tallies[limit].add(game.score)
        best = max(limits, key=lambda limit: tallies[limit].score)
        if tallies[best].side(comparisons=len(limits)) > 0:
            return best
    return ""
