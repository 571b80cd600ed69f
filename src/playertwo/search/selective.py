"""Alpha-beta that spends its nodes where they matter, and so sees much further than it is sure of.

A forced move costs no depth. Later moves are only tested against the best so far, and less deeply,
unless they beat it. A quiet position that is lopsided by `margin` loses half of its depth. The
table's bounds serve any ply and pass. So unlike plain alpha-beta, it may differ from minimax.
"""

import math
from collections.abc import Callable

from playertwo.core.model.steps import PLAYING, UNSEEN, Steps
from playertwo.core.model.storage import (
    Memory,
    MoveLists,
    Table,
)
from playertwo.core.model.traits import Traits
from playertwo.core.params import Number
from playertwo.core.score import delayed
from playertwo.core.variables import Move, State
from playertwo.search.alphabeta import DEPTH, DRAW, AlphaBeta
from playertwo.search.alphabeta_loop import MOST_PLIES, Pass, Plies, build_ending

_INDICES_ARE_SAFE = True  # see core/native/link.py
_TABLE_DEPTH = 2
_FULL_MOVES, _REDUCING_DEPTH = 2, 3  # so many moves are never reduced, nor any with less to go
_INF = math.inf
# How the move being tried is searched.
_REDUCED, _TESTED, _IN_FULL = range(3)


def _build_loop(steps: Steps) -> Callable[..., tuple[int, int, bool]]:
    legal, forcing, descend = steps.legal, steps.forcing, steps.descend
    turn, value = steps.turn, steps.value
    recall, remember = steps.recall, steps.remember
    promote, bookmark = steps.promote, steps.bookmark
    ending = build_ending(steps)

    def advance(
        memory: Memory,
        moves: MoveLists,
        table: Table,
        plies: Plies,
        this: Pass,
        ply: int,
        nodes: int,
    ) -> tuple[int, int, bool]:
        """As plain alpha-beta's, but each ply's window and best score are its own mover's."""
        tries, counts, signs = plies.tries, plies.counts, plies.sides
        lows, highs, bests, best_moves = plies.lows, plies.highs, plies.bests, plies.best_moves
        killers, paths, ends = plies.killers, plies.paths, plies.ends
        lefts, ways, asked, floors = plies.lefts, plies.ways, plies.asked, plies.floors
        last_ply, seat, margin = this.last_ply, this.seat, this.margin
        width, spent, cut_short = len(ends), 0, False
        lefts[0] = this.depth
        while True:
            ply &= MOST_PLIES
            if tries[ply] < counts[ply]:
                # 1. Try the next move, in the way that its place in the list deserves.
                if spent == nodes:
                    return ply, spent, cut_short
                spent += 1
                result = descend(memory, ply, moves[ply][tries[ply]])
                below = end = ply + 1
                low, high, left = lows[ply], highs[ply], lefts[ply] - 1
                if tries[ply] == 0 or left < 1 or low == -_INF:
                    ways[ply] = _IN_FULL
                elif ways[ply] == _REDUCED and (
                    tries[ply] < _FULL_MOVES or left + 1 < _REDUCING_DEPTH
                ):
                    ways[ply] = _TESTED
                if ways[ply] != _IN_FULL:
                    high = min(high, low + 1e-9 + abs(low) * 4e-16)
                    left -= (ways[ply] == _REDUCED) * (1 + (left > 5 and tries[ply] > 3))
                if result != PLAYING:
                    score = ending(memory, below, result, this)
                else:
                    sign = 1 if turn(memory, below) == seat else -1
                    if sign != signs[ply]:
                        low, high = -high, -low
                    stamp, lower, upper, hint = UNSEEN, -_INF, _INF, killers[below]
                    if left >= _TABLE_DEPTH:
                        stamp, lower, upper, hint = recall(memory, below, table)
                        lower, upper = delayed(lower, below), delayed(upper, below)
                    asked[below], floors[below] = left, low
                    best, listed = -_INF, 0
                    if stamp >= left >= _TABLE_DEPTH and (lower >= high or upper <= low):
                        best, cut_short = lower if lower >= high else upper, True
                    else:
                        # 2. Decide how far to go on from the new position.
                        forced = forcing(memory, below)
                        if forced or left > 0:
                            listed = legal(memory, below)
                        compelled = 0 < forced == listed
                        if below + 1 >= last_ply or listed == 0:
                            best, listed, cut_short = sign * value(memory, below, seat), 0, True
                        elif compelled:
                            left += listed == 1 and left > 0
                        elif left > 1 or left <= 0:
                            standing = sign * value(memory, below, seat)
                            if left <= 0:  # it may stand pat, or make a forcing move
                                best, listed, cut_short = standing, forcing(memory, below), True
                                low = max(low, best)
                            elif standing - margin >= high or standing + margin <= low:
                                left //= 2
                    if listed and low < high:
                        promote(memory, below, listed, killers[below])
                        if stamp != UNSEEN:
                            promote(memory, below, listed, hint)
                        ply = below
                        tries[ply], counts[ply], signs[ply], ends[ply] = 0, listed, sign, ply
                        lows[ply], highs[ply], bests[ply] = low, high, best
                        lefts[ply], ways[ply] = left, _REDUCED
                        continue
                    score = sign * best
            elif ply == 0:
                return ply, spent, cut_short
            else:
                # 3. This ply is done. The table counts a win's moves from here, not from the root.
                best = bests[ply]
                if asked[ply] >= _TABLE_DEPTH:
                    lower = delayed(best, -ply) if best > floors[ply] else -_INF
                    upper = delayed(best, -ply) if best < highs[ply] else _INF
                    remember(memory, ply, table, asked[ply], lower, upper, best_moves[ply])
                score, end = signs[ply] * best, ends[ply]
                ply -= 1

            # 4. Credit the move, or search it again if it has done better than was expected.
            score, move = signs[ply] * score, moves[ply][tries[ply]]
            if score > lows[ply] and ways[ply] + (score >= highs[ply]) < _IN_FULL:
                ways[ply] += 1
                continue
            if score > bests[ply]:
                bests[ply], best_moves[ply] = score, move
                if score >= highs[ply]:
                    killers[ply], tries[ply] = move, counts[ply]
                elif score > lows[ply]:
                    lows[ply], ends[ply] = score, end
                    paths[ply * width + ply] = bookmark(memory, ply, move)
                    for later in range(ply + 1, end):
                        paths[ply * width + later] = paths[(ply + 1) * width + later]
            tries[ply] += 1
            ways[ply] = _REDUCED

    return advance


class Selective(AlphaBeta[State, Move]):
    """Alpha-beta with late move reductions and a null-window search."""

    name = "selective"
    numbers = (
        DEPTH,
        DRAW,
        Number("margin", 1e9, 0, 1e9, "A lead in value past which a line is searched less deeply"),
    )
    _build = staticmethod(_build_loop)

    @staticmethod
    def accepts(traits: Traits) -> bool:
        return AlphaBeta.accepts(traits) and not traits.chance

    def _last_ply(self, depth: int) -> int:
        return len(self._plies.tries) - 1
