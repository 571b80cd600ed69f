"""The board as bit masks, and a move as one integer.

Squares 1 to 32 take 35 bits, with one left out after every eighth. A diagonal step is then the same
shift everywhere, and a step off the side lands on an unused bit. Black starts at the top.
"""

import functools
from collections.abc import Sequence

BLACK, WHITE = 0, 1  # seats, and the words of a state that hold their pieces
KINGS, SIDE = 2, 3
#: Moves since a man moved or a piece was taken.
QUIET = 4
#: For the originals: 1 under `referee=basic`; and 1 on a match's very first move.
LAX, FIRST_MOVE = 5, 6
#: How many positions a search is to count as draws, because they have occurred; then their keys.
SEEN, MOST_SEEN = 7, 8
SIZE = SEEN + 1 + MOST_SEEN

DRAW_QUIET_MOVES = 80

#: By square, with nothing at 0.
BITS = (-1, *(index + index // 8 for index in range(32)))
SQUARES = {bit: square for square, bit in enumerate(BITS) if square}
BOARD = sum(1 << bit for bit in SQUARES)
TOP_ROW, BOTTOM_ROW = 0xF, 0xF << BITS[29]
#: The change of bit for each way: down and left, down and right, up and right, up and left.
SHIFTS = (4, 5, -4, -5)

# A move: its first bit; its number of jumps; COPIES; then two bits for the way of each hop.
JUMPS_AT, WAYS_AT = 6, 12
#: Ahl's bug: the last hop leaves the mover where it was too, and takes nothing.
COPIES = 1 << 11


def mask_of(*squares: int) -> int:
    return sum(1 << BITS[square] for square in squares)


def squares_of(mask: int) -> list[int]:
    return [square for bit, square in SQUARES.items() if mask >> bit & 1]


def place_of(square: int) -> tuple[int, int]:
    """(column, row from the top)."""
    row, index = divmod(square - 1, 4)
    return 2 * index + 1 - row % 2, row


SQUARE_AT = {place_of(square): square for square in range(1, 33)}


def jumps_in(move: int) -> int:
    return move >> JUMPS_AT & 15


@functools.lru_cache(maxsize=4096)
def route_of(move: int) -> tuple[int, ...]:
    """The squares that a move visits."""
    bits, jumps = [move & 63], jumps_in(move)
    for hop in range(max(jumps, 1)):
        bits.append(bits[-1] + SHIFTS[move >> WAYS_AT + 2 * hop & 3] * (2 if jumps else 1))
    return tuple(SQUARES[bit] for bit in bits)


def move_along(route: Sequence[int]) -> int:
    """The move that visits these squares. Raises ValueError if none could."""
    if not 2 <= len(route) <= 16 or not all(1 <= square <= 32 for square in route):
        raise ValueError(route)
    bits = [BITS[square] for square in route]
    stride = 1 if len(bits) == 2 and bits[1] - bits[0] in SHIFTS else 2
    move = bits[0] | (len(bits) - 1) * (stride - 1) << JUMPS_AT
    for hop in range(len(bits) - 1):
        way = [stride * shift for shift in SHIFTS].index(bits[hop + 1] - bits[hop])
        move |= way << WAYS_AT + 2 * hop
    return move


def move_name(move: int) -> str:
    return ("x" if jumps_in(move) else "-").join(map(str, route_of(move)))
