"""An OpenSpiel game as Rules. States are OpenSpiel's own, and moves are its action numbers."""

from collections.abc import Sequence
from typing import Any

from playertwo.bridges.borrowed import Borrowed, Features, calling_module
from playertwo.core.errors import InputError, missing_package, quote, unknown
from playertwo.core.points import Points
from playertwo.core.rules import End, Rules


def from_openspiel(game: Any, features: Features | None = None) -> Rules[Any, Any]:
    """`game` is a name such as "breakthrough(rows=6)", or a `pyspiel.Game`.

    `features(state, seat)` gives named measures, each of which gets a weight that starts at 1.
    """
    try:
        import pyspiel
    except ImportError:
        raise missing_package("from_openspiel", "open_spiel") from None
    if isinstance(game, str):
        if game.partition("(")[0] not in pyspiel.registered_names():
            raise unknown("OpenSpiel game", game, pyspiel.registered_names())
        try:
            game = pyspiel.load_game(game)
        except pyspiel.SpielError as error:
            raise InputError(f"OpenSpiel cannot load {quote(game)}: {error}") from None
    if not isinstance(game, pyspiel.Game):
        raise InputError(f"{quote(game)} is neither an OpenSpiel game nor its name")
    kind = game.get_type()
    unfit = {
        "has simultaneous moves": kind.dynamics != kind.Dynamics.SEQUENTIAL,
        "has hidden information": kind.information != kind.Information.PERFECT_INFORMATION,
        "does not list its chances": kind.chance_mode == kind.ChanceMode.SAMPLED_STOCHASTIC,
    }
    for reason in filter(unfit.get, unfit):
        raise InputError(f"{kind.short_name} {reason}, so no search here can play it fairly")
    rules = _OpenSpielRules if _is_won_or_lost(game) else _OpenSpielPoints
    return rules(game, calling_module(), features)


def _is_won_or_lost(game: Any) -> bool:
    """Whether its returns say no more than who has won, as far as it declares."""
    is_duel = game.num_players() == 2 and game.utility_sum() == 0
    return bool(is_duel and (game.min_utility(), game.max_utility()) == (-1, 1))


class _OpenSpielRules(Borrowed):
    def __init__(self, game: Any, module: str, features: Features | None) -> None:
        kind = game.get_type()
        self._game = game
        self.seats = game.num_players()
        if kind.chance_mode == kind.ChanceMode.DETERMINISTIC:
            self.unused_hooks = frozenset({"odds"})
        self.move_limit = max(Rules.move_limit, 4 * game.max_game_length())
        super().__init__(kind.short_name, f"{kind.long_name}, from OpenSpiel.", module, features)

    def start(self) -> Any:
        return self._game.new_initial_state()

    def turn(self, state: Any) -> int:
        return max(int(state.current_player()), 0)

    def moves(self, state: Any) -> Sequence[int]:
        return state.legal_actions()  # type: ignore[no-any-return]

    def odds(self, state: Any) -> Sequence[float]:
        if not state.is_chance_node():
            return ()
        odds = dict(state.chance_outcomes())
        return [odds[move] for move in state.legal_actions()]

    def play(self, state: Any, move: int) -> Any:
        return state.child(move)  # a copy, since some games' undo is faulty

    def outcome(self, state: Any) -> int | None:
        if not state.is_terminal():
            return None
        returns: list[float] = state.returns()
        best = max(returns)
        if len(returns) == 1:
            return 0 if best > 0 else End.LOSS
        return returns.index(best) if returns.count(best) == 1 else End.DRAW

    def observation(self, state: Any, seat: int) -> Any:
        has_tensor = self._game.get_type().provides_observation_tensor
        return state.observation_tensor(seat) if has_tensor else str(state)

    def show(self, state: Any) -> str:
        names = [f"{move} is {state.action_to_string(move)}" for move in state.legal_actions()]
        return f"{str(state).rstrip()}\n{'; '.join(names)}".rstrip()


class _OpenSpielPoints(_OpenSpielRules, Points):
    def __init__(self, game: Any, module: str, features: Features | None) -> None:
        kind = game.get_type()
        if kind.utility == kind.Utility.IDENTICAL:
            self.teams = (0,) * game.num_players()
        super().__init__(game, module, features)

    def points(self, state: Any, seat: int) -> float:
        return float(state.player_return(seat))
