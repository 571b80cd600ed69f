"""The toolkit's model of a game. `model_of` is the only code that asks what class rules have."""

import functools
import inspect
from typing import Any

from playertwo.core.errors import RulesError
from playertwo.core.model import contracts
from playertwo.core.model.base import Model
from playertwo.core.model.in_place import InPlaceModel
from playertwo.core.model.kinds import CompiledModel, PlainModel, RealTimeModel
from playertwo.core.model.traits import Adapter, States, Timing, Traits
from playertwo.core.mutable import MutableRules
from playertwo.core.native.rules import CompiledRules
from playertwo.core.points import Points
from playertwo.core.real_time import RealTimeRules
from playertwo.core.rules import Rules
from playertwo.core.safeguards import Safeguards
from playertwo.core.sources import is_core, source_of

__all__ = ["Model", "model_of"]

#: The classes whose methods the toolkit calls. Any other method belongs to the game.
_INTERFACES = (Rules, MutableRules, RealTimeRules, Safeguards, Points)


def model_of(rules: Rules[Any, Any]) -> Model:
    """Raises RulesError for what can be seen to be wrong before any game is played."""
    kind: type = type(rules)
    interfaces = tuple(base for base in _INTERFACES if isinstance(rules, base))
    for base in interfaces:
        contracts.check_signatures(kind, base)
    hooks = _overridden(rules, _methods_of(interfaces))
    model: type[Model]
    if isinstance(rules, CompiledRules):
        model, states = CompiledModel, States.COMPILED
        if "points" in hooks - rules.kernel.own().keys():
            raise RulesError(f"{kind.__name__} is played for points, so its Kernel needs `points`")
        hooks |= {"start", *rules.kernel.own()}
    elif isinstance(rules, RealTimeRules):
        model, states = RealTimeModel, States.IN_PLACE
    elif isinstance(rules, MutableRules):
        model, states = InPlaceModel, States.IN_PLACE
    else:
        model, states = PlainModel, States.NEW
    traits = Traits(
        name=kind.__name__,
        about=(kind.__doc__ or "").strip().partition("\n")[0],
        seats=rules.seats,
        timing=Timing.FRAMES if isinstance(rules, RealTimeRules) else Timing.TURNS,
        states=states,
        hidden_information=rules.hidden_information,
        teams=contracts.checked_teams(
            kind, rules.seats, rules.teams if isinstance(rules, Points) else ()
        ),
        hooks=frozenset(hooks),
        sources=source_of(kind),
    )
    if isinstance(rules, Adapter):
        traits = rules.traits(traits)
    contracts.check_style(traits, rules.style)
    return model(rules, traits, isinstance(rules, Safeguards) and rules.ties_to_first)


@functools.cache
def _methods_of(interfaces: tuple[type, ...]) -> frozenset[str]:
    members = [member for base in interfaces for member in vars(base).items()]
    return frozenset(name for name, value in members if inspect.isfunction(value))


def _overridden(rules: object, methods: frozenset[str]) -> set[str]:
    """Those of the methods that the game has its own version of."""
    found: set[str] = set()
    for base in reversed(type(rules).__mro__):
        defined = methods.intersection(vars(base))
        found = found - defined if is_core(base) else found | defined
    return found | {
        name for name in methods.intersection(vars(rules)) if callable(vars(rules)[name])
    }
