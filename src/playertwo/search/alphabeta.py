"""Alpha-beta for two players, deepening a move at a time.

Every score is from the searching seat, whose style also judges the rival's replies. The table is
used for a cut-off only at the same ply of the same pass, so a finished pass equals plain minimax.
"""

import functools
import math
from collections.abc import Callable, Sequence
from typing import Any

from playertwo.core.params import Number
from playertwo.core.rules import End, Rules, Style
from playertwo.search.base import NOT_A_NUMBER, Search
from playertwo.search.line import PLAYING, UNSEEN, Steps, play_listed
from playertwo.search.ranking import Candidate, Ranking
from playertwo.search.scoring import WIN, Evaluator, ending_score, ending_terms, value_terms

#: Forcing moves are followed at most this far past the depth.
FORCING_PLIES = 16
_PLIES_IN_A_STAMP = 1 << 16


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
        # For each ply: the move being tried and how many there are; 1 for our move or -1 for the
        # rival's; the window; the best score and move; the move that last caused a cut-off; and
        # (in a row of `width` items) the best line, with the ply at which it ends.
        trying, count, sign, low, high, best, best_move, killer, paths, ends = stack
        width = len(ends)
        spent, cut_short = 0, False
        while True:
            if trying[ply] < count[ply]:
                # 1. Try the next move.
                if spent == nodes:
                    return ply, spent, cut_short
                spent += 1
                descend(memory, ply, moves[ply][trying[ply]])
                below = ply + 1
                ends[below] = below
                alpha, beta, listed = low[ply], high[ply], 0
                result = outcome(memory, below)
                if result != PLAYING:
                    score = draw if result == End.DRAW else ending_score(result, seat, below)
                elif below < depth:
                    # 2. Within the depth: unless the table settles it, list the likeliest first.
                    stamp, lower, upper, hint = recall(memory, below, table)
                    known = stamp == depth * _PLIES_IN_A_STAMP + below
                    if known and (lower >= beta or upper <= alpha):
                        score = lower if lower >= beta else upper
                    else:
                        listed = legal(memory, below)
                        _promote(moves[below], listed, killer[below])
                        if stamp != UNSEEN:
                            _promote(moves[below], listed, hint)
                        sign[below] = 1 if turn(memory, below) == seat else -1
                        score = -sign[below] * math.inf if listed else value(memory, below, seat)
                else:
                    # 3. Past it: the player to move may stand pat, or make a forcing move.
                    cut_short = True
                    score = value(memory, below, seat)
                    if below < last_ply and forcing(memory, below):
                        choices = legal(memory, below)
                        listed = forcing(memory, below)
                        sign[below] = 1 if turn(memory, below) == seat else -1
                        if listed == choices:
                            score = -sign[below] * math.inf
                        if sign[below] > 0:
                            alpha = max(alpha, score)
                        else:
                            beta = min(beta, score)
                if math.isnan(score):
                    return NOT_A_NUMBER, spent, cut_short
                if listed and alpha < beta:
                    ply = below
                    trying[ply], count[ply], best[ply] = 0, listed, score
                    low[ply], high[ply] = alpha, beta
                    continue
            elif ply == 0:
                return ply, spent, cut_short
            else:
                # 4. This ply is done. A score outside its first window is only a bound.
                score = best[ply]
                if ply < depth:
                    lower = score if score > low[ply - 1] else -math.inf
                    upper = score if score < high[ply - 1] else math.inf
                    stamp = depth * _PLIES_IN_A_STAMP + ply
                    remember(memory, ply, table, stamp, lower, upper, best_move[ply])
                ply -= 1

            # 5. Credit the move being tried.
            ours, tried = sign[ply] > 0, trying[ply]
            trying[ply] = tried + 1
            if (score > best[ply]) if ours else (score < best[ply]):
                move = moves[ply][tried]
                best[ply], best_move[ply] = score, move
                if low[ply] < score < high[ply]:
                    (low if ours else high)[ply] = score
                    paths[ply * width + ply] = move
                    ends[ply] = ends[ply + 1]
                    for later in range(ply + 1, ends[ply]):
                        paths[ply * width + later] = paths[(ply + 1) * width + later]
                elif (score >= high[ply]) == ours:
                    killer[ply], trying[ply] = move, count[ply]

    return advance


