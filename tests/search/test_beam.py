import pytest
from hypothesis import given
from hypothesis import strategies as st

from playertwo import CompiledRules, Kernel, Number, Rules, rank_moves
from playertwo.core.model import model_of
from playertwo.search.beam import Beam
from tests.search.duels import fill
from tests.search.requests import request_for
from tests.search.test_lookahead import PLAIN as LOOKAHEAD
from tests.search.trees import CompiledTree, Tree, child, roll


class BeamTree(Tree):
    search = "beam"


class CompiledBeamTree(CompiledTree):
    search = "beam"


PLAIN, COMPILED = BeamTree(), CompiledBeamTree()
nodes = st.integers(0, 1 << 24)
weights = {"depth": st.integers(1, 5), "depth_weight": st.sampled_from([0.6, 1.0])}
styles = st.fixed_dictionaries({**weights, "width": st.integers(1, 4), "glance": st.integers(0, 1)})


@given(nodes, st.fixed_dictionaries(weights), st.integers(0, 1))
def test_a_beam_that_drops_nothing_finds_the_look_ahead_s_best(node, style, glance):
    wide = rank_moves(PLAIN, node, {**style, "width": 1000, "glance": glance})
    assert max(wide.values) == pytest.approx(max(rank_moves(LOOKAHEAD, node, style).values))


@given(nodes, styles)
def test_plain_and_compiled_agree_and_the_terms_add_up(node, style):
    plain, fast = rank_moves(PLAIN, node, style), rank_moves(COMPILED, COMPILED.at(node), style)
    assert (plain.nodes, plain.candidates()) == (fast.nodes, fast.candidates())
    assert len(plain.values) == len(PLAIN.moves(node))
    for candidate in plain.candidates():
        assert sum(candidate.terms.values()) == pytest.approx(candidate.value)


def test_a_narrow_beam_goes_deep_for_few_nodes():
    style = {"depth": 8, "width": 2}
    ranking = max((rank_moves(PLAIN, node, style) for node in range(20)), key=lambda r: r.depth)
    assert (ranking.depth, ranking.nodes <= 8 * 2 * 4) == (8, True)


class Dice(Rules):
    """(node, moves made). Chance moves after the first, and after that it is the player again."""

    style = (Number("worth", 1.0),)
    search = "beam"

    def moves(self, state):
        return range(1 + roll(state[0], 0, 4))

    def odds(self, state):
        return [1 + move for move in self.moves(state)] if state[1] == 1 else []

    def play(self, state, move):
        return child(state[0], move), state[1] + 1

    def features(self, state, seat):
        return {"worth": roll(state[0], 2, 100)}


def _play(state, move):
    state[0], state[1] = child(state[0], move), state[1] + 1


class CompiledDice(CompiledRules):
    kernel = Kernel(
        lambda state, out: fill(out, 1 + roll(state[0], 0, 4), 0),
        _play,
        features=lambda state, seat: (float(roll(state[0], 2, 100)),),
        odds=lambda state, out: fill(out, (1 + roll(state[0], 0, 4)) * (state[1] == 1), 1),
    )
    state_size, style, search, feature_names = 2, Dice.style, "beam", ("worth",)


DICE, COMPILED_DICE = Dice(), CompiledDice()


@given(nodes)
def test_chance_gives_the_mean_of_the_best_replies(node):
    def expected(state):
        rolled = [DICE.play(state, move) for move in DICE.moves(state)]
        bests = [
            max(DICE.features(DICE.play(s, m), 0)["worth"] for m in DICE.moves(s)) for s in rolled
        ]
        odds = DICE.odds(state)
        return sum(o * best for o, best in zip(odds, bests, strict=True)) / sum(odds)

    wanted = [expected(DICE.play((node, 0), move)) for move in DICE.moves((node, 0))]
    state = COMPILED_DICE.new_state()
    state[0] = node
    assert rank_moves(DICE, (node, 0), {"depth": 2}).values == pytest.approx(wanted)
    assert rank_moves(COMPILED_DICE, state, {"depth": 2}).values == pytest.approx(wanted)


@given(nodes, styles, st.integers(1, 5), st.none() | st.integers(1, 40), st.booleans())
def test_slicing_changes_nothing_and_there_is_always_an_answer(node, style, step, budget, dice):
    rules, state = (DICE, (node, 0)) if dice else (PLAIN, node)
    search = Beam(model_of(rules))
    search.start(request_for(rules, state, style, budget))
    while not search.run(step):
        assert search.ranking().best in rules.moves(state)
    whole = rank_moves(rules, state, style, nodes=budget)
    assert (search.ranking().candidates(), search.nodes) == (whole.candidates(), whole.nodes)
    assert whole.nodes <= max(budget or whole.nodes, len(whole.moves))
