"""Whether a seat can tell which move was made."""

from collections.abc import Iterator, Mapping
from typing import Any

from playertwo.core.model.base import Model

_DEALS_TRIED = 4


def shows_move(
    model: Model, before: object, moves: Mapping[int | None, object], mover: int | None, seat: int
) -> bool:
    """False if another move would have left the seat with the same view, as a card dealt face down.

    `moves` has the move of `mover`, which is None for chance, and those made at the same time. A
    move that was forced may still be a secret, so other deals are tried too. Nothing is dealt where
    chance moves, so there a forced move counts as one.
    """
    if not model.traits.hidden_information:
        return True
    name_of = model.rules.move_name

    def views_after(state: object, left: int, is_true: bool) -> Iterator[Any]:
        """After the true moves; or else after each that the mover could have made instead."""
        if not left:
            yield model.snapshot(model.view(model.copy(state), seat)).key
            return
        turn = model.mover(state)
        for move in model.moves(state) if turn in moves else ():
            if (name_of(move) == name_of(moves[turn])) == (is_true or turn != mover):
                yield from views_after(model.play(state, move), left - 1, is_true)

    states = [before]
    if model.mover(before) is not None:
        states += map(model.dealer(model.view(model.copy(before), seat), seat), range(_DEALS_TRIED))
    elif len(model.moves(before)) == 1:
        return False
    seen = next(views_after(before, len(moves), True), None)
    return not any(seen in views_after(state, len(moves), False) for state in states)
