import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from playertwo import End, InputError, RulesError, rank_moves
from playertwo.core.model import model_of
from playertwo.core.score import DECISIVE, WIN
from playertwo.search.lookahead import Lookahead
from tests.search.requests import request_for
from tests.search.trees import CompiledTree, Tree

PLAIN, COMPILED = Tree(), CompiledTree()
nodes = st.integers(0, 1 << 24)
styles = st.fixed_dictionaries(
    {
        "depth": st.integers(1, 5),
        "depth_weight": st.sampled_from([0.0, 0.6, 1.0, 3.0]),
        "worth": st.sampled_from([-1.0, 0.0, 0.7]),
        "bonus": st.sampled_from([0.0, 1.1]),
    }
)


def brute_force(node, move, style, made=1):
    after = PLAIN.play(node, move)
    outcome = PLAIN.outcome(after)
    if outcome in (0, End.LOSS):
        return WIN - made if outcome == 0 else made - WIN
    if outcome is None and made < style["depth"]:
        rest = max(brute_force(after, each, style, made + 1) for each in PLAIN.moves(after))
    else:
        rest = style["worth"] * PLAIN.features(after, 0)["worth"]
    if abs(rest) >= DECISIVE:
        return rest
    return PLAIN.reward(node, move, after, style)["bonus"] + style["depth_weight"] * rest


@given(nodes, styles)
def test_plain_and_compiled_searches_equal_brute_force_bit_for_bit(node, style):
    expected = [brute_force(node, move, style) for move in PLAIN.moves(node)]
    plain, fast = rank_moves(PLAIN, node, style), rank_moves(COMPILED, COMPILED.at(node), style)
    assert plain.values == fast.values == expected
    assert (plain.nodes, plain.candidates()) == (fast.nodes, fast.candidates())
    assert expected[plain.best] == max(expected)


@given(nodes, styles)
def test_a_candidate_s_terms_add_up_to_its_value(node, style):
    for candidate in rank_moves(PLAIN, node, style).candidates():
        assert sum(candidate.terms.values()) == pytest.approx(candidate.value)
        assert candidate.line[0] == candidate.move


@given(nodes, styles, st.integers(1, 9), st.none() | st.integers(1, 80), st.booleans())
def test_slicing_changes_nothing_and_there_is_always_an_answer(node, style, step, budget, fast):
    rules, state = (COMPILED, COMPILED.at(node)) if fast else (PLAIN, node)
    search = Lookahead(model_of(rules))
    search.start(request_for(rules, state, style, budget))
    before = 0
    while not search.run(step):
        assert search.nodes - before <= step
        assert search.ranking().best in rules.moves(state)
        before = search.nodes
    whole = rank_moves(rules, state, style, nodes=budget)
    assert search.ranking().candidates() == whole.candidates()
    assert search.nodes == whole.nodes <= max(budget or math.inf, len(whole.moves))


@given(nodes, st.integers(4, 200))
def test_a_budget_keeps_the_deepest_finished_pass(node, budget):
    ranking = rank_moves(PLAIN, node, {"depth": 8}, nodes=budget)
    assert ranking.values == rank_moves(PLAIN, node, {"depth": ranking.depth}).values


def test_a_dropped_search_leaves_nothing_behind():
    search, style = Lookahead(model_of(COMPILED)), {"depth": 5}
    search.start(request_for(COMPILED, COMPILED.at(3), style))
    search.run(7)
    search.start(request_for(COMPILED, COMPILED.at(8), style))
    search.run()
    assert search.ranking().values == rank_moves(PLAIN, 8, style).values


@pytest.mark.parametrize(
    ("value", "cause"), [(math.nan, "gave NaN"), (None, "evaluator returned None")]
)
def test_a_faulty_evaluator_is_named(value, cause):
    with pytest.raises(RulesError, match=cause):
        rank_moves(PLAIN, 8, evaluator=lambda state, seat: value)


def test_bad_arguments():
    with pytest.raises(InputError, match="the nearest is 'worth'"):
        rank_moves(PLAIN, 8, {"wroth": 1})
    with pytest.raises(InputError, match="at least 1 node"):
        rank_moves(PLAIN, 8, nodes=0)
    with pytest.raises(RulesError, match="needs a state of 1 int64"):
        rank_moves(COMPILED, [8])
