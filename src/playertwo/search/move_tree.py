"""A tree of sequences of moves, for games in which a position's moves differ from deal to deal.

A node is found by its parent and its move's code, through a hash table with open addressing. A slot
is in use only if its node points back to it, so emptying the tree costs nothing.
"""

from typing import NamedTuple

from playertwo.core.model.steps import StateStack
from playertwo.core.model.storage import (
    Floats,
    Ints,
)

_INDICES_ARE_SAFE = True  # see core/native/link.py
#: In place of a node.
NOWHERE = -1
ROOT = 0


class MoveTree(NamedTuple):
    """The nodes' arrays, and a hash table from a parent and a move to its child."""

    #: One item: the nodes in use.
    size: Ints
    slots: Ints
    # The rest have an item for each node.
    slot: Ints
    parent: Ints
    code: Ints
    #: The simulations that have made its move, and those in which that move was legal.
    visits: Ints
    offers: Ints
    #: A row for each node: each seat's results in those simulations, added up.
    totals: Floats
    regret: Floats


def new_tree(states: StateStack, room: int, seats: int) -> MoveTree:
    return MoveTree(
        size=states.array(1, int),
        slots=states.array(room + room // 2 + 1, int),  # a third stay free
        slot=states.array(room, int),
        parent=states.array(room, int),
        code=states.array(room, int),
        visits=states.array(room, int),
        offers=states.array(room, int),
        totals=states.array(room * seats, float),
        regret=states.array(room, float),
    )


def clear_tree(tree: MoveTree) -> None:
    tree.size[0] = 1
    _clear_node(tree, ROOT)


def child_of(tree: MoveTree, parent: int, code: int, adds: bool) -> int:
    """NOWHERE if it is not in the tree, and is not to be added or has no room.

    `parent` may be any number but NOWHERE, so that a search can keep other lists of moves too.
    """
    if parent == NOWHERE:
        return NOWHERE
    slots, size = tree.slots, tree.size[0]
    # The numbers are primes, and small enough for the sum to be exact in a double.
    slot = (parent * 40_507 + code % 1_000_003 * 92_821) % len(slots)
    node = slots[slot]
    while 0 < node < size and tree.slot[node] == slot:
        if tree.code[node] == code and tree.parent[node] == parent:
            return int(node)
        slot = slot + 1 if slot + 1 < len(slots) else 0
        node = slots[slot]
    if not adds or size == len(tree.parent):
        return NOWHERE
    slots[slot], tree.size[0] = size, size + 1
    tree.slot[size], tree.parent[size], tree.code[size] = slot, parent, code
    _clear_node(tree, size)
    return int(size)


def _clear_node(tree: MoveTree, node: int) -> None:
    tree.visits[node] = tree.offers[node] = 0
    tree.regret[node] = 0.0
    seats = len(tree.totals) // len(tree.parent)
    for index in range(node * seats, (node + 1) * seats):
        tree.totals[index] = 0.0
