"""The tree of Monte Carlo tree search: choosing a child, crediting a result, and settling a node.

A result has two numbers for each seat. Its *share* of a win runs from 0 to 1. Its *gain* is in the
game's own units: a lead in points, or the value of a solo position. A node is *settled* once its
result is known exactly, because the game has ended or because all of its children are settled.
"""

import math
from typing import Any, NamedTuple

from playertwo.core.model.steps import PLAYING
from playertwo.core.native.bits import highest_bit
from playertwo.core.rng import random_below

_INDICES_ARE_SAFE = True  # see core/native/link.py
#: In place of a seat.
CHANCE = -1
_UNTRIED = 1e300  # as a mean, it has a child tried before any other is tried again
_FINE = 1 << 30  # the steps of a random fraction


class Tree(NamedTuple):
    """Each field has an item for each node. The root is node 0, and siblings are adjacent."""

    parent: Any
    #: Its first child, and how many it has.
    first: Any
    count: Any
    #: The seat to move.
    mover: Any
    #: A bookmark of the move that leads to it.
    move: Any
    visits: Any
    #: The mean share and gain of the seat that made that move.
    share: Any
    gain: Any
    #: How little is known of it, 1 / sqrt(visits); or if chance leads to it, its odds.
    weight: Any
    #: 1 if it is settled. Then `results` has a row for it, with each seat's share and then gain.
    settled: Any
    results: Any
    #: If it is certain, the outcome; and in how many moves.
    proof: Any
    distance: Any
    #: The settled child that the present simulation would have taken, or else 0.
    passed: Any


def clear_node(tree: Tree, node: int, parent: int, move: Any, odds: float) -> None:
    tree.parent[node], tree.move[node], tree.weight[node] = parent, move, odds
    tree.count[node] = tree.visits[node] = tree.settled[node] = 0
    tree.share[node], tree.gain[node], tree.proof[node] = _UNTRIED, 0.0, PLAYING


def select(tree: Tree, node: int, exploration: float, per_gain: float) -> int:
    """UCT, with a whole-number logarithm so that every machine chooses alike."""
    share, gain, weight = tree.share, tree.gain, tree.weight
    chosen = start = tree.first[node]
    scale, top = exploration * math.sqrt(0.7 * (highest_bit(tree.visits[node]) + 1)), -math.inf
    for child in range(start, start + tree.count[node]):
        urge = share[child] + scale * weight[child]
        if per_gain:
            urge += per_gain * gain[child]
        if urge > top:
            chosen, top = child, urge
            if urge >= _UNTRIED:
                break
    return int(chosen)


def draw_child(tree: Tree, node: int, rng: int) -> tuple[int, int]:
    """One of chance's moves, by its odds; and the generator's next state."""
    start, count, whole = tree.first[node], tree.count[node], 0.0
    for child in range(start, start + count):
        whole += tree.weight[child]
    left, rng = random_fraction(rng, whole)
    for child in range(start, start + count - 1):
        left -= tree.weight[child]
        if left < 0:
            return child, rng
    return start + count - 1, rng


def random_fraction(rng: int, whole: float) -> tuple[float, int]:
    step, rng = random_below(rng, _FINE)
    return whole * step / _FINE, rng


def least_tried(tree: Tree, node: int) -> int:
    """Among its children that are not settled, of which there must be one."""
    chosen = 0
    for child in range(tree.first[node], tree.first[node] + tree.count[node]):
        if not tree.settled[child] and (chosen == 0 or tree.visits[child] < tree.visits[chosen]):
            chosen = child
    return chosen


def credit(tree: Tree, node: int, result: Any, per_gain: float, keeps_best: bool) -> None:
    """Pass a result up from a node to the root. `result` is a row, which this overwrites.

    There is nothing to learn from a settled child, so a simulation that chose one has gone to a
    sibling. Above their parent, it still counts as having taken the child that it chose.
    """
    width = len(result)
    while node:
        above = tree.parent[node]
        _count_visit(tree, node, tree.mover[above], result, keeps_best)
        known = tree.passed[above]
        if tree.settled[node] and _settle(tree, above, width, per_gain):
            known = above
        if known or tree.settled[above]:
            for index in range(width):
                result[index] = tree.results[known * width + index]
            if known != above:
                _count_visit(tree, known, tree.mover[above], result, keeps_best)
        node = above
    tree.visits[0] += 1


def _count_visit(tree: Tree, node: int, mover: int, result: Any, keeps_best: bool) -> None:
    visits = tree.visits[node] = tree.visits[node] + 1
    if mover == CHANCE:
        return
    share, gain = result[mover], result[len(result) // 2 + mover]
    tree.weight[node] = 1 / math.sqrt(visits)
    if visits == 1 or tree.settled[node]:
        tree.share[node], tree.gain[node] = share, gain
        if tree.proof[node] != PLAYING and share == 0:  # a certain loss is never worth a visit
            tree.weight[node] = 0.0
    else:
        tree.share[node] += (share - tree.share[node]) / visits
        if keeps_best:
            tree.gain[node] = max(tree.gain[node], gain)
        else:
            tree.gain[node] += (gain - tree.gain[node]) / visits


def _settle(tree: Tree, node: int, width: int, per_gain: float) -> bool:
    """Settle a node if its mover has a certain win, or if every child is settled.

    It takes the mean result of the mover's best moves, or of chance's by their odds. Its outcome is
    certain if all of theirs are alike.
    """
    mover, start, end = tree.mover[node], tree.first[node], tree.first[node] + tree.count[node]
    winner, is_open, top = 0, False, -math.inf
    for child in range(start, end):
        if not tree.settled[child]:
            is_open = True
        elif mover != CHANCE:
            top = max(top, tree.share[child] + per_gain * tree.gain[child])
            if tree.proof[child] == mover and (
                winner == 0 or tree.distance[child] < tree.distance[winner]
            ):
                winner = child
    if winner:
        start, end = winner, winner + 1
    elif is_open:
        return False
    results, row, whole = tree.results, node * width, 0.0
    for index in range(width):
        results[row + index] = 0.0
    tree.distance[node] = 0
    for child in range(start, end):
        if mover == CHANCE or winner or tree.share[child] + per_gain * tree.gain[child] == top:
            odds = tree.weight[child] if mover == CHANCE else 1.0
            for index in range(width):
                results[row + index] += odds * results[child * width + index]
            is_alike = whole == 0 or tree.proof[node] == tree.proof[child]
            tree.proof[node] = tree.proof[child] if is_alike else PLAYING
            tree.distance[node] = max(tree.distance[node], tree.distance[child] + 1)
            whole += odds
    for index in range(width):
        results[row + index] /= whole
    tree.settled[node] = 1
    return True
