"""The 8 x 8 board as bit masks. Bit 8 * y + x is the cell (x, y), with y from the top.

A *layer* holds a small number for every cell, in one mask for each binary digit. So a few
instructions compare, move or count down all 64 cells at once.
"""

from playertwo import Array, count_bits, shift_left, shift_right

SIDE, CELLS = 8, 64
#: What a cell can hold, numbered as in puzzle codes.
KINDS = ".#rbygpx"
EMPTY, WALL, FIRST_COLOUR, GARBAGE = 0, 1, 2, 7
COLOURS = 5

UP, RIGHT, DOWN, LEFT = range(4)
WAYS = ("up", "right", "down", "left")
#: A push is 4 * cell + way.
SKIP = 4 * CELLS

# The layers, each as (first word, digits): blocks, spawners' colours, and two countdowns.
BLOCKS, SPAWNERS, SPAWN_IN, GARBAGE_IN = (0, 3), (3, 3), (6, 4), (10, 3)
#: Turns until the next spawners are laid.
CLOCK = 13
# What the latest move did: petals burst, groups burst, garbage destroyed, and frames taken.
PETALS, CHAIN, SWEPT, FRAMES = range(14, 18)
#: In a puzzle, a bit for each kind that has to go; otherwise 0.
TARGETS = 18
#: In a puzzle, the pushes left: a byte for each way, then one for any way.
ALLOWANCES = 19
ANY_WAY = 4
SIZE = 20

_LEFT_COLUMN = 0x0101010101010101
_RIGHT_COLUMN = shift_left(_LEFT_COLUMN, 7)

Layer = tuple[int, int]


def bit(cell: int) -> int:
    return shift_left(1, cell)


def moved(cells: int, way: int) -> int:
    """A mask shifted by one cell. What leaves the board is dropped."""
    if way == UP:
        return shift_right(cells, SIDE)
    if way == DOWN:
        return shift_left(cells, SIDE)
    if way == RIGHT:
        return shift_left(cells & ~_RIGHT_COLUMN, 1)
    return shift_right(cells & ~_LEFT_COLUMN, 1)


def beside(cells: int) -> int:
    """The cells that share a side with any of these."""
    return moved(cells, UP) | moved(cells, RIGHT) | moved(cells, DOWN) | moved(cells, LEFT)


def marked(state: Array, layer: Layer) -> int:
    """The cells whose number is not 0."""
    cells = 0
    for digit in range(layer[1]):
        cells |= state[layer[0] + digit]
    return cells


def holding(state: Array, layer: Layer, number: int) -> int:
    """The cells that have this number."""
    cells = -1
    for digit in range(layer[1]):
        cells &= state[layer[0] + digit] ^ (number >> digit & 1) - 1
    return cells


def read(state: Array, layer: Layer, cells: int) -> int:
    """The number of the one cell in a mask."""
    number = 0
    for digit in range(layer[1]):
        number |= int(state[layer[0] + digit] & cells != 0) << digit
    return number


def write(state: Array, layer: Layer, cells: int, number: int) -> None:
    for digit in range(layer[1]):
        word = layer[0] + digit
        state[word] = state[word] & ~cells | cells & -(number >> digit & 1)


def block_at(state: Array, x: int, y: int) -> int:
    """What a cell holds, as an index into KINDS."""
    return read(state, BLOCKS, bit(SIDE * y + x))


def petals_of(state: Array) -> int:
    """The cells whose kind is 2 to 6."""
    cells: int = (state[1] | state[2]) & ~(state[0] & state[1] & state[2])
    return cells


def crowd(state: Array) -> int:
    """Occupied cells plus pending garbage."""
    return count_bits(marked(state, BLOCKS)) + count_bits(marked(state, GARBAGE_IN))


def is_overgrown(state: Array) -> bool:
    return marked(state, BLOCKS) == -1


def allowance(state: Array, way: int) -> int:
    return int(state[ALLOWANCES] >> 8 * way & 0xFF)
