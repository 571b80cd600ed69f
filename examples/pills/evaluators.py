"""Your own evaluator for Pills, in plain Python and compiled. Both play the same moves.

playertwo match pills examples/pills/evaluators.py:plain --games 1 --set level=2
playertwo match pills examples/pills/evaluators.py:fast classic
"""

from playertwo import Array, Character, compiled
from playertwo.games.pills import EMPTY, HEIGHT, WIDTH, colour_at, is_virus, metrics


def dislike_burying(bottle: Array, seat: int) -> float:
    """The published score, less a little for each virus with another colour just above it."""
    viruses, runs, surroundings, tiles, heights = metrics(bottle)
    buried = 0
    for x in range(WIDTH):
        above = EMPTY
        for y in range(HEIGHT):
            colour = colour_at(bottle, x, y)
            if colour != EMPTY:
                buried += is_virus(bottle, x, y) and above not in (EMPTY, colour)
                above = colour
    return 100 * viruses + runs + surroundings + tiles + heights - 0.05 * buried


plain = Character("Plain", evaluator=dislike_burying)
fast = Character("Fast", evaluator=compiled(dislike_burying))
