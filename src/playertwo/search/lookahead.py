"""Look-ahead over one player's own moves, to any depth.

A line scores `reward + depth_weight * (the rest of the line)`, and at its end the position's value.
Where chance moves, the rest is the mean over its moves, which do not count towards the depth.
The search keeps its own stack, so it can stop after any node and go on later with the same result.
"""

import functools
import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar, NamedTuple, TypeAlias

from playertwo.core.model.steps import PLAYING, StateStack, Steps
from playertwo.core.model.storage import (
    Floats,
    Ints,
    Memory,
    MoveLists,
)
from playertwo.core.model.traits import Traits
from playertwo.core.params import Number
from playertwo.core.rules import End
from playertwo.core.score import LARGEST_ESTIMATE, as_estimate, is_decisive, lost_in, won_in
from playertwo.core.scorer import Candidate
from playertwo.core.variables import Move, State
from playertwo.search.base import Root, Search
from playertwo.search.chance import Means, add_outcome, begin_mean, mean_of, new_means
from playertwo.search.chooser import UNLIMITED
from playertwo.search.ranking import Ranking

_INDICES_ARE_SAFE = True  # see core/native/link.py
_END = -1  # closes a line that is shorter than the depth
#: Moves of chance in a row are followed until they have this many outcomes in all.
_MOST_OUTCOMES = 10_000

#: A move of a line and the terms that it earns; or None, and those of the position at its end.
Term: TypeAlias = tuple[Any, Mapping[str, float]]


class Plies(NamedTuple):
    """The search's own stack."""

    #: For each ply: the move being tried, how many there are, its reward and the best score so far.
    tries: Ints
    counts: Ints
    rewards: Floats
    bests: Floats
    #: For each ply, the best line so far: a row with the index of each of its moves.
    paths: Ints
    #: For each move at the top ply: its score, and its line as such a row.
    values: Floats
    lines: Ints


class ChancePlies(NamedTuple):
    """More of it, for a game with chance."""

    #: For each ply: the ply at which its lines end; and if chance moves, the number of outcomes of
    #: this run of its moves, or else 0.
    horizons: Ints
    outcomes: Ints
    means: Means


class Pass(NamedTuple):
    """What stays the same through one search to a fixed depth."""

    #: The ply whose moves are scored, and the ply at which lines without chance end.
    top: int
    depth: int
    depth_weight: float
    seat: int
    win_worth: float = 0.0


def new_plies(states: StateStack, plies: int, moves: int) -> Plies:
    array = states.array
    return Plies(
        tries=array(plies, int),
        counts=array(plies, int),
        rewards=array(plies, float),
        bests=array(plies, float),
        paths=array(plies * plies, int),
        values=array(moves, float),
        lines=array(moves * plies, int),
    )


def new_chance_plies(states: StateStack, plies: int) -> ChancePlies:
    return ChancePlies(states.array(plies, int), states.array(plies, int), new_means(states, plies))


