"""A push as a series of moments, for drawing. It takes the same steps as `push.resolve`."""

from dataclasses import dataclass
from typing import Any

from playertwo.games.petals import push
from playertwo.games.petals.board import BLOCKS, CELLS, CHAIN, bit, moved, read
from playertwo.games.petals.values import BURST_FRAMES, TICK_FRAMES


@dataclass(frozen=True)
class Moment:
    """One stage of a push, as it is drawn."""

    #: Frames from the start of the push, and its length.
    start: int
    frames: int
    #: The kind in each occupied cell as it begins.
    blocks: dict[int, int]
    #: The way that each sliding petal goes, by the cell that it leaves.
    slides: dict[int, int]
    #: The cells that burst, and the chain so far if any do.
    bursting: frozenset[int] = frozenset()
    chain: int = 0


def blocks_of(state: Any) -> dict[int, int]:
    return {cell: kind for cell in range(CELLS) if (kind := read(state, BLOCKS, bit(cell)))}


def moments(before: list[int], move: int) -> list[Moment]:
    state: Any = list(before)
    state[CHAIN] = 0
    found: list[Moment] = []
    movers, crashed, start = push.first_mover(move), 0, 0
    while push.any_of(movers):
        blocks = blocks_of(state)
        movers, crashed = push.tick(state, movers, crashed)
        slides = {
            cell: way for way in range(4) for cell in blocks if moved(bit(cell), way) & movers[way]
        }
        found.append(Moment(start, TICK_FRAMES, blocks, slides))
        start += TICK_FRAMES
        if crashed and not push.any_of(movers):
            blocks = blocks_of(state)
            movers, crashed = push.burst(state, crashed), 0
            gone = frozenset(blocks.keys() - blocks_of(state).keys())
            found.append(Moment(start, BURST_FRAMES, blocks, {}, gone, state[CHAIN]))
            start += BURST_FRAMES
    return found
