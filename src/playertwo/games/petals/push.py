"""A push: petals slide, crash and burst, and the burst launches their neighbours."""

from playertwo import Array, count_bits, highest_bit, lowest_bit
from playertwo.games.petals.board import (
    BLOCKS,
    CHAIN,
    DOWN,
    EMPTY,
    FRAMES,
    GARBAGE,
    LEFT,
    PETALS,
    RIGHT,
    SWEPT,
    UP,
    beside,
    bit,
    holding,
    marked,
    moved,
    petals_of,
    read,
    write,
)
from playertwo.games.petals.values import BURST_FRAMES, TICK_FRAMES

#: The petals that are sliding, as a mask for each way.
Movers = tuple[int, int, int, int]


def resolve(state: Array, move: int) -> None:
    """Play a legal push out, and note what it did in PETALS, CHAIN, SWEPT and FRAMES."""
    state[PETALS] = state[CHAIN] = state[SWEPT] = state[FRAMES] = 0
    movers, crashed = first_mover(move), 0
    while any_of(movers):
        movers, crashed = tick(state, movers, crashed)
        state[FRAMES] += TICK_FRAMES
        if crashed and not any_of(movers):
            movers, crashed = burst(state, crashed), 0
            state[FRAMES] += BURST_FRAMES


def first_mover(move: int) -> Movers:
    cell, way = bit(move >> 2), move & 3
    return cell * (way == UP), cell * (way == RIGHT), cell * (way == DOWN), cell * (way == LEFT)


def any_of(movers: Movers) -> bool:
    return movers[UP] | movers[RIGHT] | movers[DOWN] | movers[LEFT] != 0


def tick(state: Array, movers: Movers, crashed: int) -> tuple[Movers, int]:
    """Move each mover a cell. Returns where those that moved now are, and all that have crashed."""
    up, crashed = _advance(state, UP, movers[UP], crashed)
    right, crashed = _advance(state, RIGHT, movers[RIGHT], crashed)
    down, crashed = _advance(state, DOWN, movers[DOWN], crashed)
    left, crashed = _advance(state, LEFT, movers[LEFT], crashed)
    return (up & ~crashed, right & ~crashed, down & ~crashed, left & ~crashed), crashed


def burst(state: Array, crashed: int) -> Movers:
    """Remove the groups of the crashed petals. Returns the petals that this launches."""
    gone = 0
    while crashed:
        group, grown = 0, bit(lowest_bit(crashed))
        alike = holding(state, BLOCKS, read(state, BLOCKS, grown))
        while grown != group:
            group, grown = grown, grown | beside(grown) & alike
        gone |= group
        crashed &= ~group
        state[CHAIN] += 1
    swept = beside(gone) & holding(state, BLOCKS, GARBAGE)
    write(state, BLOCKS, gone | swept, EMPTY)
    state[PETALS] += count_bits(gone)
    state[SWEPT] += count_bits(swept)

    # Opposite pushes cancel, and then a vertical one beats a horizontal one.
    petals = petals_of(state)
    up, down = moved(gone, UP) & petals, moved(gone, DOWN) & petals
    level = petals & ~(up ^ down)
    right, left = moved(gone, RIGHT) & level, moved(gone, LEFT) & level
    return up & ~down, right & ~left, down & ~up, left & ~right


def crashing(state: Array, way: int) -> int:
    """The petals that would crash if pushed this way."""
    # Each digit of every block is smeared backwards over the empty cells that face it.
    back, empty = way ^ 2, ~marked(state, BLOCKS)
    differs = 0
    for digit in range(BLOCKS[1]):
        seen = moved(state[digit], back)
        for _ in range(6):
            seen |= moved(seen & empty, back)
        differs |= seen ^ state[digit]
    return petals_of(state) & ~differs


def sliding(state: Array, way: int) -> int:
    """The petals that have room to move this way."""
    return petals_of(state) & moved(~marked(state, BLOCKS), way ^ 2)


def _advance(state: Array, way: int, movers: int, crashed: int) -> tuple[int, int]:
    """Movers of one way meet only within a line, so it is enough to take the foremost first."""
    still_moving = 0
    while movers:
        cell = bit(lowest_bit(movers) if way in (UP, LEFT) else highest_bit(movers))
        movers ^= cell
        ahead = moved(cell, way)
        if cell & crashed or not ahead:
            continue
        colour, met = read(state, BLOCKS, cell), read(state, BLOCKS, ahead)
        if met == EMPTY:
            for digit in range(BLOCKS[1]):
                state[digit] ^= (cell | ahead) & -(colour >> digit & 1)
            still_moving |= ahead
        elif met == colour:
            crashed |= cell | ahead
    return still_moving, crashed