def build_loop(steps: Steps) -> Callable[..., tuple[int, int]]:
    expand, descend, earned = steps.follow_ups, steps.descend, steps.reward
    value, points = steps.value, steps.points
    has_chance, for_points, chance_moves, odds = (
        steps.has_chance,
        steps.for_points,
        steps.chance_moves,
        steps.odds,
    )

    def expand_with_chance(memory: Memory, luck: ChancePlies, ply: int) -> int:
        count = chance_moves(memory, ply)
        luck.outcomes[ply] = count * max(luck.outcomes[ply - 1], 1)
        if count == 0:
            return expand(memory, ply, ply + 1 == luck.horizons[ply])
        begin_mean(luck.means, ply)
        has_room = luck.horizons[ply] + 1 < len(luck.horizons)
        return count if has_room and luck.outcomes[ply - 1] <= _MOST_OUTCOMES else 0

    def advance(
        memory: Memory,
        moves: MoveLists,
        plies: Plies,
        luck: ChancePlies,
        this: Pass,
        ply: int,
        nodes: int,
    ) -> tuple[int, int]:
        """Score the moves at the top ply, for up to `nodes` nodes. `luck` is the ChancePlies.

        Returns the ply to go on from, and the nodes spent.
        """
        trying, count, reward, best = plies.tries, plies.counts, plies.rewards, plies.bests
        paths, values, lines = plies.paths, plies.values, plies.lines
        top, depth, depth_weight, seat = this.top, this.depth, this.depth_weight, this.seat
        horizon, spent = depth, 0
        if has_chance:
            luck.horizons[top], luck.outcomes[top] = depth, 0
        while True:
            if trying[ply] < count[ply]:
                # 1. Try the next move, and go down if the line can be continued.
                if spent == nodes:
                    return ply, spent
                spent += 1
                move = moves[ply][trying[ply]]
                result = descend(memory, ply, move)
                reward[ply] = earned(memory, ply, move)
                below = ply + 1
                if has_chance:
                    horizon = luck.horizons[below] = luck.horizons[ply] + (luck.outcomes[ply] > 0)
                if below < horizon and result == PLAYING:
                    if has_chance:
                        count[below] = expand_with_chance(memory, luck, below)
                    else:
                        count[below] = expand(memory, below, below + 1 == depth)
                    if count[below]:
                        ply = below
                        trying[ply], best[ply] = 0, -math.inf
                        continue
                # 2. The line ends here.
                if below < depth:
                    paths[below * depth + below] = _END
                if result == PLAYING or (result == End.DRAW and not for_points):
                    score = value(memory, below, seat)
                elif for_points:
                    score = points(memory, below, seat)
                else:
                    score = won_in(below) if result == seat else lost_in(below)
            elif ply == top:
                return ply, spent
            else:
                # 3. Every move at this ply is done: go up with the best, or with the mean.
                score = best[ply]
                if has_chance and luck.outcomes[ply]:
                    score = mean_of(luck.means, ply)
                    if ply < depth:
                        paths[ply * depth + ply] = _END
                ply -= 1

            # 4. Credit the move being tried. Only a strictly better score replaces the best.
            by_chance = has_chance and luck.outcomes[ply] > 0
            if -LARGEST_ESTIMATE <= score <= LARGEST_ESTIMATE:
                score = reward[ply] + (score if by_chance else depth_weight * score)
                if not -LARGEST_ESTIMATE <= score <= LARGEST_ESTIMATE:
                    score = as_estimate(score)
            if by_chance:
                add_outcome(luck.means, ply, odds(memory, ply, trying[ply]), score, this.win_worth)
            elif ply == top:
                values[trying[top]] = score
                _keep_line(lines, trying[top] * depth, paths, top, trying[top], depth)
            elif score > best[ply]:
                best[ply] = score
                if ply < depth:
                    _keep_line(paths, ply * depth, paths, ply, trying[ply], depth)
            trying[ply] += 1

    return advance


def _keep_line(target: Ints, row: int, paths: Ints, ply: int, index: int, depth: int) -> None:
    target[row + ply] = index
    for later in range(ply + 1, depth):
        target[row + later] = paths[(ply + 1) * depth + later]


