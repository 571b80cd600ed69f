"""The tree of Monte Carlo tree search: choosing a child, crediting a result, and settling a node.

A node is *settled* once its result is known exactly, because the game has ended or because all of
its children are settled. `playouts` says what a result's share and gain are.
"""

import math
from typing import NamedTuple

from playertwo.core.model.steps import PLAYING
from playertwo.core.model.storage import (
    Bookmark,
    Floats,
    Ints,
    Items,
)
from playertwo.core.native.bits import highest_bit
from playertwo.search.playouts import CHANCE, random_fraction

_INDICES_ARE_SAFE = True  # see core/native/link.py
#: What a node keeps of the gains that come through it.
NO_GAINS, MEAN_GAINS, BEST_GAINS = range(3)
_UNTRIED = 1e300  # as a mean, it has a child tried before any other is tried again


class Tree(NamedTuple):
    """Each field has an item for each node. The root is node 0, and siblings are adjacent."""

    parent: Ints
    #: Its first child, and how many it has.
    first: Ints
    children: Ints
    #: The seat to move.
    mover: Ints
    #: The move that leads to it.
    move: Items[Bookmark]
    visits: Ints
    #: The mean share and gain of the seat that made that move.
    share: Floats
    gain: Floats
    #: How little is known of it, 1 / sqrt(visits); or if chance leads to it, its odds.
    weight: Floats
    #: 1 if it is settled. Then `results` has a row for it, with each seat's share and then gain.
    settled: Ints
    results: Floats
    #: If it is certain, the outcome; and in how many moves.
    proof: Ints
    distance: Ints
    #: The settled child that the present simulation would have taken, or else 0.
    passed: Ints


def clear_nodes(tree: Tree, start: int, count: int, parent: int) -> None:
    parents, counts, visits, settled = tree.parent, tree.children, tree.visits, tree.settled
    share, gain, weight, proof = tree.share, tree.gain, tree.weight, tree.proof
    for node in range(start, start + count):
        parents[node], share[node], proof[node] = parent, _UNTRIED, PLAYING
        counts[node] = visits[node] = settled[node] = 0
        gain[node] = weight[node] = 0.0


def select(tree: Tree, node: int, exploration: float, per_gain: float) -> int:
    """UCT, with a whole-number logarithm so that every machine chooses alike."""
    share, weight = tree.share, tree.weight
    chosen = start = tree.first[node]
    scale, top = exploration * math.sqrt(0.7 * (highest_bit(tree.visits[node]) + 1)), -math.inf
    for child in range(start, start + tree.children[node]):
        urge = share[child] + scale * weight[child]
        if per_gain:
            urge += per_gain * tree.gain[child]
        if urge > top:
            chosen, top = child, urge
    return int(chosen)


def draw_child(tree: Tree, node: int, rng: int) -> tuple[int, int]:
    """One of chance's moves, by its odds; and the generator's next state."""
    start, count, whole = tree.first[node], tree.children[node], 0.0
    for child in range(start, start + count):
        whole += tree.weight[child]
    left, rng = random_fraction(rng, whole)
    for child in range(start, start + count - 1):
        left -= tree.weight[child]
        if left < 0:
            return child, rng
    return start + count - 1, rng


def least_tried(tree: Tree, node: int) -> int:
    """Among its children that are not settled, of which there must be one."""
    chosen = 0
    for child in range(tree.first[node], tree.first[node] + tree.children[node]):
        if not tree.settled[child] and (chosen == 0 or tree.visits[child] < tree.visits[chosen]):
            chosen = child
    return chosen


def credit(tree: Tree, node: int, result: Floats, per_gain: float, gains: int) -> None:
    """Pass a result up from a node to the root. `result` is a row, which this overwrites.

    There is nothing to learn from a settled child, so a simulation that chose one has gone to a
    sibling. Above their parent, it still counts as having taken the child that it chose.
    """
    parents, visits, shares, settled = tree.parent, tree.visits, tree.share, tree.settled
    while node:
        above = parents[node]
        count = visits[node] = visits[node] + 1
        mover, passed = tree.mover[above], tree.passed[above]
        if mover != CHANCE:
            share, is_first = result[mover], count == 1 or settled[node] > 0
            shares[node] = share if is_first else shares[node] + (share - shares[node]) / count
            # A certain loss is never worth another visit.
            is_lost = is_first and share == 0 and tree.proof[node] != PLAYING
            tree.weight[node] = 0.0 if is_lost else 1 / math.sqrt(count)
            if gains != NO_GAINS:
                _credit_gain(tree, node, result[len(result) // 2 + mover], is_first, gains)
        if settled[node] and node != passed and _settle(tree, node, len(result), per_gain):
            _load_result(tree, above, result)
        elif passed and node != passed:
            _load_result(tree, passed, result)
            above = passed
        node = above
    visits[0] += 1


def _credit_gain(tree: Tree, node: int, gain: float, is_first: bool, gains: int) -> None:
    if is_first:
        tree.gain[node] = gain
    elif gains == BEST_GAINS:
        tree.gain[node] = max(tree.gain[node], gain)
    else:
        tree.gain[node] += (gain - tree.gain[node]) / tree.visits[node]


def _load_result(tree: Tree, node: int, result: Floats) -> None:
    for index in range(len(result)):
        result[index] = tree.results[node * len(result) + index]


def _settle(tree: Tree, latest: int, width: int, per_gain: float) -> bool:
    """Settle a child's parent, if its mover has a certain win or if every child is settled.

    It takes the mean result of the mover's best moves, or of chance's by their odds. Its outcome is
    certain if all of theirs are alike.
    """
    node = tree.parent[latest]
    mover, start, end = tree.mover[node], tree.first[node], tree.first[node] + tree.children[node]
    if not tree.settled[end - 1] and (tree.settled[node] or tree.proof[latest] != mover):
        return bool(tree.settled[node])  # nothing has changed, and there may be many to look at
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
