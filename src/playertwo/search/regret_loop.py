"""The policy of Monte Carlo tree search with regret matching (Lanctot, Lisy and Winands, 2013).

At the start of each round, every seat has its own list of *options*: nodes that are found by the
round and the seat, and so cannot depend on what the others choose. A seat draws an option by its
regret, which is how much better it would have done by always choosing that one.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

from playertwo.core.errors import UnfitDealError
from playertwo.core.model.steps import Steps
from playertwo.core.model.storage import (
    Floats,
    Ints,
    Memory,
    MoveLists,
)
from playertwo.core.rng import random_below
from playertwo.search.move_tree import NOWHERE, ROOT, MoveTree, child_of
from playertwo.search.playouts import CHANCE, random_fraction
from playertwo.search.sampling_loop import Options, Policy, RootMoves, Walk, build_loop

_INDICES_ARE_SAFE = True  # see core/native/link.py


class Notes(NamedTuple):
    """What this policy keeps beside the shared tree."""

    #: For each move down the tree: the step at which its round began, the option that was chosen,
    #: where its seat's options end in `offered`, and whether that seat is to learn from it.
    began: Ints
    chosen: Ints
    ends: Ints
    learns: Ints
    #: The options that were legal, for one step after another; and an estimate for each.
    offered: Ints
    estimates: Floats
    #: By node: the weight of a rival's option at the root, if it keeps to its habits.
    habits: Floats


def options_of(node: int, seat: int, seats: int) -> int:
    """What stands as the parent of a seat's options, in the round that starts at `node`."""
    return NOWHERE - 1 - (node * seats + seat)


def option_mean(tree: MoveTree, option: int, start: int, seat: int, seats: int) -> float:
    """Its mean result, with that of its whole round as one more."""
    usual = tree.totals[start * seats + seat] / max(tree.visits[start], 1)
    return (tree.totals[option * seats + seat] + usual) / (tree.visits[option] + 1)


def _begin(tree: MoveTree, walk: Walk, root: RootMoves, notes: Notes, options: Options) -> None:
    """The generator runs on from the last simulation."""


def _draw(walk: Walk, notes: Notes, weights: Floats, first: int, end: int, whole: float) -> int:
    """A place in `offered`, by the weights of the nodes there."""
    left, walk.rng[0] = random_fraction(walk.rng[0], whole)
    for place in range(first, end - 1):
        left -= weights[notes.offered[place]]
        if left < 0:
            return place
    return end - 1


def _sum_over(notes: Notes, weights: Floats, first: int, end: int) -> float:
    whole = 0.0
    for place in range(first, end):
        whole += weights[notes.offered[place]]
    return whole


def _happens(walk: Walk, chance: float) -> bool:
    drawn, walk.rng[0] = random_fraction(walk.rng[0], 1.0)
    return drawn < chance


def _learn(tree: MoveTree, walk: Walk, root: RootMoves, notes: Notes, options: Options) -> None:
    seats, depth = len(walk.results), walk.depth[0]
    for step in range(depth):
        option, seat = notes.chosen[step], walk.movers[step]
        if seat != CHANCE and option != NOWHERE:
            tree.visits[option] += 1
            tree.totals[option * seats + seat] += walk.results[seat]
            if notes.learns[step]:
                _add_regrets(tree, walk, notes, step)


def _add_regrets(tree: MoveTree, walk: Walk, notes: Notes, step: int) -> None:
    """Judge each of a seat's options against what the others chose this time. No regret falls
    below 0, as in regret matching+, so that an early run of bad luck is soon forgotten."""
    seats, seat, began = len(walk.results), walk.movers[step], notes.began[step]
    first, end = notes.ends[step], notes.ends[step + 1]
    regrets, expected = _sum_over(notes, tree.regret, first, end), 0.0
    for place in range(first, end):
        option = notes.offered[place]
        node, later = child_of(tree, walk.path[step], tree.code[option], False), step + 1
        while (
            later < walk.depth[0] and walk.movers[later] != CHANCE and notes.began[later] == began
        ):
            other = notes.chosen[later]
            node = NOWHERE if other == NOWHERE else child_of(tree, node, tree.code[other], False)
            later += 1
        estimate = option_mean(tree, option, walk.path[began], seat, seats)
        if node != NOWHERE:
            estimate = (tree.totals[node * seats + seat] + estimate) / (tree.visits[node] + 1)
        notes.estimates[place] = estimate
        expected += estimate * (tree.regret[option] / regrets if regrets else 1 / (end - first))
    for place in range(first, end):
        option = notes.offered[place]
        tree.regret[option] = max(tree.regret[option] + notes.estimates[place] - expected, 0.0)


def _note_strategy(tree: MoveTree, walk: Walk, root: RootMoves, option: int) -> None:
    """Later strategies count for more in the average, since they know more."""
    count, regrets = len(root.nodes), 0.0
    for index in range(count):
        regrets += tree.regret[root.nodes[index]]
    walk.choice[0] = NOWHERE
    for index in range(count):
        chance = tree.regret[root.nodes[index]] / regrets if regrets else 1 / count
        root.weights[index] += chance * (walk.simulations[0] + 1)
        if root.nodes[index] == option:
            walk.choice[0] = index
    if walk.choice[0] == NOWHERE:
        raise UnfitDealError


def build_regret_loop(steps: Steps) -> Callable[..., int]:
    code, pending, seats = steps.code, steps.pending, len(steps.lead_weights)

    def choose(
        tree: MoveTree,
        walk: Walk,
        root: RootMoves,
        notes: Notes,
        options: Options,
        memory: Memory,
        moves: MoveLists,
        count: int,
    ) -> int:
        step = walk.depth[0]
        began = notes.began[step] = step - pending(memory, 1)
        start, first = walk.path[began], 0
        for earlier in range(step):
            first = first if walk.movers[earlier] == CHANCE else notes.ends[earlier + 1]
        notes.ends[step] = notes.ends[step + 1] = first
        notes.chosen[step], notes.learns[step] = NOWHERE, 1
        parent, end = options_of(start, walk.movers[step], seats), first
        for index in range(min(count, len(notes.offered) - first)):
            option = child_of(tree, parent, code(memory, 1, moves[1][index]), True)
            if option == NOWHERE:
                break
            notes.offered[end], end = option, end + 1
        index, walk.rng[0] = random_below(walk.rng[0], count)
        if end - first < count:  # the tree is full
            if step == 0:
                raise UnfitDealError
            return index

        # It explores less as it learns, so that the others do not come to count on its mistakes.
        exploring = options.exploration * math.sqrt(count / (tree.visits[start] + 1))
        regrets = _sum_over(notes, tree.regret, first, end)
        habits = _sum_over(notes, notes.habits, first, end) if start == ROOT and step else 0.0
        if habits and _happens(walk, options.adapts):
            index = _draw(walk, notes, notes.habits, first, end, habits) - first
            notes.learns[step] = 0
        elif regrets and not _happens(walk, exploring):
            index = _draw(walk, notes, tree.regret, first, end, regrets) - first
        notes.chosen[step], notes.ends[step + 1] = notes.offered[first + index], end
        if step == 0:
            _note_strategy(tree, walk, root, notes.chosen[0])
        return index

    return build_loop(steps, Policy(_begin, choose, _learn), has_rounds=True)
