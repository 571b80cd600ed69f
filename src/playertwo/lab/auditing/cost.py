"""The level at which a slow game's characters can afford to play themselves."""

from playertwo.core.rng import derive_seed
from playertwo.lab.running.budget import Budget
from playertwo.lab.running.dispatcher import Dispatcher
from playertwo.lab.running.entrants import Cpu

#: Five minutes on two cores then buy a thousand games. It does not depend on the budget, so that a
#: longer audit goes on from the games of a shorter.
_SECONDS_A_GAME = 0.6
_LEVELS = (4.0, 6.0, 8.0)
#: A level is no saving unless the one above it costs this many times as much.
_SAVING = 1.5
_TOO_SLOW_TO_TRY_MORE = 4.0  # seconds a game


def affordable_level(dispatcher: Dispatcher, cpu: Cpu, seed: int, budget: Budget) -> float | None:
    """The highest that is quick enough, or nearly as quick as any; None if that is its top."""

    def seconds(player: Cpu) -> float:
        played = list(dispatcher.play(dispatcher.series([player] * 2, base, (0, 2))))
        budget.show("Auditing")
        return min(result.seconds for _, result in played)  # the other may have loaded the code

    base, chosen, allowed = derive_seed(seed, "cost"), None, 0.0
    for level in _LEVELS:
        cost = seconds(dispatcher.enter([(cpu.character, level)])[0])
        allowed = allowed or max(_SECONDS_A_GAME, _SAVING * cost)
        if cost > allowed:
            return chosen
        chosen = level
        if cost > _TOO_SLOW_TO_TRY_MORE:
            return chosen
    return chosen if seconds(cpu) > allowed else None
