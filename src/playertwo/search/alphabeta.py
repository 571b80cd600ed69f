"""Alpha-beta for two players, deepening a move at a time.

Every score is from the searching seat, whose style also judges the rival's replies. The table is
used for a cut-off only at the same ply of the same pass, so a finished pass equals plain minimax.
"""

import functools
import math
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, NamedTuple

from playertwo.core.model.steps import PLAYING, UNSEEN, Steps
from playertwo.core.model.traits import Traits
from playertwo.core.params import Number
from playertwo.core.rules import End
from playertwo.core.scorer import Candidate
from playertwo.search.base import NOT_A_NUMBER, Root, Search
from playertwo.search.chooser import UNLIMITED
from playertwo.search.ranking import Ranking
from playertwo.search.scoring import WIN, ending_score, ending_terms

_INDICES_ARE_SAFE = True  # see core/native/link.py
#: Forcing moves are followed at most this far past the depth.
FORCING_PLIES = 16
MOST_PLIES = 0xFFFF
_TABLE_DEPTH = 2  # with fewer moves to go, the table costs more time than it saves
_INF = math.inf


class Plies(NamedTuple):
    """The search's own stack. Each field has an item for each ply."""

    #: How many moves have been tried, and how many there are.
    tries: Any
    counts: Any
    #: 1 if the searching seat is to move.
    sides: Any
    #: The window, and the best score and move so far.
    lows: Any
    highs: Any
    bests: Any
    best_moves: Any
    #: The move that last caused a cut-off, and 1 if it did so twice running.
    killers: Any
    repeats: Any
    #: The best line, as a row of bookmarks for each ply; and the ply at which it ends.
    paths: Any
    ends: Any
    #: For the selective search: the moves still to go; how the current move is being searched; and
    #: the depth and the lower end of the window with which the ply began.
    lefts: Any
    ways: Any
    asked: Any
    floors: Any


class Pass(NamedTuple):
    """What stays the same through one pass of iterative deepening."""

    depth: int
    #: No line goes further, however forcing.
    last_ply: int
    seat: int
    #: Numbers of the style.
    draw: float
    margin: float


def _build_loop(steps: Steps) -> Callable[..., tuple[int, int, bool]]:
    legal, forcing, descend = steps.legal, steps.forcing, steps.descend
    outcome, turn, value = steps.outcome, steps.turn, steps.value
    recall, remember = steps.recall, steps.remember
    promote, alike, bookmark = steps.promote, steps.alike, steps.bookmark

    def advance(
        memory: Any, moves: Any, table: Any, plies: Plies, this: Pass, ply: int, nodes: int
    ) -> tuple[int, int, bool]:
        """Search up to `nodes` nodes below the move at ply 0.

        Returns the ply to go on from, the nodes spent, and whether any line was cut short.
        """
        tries, counts, sides = plies.tries, plies.counts, plies.sides
        lows, highs, bests, best_moves = plies.lows, plies.highs, plies.bests, plies.best_moves
        killers, repeats, paths, ends = plies.killers, plies.repeats, plies.paths, plies.ends
        depth, last_ply, seat, draw = this.depth, this.last_ply, this.seat, this.draw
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
                descend(memory, ply, row[tried])
                below = end = ply + 1
                result = outcome(memory, below)
                if result != PLAYING:
                    score = draw if result == End.DRAW else ending_score(result, seat, below)
                elif below == last_ply:
                    score, cut_short = value(memory, below, seat), True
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
                        else:
                            listed = legal(memory, below)
                            if listed == 0:
                                score = value(memory, below, seat)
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
                    if listed and alpha < beta and score == score:
                        tries[ply], lows[ply], highs[ply], bests[ply] = tried, low, high, best
                        ply, tried, count, ours, row = below, 0, listed, ours_next, moves[below]
                        counts[ply], sides[ply], ends[ply] = listed, ours, ply
                        low, high, best = alpha, beta, score
                        continue
                if score != score:  # NaN
                    return NOT_A_NUMBER, spent, cut_short
            elif ply == 0:
                break
            else:
                # 4. This ply is done. A score outside its first window is only a bound.
                score, end, above = best, ends[ply], ply - 1
                low, high, best = lows[above], highs[above], bests[above]
                if ply + _TABLE_DEPTH <= depth:
                    lower = score if score > low else -_INF
                    upper = score if score < high else _INF
                    remember(memory, ply, table, this_pass + ply, lower, upper, best_moves[ply])
                ply = above
                tried, count, ours, row = tries[ply], counts[ply], sides[ply] == 1, moves[ply]

            # 5. Credit the move being tried.
            if (score > best) if ours else (score < best):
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


class _Scored(NamedTuple):
    """A root move's value and line of bookmarks. With no line, the value is an upper bound."""

    value: float
    line: Sequence[Any]


