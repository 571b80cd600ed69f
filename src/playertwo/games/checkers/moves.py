"""Listing and making moves."""

from playertwo import Array, End, lowest_bit, shift_left
from playertwo.games.checkers.board import (
    BLACK,
    BOARD,
    BOTTOM_ROW,
    COPIES,
    DRAW_QUIET_MOVES,
    FIRST_MOVE,
    JUMPS_AT,
    KINGS,
    QUIET,
    SEEN,
    SIDE,
    TOP_ROW,
    WAYS_AT,
    WHITE,
    jumps_in,
)


def sides(state: Array) -> tuple[int, int, int, int]:
    """The mover's pieces that may go down, those that may go up, the rival's, and the gaps."""
    black, white, kings = state[BLACK], state[WHITE], state[KINGS]
    empty = BOARD & ~(black | white)
    if state[SIDE] == BLACK:
        return black, black & kings, white, empty
    return white & kings, white, black, empty


def jumpers(down: int, up: int, theirs: int, empty: int) -> int:
    below = (empty >> 4 & theirs) >> 4 | (empty >> 5 & theirs) >> 5
    above = (empty << 4 & theirs) << 4 | (empty << 5 & theirs) << 5
    return down & below | up & above


def steppers(down: int, up: int, empty: int) -> int:
    return down & (empty >> 4 | empty >> 5) | up & (empty << 4 | empty << 5)


def list_moves(state: Array, out: Array) -> int:
    down, up, theirs, empty = sides(state)
    if jumpers(down, up, theirs, empty):
        return list_jumps(state, out)
    count = _add_steps(out, 0, down & empty >> 4, 0)
    count = _add_steps(out, count, down & empty >> 5, 1)
    count = _add_steps(out, count, up & empty << 4, 2)
    return _add_steps(out, count, up & empty << 5, 3)


def list_jumps(state: Array, out: Array) -> int:
    """Every whole route. `out` is also the queue of routes that may still go on."""
    down, up, theirs, empty = sides(state)
    count, pieces = 0, jumpers(down, up, theirs, empty)
    while pieces:
        out[count] = lowest_bit(pieces)
        pieces &= pieces - 1
        count += 1
    done = 0
    while done < count:
        move = out[done]
        start, jumps = 1 << (move & 63), jumps_in(move)
        at, taken, _ = _walk(move, jumps)
        # A man has no way on from the far row, so crowning ends its move with no rule of its own.
        longer, slot = move + (1 << JUMPS_AT), done
        for way in range(4):
            over = _moved(at, way) & theirs & ~taken
            if start & (up if way >> 1 else down) and _moved(over, way) & (empty | start):
                out[slot] = longer | way << WAYS_AT + 2 * jumps
                count += slot != done
                slot = count
        done += slot == done
    return count


def play(state: Array, move: int) -> None:
    side, start, jumps = state[SIDE] & 1, 1 << (move & 63), jumps_in(move)
    was_king = state[KINGS] & start
    if jumps:
        end, taken, visited = _walk(move, jumps)
    else:
        end = visited = _moved(start, move >> WAYS_AT & 3)
        taken = 0
    left = 0
    if move & COPIES:
        left, taken, _ = _walk(move, max(jumps - 1, 0))
    crowned = was_king or visited & (TOP_ROW if side else BOTTOM_ROW)
    state[side] = state[side] & ~start | end | left
    state[1 - side] &= ~taken
    state[KINGS] = (
        state[KINGS] & ~(start | taken) | (end if crowned else 0) | (left if was_king else 0)
    )
    state[SIDE], state[FIRST_MOVE] = 1 - side, 0
    if was_king and not jumps and not left:
        state[QUIET] += 1
    else:
        state[QUIET] = state[SEEN] = 0


def is_stuck(state: Array) -> bool:
    down, up, theirs, empty = sides(state)
    return not (steppers(down, up, empty) or jumpers(down, up, theirs, empty))


def outcome(state: Array) -> int | None:
    if is_stuck(state):
        return int(1 - state[SIDE])
    if state[QUIET] >= DRAW_QUIET_MOVES:
        return End.DRAW
    for index in range(state[SEEN]):
        if state[SEEN + 1 + index] == key_of(state):
            return End.DRAW
    return None


def key_of(state: Array) -> int:
    """Tells positions apart while only kings move."""
    return int(state[state[SIDE]] ^ shift_left(state[1 - state[SIDE]], 28))


def turn(state: Array) -> int:
    return int(state[SIDE])


def _moved(mask: int, way: int) -> int:
    places = 4 + (way & 1)
    return mask >> places if way >> 1 else mask << places


def _walk(move: int, jumps: int) -> tuple[int, int, int]:
    """After some of a route's jumps: where the piece is, what it has taken, and where it landed."""
    at, taken, visited = 1 << (move & 63), 0, 0
    for hop in range(jumps):
        way = move >> WAYS_AT + 2 * hop & 3
        taken |= _moved(at, way)
        at = _moved(_moved(at, way), way)
        visited |= at
    return at, taken, visited


def _add_steps(out: Array, count: int, pieces: int, way: int) -> int:
    while pieces:
        out[count] = lowest_bit(pieces) | way << WAYS_AT
        pieces &= pieces - 1
        count += 1
    return count
