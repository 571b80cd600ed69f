"""Petals in plain Python, cell by cell, sharing no logic with the compiled rules.

It is the baseline of the search benchmark, and the tests' second opinion.
"""

from dataclasses import dataclass, field

from playertwo import Array, Rules, Safeguards, Style
from playertwo.games.petals import KINDS, Petals, board

SKIP = 256
COLOURS = frozenset("rbygp")
STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))
#: [cell][way]: the next cell, or None at the edge.
NEXT = [
    [8 * (y + dy) + x + dx if 0 <= x + dx < 8 and 0 <= y + dy < 8 else None for dx, dy in STEPS]
    for y in range(8)
    for x in range(8)
]


@dataclass(slots=True)
class Board:
    cells: list[str]
    spawners: dict[int, tuple[str, int]] = field(default_factory=dict)
    pending: dict[int, int] = field(default_factory=dict)
    clock: int = 8
    petals: int = 0
    chain: int = 0
    swept: int = 0
    frames: int = 0


def from_state(state: Array) -> Board:
    def layer(which: board.Layer) -> list[int]:
        return [board.read(state, which, board.bit(cell)) for cell in range(64)]

    waits = layer(board.SPAWN_IN)
    return Board(
        [KINDS[kind] for kind in layer(board.BLOCKS)],
        {c: (KINDS[kind], waits[c]) for c, kind in enumerate(layer(board.SPAWNERS)) if kind},
        {cell: turns for cell, turns in enumerate(layer(board.GARBAGE_IN)) if turns},
        *state[board.CLOCK : board.FRAMES + 1].tolist(),
    )


class PlainPetals(Rules[Board, int], Safeguards):
    style = Petals.rules.style

    def moves(self, state: Board) -> list[int]:
        cells = state.cells
        pushes = [
            4 * cell + way
            for cell, kind in enumerate(cells)
            if kind in COLOURS
            for way, ahead in enumerate(NEXT[cell])
            if ahead is not None and cells[ahead] in (".", kind)
        ]
        return [*pushes, SKIP]

    def follow_ups(self, state: Board, last: bool) -> list[int]:
        """With the same shortcut as the compiled rules, so that both search the same nodes."""
        empty = state.cells.count(".")
        if not empty:
            return []
        moves = self.moves(state)[:-1]
        if last and empty > len(state.spawners.keys() | state.pending.keys()):
            loud = [move for move in moves if _crashes(state.cells, move)]
            moves = loud + [move for move in moves if move not in loud][:1]
        return moves + [SKIP] * any(turns for _, turns in state.spawners.values())

    def play(self, state: Board, move: int) -> Board:
        after = Board(state.cells.copy(), state.spawners, state.pending, state.clock)
        if move == SKIP:
            after.frames = 12
        else:
            movers = {move >> 2: move & 3}
            while movers and (crashed := _slide(after, movers)):
                movers = _burst(after, crashed)
        for _ in range(state.clock if move == SKIP else 1):
            _grow(after)
        return after

    def reward(self, state: Board, move: int, after: Board, style: Style) -> dict[str, float]:
        if "." not in after.cells:
            return {"overgrowth": -1000.0}
        if move == SKIP:
            return {"skip": style["skip"] * state.cells.count(".") / 64}
        if not after.petals:
            return {}
        petals, chain = min(after.petals, style["clears_cap"]), min(after.chain, style["chain_cap"])
        clear = petals * (style["clears"] + style["chain"] * (chain - 1))
        return {
            "clear": clear ** style["chain_exponent"],
            "garbage": style["garbage"] * after.swept,
        }

    def adjust(self, state: Board, style: Style) -> Style:
        if 64 - state.cells.count(".") + len(state.pending) >= 48:
            return {**style, "depth_weight": min(style["depth_weight"], 0.5)}
        return style


def _crashes(cells: list[str], move: int) -> bool:
    ahead = NEXT[move >> 2][move & 3]
    while ahead is not None and cells[ahead] == ".":
        ahead = NEXT[ahead][move & 3]
    return ahead is not None and cells[ahead] == cells[move >> 2]


def _priority(mover: tuple[int, int]) -> tuple[int, int, int]:
    cell, way = mover
    return way, -(cell % 8 * STEPS[way][0] + cell // 8 * STEPS[way][1]), cell


def _slide(state: Board, movers: dict[int, int]) -> set[int]:
    cells, crashed = state.cells, set()
    while movers:
        state.frames += 2
        onward = {}
        for cell, way in sorted(movers.items(), key=_priority):
            ahead = NEXT[cell][way]
            if cell in crashed or ahead is None:
                continue
            if cells[ahead] == ".":
                cells[ahead], cells[cell] = cells[cell], "."
                onward[ahead] = way
            elif cells[ahead] == cells[cell]:
                crashed |= {cell, ahead}
        movers = {cell: way for cell, way in onward.items() if cell not in crashed}
    return crashed


def _burst(state: Board, crashed: set[int]) -> dict[int, int]:
    cells, gone = state.cells, set()
    for first in crashed:
        if first not in gone:
            state.chain += 1
            gone.add(first)
            group = [first]
            for cell in group:
                for other in NEXT[cell]:
                    if other is not None and other not in gone and cells[other] == cells[first]:
                        gone.add(other)
                        group.append(other)
    state.petals += len(gone)
    state.frames += 24
    for cell in gone:
        cells[cell] = "."
    shoves: dict[int, set[int]] = {}
    for cell in gone:
        for way, other in enumerate(NEXT[cell]):
            if other is not None and cells[other] == "x":
                cells[other] = "."
                state.swept += 1
            elif other is not None and cells[other] in COLOURS:
                shoves.setdefault(other, set()).add(way)
    movers = {}
    for cell, ways in shoves.items():
        unopposed = [way for way in (0, 2, 1, 3) if way in ways and way ^ 2 not in ways]
        if unopposed:
            movers[cell] = unopposed[0]
    return movers


def _grow(state: Board) -> None:
    for cell, turns in state.pending.items():
        if turns == 1:
            state.cells[cell] = "x"
    state.pending = {cell: turns - 1 for cell, turns in state.pending.items() if turns > 1}
    waiting = {}
    for cell, (colour, turns) in state.spawners.items():
        if turns <= 1 and state.cells[cell] == ".":
            state.cells[cell] = colour
        else:
            waiting[cell] = (colour, max(turns - 1, 0))
    state.spawners = waiting
    state.clock = state.clock - 1 or 8
