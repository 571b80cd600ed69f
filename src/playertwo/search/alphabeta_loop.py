"""The inner loop of alpha-beta.

Every score is from the searching seat, whose style also judges the rival's replies. The table is
used for a cut-off only at the same ply of the same pass, so a finished pass equals plain minimax.
Where chance moves it takes the mean over every outcome, which makes it expectimax.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

from playertwo.core.model.steps import PLAYING, UNSEEN, Steps
from playertwo.core.model.storage import (
    Bookmark,
    Floats,
    Ints,
    Items,
    Memory,
    MoveLists,
    StackMove,
    Table,
)
from playertwo.core.rules import End
from playertwo.core.score import as_estimate, ended_with, lost_in, won_in
from playertwo.search.chance import Means, add_outcome, begin_mean, mean_of

_INDICES_ARE_SAFE = True  # see core/native/link.py
MOST_PLIES = 0xFFFF
_TABLE_DEPTH = 2  # with fewer moves to go, the table costs more time than it saves
_INF = math.inf


class Plies(NamedTuple):
    """The search's own stack. Each field has an item for each ply."""

    #: How many moves have been tried, and how many there are.
    tries: Ints
    counts: Ints
    #: 1 if the searching seat is to move.
    sides: Ints
    #: The window, and the best score and move so far.
    lows: Floats
    highs: Floats
    bests: Floats
    best_moves: Items[StackMove]
    #: The move that last caused a cut-off, and 1 if it did so twice running.
    killers: Items[StackMove]
    repeats: Ints
    #: The best line, as a row of bookmarks for each ply; and the ply at which it ends.
    paths: Items[Bookmark]
    ends: Ints
    #: For the selective search: the moves still to go; how the current move is being searched; and
    #: the depth and the lower end of the window with which the ply began.
    lefts: Ints
    ways: Ints
    asked: Ints
    floors: Floats
    #: For a game with chance: 1 where it moves, and the outcomes so far. And one item in all: the
    #: largest estimate, either way, that the search has seen.
    by_chance: Ints
    means: Means
    largest: Floats


class Pass(NamedTuple):
    """What stays the same through one pass of iterative deepening."""

    depth: int
    #: No line goes further, however forcing.
    last_ply: int
    seat: int
    #: The worth of a draw, and of a win that depends on chance.
    draw: float
    win_worth: float
    #: The selective search's.
    margin: float


def build_ending(steps: Steps) -> Callable[[Memory, int, int, Pass], float]:
    value, points, for_points, has_rivals = (
        steps.value,
        steps.points,
        steps.for_points,
        steps.has_rivals,
    )

    def ending(memory: Memory, ply: int, result: int, this: Pass) -> float:
        """The score of a finished game."""
        if for_points:
            lead = points(memory, ply, this.seat)
            return ended_with(lead, this.draw) if has_rivals else lead
        if result != End.DRAW:
            return won_in(ply) if result == this.seat else lost_in(ply)
        return this.draw if has_rivals else as_estimate(this.draw + value(memory, ply, this.seat))

    return ending


