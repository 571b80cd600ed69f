"""What happens between moves: countdowns, new petals, new spawners and falling garbage."""

from playertwo import Array, count_bits, lowest_bit, random_below
from playertwo.games.petals.board import (
    BLOCKS,
    CLOCK,
    COLOURS,
    FIRST_COLOUR,
    GARBAGE,
    GARBAGE_IN,
    SPAWN_IN,
    SPAWNERS,
    Layer,
    beside,
    bit,
    holding,
    marked,
    write,
)
from playertwo.games.petals.values import GARBAGE_TURNS, STARTING_PETALS, WAVE_SPAWNERS, WAVE_TURNS


def grow(state: Array) -> bool:
    """One growth step. Returns whether a wave is due, which only the game itself may lay."""
    write(state, BLOCKS, _count_down(state, GARBAGE_IN), GARBAGE)
    _count_down(state, SPAWN_IN)
    ripe = marked(state, SPAWNERS) & ~marked(state, SPAWN_IN) & ~marked(state, BLOCKS)
    for digit in range(SPAWNERS[1]):
        state[BLOCKS[0] + digit] |= state[SPAWNERS[0] + digit] & ripe
        state[SPAWNERS[0] + digit] &= ~ripe
    state[CLOCK] -= 1
    if state[CLOCK] > 0:
        return False
    state[CLOCK] = WAVE_TURNS
    return True


def start(state: Array, apart: bool, rng: int) -> int:
    """Fill a board that is all zeros. Like the rest here, returns the generator's new state."""
    for _ in range(STARTING_PETALS):
        cell, colour, rng = _place(state, apart, rng)
        write(state, BLOCKS, cell, colour)
    state[CLOCK] = WAVE_TURNS
    return lay_wave(state, apart, rng)


def lay_wave(state: Array, apart: bool, rng: int) -> int:
    for _ in range(WAVE_SPAWNERS):
        cell, colour, rng = _place(state, apart, rng)
        write(state, SPAWNERS, cell, colour)
        write(state, SPAWN_IN, cell, WAVE_TURNS)
    return rng


def drop_garbage(state: Array, amount: int, rng: int) -> int:
    for _ in range(amount):
        cell, rng = _any_of(~marked(state, BLOCKS) & ~marked(state, GARBAGE_IN), rng)
        write(state, GARBAGE_IN, cell, GARBAGE_TURNS)
    return rng


def _count_down(state: Array, layer: Layer) -> int:
    """Subtract 1 from every number but 0. Returns the cells that have just reached 0."""
    running = borrow = marked(state, layer)
    for digit in range(layer[1]):
        state[layer[0] + digit] ^= borrow
        borrow &= state[layer[0] + digit]
    return running & ~marked(state, layer)


def _place(state: Array, apart: bool, rng: int) -> tuple[int, int, int]:
    """A free cell's mask (0 if there is none), and a colour for it."""
    colour, rng = random_below(rng, COLOURS)
    colour += FIRST_COLOUR
    free = ~(marked(state, BLOCKS) | marked(state, SPAWNERS) | marked(state, GARBAGE_IN))
    clear = free & ~beside(holding(state, BLOCKS, colour) | holding(state, SPAWNERS, colour))
    cell, rng = _any_of(clear if apart and clear else free, rng)
    return cell, colour, rng


def _any_of(cells: int, rng: int) -> tuple[int, int]:
    if not cells:
        return 0, rng
    index, rng = random_below(rng, count_bits(cells))
    for _ in range(index):
        cells ^= bit(lowest_bit(cells))
    return bit(lowest_bit(cells)), rng
