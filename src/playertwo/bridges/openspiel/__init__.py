"""An OpenSpiel game as Rules."""

from typing import Any

from playertwo.bridges.borrowed import Features, calling_module
from playertwo.bridges.openspiel import rules, tricks
from playertwo.bridges.openspiel.resampling import Resampler
from playertwo.core.errors import InputError, missing_package, quote, unknown
from playertwo.core.rules import Rules


def from_openspiel(game: Any, features: Features | None = None) -> Rules:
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
    if not hasattr(pyspiel.State, "__deepcopy__"):
        # Otherwise a state is copied by its game's name, and one made in Python has none.
        pyspiel.State.__deepcopy__ = lambda state, memo: state.clone()
    kind, module, is_duel = game.get_type(), calling_module(), _is_won_or_lost(game)
    is_hidden = kind.information == kind.Information.IMPERFECT_INFORMATION
    is_simultaneous = kind.dynamics == kind.Dynamics.SIMULTANEOUS
    unfit = {
        "is a mean-field game": kind.dynamics == kind.Dynamics.MEAN_FIELD,
        "does not list its chances": kind.chance_mode == kind.ChanceMode.SAMPLED_STOCHASTIC,
        "has both simultaneous moves and hidden information": is_simultaneous and is_hidden,
    }
    for reason in filter(unfit.get, unfit):
        raise InputError(f"{kind.short_name} {reason}, so it cannot be borrowed")
    if is_simultaneous:
        return (rules.RoundRules if is_duel else rules.RoundPoints)(game, module, features)
    if kind.information == kind.Information.PERFECT_INFORMATION:
        return (rules.TurnRules if is_duel else rules.TurnPoints)(game, module, features)
    secret = (rules.SecretRules if is_duel else rules.SecretPoints)(game, module, features)
    secret.sampler = tricks.SAMPLERS.get(kind.short_name, Resampler)(game)
    return secret


def _is_won_or_lost(game: Any) -> bool:
    """Whether its returns say no more than who has won, as far as it declares."""
    kind = game.get_type()
    is_duel = game.num_players() == 2 and game.utility_sum() == 0
    is_matrix = kind.information == kind.Information.ONE_SHOT  # with any stakes in that range
    return bool(is_duel and (game.min_utility(), game.max_utility()) == (-1, 1) and not is_matrix)
