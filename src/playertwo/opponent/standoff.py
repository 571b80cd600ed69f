"""Noticing a standoff. Turn plans expect the rival to play as the policy does, so they may pass
to let it come near. Against a player who also waits, they would pass for ever."""

from typing import Any

from playertwo.core.model import Model
from playertwo.search.chooser import Request
from playertwo.search.stepwise import at_once
from playertwo.search.turns.simulator import Simulator

#: Turns in a row, against a rival who moves about but does not come.
_MOST_PASSES = 6


def replies_to(model: Model, request: Request, move: Any) -> str:
    """The next player's moves, as text. They show where it stands, whatever the clock says."""
    after = at_once(Simulator(model, None, request).outcomes(request.state, move))[0][1]
    if model.mover(after) is None:
        return ""
    return " ".join([model.rules.move_name(reply) for reply in model.moves(after)])


def is_standoff(passes: tuple[str, ...]) -> bool:
    """`passes` has the replies to each pass."""
    return passes[-1] in passes[:-1] or len(passes) >= _MOST_PASSES