def build_loop(steps: Steps) -> Callable[..., tuple[int, int, bool]]:
    legal, forcing, descend = steps.legal, steps.forcing, steps.descend
    turn, value = steps.turn, steps.value
    recall, remember = steps.recall, steps.remember
    promote, alike, bookmark = steps.promote, steps.alike, steps.bookmark
    has_chance, chance_moves, odds = steps.has_chance, steps.chance_moves, steps.odds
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
        """Search up to `nodes` nodes below the move at ply 0.

        Returns the ply to go on from, the nodes spent, and whether any line was cut short.
        """
        tries, counts, sides = plies.tries, plies.counts, plies.sides
        lows, highs, bests, best_moves = plies.lows, plies.highs, plies.bests, plies.best_moves
        killers, repeats, paths, ends = plies.killers, plies.repeats, plies.paths, plies.ends
        depth, last_ply, seat = this.depth, this.last_ply, this.seat
        width, spent, cut_short = len(ends), 0, False
        this_pass = depth * (MOST_PLIES + 1)  # plus the ply, it stamps an entry in the table
        # The current ply's items are in local variables, and are put back on leaving it.
        tried, count, ours, row = tries[ply], counts[ply], sides[ply] == 1, moves[ply]
        low, high, best = lows[ply], highs[ply], bests[ply]
        while True:
            ply &= MOST_PLIES  # a known range spares machine code its tests for a negative index
            if tried < count:
                # 1. Try the next move.
                if spent == nodes:
                    break
                spent += 1
                result = descend(memory, ply, row[tried])
                below = end = ply + 1
                if result != PLAYING:
                    score = ending(memory, below, result, this)
                elif below == last_ply:
                    score, cut_short = value(memory, below, seat), True
                elif has_chance and (listed := chance_moves(memory, below)):
                    # Chance's moves all count, so they are searched with no window.
                    if below >= depth:
                        score, cut_short = value(memory, below, seat), True
                    else:
                        stamp, score, _, _ = recall(memory, below, table)
                        if stamp != this_pass + below:
                            tries[ply], lows[ply], highs[ply], bests[ply] = tried, low, high, best
                            ply, tried, count, row = below, 0, listed, moves[below]
                            counts[ply], ends[ply], plies.by_chance[ply] = listed, ply, 1
                            low, high = -_INF, _INF
                            begin_mean(plies.means, ply)
                            continue
                else:
                    ours_next = turn(memory, below) == seat
                    score = -_INF if ours_next else _INF
                    alpha, beta = low, high
                    if below < depth:
                        # 2. Within the depth: unless the table settles it, try the likeliest first.
                        stamp, lower, upper, hint = UNSEEN, -_INF, _INF, killers[below]
                        if below + _TABLE_DEPTH <= depth:
                            stamp, lower, upper, hint = recall(memory, below, table)
                        if stamp == this_pass + below and (lower >= high or upper <= low):
                            score, listed = lower if lower >= high else upper, 0
                        elif has_chance and stamp == this_pass + below and lower == upper:
                            score, listed = lower, 0
                        else:
                            listed = legal(memory, below)
                            if listed == 0:
                                score, cut_short = value(memory, below, seat), True
                            elif stamp != UNSEEN:
                                promote(memory, below, listed, hint)
                            elif repeats[below] or below + 1 == depth:
                                promote(memory, below, listed, killers[below])
                    else:
                        # 3. Past it: the mover may stand pat, unless every move is forcing.
                        cut_short, listed = True, forcing(memory, below)
                        if listed == 0 or legal(memory, below) > forcing(memory, below):
                            score = value(memory, below, seat)
                            alpha = max(low, score) if ours_next else low
                            beta = high if ours_next else min(high, score)
                    if listed and alpha < beta:
                        tries[ply], lows[ply], highs[ply], bests[ply] = tried, low, high, best
                        ply, tried, count, ours, row = below, 0, listed, ours_next, moves[below]
                        counts[ply], sides[ply], ends[ply] = listed, ours, ply
                        low, high, best = alpha, beta, score
                        continue
                if has_chance and result == PLAYING and below >= depth:
                    plies.largest[0] = max(plies.largest[0], abs(score))
            elif ply == 0:
                break
            else:
                # 4. This ply is done. A score outside its first window is only a bound.
                score, end, above = best, ends[ply], ply - 1
                low, high, best = lows[above], highs[above], bests[above]
                if has_chance and plies.by_chance[ply]:
                    score, plies.by_chance[ply] = mean_of(plies.means, ply), 0
                    remember(memory, ply, table, this_pass + ply, score, score, row[0])
                elif ply + _TABLE_DEPTH <= depth:
                    lower = score if score > low else -_INF
                    upper = score if score < high else _INF
                    remember(memory, ply, table, this_pass + ply, lower, upper, best_moves[ply])
                ply = above
                tried, count, ours, row = tries[ply], counts[ply], sides[ply] == 1, moves[ply]

            # 5. Credit the move being tried.
            if has_chance and plies.by_chance[ply]:
                add_outcome(plies.means, ply, odds(memory, ply, tried), score, this.win_worth)
            elif (score > best) if ours else (score < best):
                best, best_moves[ply] = score, row[tried]
                if (score >= high) if ours else (score <= low):
                    repeats[ply] = int(alike(memory, ply, killers[ply], row[tried]))
                    killers[ply], tried = row[tried], count
                elif low < score < high:
                    low, high = (score, high) if ours else (low, score)
                    paths[ply * width + ply], ends[ply] = bookmark(memory, ply, row[tried]), end
                    for later in range(ply + 1, end):
                        paths[ply * width + later] = paths[(ply + 1) * width + later]
            tried += 1
        tries[ply], lows[ply], highs[ply], bests[ply] = tried, low, high, best
        return ply, spent, cut_short

    return advance
