"""Alpha-beta for two players, deepening a move at a time.

Every score is from the searching seat, whose style also judges the rival's replies. The table is
used for a cut-off only at the same ply of the same pass, so a finished pass equals plain minimax.
"""

import functools
import math
from collections.abc import Callable, Sequence
from typing import Any, ClassVar

from playertwo.core.native.rules import play_listed
from playertwo.core.params import Number
from playertwo.core.rules import End, Rules, Style
from playertwo.core.scorer import Candidate
from playertwo.search.base import NOT_A_NUMBER, UNLIMITED, Search
from playertwo.search.line import PLAYING, UNSEEN, Steps
from playertwo.search.ranking import Ranking
from playertwo.search.scoring import WIN, Evaluator, ending_score, ending_terms, value_terms

_INDICES_ARE_SAFE = True  # see core/native/link.py
#: Forcing moves are followed at most this far past the depth.
FORCING_PLIES = 16
MOST_PLIES = 0xFFFF
_TABLE_DEPTH = 2  # with fewer moves to go, the table costs more time than it saves
_INF = math.inf


def _build_loop(steps: Steps) -> Callable[..., tuple[int, int, bool]]:
    legal, forcing, descend = steps.legal, steps.forcing, steps.descend
    outcome, turn, value = steps.outcome, steps.turn, steps.value
    recall, remember = steps.recall, steps.remember

    def advance(
        memory: Any,
        moves: Any,
        table: Any,
        stack: Any,
        ply: int,
        depth: int,
        last_ply: int,
        seat: int,
        draw: float,
        nodes: int,
    ) -> tuple[int, int, bool]:
        """Search up to `nodes` nodes below the move at ply 0.

        Returns the ply to go on from, the nodes spent, and whether any line was cut short.
        """
        # For each ply: how many moves have been tried, and how many there are; 1 if they are ours;
        # the window; the best score and move; the move that last caused a cut-off, and 1 if it did
        # so twice running; and (in a row of `width` items) the best line, with the ply at which it
        # ends. The current ply's are in local variables, and are put back on leaving it.
        tries, counts, sides, lows, highs, bests, best_moves, killers, repeats, paths, ends = stack
        width, spent, cut_short = len(ends), 0, False
        this_pass = depth * (MOST_PLIES + 1)  # plus the ply, it stamps an entry in the table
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
                                promote(moves[below], listed, hint)
                            elif repeats[below] or below + 1 == depth:
                                promote(moves[below], listed, killers[below])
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
                    repeats[ply] = int(killers[ply] == row[tried])
                    killers[ply], tried = row[tried], count
                elif low < score < high:
                    low, high = (score, high) if ours else (low, score)
                    paths[ply * width + ply], ends[ply] = row[tried], end
                    for later in range(ply + 1, end):
                        paths[ply * width + later] = paths[(ply + 1) * width + later]
            tried += 1
        tries[ply], lows[ply], highs[ply], bests[ply] = tried, low, high, best
        return ply, spent, cut_short

    return advance


def promote(moves: Any, count: int, move: Any) -> None:
    """Bring a move to the front if it is there, and keep the order of the others."""
    for index in range(count):
        if moves[index] == move:
            found = moves[index]
            for later in range(index, 0, -1):
                moves[later] = moves[later - 1]
            moves[0] = found
            return


