"""Alpha-beta for two players, by iterative deepening. `alphabeta_loop` searches each root move."""

import functools
import math
from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from playertwo.core.model.storage import (
    Bookmark,
    StackMove,
)
from playertwo.core.model.traits import Traits
from playertwo.core.params import Number
from playertwo.core.score import Score, as_estimate, is_decisive, is_within, unpack, won_in
from playertwo.core.scorer import Candidate
from playertwo.core.variables import Move, State
from playertwo.search.alphabeta_loop import Pass, Plies, build_loop
from playertwo.search.base import Root, Search, adding_up_to
from playertwo.search.chance import WIN_WORTH, new_means
from playertwo.search.chooser import UNLIMITED
from playertwo.search.ranking import Ranking

#: Forcing moves are followed at most this far past the depth.
FORCING_PLIES = 16
#: Unless the style gives it, a win is worth this many times the largest estimate so far.
_WIN_WORTH = 2

DEPTH = Number("depth", 64, 1, 64, "The most moves looked ahead, whatever the level allows")
DRAW = Number(
    "draw", 0.0, -1e9, 1e9, "Worth of a draw, against an even game; below 0 it avoids one"
)


class _Scored(NamedTuple):
    """A root move's packed score and line of bookmarks. With no line, it is an upper bound."""

    value: float
    line: Sequence[Bookmark]
    #: Whether every line that bears on it was followed to the end of the game.
    is_complete: bool

    @property
    def is_proved(self) -> bool:
        """Whether it wins or loses. To be no better than a win proves nothing."""
        return is_decisive(self.value) and (self.value < 0 or bool(self.line))


