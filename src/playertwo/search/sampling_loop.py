"""The simulations of a search that may not see the whole state.

Each one deals a state that fits the view, walks down the tree by the search's own `Policy`, plays
on at random, and credits its moves with the result.
"""

from collections.abc import Callable
from typing import NamedTuple

from playertwo.core.model.steps import PLAYING, Steps
from playertwo.core.model.storage import (
    Floats,
    Ints,
    Memory,
    MoveLists,
)
from playertwo.core.rng import random_below
from playertwo.search.move_tree import NOWHERE, MoveTree, child_of
from playertwo.search.playouts import CHANCE, Scores, build_draw, build_scoring

_INDICES_ARE_SAFE = True  # see core/native/link.py
#: The most moves down the tree, less those that complete a round.
DEEPEST = 48
SEEDS = 1 << 30


class Walk(NamedTuple):
    """Where the present simulation is. The first fields have one item each."""

    rng: Ints
    simulations: Ints
    #: The root moves that have been made once, to see what the features think of them.
    glanced: Ints
    #: The index of its root move; the moves that it has made in all, and down the tree.
    choice: Ints
    played: Ints
    depth: Ints
    #: Whether it is still in the tree, and whether the features have judged its root move yet.
    in_tree: Ints
    is_judged: Ints
    #: The sum of the squares of the searching seat's results.
    squares: Floats
    #: For each move down the tree: the node that it was made from, and the seat that made it.
    path: Ints
    movers: Ints
    #: Each seat's result, in points or in wins, where 0 is an even game.
    results: Floats


class RootMoves(NamedTuple):
    """Each field has an item for each of the searching seat's moves."""

    nodes: Ints
    #: The value that the features gave the position after it, added up over so many deals.
    judgements: Floats
    judged: Ints
    #: The simulations in which it won at once.
    wins: Ints
    #: In a mixed strategy, its chance in each simulation, added up.
    weights: Floats


class Options(NamedTuple):
    """What stays the same through one search."""

    seat: int
    seed: int
    horizon: int
    exploration: float
    instinct: float
    #: The share of simulations in which rivals are taken to keep to their habits.
    adapts: float


class Policy(NamedTuple):
    """Each is given (tree, walk, root moves, its own notes, options) first."""

    #: Sets `walk.rng` for a new simulation, and may settle `walk.choice`.
    begin: Callable[..., None]
    #: (memory, moves, count): the index of the move for the seat to move at ply 1.
    choose: Callable[..., int]
    #: After the nodes on the path have been credited with `walk.results`.
    learn: Callable[..., None]


def build_loop(steps: Steps, policy: Policy, has_rounds: bool) -> Callable[..., int]:
    legal, fork, make, turn = steps.legal, steps.fork, steps.advance, steps.turn
    deal, code, pending, value = steps.deal, steps.code, steps.pending, steps.value
    has_chance, chance_moves, has_values = steps.has_chance, steps.chance_moves, steps.has_values
    for_points, seats = steps.for_points, steps.seats
    begin, choose, learn = policy
    score_ending, score_horizon = build_scoring(steps)
    draw_outcome = build_draw(steps)

    def credit(memory: Memory, tree: MoveTree, walk: Walk, scores: Scores, seat: int) -> None:
        results, totals = walk.results, tree.totals
        for each in range(seats):
            share = scores.result[each] - 0.5
            results[each] = scores.result[seats + each] + share / (scores.per_gain[0] or 1.0)
        for step in range(walk.depth[0] + 1):
            node = walk.path[step]
            if node != NOWHERE:
                tree.visits[node] += 1
                for each in range(seats):
                    totals[node * seats + each] += results[each]
        walk.squares[0] += results[seat] * results[seat]
        walk.simulations[0] += 1

    def advance(
        memory: Memory,
        moves: MoveLists,
        tree: MoveTree,
        walk: Walk,
        root: RootMoves,
        notes: object,
        scores: Scores,
        options: Options,
        nodes: int,
    ) -> int:
        """Make `nodes` moves. Returns that number."""
        seat, horizon = options.seat, options.horizon
        played, in_tree, rng = walk.played[0], walk.in_tree[0], walk.rng[0]
        for _ in range(nodes):
            if played == 0:
                begin(tree, walk, root, notes, options)
                seed, rng = random_below(walk.rng[0], SEEDS)
                deal(memory, 0, seed)
                fork(memory, 0)
                walk.depth[0], walk.is_judged[0], in_tree = 0, 0, 1
            outcomes = chance_moves(memory, 1) if has_chance else 0
            count = outcomes or legal(memory, 1)
            played, result = played + 1, PLAYING

            if in_tree and count:
                # 1. Down the tree, as far as the first node that is new.
                depth = walk.depth[0]
                if has_chance and outcomes:
                    walk.movers[depth] = CHANCE
                    index, rng = draw_outcome(memory, count, rng)
                else:
                    walk.movers[depth], walk.rng[0] = turn(memory, 1), rng
                    index = choose(tree, walk, root, notes, options, memory, moves, count)
                    rng = walk.rng[0]
                move = moves[1][index]
                node = child_of(tree, walk.path[depth], code(memory, 1, move), True)
                walk.path[depth + 1], walk.depth[0] = node, depth + 1
                result = make(memory, 1, move)
                if has_rounds and result == PLAYING and pending(memory, 1):
                    continue
                in_tree = int(node != NOWHERE and tree.visits[node] > 0 and depth < DEEPEST)
                if not walk.is_judged[0]:
                    choice, walk.is_judged[0] = walk.choice[0], 1
                    root.wins[choice] += result == seat and not for_points
                    if has_values:
                        root.judgements[choice] += value(memory, 1, seat)
                        root.judged[choice] += 1
                    if walk.glanced[0] < len(root.nodes):
                        walk.glanced[0] += 1
                        if result == PLAYING:
                            played = 0
                            continue
            elif count:
                # 2. On at random.
                if has_chance and outcomes:
                    index, rng = draw_outcome(memory, count, rng)
                else:
                    index, rng = random_below(rng, count)
                result = make(memory, 1, moves[1][index])
            if result == PLAYING and count and played - walk.depth[0] < horizon:
                continue

            # 3. Back up.
            if result == PLAYING:
                score_horizon(memory, scores)
            else:
                score_ending(memory, scores, result)
            credit(memory, tree, walk, scores, seat)
            learn(tree, walk, root, notes, options)
            played, walk.rng[0] = 0, rng
        walk.played[0], walk.in_tree[0], walk.rng[0] = played, in_tree, rng
        return nodes

    return advance


def instincts(root: RootMoves, out: Floats) -> None:
    """For each root move, from 0 for the one that the features like least to 1 for the best."""
    count = len(root.nodes)
    lowest = highest = root.judgements[0] / max(root.judged[0], 1)
    for index in range(count):
        out[index] = root.judgements[index] / max(root.judged[index], 1)
        lowest, highest = min(lowest, out[index]), max(highest, out[index])
    is_level = highest - lowest <= 1e-9 * max(1.0, abs(highest))
    for index in range(count):
        out[index] = 0.0 if is_level else (out[index] - lowest) / (highest - lowest)