class AlphaBeta(Search):
    name = "alpha-beta"
    numbers: ClassVar[Sequence[Number]] = (
        Number("depth", 64, 1, 64, "The most moves looked ahead, whatever the level allows"),
        Number("draw", 0.0, -1e9, 1e9, "Worth of a draw; below 0 it takes risks to avoid one"),
    )
    plain_nodes_per_frame = 50
    _build = staticmethod(_build_loop)
    #: The kinds of any further rows of the stack.
    _more_stack: tuple[type, ...] = ()

    def __init__(self, rules: Rules[Any, Any], evaluator: Evaluator | None = None) -> None:
        super().__init__(rules, evaluator)
        self._forcing_plies = FORCING_PLIES if rules.declares("forcing_moves") else 0
        plies = self._deepest() + self._forcing_plies
        line, width = self._bind(self._build, plies), plies + 1
        kinds = (int, int, int, float, float, float, object, object, int)
        self._stack = (
            *(line.numbers(width, kind) for kind in kinds),
            line.numbers(width * width, object),
            *(line.numbers(width, kind) for kind in (int, *self._more_stack)),
        )
        self._ply = 0
        # With no moves loaded this searches nothing, but it compiles now rather than in a frame.
        self._loop(
            line.memory,
            line.moves,
            line.table(1),
            self._stack,
            0,
            1,
            1,
            0,
            self._numbers(0.0, 0.0),
            0,
        )

    def ranking(self) -> Ranking:
        """The deepest finished pass, or else as much of the first as is done."""
        depth, found = self._kept or (self._depth, self._found)
        scored = [found[index] for index in range(len(found))]
        values = [value for value, _ in scored]
        root = (self._rules, self._evaluator, self._state, self._style, self._seat)
        explain = functools.partial(_explain, *root, self._moves, scored)
        bounds = frozenset(index for index, (_, line) in enumerate(scored) if not line)
        return Ranking(
            self._moves, values, depth, self.nodes, self._fallback(values), explain, bounds
        )

    def _begin(self) -> None:
        self._table = self._line.table(min(max(self._rules.max_positions, 0), self._budget))
        killers, repeats = self._stack[7:9]
        killers[:] = [self._moves[0] if self._moves else killers[0]] * len(killers)
        repeats[:] = [0] * len(repeats)
        self._kept: tuple[int, dict[int, tuple[float, tuple[Any, ...]]]] | None = None
        self._order = list(range(len(self._moves)))
        self._known_wins = self._rules.known_wins(self._state)
        self._finished = not self._moves
        self._goal = min(self._style["depth"], self._deepest())
        # With no budget every pass will finish, and every other one is enough to order the next.
        self._stride = 2 if self._budget == UNLIMITED else 1
        self._begin_pass(int(self._goal - 1) % self._stride + 1)

    def _work(self, limit: int) -> bool:
        line, stack = self._line, self._stack
        trying, _, _, _, _, best, *_, paths, ends = stack[:11]
        numbers = self._numbers(float(self._style["draw"]), float(self._style.get("margin", 0)))
        while not self._finished:
            self._ply, spent, cut_short = self._loop(
                *(line.memory, line.moves, self._table, stack, self._ply, self._depth),
                *(self._last_ply(), self._seat, numbers, limit - self.nodes),
            )
            self._count(self._ply, spent)
            self._cut_short |= cut_short
            if not trying[0]:
                return False
            path = paths[: ends[0]]
            moves = tuple(path if isinstance(path, list) else path.tolist())
            self._found[self._order[len(self._found)]] = (float(best[0]), moves)
            if len(self._found) < len(self._moves):
                self._begin_move()
            else:
                self._end_pass()
        return True

    def _last_ply(self) -> int:
        return self._depth + self._forcing_plies

    def _numbers(self, draw: float, margin: float) -> Any:
        """Those of the style that the loop takes."""
        return draw

    def _begin_pass(self, depth: int) -> None:
        self._depth, self._cut_short = depth, False
        #: By index: each root move's value and line. With no line, the value is an upper bound.
        self._found: dict[int, tuple[float, tuple[Any, ...]]] = {}
        if self._moves:
            self._begin_move()

    def _begin_move(self) -> None:
        trying, count, sign, low, high, best, *_, paths, ends = self._stack[:11]
        index = self._order[len(self._found)]
        floor = -_INF
        if self._found and not self._exact:
            leader = min(self._found, key=lambda each: (-self._found[each][0], each))
            floor = self._found[leader][0]
            if index < leader:  # it would win a tie
                floor = math.nextafter(floor, -_INF)
        self._line.moves[0][0] = self._moves[index]
        self._ply = trying[0] = ends[0] = 0
        count[0] = sign[0] = 1
        low[0], high[0], best[0] = floor, _INF, -_INF
        if self._known_wins and self._moves[index] in self._known_wins:  # so it needs no search
            best[0], paths[0] = WIN - self._known_wins[self._moves[index]], self._moves[index]
            trying[0] = ends[0] = 1

    def _end_pass(self) -> None:
        found, depth = self._found, self._depth
        self._kept = (depth, found)
        self._order.sort(key=lambda index: (-found[index][0], index))
        wanted = self._order if self._exact else self._order[:1]
        proved = all(abs(found[index][0]) >= WIN - depth for index in wanted)
        forced = not self._exact and (len(self._moves) == 1 or self._known_wins)
        if proved or forced or not self._cut_short or depth >= self._goal:
            self._finished = True
        else:
            self._begin_pass(depth + self._stride)


def _explain(
    rules: Rules[Any, Any],
    evaluator: Evaluator | None,
    state: Any,
    style: Style,
    seat: int,
    moves: Sequence[Any],
    scored: list[tuple[float, tuple[Any, ...]]],
    index: int,
) -> Candidate:
    value, line = scored[index] if index < len(scored) else (None, ())
    if value is None or not line:
        return Candidate(moves[index], value, (moves[index],), {})
    for move in line:
        state = play_listed(rules)(state, move)
    terms = ending_terms(value)
    if not terms:
        drawn = rules.outcome(state) is not None
        terms = (
            {"draw": value} if drawn else dict(value_terms(rules, evaluator, style, state, seat))
        )
    return Candidate(line[0], value, line, terms)
