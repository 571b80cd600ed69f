"""Mind: how a character chooses and acts, worked out once from its `mind` and the rules."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from playertwo.core.model import Model
from playertwo.core.model.steps import Evaluator
from playertwo.core.model.traits import Timing
from playertwo.core.params import Number
from playertwo.core.sandbox.uncopied import Immutable
from playertwo.core.scorer import Scorer
from playertwo.core.script import Script
from playertwo.search.chooser import Chooser


@dataclass(frozen=True)
class Mind(Immutable):
    """Make one with `mind_of`. Within a game, two are equal if they choose alike."""

    #: "search", "reflex", "random" or "idle"; or else the Scorer, or the Script class.
    way: str | Scorer | type[Script]
    #: The rules that it searches, which are the game's unless it names one of their `minds`.
    rules: Any
    evaluator: Evaluator | None
    model: Model = field(compare=False)
    #: The numbers of its style.
    numbers: Mapping[str, Number] = field(compare=False)
    #: Makes its Chooser. None for a mind that ranks no moves.
    new_chooser: Callable[[], Chooser] | None = field(compare=False)
    #: Makes the Chooser that looks for a rival's win in one, if the game can have any.
    new_lookout: Callable[[], Chooser] | None = field(compare=False)
    #: The class of its Driver.
    driver: Any = field(compare=False)
    nodes_per_frame: int = field(compare=False)

    @property
    def has_fixed_work(self) -> bool:
        """Whether listing the moves is all of its work, so that no budget can shorten it."""
        return self.model.traits.timing is Timing.STEERED

    @property
    def judges(self) -> bool:
        """Whether its values are judgements, which a level's noise can blur."""
        return self.way == "search" or isinstance(self.way, Scorer)
