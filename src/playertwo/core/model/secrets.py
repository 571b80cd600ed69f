"""Whether a seat can tell which move was made."""

from typing import Any

from playertwo.core.model.base import Model

_DEALS_TRIED = 4


def shows_move(model: Model, before: Any, move: Any, seat: int) -> bool:
    """False if another move would have left the seat with the same view, as a card dealt face down.

    A move that was forced may still be a secret, so other deals are tried too. Nothing is dealt
    where chance moves, so there a forced move counts as one.
    """
    traits, name = model.traits, model.rules.move_name(move)
    if not traits.hidden_information:
        return True
    if traits.simultaneous and model.mover(before) is not None:
        return False  # whatever a round reveals is in the view

    def view_after(state: Any, made: Any) -> Any:
        return model.snapshot(model.view(model.copy(model.play(state, made)), seat)).key

    states, seen = [before], view_after(before, move)
    if model.mover(before) is not None:
        states += map(model.dealer(model.view(model.copy(before), seat), seat), range(_DEALS_TRIED))
    elif len(model.moves(before)) == 1:
        return False
    return not any(
        model.rules.move_name(other) != name and view_after(state, other) == seen
        for state in states
        for other in model.moves(state)
    )
