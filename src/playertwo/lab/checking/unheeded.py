"""Finding what a game has written that the toolkit will never call."""

import inspect
from collections.abc import Iterator, Mapping

from playertwo.core.cards.rules import CardRules
from playertwo.core.copying import Copying
from playertwo.core.game import Game
from playertwo.core.hidden import HiddenRules
from playertwo.core.model import Model
from playertwo.core.own_bot import OwnBot
from playertwo.core.points import Points
from playertwo.core.rng import Rng
from playertwo.core.safeguards import Safeguards
from playertwo.core.sandbox.sandbox import Wrapper
from playertwo.core.turn_game import TurnGame
from playertwo.lab.checking.faults import Fault
from playertwo.search.catalogue import SEARCHES, can_search, search_for

_GAMES_WITH_NO_WINNER = 20


def unheeded(kind: type[Game], model: Model) -> Iterator[Fault]:
    name = model.traits.name
    for base, members, effect in _forgotten_bases(kind, model):
        problem = f"has {members}, but is not {base.__name__}, so {effect}"
        remedy = f"add {base.__name__} to its base classes; or rename a helper of your own"
        yield Fault("base-class", name, problem, remedy)
    search = search_for(model) if can_search(model) else None
    for hook in sorted({hook for each in SEARCHES.values() for hook in each.hooks}):
        if search and model.has(hook) and hook not in search.hooks:
            users = " or ".join(each.name for each in SEARCHES.values() if hook in each.hooks)
            problem = f"is never called by the {search.name} search, which these rules get"
            yield Fault("unused", f"{name}.{hook}()", problem, f"delete it; it is for {users}")


def _forgotten_bases(kind: type[Game], model: Model) -> Iterator[tuple[type, str, str]]:
    """A game may have helpers of the same names, so each takes more than a name to show."""
    rules = model.author.wrapped if isinstance(model.author, Wrapper) else model.author
    if not isinstance(rules, Points) and _takes(rules, "points", 2) and _is_never_won(kind):
        yield Points, "points()", "every game is a draw"
    if not (isinstance(rules, HiddenRules) or model.traits.has_secrets):
        if _takes(rules, "view", 2) and _takes(rules, "deal", 3):
            yield HiddenRules, "view() and deal()", "an opponent sees everything"
        elif _takes(rules, "set_up", 1) and _lists_piles(rules):
            yield CardRules, "set_up() and `piles`", "an opponent sees every card"
    if not isinstance(rules, Safeguards):
        for method, last in (("adjust", "style"), ("fallback", "moves")):
            is_its_own = method in model.sandbox.scope.mentions
            if _parameters(rules, method)[1:] == [last] and not is_its_own:
                yield Safeguards, f"{method}()", "it is never called"
    is_bots = _parameters(rules, "bot")[1:] == ["seat"]
    if is_bots and not (isinstance(rules, OwnBot) or "bot" in model.sandbox.scope.mentions):
        yield OwnBot, "bot()", "it is never called"
    is_listed = isinstance(vars(type(rules)).get("unchanging"), list | tuple)
    if is_listed and not (
        isinstance(rules, Copying) or "unchanging" in model.sandbox.scope.mentions
    ):
        yield Copying, "`unchanging`", "all of the state is copied"


def _parameters(rules: object, method: str) -> list[str]:
    member = inspect.getattr_static(rules, method, None)
    return list(inspect.signature(member).parameters)[1:] if inspect.isfunction(member) else []


def _takes(rules: object, method: str, arguments: int) -> bool:
    return len(_parameters(rules, method)) == arguments


def _lists_piles(rules: object) -> bool:
    piles = inspect.getattr_static(rules, "piles", None)
    return isinstance(piles, Mapping) and any(
        x in ("owner", "nobody") for x in map(str, piles.values())
    )


def _is_never_won(kind: type[Game]) -> bool:
    if not issubclass(kind, TurnGame):
        return False
    for seed in range(_GAMES_WITH_NO_WINNER):
        game, rng = kind(seed), Rng(seed)
        while game.outcome is None and game.mover is not None:
            game.make_move(game.mover, rng.choice(game.legal))
            game.tick(())
        if game.outcome is None or game.outcome.reason != "draw":
            return False
    return True
