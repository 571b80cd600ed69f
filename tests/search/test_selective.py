import pytest
from hypothesis import given
from hypothesis import strategies as st

from examples.connect_four.connect_four import ConnectFour
from playertwo import rank_moves
from playertwo.core.model import model_of
from playertwo.core.score import DECISIVE
from playertwo.games.checkers import Checkers
from playertwo.search.selective import Selective
from tests.search.duels import CompiledLoudDuel, Duel, LoudDuel
from tests.search.requests import request_for
from tests.search.test_alphabeta import QUIET, minimax, nodes, styles


def selective(kind):
    return type(kind.__name__, (kind,), {"search": "selective"})()


LOUD, COMPILED, FOUR = map(selective, (LoudDuel, CompiledLoudDuel, ConnectFour))


@pytest.mark.usefixtures("even_is_zero")
@given(nodes, styles, st.integers(1, 3))
def test_where_nothing_is_reduced_it_equals_minimax(node, style, depth):
    """Positions come again at other plies here, so it has no table."""
    rules, style = selective(Duel), {**style, "depth": depth}
    rules.max_positions = 0
    assert rank_moves(rules, node, style).values == minimax(QUIET, node, style)


@given(nodes, styles, st.sampled_from([0.3, 1e9]), st.integers(1, 9), st.booleans())
def test_compiling_and_slicing_change_nothing(node, style, margin, step, exact):
    def run(rules, state, step):
        search = Selective(model_of(rules))
        search.start(request_for(rules, state, {**style, "margin": margin}, 400, exact=exact))
        while not search.run(step):
            assert search.ranking().best in LOUD.moves(node)
        return search.ranking().candidates(), search.nodes

    assert run(LOUD, node, step) == run(COMPILED, COMPILED.at(node), 10**6)


def test_it_needs_fewer_nodes_than_plain_alpha_beta(monkeypatch):
    rules, state = Checkers.rules, Checkers.rules.start()
    spent = rank_moves(rules, state, {"depth": 11}).nodes
    monkeypatch.setattr(rules, "search", "alpha-beta")
    assert spent < 0.85 * rank_moves(rules, state, {"depth": 11}).nodes


def test_it_finds_a_win():
    ranking = rank_moves(FOUR, FOUR.parse_position("2,2,3,3"), nodes=3000)
    assert (ranking.best, max(ranking.values) > DECISIVE) == (4, True)
