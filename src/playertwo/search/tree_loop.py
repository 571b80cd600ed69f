"""The simulations of Monte Carlo tree search.

A simulation walks down the tree, plays on at random, and credits its moves with the result. If the
game has not ended by the horizon, the features share the win out.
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
from playertwo.search.playouts import CHANCE, Scores, build_draw, build_scoring
from playertwo.search.tree_nodes import (
    BEST_GAINS,
    MEAN_GAINS,
    NO_GAINS,
    Tree,
    clear_nodes,
    credit,
    draw_child,
    least_tried,
    select,
)

_INDICES_ARE_SAFE = True  # see core/native/link.py
_MOST_REDRAWS = 3


class Progress(NamedTuple):
    """Each field has one item."""

    #: Where the simulation is: a node, and then so many random moves on.
    node: Ints
    played: Ints
    #: 1 more than the index of a random move that is to be made next; or minus those drawn again.
    looked: Ints
    rng: Ints
    #: The nodes in the tree, and the root moves that have been made once to see if they end it.
    size: Ints
    glanced: Ints
    simulations: Ints


class Options(NamedTuple):
    """What stays the same through one search."""

    horizon: int
    exploration: float
    #: Whether to go on after the root is won, until every move has been tried.
    tries_all: bool


def build_loop(steps: Steps) -> Callable[..., tuple[bool, int]]:
    legal, fork, make, turn = steps.legal, steps.fork, steps.advance, steps.turn
    has_chance, chance_moves, odds = steps.has_chance, steps.chance_moves, steps.odds
    bookmark, revisit, for_points = steps.bookmark, steps.revisit, steps.for_points
    descend, points, restores_states = steps.descend, steps.points, steps.restores_states
    begin_playout = steps.begin_playout
    score_ending, score_horizon = build_scoring(steps)
    draw_outcome = build_draw(steps)
    keeps_best, has_gains = steps.keeps_best, steps.has_gains

    def expand(memory: Memory, moves: MoveLists, tree: Tree, node: int, size: int) -> int:
        """Give a node its children, if there is room. Returns the tree's new size."""
        outcomes = chance_moves(memory, 1) if has_chance else 0
        listed = outcomes or legal(memory, 1)
        if size + listed > len(tree.parent):
            return size
        tree.first[node], tree.children[node] = size, listed
        tree.mover[node] = CHANCE if outcomes else turn(memory, 1)
        clear_nodes(tree, size, listed, node)
        move = tree.move
        for index in range(listed):
            move[size + index] = bookmark(memory, 1, moves[1][index])
        for index in range(outcomes):
            tree.weight[size + index] = odds(memory, 1, index)
        return size + listed

    def look_first(
        memory: Memory, moves: MoveLists, progress: Progress, scores: Scores, index: int
    ) -> None:
        """A random move that would end the game with no new best score is drawn again.

        Otherwise few play-outs would get past the first pitfall of a puzzle.
        """
        is_over = descend(memory, 1, moves[1][index]) != PLAYING
        is_wasted = is_over and points(memory, 2, 0) <= scores.highest[0]
        if is_wasted and progress.looked[0] > -_MOST_REDRAWS:
            progress.looked[0] -= 1
        else:
            progress.looked[0] = index + 1

    def advance(
        memory: Memory,
        moves: MoveLists,
        tree: Tree,
        progress: Progress,
        scores: Scores,
        options: Options,
        nodes: int,
    ) -> tuple[bool, int]:
        """Make up to `nodes` moves. Returns whether the root is settled, and the moves made.

        The state at ply 1 is that of `node`, and then `played` random moves on.
        """
        count, visits, settled, passed = tree.children, tree.visits, tree.settled, tree.passed
        node, played = progress.node[0], progress.played[0]
        rng, size, glanced = progress.rng[0], progress.size[0], progress.glanced[0]
        horizon, exploration = options.horizon, options.exploration
        root_moves, spent, is_done = count[0], 0, False
        gains = BEST_GAINS if keeps_best else MEAN_GAINS if has_gains else NO_GAINS
        while spent < nodes and not is_done:
            spent += 1
            if played == 0:
                if node == 0:
                    fork(memory, 0)
                elif count[node] == 0 and visits[node]:
                    size = expand(memory, moves, tree, node, size)
            if played == 0 and count[node]:
                # 1. Down the tree. First of all, each root move is made to see if it ends the game.
                is_glance, passed[node] = glanced < root_moves, 0
                if is_glance:
                    child = glanced = glanced + 1
                elif has_chance and tree.mover[node] == CHANCE:
                    child, rng = draw_child(tree, node, rng)
                else:
                    child = select(
                        tree, node, exploration, scores.per_gain[0] if has_gains else 0.0
                    )
                if settled[child]:
                    passed[node], child = child, least_tried(tree, node)
                node = child
                if restores_states and count[node]:
                    continue
                result = make(memory, 1, revisit(memory, 1, tree.move[node]))
                if result == PLAYING:
                    if is_glance:
                        node = 0
                        is_done = glanced == root_moves and settled[0] > 0 and not options.tries_all
                    continue
            else:
                # 2. On at random.
                if has_chance and played == 0:
                    begin_playout(memory)
                listed = chance_moves(memory, 1) if has_chance else 0
                if has_chance and listed:
                    index, rng = draw_outcome(memory, listed, rng)
                elif keeps_best and progress.looked[0] > 0:
                    listed, index, progress.looked[0] = 1, progress.looked[0] - 1, 0
                else:
                    listed = legal(memory, 1)
                    index, rng = random_below(rng, listed)
                    if keeps_best and listed > 1:
                        look_first(memory, moves, progress, scores, index)
                        continue
                played, result = played + 1 if listed else horizon, PLAYING
                if listed:
                    result = make(memory, 1, moves[1][index])
                if result == PLAYING and played < horizon:
                    continue

            # 3. Back up.
            if result == PLAYING:
                score_horizon(memory, scores)
            else:
                score_ending(memory, scores, result)
                if played == 0:
                    _settle_ending(tree, node, scores.result, PLAYING if for_points else result)
            credit(tree, node, scores.result, scores.per_gain[0], gains)
            node = played = 0
            progress.simulations[0] += 1
            if settled[0] and glanced == root_moves:
                untried = least_tried(tree, 0)
                is_done = not (options.tries_all and untried and visits[untried] == 0)
        progress.node[0], progress.played[0] = node, played
        progress.rng[0], progress.size[0], progress.glanced[0] = rng, size, glanced
        return is_done, spent

    return advance


def _settle_ending(tree: Tree, node: int, result: Floats, proof: int) -> None:
    tree.settled[node], tree.proof[node], tree.distance[node] = 1, proof, 0
    for index in range(len(result)):
        tree.results[node * len(result) + index] = result[index]
