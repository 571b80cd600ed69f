import itertools
import random
import threading

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from playertwo.core.sandbox.snapshot import WHOLE, Limit, Snapshot, table_key
from playertwo.core.sandbox.watch import Watch
from tests.sandbox.recipes import LEAVES, Labelled, Lookalike, Plain, build, changed, recipes


@settings(max_examples=300)
@given(recipes)
def test_states_built_alike_are_the_same_and_looking_changes_nothing(recipe):
    state = build(recipe)
    first, again, other = Snapshot(state), Snapshot(state), Snapshot(build(recipe))
    assert first.complete
    assert first.key == again.key == other.key
    assert hash(first.key) == hash(other.key)
    assert list(map(type, first.parts)) == list(map(type, other.parts))


@settings(max_examples=600)
@given(recipes, st.integers(0, 1000))
def test_any_one_difference_is_seen(recipe, seed):
    one, other = build(recipe), build(changed(recipe, random.Random(seed)))
    assert Snapshot(one).key != Snapshot(other).key
    assert table_key(one) is None or table_key(one) != table_key(other)


@pytest.mark.parametrize(
    "wrap", [lambda x: x, lambda x: (x,), lambda x: ((0, x), 1), Plain.__init__]
)
def test_no_two_leaves_are_confused(wrap):
    wrap = (lambda x: Plain([x])) if wrap is Plain.__init__ else wrap
    keys = [table_key(wrap(make())) for make in LEAVES]
    assert len(set(keys) - {None}) == len(LEAVES)


@settings(max_examples=300)
@given(recipes, recipes, st.integers(0, 1000))
def test_the_detector_notices_a_change_to_any_part(recipe, addition, seed):
    state = [build(recipe)]
    snapshot = Snapshot(state)
    detector = Watch(snapshot.parts)
    is_quiet = detector.is_unchanged()
    part = random.Random(seed).choice(snapshot.parts)
    if isinstance(part, list):
        part.append(build(addition))
    elif isinstance(part, Plain):
        part.field0 = build(addition)
    elif isinstance(part, np.ndarray):
        part.flat[-1] = 77
    elif isinstance(part, random.Random):
        part.random()
    elif hasattr(part, "__next__"):
        next(part)
    assert is_quiet
    assert Snapshot(state).key == snapshot.key or not detector.is_unchanged()


@pytest.mark.parametrize(
    "change",
    [
        lambda state: state.field0.append(state.field1.pop(0)),
        lambda state: setattr(state, "__class__", Lookalike),
        lambda state: setattr(state.field2, "label", 5),
        lambda state: delattr(state, "field2"),
        lambda state: state.field0.__setitem__(0, True),
    ],
)
def test_the_detector_notices_subtle_changes(change):
    state = Plain([[1], [2], Labelled([])])
    detector = Watch(Snapshot(state).parts)
    change(state)
    assert not detector.is_unchanged()


def test_twins_in_a_set_are_told_apart_by_what_else_holds_them():
    def board():
        pieces = [Plain([0]) for _ in range(20)]
        return Plain([set(pieces), pieces])

    assert Snapshot(board()).key == Snapshot(board()).key


def chain(length, link):
    state = None
    for index in range(length):
        state = link([index, state])
    return state


@pytest.mark.parametrize("link", [Plain, tuple, list])
def test_a_long_chain_is_compared_in_full_but_kept_out_of_the_table(link):
    assert Snapshot(chain(20_000, link)).key == Snapshot(chain(20_000, link)).key
    assert Snapshot(chain(20_000, link)).key != Snapshot(chain(20_001, link)).key
    assert table_key(chain(400, link)) is None


def test_tuples_that_share_tuples_take_no_exponential_time():
    state = ()
    for _ in range(200):
        state = (state, state)
    assert Snapshot(state).complete
    assert table_key(state) is None


def test_an_endless_object_stops_at_the_limit():
    class Endless:
        def __reduce__(self):
            return Endless, (), {"next": Endless()}

    assert not Snapshot(Endless(), limit=Limit(1000, WHOLE.depth)).complete
    assert table_key(Endless()) is None


@pytest.mark.parametrize("make", [threading.Lock, lambda: (n for n in itertools.count())])
def test_what_cannot_be_read_keeps_a_state_out_of_the_table(make):
    assert table_key([0, make()]) is None
