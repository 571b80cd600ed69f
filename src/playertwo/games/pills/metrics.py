"""The five measures by which the published AI scores a bottle. Higher is better for each."""

from playertwo import Array, lowest_bit
from playertwo.games.pills.bottle import (
    COLUMN,
    HEIGHT,
    RUNS,
    SURROUNDINGS,
    TILES,
    VIRUSES,
    WIDTH,
    filled,
)

_MOST_PER_VIRUS = 19840  # the original's divisor; the measure can exceed 1


def metrics(bottle: Array) -> tuple[float, float, float, float, float]:
    """(viruses, colour runs, virus surroundings, tiles, heights), exactly as in the original.

    - viruses, tiles: the share of the 128 cells that are not one.
    - colour runs: falls with each change of colour along a row or column, gaps aside.
    - virus surroundings: in each virus's row and column, a cell at distance d adds 225 - d * d if
      it is empty, and eight times that if it has the virus's colour.
    - heights: falls as columns rise. A column that reaches the top counts as 0, and so does an
      empty one, which is surely an oversight but shapes how the original plays.
    """
    viruses = bottle[VIRUSES]
    heights = 0
    for x in range(WIDTH):
        top = lowest_bit(filled(bottle, COLUMN + x)) & 15
        heights += HEIGHT + top if top else 0
    return (
        (128 - viruses) / 128,
        (256 - bottle[RUNS]) / 256,
        bottle[SURROUNDINGS] / (_MOST_PER_VIRUS * viruses) if viruses else 1.0,
        (128 - bottle[TILES]) / 128,
        heights / 256,
    )
