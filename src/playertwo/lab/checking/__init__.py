"""Finding the ordinary mistakes in a game, by playing it at random and watching its functions."""

import math
from collections.abc import Callable

from playertwo.core.errors import InputError, quote
from playertwo.core.game_adapter import checker_of
from playertwo.core.loading import GameSpec, find_game
from playertwo.core.model import model_of
from playertwo.core.model.traits import States
from playertwo.lab.arguments import check_count, check_seed
from playertwo.lab.checking.faults import Fault, Faults, Progress

__all__ = ["Fault", "check"]


def check(
    game: GameSpec,
    *,
    games: int = 20,
    seed: int = 0,
    progress: Progress | None = None,
    seconds: float = math.inf,
    on_unreached: Callable[[str], object] | None = None,
) -> list[Fault]:
    """The faults found in `games` random games; in a test, write `assert check(MyRules) == []`.

    Each kind of fault is reported once for each function. The rules are proved first, with every
    array index checked, and only sound rules go on to be searched. `progress` is called with
    (what, done, in all). It stops after about `seconds`, and tells `on_unreached` each thing that
    there was no time for.
    """
    check_count("games", games)
    check_seed(seed)
    if not seconds > 0:
        raise InputError(f"seconds must be above 0, not {quote(seconds)}")
    faults = Faults(progress)
    with faults.catching("Loading the game"):
        kind = find_game(game)
        # Compiled rules are quick, once they have been compiled.
        if model_of(kind.rules).traits.states is not States.COMPILED:
            faults.start_clock(seconds)
        checker_of(kind)(kind, seed, faults).check(games)
    if on_unreached:
        for what in faults.unreached:
            on_unreached(what)
    return faults.found
