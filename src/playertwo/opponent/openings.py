"""The positions near the start of a game."""

import functools
from collections.abc import Hashable

from playertwo.core.model import Model
from playertwo.core.sandbox.present import present

#: The most objects to copy in finding them.
_MOST_OBJECTS = 500


def keys_until_turn(model: Model, start: object, seat: int | None, room: int) -> set[Hashable]:
    """Of the states that play can pass through from `start`, until `seat` has to move.

    The nearest come first, for as many as there is `room`.
    """
    keys, states, done = set[Hashable](), [start], 0
    while done < len(states):
        state, done = states[done], done + 1
        keys.add(model.snapshot(state).key)
        if model.outcome(state) is None and model.mover(state) != seat:
            moves = model.moves(state)[: max(room - len(states), 0)]
            states += [model.play(state, move) for move in moves]
    return keys


def nearby_keys(model: Model, start: object, seat: int | None) -> set[Hashable]:
    """As `keys_until_turn`. A large game has room for only some."""
    room = _MOST_OBJECTS // (1 + len(model.snapshot(start).parts))
    return keys_until_turn(model, start, seat, room)


def start_keys(model: Model, seat: int | None) -> set[Hashable]:
    """Of the first state; and, given a seat, of those until it has to move."""
    start = model.spare_start()
    with model.thinking():
        return {model.snapshot(start).key} if seat is None else nearby_keys(model, start, seat)


@functools.lru_cache(maxsize=16)
def opening_keys(model: Model) -> frozenset[Hashable]:
    """Of the states in which the first two seats make their first moves."""
    if present.world and present.world.is_thinking:  # as when `start` makes an opponent
        return frozenset()
    try:
        start = model.spare_start()
        with model.thinking():
            first = model.mover(start)
            if first is None:
                return frozenset()
            return frozenset(nearby_keys(model, start, (first + 1) % model.traits.seats))
    except Exception:  # a game in its own loop has no need of a `start` that works
        return frozenset()
