import functools
import math
from dataclasses import dataclass

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from examples.connect_four.connect_four import ConnectFour
from playertwo import End, Number, Rules, RulesError, rank_moves
from playertwo.core.model import model_of
from playertwo.core.score import WIN
from playertwo.search.alphabeta import FORCING_PLIES, AlphaBeta
from tests.search.duels import CompiledLoudDuel, Duel, LoudDuel
from tests.search.requests import request_for

QUIET, LOUD, COMPILED = Duel(), LoudDuel(), CompiledLoudDuel()
nodes = st.integers(0, 1 << 24).filter(lambda node: QUIET.outcome(node) is None)
styles = st.fixed_dictionaries(
    {
        "depth": st.integers(1, 7),
        "mine": st.sampled_from([0.0, 1.0, 2.5]),
        "theirs": st.sampled_from([0.0, -1.0, 0.1]),
        "draw": st.sampled_from([0.0, -3.0, 9.0]),
    }
)


def minimax(rules, root, style):
    seat = rules.turn(root)

    @functools.cache
    def value(node, made):
        outcome = rules.outcome(node)
        if outcome is not None:
            return (
                style["draw"]
                if outcome == End.DRAW
                else (WIN - made) * (1 if outcome == seat else -1)
            )
        moves, scores = rules.moves(node), []
        if made >= style["depth"]:
            forcing = rules.forcing_moves(node) if made < style["depth"] + FORCING_PLIES else []
            if len(forcing) < len(moves):
                features = rules.features(node, seat)
                scores.append(sum(style[name] * features[name] for name in features))
            moves = forcing
        scores += [value(rules.play(node, move), made + 1) for move in moves]
        return max(scores) if rules.turn(node) == seat else min(scores)

    return [value(rules.play(root, move), 1) for move in rules.moves(root)]


def run(rules, state, style, step=10**9, **options):
    search = AlphaBeta(model_of(rules))
    search.start(request_for(rules, state, style, **options))
    while not search.run(step):
        assert search.ranking().best in rules.moves(state)
    return search.ranking()


@pytest.mark.usefixtures("even_is_zero")
@settings(max_examples=300)
@given(st.sampled_from([QUIET, LOUD]), nodes, styles)
def test_every_root_value_equals_minimax(rules, node, style):
    ranking = rank_moves(rules, node, style)
    assert ranking.values == minimax(rules, node, style)
    for candidate in ranking.candidates():
        assert sum(candidate.terms.values()) == pytest.approx(candidate.value)


@pytest.mark.usefixtures("even_is_zero")
@settings(max_examples=200)
@given(st.sampled_from([QUIET, LOUD]), nodes, styles)
def test_the_quick_way_picks_a_best_move_and_bounds_the_rest(rules, node, style):
    assume(len(rules.moves(node)) > 1)
    ranking = run(rules, node, style, exact=False)
    true = minimax(rules, node, {**style, "depth": ranking.depth})
    assert true[ranking.best] == max(true)
    assert max(true) == max(minimax(rules, node, style))
    for index, value in enumerate(ranking.values):
        assert value >= true[index] if index in ranking.bounds else value == true[index]


@given(nodes, styles, st.integers(1, 9), st.none() | st.integers(1, 300), st.booleans())
def test_plain_and_compiled_agree_node_for_node_however_sliced(node, style, step, budget, exact):
    plain = run(LOUD, node, style, budget=budget, exact=exact)
    assert plain.nodes <= max(budget or math.inf, len(plain.moves))
    for rules, state in ((LOUD, node), (COMPILED, COMPILED.at(node))):
        sliced = run(rules, state, style, step, budget=budget, exact=exact)
        assert (sliced.nodes, sliced.candidates()) == (plain.nodes, plain.candidates())


@given(nodes, st.integers(1, 20))
def test_a_full_table_costs_nodes_but_no_accuracy_and_grows_no_further(node, size):
    plain, fast, style = LoudDuel(), CompiledLoudDuel(), {"depth": 6}
    plain.max_positions = fast.max_positions = size
    fast._programs = COMPILED._programs
    search = AlphaBeta(model_of(plain))
    search.start(request_for(plain, node, style))
    search.run()
    assert len(search._table.entries) <= size
    assert search.ranking().values == rank_moves(LOUD, node, style).values
    assert search.nodes == rank_moves(fast, fast.at(node), style).nodes


def test_a_search_is_not_swayed_by_the_one_before():
    for rules, at in ((LOUD, int), (COMPILED, COMPILED.at)):
        search, style, counts = AlphaBeta(model_of(rules)), {"depth": 7}, []
        for node in (10, 11, 10):
            search.start(request_for(rules, at(node), style))
            search.run(25 if node == 11 else 10**6)
            counts.append(search.nodes)
        assert counts[0] == counts[2] > 25


def test_it_prefers_the_quicker_win_and_the_slower_loss():
    rules = ConnectFour()
    values = {
        c.move: c.value
        for c in rank_moves(rules, rules.parse_position("2,2,3,3,4,4"), {"depth": 5}).candidates()
    }
    assert (values[1], values[5], values[3]) == (WIN - 1, WIN - 1, WIN - 3)
    losing = rank_moves(rules, rules.parse_position("2,2,3,3,4"), {"depth": 4})
    assert max(losing.values) == 2 - WIN


@pytest.mark.parametrize("depth", [1, 2, 3, 4])
def test_a_style_is_its_own_at_every_depth(depth):
    rules = ConnectFour()
    board = rules.parse_position("3,0,3")  # the second seat is to move
    style = {"depth": depth, "attack": 1, "danger": 0, "centre": 0}
    best = rank_moves(rules, board, style).candidates()[0]
    assert best.value == rules.features(functools.reduce(rules.play, best.line, board), 1)["attack"]


@dataclass
class Heap:
    stones: list
    player: int


class Nim(Rules):
    """On a changeable dataclass. With one stone, the only move is to pass it on and lose."""

    search = "alpha-beta"

    def turn(self, heap):
        return heap.player

    def moves(self, heap):
        return [take for take in (1, 2, 3) if take < len(heap.stones)] or ["pass"]

    def play(self, heap, move):
        return Heap([] if move == "pass" else heap.stones[move:], 1 - heap.player)

    def outcome(self, heap):
        return None if heap.stones else heap.player


def test_it_solves_a_game_on_unhashable_states_through_its_table():
    ranking = rank_moves(Nim(), Heap([0] * 23, 1))
    assert (ranking.best, max(ranking.values) > WIN / 2) == (2, True)


def test_nan_and_a_missing_weight_are_named():
    class Broken(Duel):
        def features(self, node, seat):
            return {"mine": math.nan}

    class Unweighted(Duel):
        style = (Number("mine", 1.0),)

    with pytest.raises(RulesError, match="gave NaN"):
        rank_moves(Broken(), 10)
    with pytest.raises(RulesError, match="'theirs', which has no weight"):
        rank_moves(Unweighted(), 10)