def _promote(moves: Any, count: int, move: Any) -> None:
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
    numbers = (
        Number("depth", 64, 1, 64, "The most moves looked ahead, whatever the level allows"),
        Number("draw", 0.0, -1e9, 1e9, "Worth of a draw; below 0 it takes risks to avoid one"),
    )
    plain_nodes_per_frame = 50

    def __init__(self, rules: Rules[Any, Any], evaluator: Evaluator | None = None) -> None:
        super().__init__(rules, evaluator)
        self._forcing_plies = FORCING_PLIES if rules.declares("forcing_moves") else 0
        plies = self._deepest() + self._forcing_plies
        line, width = self._bind(_build_loop, plies), plies + 1
        kinds = (int, int, int, float, float, float, object, object)
        self._stack = (
            *(line.numbers(width, kind) for kind in kinds),
            line.numbers(width * width, object),
            line.numbers(width, int),
        )
        self._ply = 0
        # With no moves loaded this searches nothing, but it compiles now rather than in a frame.
        self._loop(line.memory, line.moves, line.table(1), self._stack, 0, 1, 1, 0, 0.0, 0)

    def ranking(self) -> Ranking:
        """The deepest finished pass, or else as much of the first as is done."""
        depth, found = self._kept or (1, self._found)
        scored = [found[index] for index in range(len(found))]
        values = [value for value, _ in scored]
        root = (self._rules, self._evaluator, self._state, self._style, self._seat)
        explain = functools.partial(_explain, *root, self._moves, scored)
        bounds = frozenset(index for index, (_, line) in enumerate(scored) if not line)
        return Ranking(
            self._moves, values, depth, self.nodes, self._fallback(values), explain, bounds
        )

    def _begin(self) -> None:
        self._table = self._line.table(min(self._rules.max_positions, self._budget))
        killers = self._stack[7]
        killers[:] = [self._moves[0] if self._moves else killers[0]] * len(killers)
        self._kept: tuple[int, dict[int, tuple[float, tuple[Any, ...]]]] | None = None
        self._order = list(range(len(self._moves)))
        self._finished = not self._moves
        self._goal = min(self._style["depth"], self._deepest())
        self._begin_pass(1)

    def _work(self, limit: int) -> bool:
        line, stack = self._line, self._stack
        trying, _, _, _, _, best, _, _, paths, ends = stack
        while not self._finished:
            self._ply, spent, cut_short = self._loop(
                *(line.memory, line.moves, self._table, stack, self._ply, self._depth),
                *(self._depth + self._forcing_plies, self._seat, float(self._style["draw"])),
                limit - self.nodes,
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

    def _begin_pass(self, depth: int) -> None:
        self._depth, self._cut_short = depth, False
        #: By index: each root move's value and line. With no line, the value is an upper bound.
        self._found: dict[int, tuple[float, tuple[Any, ...]]] = {}
        if self._moves:
            self._begin_move()

    def _begin_move(self) -> None:
        trying, count, sign, low, high, best, _, _, _, ends = self._stack
        index = self._order[len(self._found)]
        floor = -math.inf
        if self._found and not self._exact:
            leader = min(self._found, key=lambda each: (-self._found[each][0], each))
            floor = self._found[leader][0]
            if index < leader:  # it would win a tie
                floor = math.nextafter(floor, -math.inf)
        self._line.moves[0][0] = self._moves[index]
        self._ply = trying[0] = ends[0] = 0
        count[0] = sign[0] = 1
        low[0], high[0], best[0] = floor, math.inf, -math.inf

    def _end_pass(self) -> None:
        found, depth = self._found, self._depth
        self._kept = (depth, found)
        self._order.sort(key=lambda index: (-found[index][0], index))
        wanted = self._order if self._exact else self._order[:1]
        proved = all(abs(found[index][0]) >= WIN - depth for index in wanted)
        forced = len(self._moves) == 1 and not self._exact
        if proved or forced or not self._cut_short or depth >= self._goal:
            self._finished = True
        else:
            self._begin_pass(depth + 1)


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
    if rules.outcome(state) is None:
        terms = dict(value_terms(rules, evaluator, style, state, seat))
    else:
        terms = ending_terms(value) or {"draw": value}
    return Candidate(line[0], value, line, terms)