class AlphaBeta(Search[State, Move]):
    """Runs the passes, and keeps the root moves' scores between them."""

    name = "alpha-beta"
    hooks = ("forcing_moves", "known_wins")
    numbers: ClassVar[Sequence[Number]] = (DEPTH, DRAW, WIN_WORTH)
    plain_nodes_per_frame = 50
    _build = staticmethod(build_loop)
    _ply: int

    @staticmethod
    def accepts(traits: Traits) -> bool:
        is_duel = traits.seats == 2 and traits.has_rivals and not (traits.points and traits.chance)
        return (traits.seats == 1 or is_duel) and not traits.real_time

    def ranking(self) -> Ranking[Move]:
        """The deepest finished pass, with any wins and losses that the next one has proved."""
        scored = self._kept.copy()
        for index, each in self._found.items():
            if scored and each.is_proved and not (scored[index].is_proved and not each.line):
                scored[index] = each
        scores = list(map(self._score, scored))
        values = [unpack(each.value).value for each in scored]
        explain = functools.partial(_explain, self._root, scored, scores)
        ranking = self._ranking_of(values, self._depth, explain)
        ranking.bounds = frozenset(index for index, each in enumerate(scored) if not each.line)
        ranking.special = dict(enumerate(scores))
        ranking.has_all_replies = self._depth > 1 or self._is_solved
        ranking.even = self._even if self._model.traits.has_rivals else None
        return ranking

    def _score(self, scored: _Scored) -> Score:
        traits = self._model.traits
        if is_decisive(scored.value):
            score = unpack(scored.value, len(scored.line))
            return score if scored.is_proved else Score(score.value)
        is_level = scored.is_complete and scored.line and traits.has_rivals
        if is_level and (not traits.chance or self._ends_at_once(scored)):
            return Score(scored.value, "draw", len(scored.line))
        return Score(scored.value)

    def _ends_at_once(self, scored: _Scored) -> bool:
        first = next(self._model.follow(self._request.state, scored.line))
        return self._model.outcome(first.after) is not None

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
            best_moves=array(width, StackMove),
            killers=array(width, StackMove),
            repeats=array(width, int),
            paths=array(width * width, Bookmark),
            ends=array(width, int),
            lefts=array(width, int),
            ways=array(width, int),
            asked=array(width, int),
            floors=array(width, float),
            by_chance=array(width, int),
            means=new_means(states, width),
            largest=array(1, float),
        )

    def prepare(self) -> None:
        states = self._states
        nothing = Pass(depth=1, last_ply=1, seat=0, draw=0.0, win_worth=0.0, margin=0.0)
        self._loop(states.memory, states.moves, states.table(1), self._plies, nothing, 0, 0)

    def _begin(self) -> None:
        request, rules, plies = self._request, self._model.rules, self._plies
        self._table = self._states.table(min(max(rules.max_positions, 0), self._budget))
        #: The root's moves, for the stack's own copy of the state.
        self._tried = list(self._states.moves[0][: len(self._moves)])
        if self._tried:
            plies.killers[:] = [self._tried[0]] * len(plies.killers)
        plies.repeats[:] = plies.by_chance[:] = [0] * len(plies.repeats)
        plies.largest[0] = 1.0
        #: The deepest finished pass, and its depth.
        self._kept: list[_Scored] = []
        self._depth = 0
        self._known_wins = {
            self._model.index_of(move, self._moves, request.state): length
            for move, length in rules.known_wins(request.state).items()
        }
        self._finished, self._is_solved = not self._moves, False
        self._goal = min(request.style["depth"], self._deepest())
        self._even, self._is_lopsided = 0.0, self._model.traits.has_rivals
        self._sample_even(request.state)
        # With no budget every pass will finish, and every other one is enough to order the next.
        self._stride = 2 if self._budget == UNLIMITED and not self._model.traits.chance else 1
        first = int(self._goal - 1) % self._stride + 1
        # Forcing moves could use up a budget before every move had been seen; depth 0 has none.
        self._begin_pass(0 if self._forcing_plies and self._budget != UNLIMITED else first)

    def _work(self, limit: int) -> bool:
        states, plies = self._states, self._plies
        while not self._finished:
            until = min(limit, self._sample_at) if self.nodes < self._sample_at else limit
            self._ply, spent, cut_short = self._loop(
                states.memory,
                states.moves,
                self._table,
                plies,
                self._pass,
                self._ply,
                until - self.nodes,
            )
            self.nodes += spent
            self._cut_short |= cut_short
            self._move_cut_short |= cut_short
            if spent and self.nodes == self._sample_at and self._ply:
                self._sample_even(states.state_at(self._ply))
            if plies.tries[0]:
                self._end_move()
            elif self.nodes == limit:
                return False
        return True

    def _sample_even(self, state: State) -> None:
        """Learn what an even game is worth. To a lopsided style that is not 0, and it drifts as the
        game goes on. So it is taken from near the horizon: the mean of both seats' values there.
        """
        model, style = self._model, self._request.style
        if self._is_lopsided:
            first = model.value(self._evaluator, style, state, 0)
            second = model.value(self._evaluator, style, state, 1)
            self._is_lopsided = first == second or first != -second
            # They are equal if an evaluator ignores the seat, and then this says nothing.
            if first != second and math.isfinite(first + second):
                self._even = as_estimate((first + second) / 2)

    def _last_ply(self, depth: int) -> int:
        return depth + self._forcing_plies

    def _begin_pass(self, depth: int) -> None:
        style = self._request.style
        self._next_depth = depth
        self._pass = Pass(
            depth=max(depth, 1),
            last_ply=self._last_ply(depth) if depth else 1,
            seat=self._request.seat,
            draw=as_estimate(self._even + style["draw"]),
            win_worth=float(style.get("win_worth") or _WIN_WORTH * self._plies.largest[0]),
            margin=float(style.get("margin", 0)),
        )
        self._cut_short = False
        #: The count of nodes at which the pass's first line has nearly reached the horizon.
        self._sample_at = self.nodes + depth - 1 if self._is_lopsided else 0
        #: By the root move's index.
        self._found: dict[int, _Scored] = {}
        self._leader = -1
        if self._moves:
            self._begin_move()

    def _begin_move(self) -> None:
        plies, index = self._plies, self._order[len(self._found)]
        floor = -math.inf
        if self._found and not self._request.exact:
            floor = self._found[self._leader].value
            if self._model.ties_to_first and index < self._leader:  # it would win a tie
                floor = math.nextafter(floor, -math.inf)
        self._states.moves[0][0] = self._tried[index]
        self._ply = plies.tries[0] = plies.ends[0] = 0
        plies.counts[0] = plies.sides[0] = 1
        plies.lows[0], plies.highs[0], plies.bests[0] = floor, math.inf, -math.inf
        self._move_cut_short = False
        if index in self._known_wins:  # so it needs no search
            plies.bests[0] = won_in(self._known_wins[index])
            plies.paths[0] = self._states.bookmarks(0, [0])[0]
            plies.tries[0] = plies.ends[0] = 1

    def _end_move(self) -> None:
        plies, found = self._plies, self._found
        index, line = self._order[len(found)], self._states.to_list(plies.paths[: plies.ends[0]])
        # Through the table, a move also depends on those that were searched before it.
        is_complete = not (self._move_cut_short if len(line) == 1 else self._cut_short)
        found[index] = _Scored(float(plies.bests[0]), line, is_complete)
        if line:  # so it has beaten the floor, if there was one
            self._leader = index
        if len(found) < len(self._moves):
            self._begin_move()
        else:
            self._end_pass()

    def _end_pass(self) -> None:
        exact, depth = self._request.exact, self._next_depth
        kept = self._kept = [self._found[index] for index in range(len(self._moves))]
        self._depth = depth
        self._reorder([each.value for each in kept])
        wanted = self._order if exact else self._order[:1]
        is_settled = all(is_within(kept[index].value, self._pass.depth) for index in wanted)
        is_known = bool(self._known_wins) and not exact
        self._is_solved = is_settled or is_known or not self._cut_short
        if self._is_solved or depth >= self._goal:
            self._finished = True
        else:
            self._begin_pass(depth + self._stride)


def _explain(
    root: Root[State, Move], scored: list[_Scored], scores: list[Score], index: int
) -> Candidate[Move]:
    move, value = root.moves[index], scores[index].value
    line = list(root.model.follow(root.request.state, scored[index].line))
    terms: dict[str, float] = {}
    if line and not scores[index].proved:
        is_drawn = root.model.outcome(line[-1].after) is not None and root.model.traits.has_rivals
        terms = (
            {"draw": value} if is_drawn else adding_up_to(value, root.last_terms(line[-1].after))
        )
    return Candidate(move, value, tuple(each.move for each in line), terms)
