"""Which base classes of a game's rules go together."""

import functools

from playertwo.core.action.rules import ActionRules
from playertwo.core.errors import RulesError
from playertwo.core.hidden import HiddenRules
from playertwo.core.mutable import MutableRules
from playertwo.core.native.rules import CompiledRealTimeRules, CompiledRules
from playertwo.core.native.simultaneous import CompiledSimultaneousRules
from playertwo.core.points import Points
from playertwo.core.real_time import RealTimeRules
from playertwo.core.rules import Rules
from playertwo.core.safeguards import Safeguards
from playertwo.core.simultaneous import SimultaneousRules

#: Any pair that is not here works. Each has its remedy.
_CLASHES: dict[tuple[type, type], str] = {
    (ActionRules, Rules): "ActionRules attach to a game's own loop, and need no other rules",
    (ActionRules, Points): "have outcome() return the seat with the most points",
    (ActionRules, Safeguards): "put the special cases into features()",
    (RealTimeRules, HiddenRules): "have reflex() and features() read only what a seat can see",
    (RealTimeRules, SimultaneousRules): "in real time all seats act at once already",
    (RealTimeRules, MutableRules): "tick() changes the state in place already",
    (SimultaneousRules, Safeguards): "a mixed strategy has no ties to break and no fallback",
    (CompiledRules, MutableRules): "a Kernel's play() changes the state in place already",
    (CompiledRules, HiddenRules): "give the Kernel `view` and `deal`",
    (CompiledRules, RealTimeRules): "use CompiledRealTimeRules",
    (CompiledRules, SimultaneousRules): "use CompiledSimultaneousRules",
}
#: The toolkit's own classes that join such a pair.
_JOINED: dict[tuple[type, type], type] = {
    (CompiledRules, RealTimeRules): CompiledRealTimeRules,
    (CompiledRules, SimultaneousRules): CompiledSimultaneousRules,
}


@functools.lru_cache(maxsize=256)
def check_bases(kind: type) -> None:
    for pair, remedy in _CLASHES.items():
        is_joined = pair in _JOINED and issubclass(kind, _JOINED[pair])
        if all(issubclass(kind, base) for base in pair) and not is_joined:
            one, other = (base.__name__ for base in pair)
            raise RulesError(f"{kind.__name__} cannot be both {one} and {other}; {remedy}")
