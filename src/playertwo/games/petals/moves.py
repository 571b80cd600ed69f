"""Which moves a board allows, and making one."""

from playertwo import Array, count_bits, lowest_bit
from playertwo.games.petals.board import (
    ALLOWANCES,
    ANY_WAY,
    BLOCKS,
    CHAIN,
    CLOCK,
    DOWN,
    FIRST_COLOUR,
    FRAMES,
    GARBAGE,
    GARBAGE_IN,
    LEFT,
    PETALS,
    RIGHT,
    SKIP,
    SPAWN_IN,
    SPAWNERS,
    SWEPT,
    TARGETS,
    UP,
    allowance,
    bit,
    holding,
    is_overgrown,
    marked,
)
from playertwo.games.petals.growth import grow
from playertwo.games.petals.push import Movers, any_of, crashing, resolve, sliding
from playertwo.games.petals.values import SKIP_FRAMES


def list_moves(state: Array, out: Array) -> int:
    """By cell, then by way; and last a skip, except in a puzzle."""
    count = _list(_legal(state), out, 0)
    out[count] = SKIP
    return count + int(state[TARGETS] == 0)


def list_follow_ups(state: Array, last: bool, out: Array) -> int:
    """At the end of a line, one push that bursts nothing stands for them all: each is worth 0."""
    if is_overgrown(state) or _is_hopeless(state):
        return 0
    markers = marked(state, SPAWNERS) | marked(state, GARBAGE_IN)
    could_fill_up = count_bits(~marked(state, BLOCKS)) <= count_bits(markers)
    if last and not could_fill_up:
        count = _list(_allowed(state, _by_way(state, True)), out, 0)
        count = _add_quiet_push(state, out, count)
    else:
        count = _list(_legal(state), out, 0)
    out[count] = SKIP
    return count + int(state[TARGETS] == 0 and marked(state, SPAWN_IN) != 0)


def is_legal(state: Array, move: int) -> bool:
    if move == SKIP:
        return bool(state[TARGETS] == 0)
    return _legal(state)[move & 3] & bit(move >> 2) != 0


def begin(state: Array, move: int) -> int:
    """Make a move, short of its growth. Returns how many growth steps it is owed."""
    if move == SKIP:
        state[PETALS] = state[CHAIN] = state[SWEPT] = 0
        state[FRAMES] = SKIP_FRAMES
        return int(state[CLOCK])
    if state[TARGETS]:
        state[ALLOWANCES] -= 1 << 8 * (move & 3 if allowance(state, move & 3) else ANY_WAY)
    resolve(state, move)
    return 1


def play(state: Array, move: int) -> None:
    """A whole turn as a player can foresee it, so with no new spawners."""
    for _ in range(begin(state, move)):
        grow(state)


def is_solved(state: Array) -> bool:
    left = 0
    for kind in range(FIRST_COLOUR, GARBAGE + 1):
        left |= holding(state, BLOCKS, kind) & -(state[TARGETS] >> kind & 1)
    return bool(left == 0)


def has_push(state: Array) -> bool:
    return any_of(_legal(state))


def _is_hopeless(state: Array) -> bool:
    """Whether a puzzle has a lone petal to clear, with no other of its colour to come."""
    if state[TARGETS]:
        for kind in range(FIRST_COLOUR, GARBAGE):
            lone = count_bits(holding(state, BLOCKS, kind)) == 1
            if lone and state[TARGETS] >> kind & 1 and not holding(state, SPAWNERS, kind):
                return True
    return False


def _by_way(state: Array, only_crashes: bool) -> Movers:
    slides = 0 if only_crashes else -1
    return (
        crashing(state, UP) | sliding(state, UP) & slides,
        crashing(state, RIGHT) | sliding(state, RIGHT) & slides,
        crashing(state, DOWN) | sliding(state, DOWN) & slides,
        crashing(state, LEFT) | sliding(state, LEFT) & slides,
    )


def _legal(state: Array) -> Movers:
    return _allowed(state, _by_way(state, False))


def _may_push(state: Array, way: int) -> bool:
    return state[TARGETS] == 0 or allowance(state, way) + allowance(state, ANY_WAY) > 0


def _allowed(state: Array, pushes: Movers) -> Movers:
    return (
        pushes[UP] * _may_push(state, UP),
        pushes[RIGHT] * _may_push(state, RIGHT),
        pushes[DOWN] * _may_push(state, DOWN),
        pushes[LEFT] * _may_push(state, LEFT),
    )


def _list(pushes: Movers, out: Array, count: int) -> int:
    cells = pushes[UP] | pushes[RIGHT] | pushes[DOWN] | pushes[LEFT]
    while cells:
        cell = lowest_bit(cells)
        cells ^= bit(cell)
        for way in range(4):  # written either way, which saves a branch
            out[count] = 4 * cell + way
            count += pushes[way] >> cell & 1
    return count


def _add_quiet_push(state: Array, out: Array, count: int) -> int:
    for way in range(4):
        quiet = sliding(state, way) & ~crashing(state, way)
        if quiet and _may_push(state, way):
            out[count] = 4 * lowest_bit(quiet) + way
            return count + 1
    return count
