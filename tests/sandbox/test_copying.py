import math
import threading

import pytest
from hypothesis import given, settings

from playertwo import RulesError
from playertwo.core.sandbox.sandbox import sandbox_of
from playertwo.core.sandbox.snapshot import Snapshot
from tests.sandbox.recipes import Plain, Slotted, build, recipes
from tests.sandbox.test_identity import chain


class NoRules:
    pass


def copy_of(state):
    return sandbox_of(NoRules()).private_copy(state)


def assert_is_a_copy(twin, state):
    ours, theirs = Snapshot(twin), Snapshot(state)
    assert ours.key == theirs.key
    changeable = [part for part in theirs.parts if isinstance(part, list | dict | set | Plain)]
    assert not set(map(id, changeable)) & set(map(id, ours.parts))


@settings(max_examples=40)
@given(recipes)
def test_any_state_is_copied_at_the_end_of_a_chain_too_long_for_deepcopy(recipe):
    state = Plain([chain(600, Plain), build(recipe)])
    assert_is_a_copy(copy_of(state), state)


@pytest.mark.parametrize("link", [Plain, Slotted, tuple, list, lambda pair: dict(enumerate(pair))])
def test_a_chain_of_any_kind_is_copied(link):
    state = [chain(3000, link)]
    assert_is_a_copy(copy_of(state), state)


def test_a_large_grid_of_neighbours_is_copied():
    cells = [Plain([index]) for index in range(2000)]
    for index, cell in enumerate(cells):
        cell.neighbours = (cells[index - 1], cells[(index + 1) % len(cells)])
    assert_is_a_copy(copy_of(cells), cells)


def test_what_cannot_be_copied_is_replaced_and_complains_only_when_used():
    deck = (card for card in (1, 2, 3))
    twin = copy_of(Plain([deck, threading.Lock(), math, [5]]))
    assert (twin.field2, twin.field3) == (math, [5])
    with pytest.raises(RulesError, match="a generator in the state"):
        next(twin.field0)
    with pytest.raises(RulesError, match="a lock in the state"):
        twin.field1.acquire()
    assert list(deck) == [1, 2, 3]


def test_a_state_that_cannot_be_copied_at_all_says_so():
    lock = threading.Lock()
    with pytest.raises(RulesError, match="give its class __deepcopy__"):
        copy_of(lock)