class AlphaBeta(Search):
    name = "alpha-beta"
    numbers: ClassVar[Sequence[Number]] = (
        Number("depth", 64, 1, 64, "The most moves looked ahead, whatever the level allows"),
        Number("draw", 0.0, -1e9, 1e9, "Worth of a draw; below 0 it takes risks to avoid one"),
    )
    plain_nodes_per_frame = 50
    _build = staticmethod(_build_loop)
    _ply: int

    @staticmethod
    def accepts(traits: Traits) -> bool:
        return traits.seats <= 2 and not (traits.chance or traits.real_time)

    def ranking(self) -> Ranking:
        """The deepest finished pass, or else as much of the first as is done."""
        depth, found = self._kept or (self._pass.depth, self._found)
        scored = [found[index] for index in range(len(found))]
        values = [each.value for each in scored]
        explain = functools.partial(_explain, self._root, scored)
        bounds = frozenset(index for index, each in enumerate(scored) if not each.line)
        return Ranking(
            self._moves, values, depth, self.nodes, self._fallback(values), explain, bounds
        )

    def _set_up(self) -> None:
        self._forcing_plies = FORCING_PLIES if self._model.has("forcing_moves") else 0
        width = self._deepest() + self._forcing_plies + 1
        self._bind(self._build, width - 1)
        states, array = self._states, self._states.array
        self._plies = Plies(
            tries=array(width, int),
            counts=array(width, int),
            sides=array(width, int),
            lows=array(width, float),
            highs=array(width, float),
            bests=array(width, float),
            best_moves=array(width, object),
            killers=array(width, object),
            repeats=array(width, int),
            paths=array(width * width, object),
            ends=array(width, int),
            lefts=array(width, int),
            ways=array(width, int),
            asked=array(width, int),
            floors=array(width, float),
        )
        nothing = Pass(depth=1, last_ply=1, seat=0, draw=0.0, margin=0.0)
        self._loop(states.memory, states.moves, states.table(1), self._plies, nothing, 0, 0)

    def _begin(self) -> None:
        request, rules, plies = self._request, self._model.rules, self._plies
        self._table = self._states.table(min(max(rules.max_positions, 0), request.budget))
        #: The root's moves, for the stack's own copy of the state.
        self._tried = list(self._states.moves[0][: len(self._moves)])
        if self._tried:
            plies.killers[:] = [self._tried[0]] * len(plies.killers)
        plies.repeats[:] = [0] * len(plies.repeats)
        self._kept: tuple[int, dict[int, _Scored]] | None = None
        self._order = list(range(len(self._moves)))
        self._known_wins = {
            self._model.index_of(move, self._moves, request.state): length
            for move, length in rules.known_wins(request.state).items()
        }
        self._finished = not self._moves
        self._goal = min(request.style["depth"], self._deepest())
        # With no budget every pass will finish, and every other one is enough to order the next.
        self._stride = 2 if request.budget == UNLIMITED else 1
        self._begin_pass(int(self._goal - 1) % self._stride + 1)

    def _work(self, limit: int) -> bool:
        states, plies = self._states, self._plies
        while not self._finished:
            self._ply, spent, cut_short = self._loop(
                states.memory,
                states.moves,
                self._table,
                plies,
                self._pass,
                self._ply,
                limit - self.nodes,
            )
            self._count(self._ply, spent)
            self._cut_short |= cut_short
            if not plies.tries[0]:
                return False
            line = states.to_list(plies.paths[: plies.ends[0]])
            self._found[self._order[len(self._found)]] = _Scored(float(plies.bests[0]), line)
            if len(self._found) < len(self._moves):
                self._begin_move()
            else:
                self._end_pass()
        return True

    def _last_ply(self, depth: int) -> int:
        return depth + self._forcing_plies

    def _begin_pass(self, depth: int) -> None:
        style = self._request.style
        self._pass = Pass(
            depth=depth,
            last_ply=self._last_ply(depth),
            seat=self._request.seat,
            draw=float(style["draw"]),
            margin=float(style.get("margin", 0)),
        )
        self._cut_short = False
        #: By the root move's index.
        self._found: dict[int, _Scored] = {}
        if self._moves:
            self._begin_move()

    def _begin_move(self) -> None:
        plies, found = self._plies, self._found
        index = self._order[len(found)]
        floor = -_INF
        if found and not self._request.exact:
            leader = min(found, key=lambda each: (-found[each].value, each))
            floor = found[leader].value
            if index < leader:  # it would win a tie
                floor = math.nextafter(floor, -_INF)
        self._states.moves[0][0] = self._tried[index]
        self._ply = plies.tries[0] = plies.ends[0] = 0
        plies.counts[0] = plies.sides[0] = 1
        plies.lows[0], plies.highs[0], plies.bests[0] = floor, _INF, -_INF
        if index in self._known_wins:  # so it needs no search
            plies.bests[0] = WIN - self._known_wins[index]
            plies.paths[0] = self._states.bookmark(0, self._tried[index])
            plies.tries[0] = plies.ends[0] = 1

    def _end_pass(self) -> None:
        found, depth, exact = self._found, self._pass.depth, self._request.exact
        self._kept = (depth, found)
        self._order.sort(key=lambda index: (-found[index].value, index))
        wanted = self._order if exact else self._order[:1]
        proved = all(abs(found[index].value) >= WIN - depth for index in wanted)
        forced = not exact and (len(self._moves) == 1 or self._known_wins)
        if proved or forced or not self._cut_short or depth >= self._goal:
            self._finished = True
        else:
            self._begin_pass(depth + self._stride)


def _explain(root: Root, scored: list[_Scored], index: int) -> Candidate:
    move = root.moves[index]
    if index >= len(scored):
        return Candidate(move, None, (move,), {})
    value, bookmarks = scored[index]
    if not bookmarks:
        return Candidate(move, value, (move,), {})
    line = list(root.model.follow(root.request.state, bookmarks))
    terms = ending_terms(value)
    if not terms:
        drawn = root.model.outcome(line[-1].after) is not None
        terms = {"draw": value} if drawn else dict(root.value_terms(line[-1].after))
    return Candidate(move, value, (move, *(each.move for each in line[1:])), terms)
