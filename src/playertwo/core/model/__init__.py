"""The toolkit's model of a game. `model_of` is the only code that asks what class rules have."""

import functools
import inspect

from playertwo.core.errors import RulesError
from playertwo.core.external import ExternalRules
from playertwo.core.hidden import HiddenRules
from playertwo.core.model import contracts
from playertwo.core.model.base import Model
from playertwo.core.model.compiled_rounds import CompiledInTurns
from playertwo.core.model.in_place import InPlaceModel
from playertwo.core.model.kinds import CompiledModel, PlainModel, RealTimeModel
from playertwo.core.model.rounds import InTurns, PlainInTurns
from playertwo.core.model.traits import Adapter, States, Timing, Traits
from playertwo.core.mutable import MutableRules
from playertwo.core.native.rules import CompiledRules
from playertwo.core.native.simultaneous import CompiledSimultaneousRules
from playertwo.core.points import Points
from playertwo.core.real_time import RealTimeRules
from playertwo.core.rules import Rules
from playertwo.core.safeguards import Safeguards
from playertwo.core.simultaneous import SimultaneousRules
from playertwo.core.sources import is_core, source_of
from playertwo.core.variables import Move, State

__all__ = ["Model", "in_turns", "model_of"]

#: The classes whose methods the toolkit calls. Any other method belongs to the game.
_INTERFACES = (
    Rules,
    MutableRules,
    RealTimeRules,
    HiddenRules,
    SimultaneousRules,
    Safeguards,
    Points,
)


def model_of(rules: Rules[State, Move]) -> Model[State, Move]:
    """Raises RulesError for what can be seen to be wrong before any game is played."""
    if isinstance(rules, InTurns):
        return _model_of(rules.game, rules)
    return _model_of(rules, in_turns(rules))


def in_turns(rules: Rules) -> Rules:
    """The rules that the toolkit plays by. Only simultaneous moves need others than their own."""
    if isinstance(rules, CompiledSimultaneousRules):
        return CompiledInTurns(rules)
    if isinstance(rules, SimultaneousRules):
        return PlainInTurns(rules)
    return rules


def _model_of(rules: Rules, played: Rules) -> Model:
    kind: type = type(rules)
    interfaces = tuple(base for base in _INTERFACES if isinstance(rules, base))
    contracts.check_signatures(kind, interfaces)
    hooks = _overridden(rules, _methods_of(interfaces))
    if isinstance(rules, HiddenRules):
        hooks |= {"view", "deal"}
    timing = Timing.FRAMES if isinstance(rules, RealTimeRules) else Timing.TURNS
    if isinstance(rules, SimultaneousRules):
        timing, hooks = Timing.ROUNDS, hooks - {"make", "unmake", "key"}
    model: type[Model]
    if isinstance(rules, CompiledRules):
        model, states = CompiledModel, States.COMPILED
        if "points" in hooks - rules.kernel.own().keys():
            raise RulesError(f"{kind.__name__} is played for points, so its Kernel needs `points`")
        hooks |= {"start", *rules.kernel.own()}
    elif isinstance(rules, RealTimeRules):
        model, states = RealTimeModel, States.IN_PLACE
    elif isinstance(played, MutableRules):
        model, states = InPlaceModel, States.IN_PLACE
    else:
        model, states = PlainModel, States.NEW
    traits = Traits(
        name=kind.__name__,
        about=(kind.__doc__ or "").strip().partition("\n")[0],
        seats=rules.seats,
        timing=timing,
        states=states,
        hidden_information=rules.hidden_information,
        teams=contracts.checked_teams(
            kind, rules.seats, rules.teams if isinstance(rules, Points) else ()
        ),
        hooks=frozenset(hooks),
        sources=source_of(kind),
        is_external=isinstance(rules, ExternalRules),
    )
    if isinstance(rules, Adapter):
        traits = rules.traits(traits)
    contracts.check_style(traits, rules.style)
    return model(played, traits, isinstance(rules, Safeguards) and rules.ties_to_first)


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