class Lookahead(Search[State, Move]):
    """It deepens one move at a time, and keeps the deepest finished pass."""

    name = "look-ahead"
    hooks = ("follow_ups",)
    numbers: ClassVar[Sequence[Number]] = (
        Number("depth", 2, 1, 8, "Moves looked ahead"),
        Number("depth_weight", 1.0, 0, 10, "Worth of each later move; above 1 it prefers to wait"),
    )
    plain_nodes_per_frame = 100
    needs_budget = False
    rewards = True
    _ply: int

    @staticmethod
    def accepts(traits: Traits) -> bool:
        return traits.seats == 1 and not (traits.chance or traits.real_time)

    def ranking(self) -> Ranking[Move]:
        """The deepest finished pass, or else as much of the first as is done."""
        plies = self._plies
        ranking = self._kept or self._rank(self._states.to_list(plies.values[: plies.tries[0]]))
        return ranking if ranking.nodes == self.nodes else replace(ranking, nodes=self.nodes)

    def _set_up(self) -> None:
        depth = self._deepest()
        self._memory = self._bind_loop(depth)
        self._plies = new_plies(self._states, depth, 0)
        self._luck = new_chance_plies(self._states, 0)

    def prepare(self) -> None:
        self._loop(
            self._memory, self._states.moves, self._plies, self._luck, Pass(0, 1, 1.0, 0), 0, 0
        )

    def _bind_loop(self, plies: int) -> Memory:
        """Returns the loop's memory."""
        self._bind(build_loop, plies)
        return self._states.memory

    def _needs_every_pass(self) -> bool:
        """With no budget, the shallower passes serve only to break ties."""
        return self._budget != UNLIMITED or not self._model.ties_to_first

    def _begin(self) -> None:
        self._goal = min(int(self._request.style["depth"]), len(self._plies.tries))
        self._kept: Ranking[Move] | None = None
        self._begin_pass(1 if self._needs_every_pass() else self._goal)

    def _work(self, limit: int) -> bool:
        while True:
            self._ply, spent = self._loop(
                self._memory,
                self._states.moves,
                self._plies,
                self._luck,
                self._pass,
                self._ply,
                limit - self.nodes,
            )
            self.nodes += spent
            if self._plies.tries[0] < len(self._moves):
                return False
            values = self._states.to_list(self._plies.values)
            self._reorder(values)
            self._kept = self._rank(values)
            if self._pass.depth == self._goal:
                return True
            self._begin_pass(self._pass.depth + 1)

    def _begin_pass(self, depth: int) -> None:
        request, array, count = self._request, self._states.array, len(self._moves)
        self._pass = Pass(0, depth, float(request.style["depth_weight"]), request.seat)
        self._ply = self._plies.tries[0] = 0
        self._plies.counts[0] = count
        # New ones, since the last pass's ranking keeps its lines.
        self._plies = self._plies._replace(
            values=array(count, float), lines=array(count * depth, int)
        )

    def _rank(self, values: list[float]) -> Ranking[Move]:
        plies, depth = self._plies, self._pass.depth
        explain = functools.partial(
            _explain, self._root, type(self)._walk, values, plies.lines, depth
        )
        return self._ranking_of(values, depth, explain)

    @staticmethod
    def _walk(root: Root[State, Move], choices: Sequence[int], depth: int) -> Iterator[Term]:
        """Play a line again. Yields each move and its terms, then None and the last position's."""
        model, state = root.model, root.request.state
        for ply, choice in enumerate(choices):
            move = listed_at(root, state, ply, depth)[choice]
            before, state = state, model.play(state, move)
            yield move, model.rules.reward(before, move, state, root.request.style)
        yield None, root.last_terms(state)


def listed_at(root: Root[State, Move], state: State, ply: int, depth: int) -> Sequence[Any]:
    """The moves that the search tried at this ply of a line."""
    last = ply + 1 == depth and root.evaluator is None
    return list(root.model.rules.follow_ups(state, last)) if ply else root.moves


def line_terms(root: Root[State, Move], parts: Iterable[Mapping[str, float]]) -> dict[str, float]:
    """Add up the terms of each move of a line, and then those of its last position."""
    terms, weight = dict[str, float](), 1.0
    for part in parts:
        for name, value in part.items():
            terms[name] = terms.get(name, 0.0) + weight * as_estimate(float(value))
        weight *= root.request.style["depth_weight"]
    return terms


def _explain(
    root: Root[State, Move],
    walk: Callable[[Root, Sequence[int], int], Iterator[Term]],
    values: list[float],
    lines: Ints,
    depth: int,
    index: int,
) -> Candidate[Move]:
    choices = [*lines[index * depth : (index + 1) * depth], _END]
    walked = list(walk(root, choices[: choices.index(_END)], depth))
    line = tuple(move for move, _ in walked if move is not None)
    terms = {} if is_decisive(values[index]) else line_terms(root, (part for _, part in walked))
    return Candidate(line[0], values[index], line, terms)
