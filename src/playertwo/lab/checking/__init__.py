"""Finding the ordinary mistakes in a game, by playing it at random and watching its functions."""

from playertwo.core.action.game import ActionGame
from playertwo.core.external import ExternalGame
from playertwo.core.game import Game
from playertwo.core.loading import GameSpec, find_game
from playertwo.core.model import model_of
from playertwo.core.rules_game import RealTimeGame, TurnGame
from playertwo.lab.arguments import check_count, check_seed
from playertwo.lab.checking import matches, positions
from playertwo.lab.checking.action import ActionChecker
from playertwo.lab.checking.faults import Fault, Faults, Progress
from playertwo.lab.checking.program import check_program
from playertwo.lab.checking.unheeded import unheeded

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
        _check_rules(kind, games, seed, faults)
        if not faults.found:
            matches.check_matches(kind, seed, faults)
    return faults.found


def _check_rules(kind: type[Game], games: int, seed: int, faults: Faults) -> None:
    if issubclass(kind, ActionGame):
        ActionChecker(kind, faults, seed).play(games)
        return
    if issubclass(kind, ExternalGame):
        check_program(kind, games, seed, faults)
        return
    checker = positions.RulesChecker(model_of(kind.rules), faults, seed)
    if issubclass(kind, TurnGame):
        checker.play_turns(games)
    elif issubclass(kind, RealTimeGame):
        checker.play_frames(games)
    else:
        checker.visit([kind.rules.parse_position(kind.rules.example_position)])
        if not faults.found:
            checker.visit(matches.positions_in_play(kind, games, seed))
    for fault in () if faults.found else unheeded(kind, model_of(kind.rules)):
        faults.add(fault)
