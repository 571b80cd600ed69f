"""Finding the ordinary mistakes in a game, by playing it at random and watching its functions."""

from playertwo.core.game_adapter import checker_of
from playertwo.core.loading import GameSpec, find_game
from playertwo.lab.arguments import check_count, check_seed
from playertwo.lab.checking.faults import Fault, Faults, Progress

__all__ = ["Fault", "check"]


def check(
    game: GameSpec, *, games: int = 20, seed: int = 0, progress: Progress | None = None
) -> list[Fault]:
    """The faults found in `games` random games; in a test, write `assert check(MyRules) == []`.

    Each kind of fault is reported once for each function. The rules are proved first, with every
    array index checked, and only sound rules go on to be searched. `progress` is called with
    (what, done, in all).
    """
    check_count("games", games)
    check_seed(seed)
    faults = Faults(progress)
    with faults.catching("the class"):
        kind = find_game(game)
        checker_of(kind)(kind, seed, faults).check(games)
    return faults.found
