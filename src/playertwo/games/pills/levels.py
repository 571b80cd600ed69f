"""The console's random numbers, and the capsules and viruses that it draws from them."""

from playertwo import Array
from playertwo.games.pills.bottle import EMPTY, HEIGHT, WIDTH, colour_at, put_virus

POWER_ON = 0x8988
CYCLE = 32767
TABLE_SIZE = 128
TOP_LEVEL = 24

_HARDEST_LAYOUT = 20
_SPARE_COLOURS = (0, 1, 2, 2, 1, 0, 0, 1, 2, 2, 1, 0, 0, 1, 2, 1)


def step(state: int) -> int:
    return state >> 1 | ((state >> 1 ^ state >> 9) & 1) << 15


def console_seeds() -> list[int]:
    """The states that occur on a console, in order from power-on."""
    seeds = [POWER_ON]
    while len(seeds) < CYCLE:
        seeds.append(step(seeds[-1]))
    return seeds


def virus_count(level: int) -> int:
    return 4 * (min(level, _HARDEST_LAYOUT) + 1)


def generate(state: int, levels: Array, bottles: Array, capsules: Array) -> int:
    """Fill the capsule table and the empty bottles. Returns the seed of the next level.

    Seats on one level share a layout, so only the first is filled.
    """
    value = 0
    for index in range(TABLE_SIZE - 1, -1, -1):
        state = step(state)
        value = (value + (state >> 8 & 15)) % 9
        capsules[index] = value

    first = virus_count(levels[0])
    second = 0 if levels[0] == levels[-1] else virus_count(levels[-1])
    while first or second:  # each seat makes an attempt in turn, from the one stream
        if first:
            state, first = attempt(state, levels[0], first, bottles[0])
        if second:
            state, second = attempt(state, levels[-1], second, bottles[-1])
    return state


def attempt(state: int, level: int, left: int, bottle: Array) -> tuple[int, int]:
    """Try to place a virus. Returns the generator's state, and how many are then left."""
    highest = min(12, max(9, (level + 5) // 2))  # 9 to level 14, then one more every two levels
    state = step(state)
    while state >> 8 & 15 > highest:
        state = step(state)
    first = WIDTH * (HEIGHT - 1 - (state >> 8 & 15)) + (state & 7)
    colour = left % 4
    if colour == 3:
        state = step(state)
        colour = _SPARE_COLOURS[state & 15]

    for index in range(first, WIDTH * HEIGHT):
        x, y = index % WIDTH, index // WIDTH
        taken = _colours_two_away(bottle, x, y)
        if colour_at(bottle, x, y) == EMPTY and taken != 0b111:
            while taken >> colour & 1:
                colour = (colour + 2) % 3
            put_virus(bottle, x, y, colour)
            return state, left - 1
    return state, left


def _colours_two_away(bottle: Array, x: int, y: int) -> int:
    colours = 0
    for near_x, near_y in ((x - 2, y), (x + 2, y), (x, y - 2), (x, y + 2)):
        if 0 <= near_x < WIDTH and 0 <= near_y < HEIGHT:
            colours |= 1 << colour_at(bottle, near_x, near_y)
    return colours & 0b111
