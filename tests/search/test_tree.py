import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from examples.connect_four.connect_four import ConnectFour
from examples.pig import Pig, Table
from playertwo import End, InputError, Number, Rules, RulesError, rank_moves
from playertwo.core.model import model_of
from playertwo.core.score import WIN
from playertwo.lab import play_match
from playertwo.search.catalogue import search_for
from playertwo.search.tree import TreeSearch
from tests.search.duels import CompiledDiceDuel, DiceDuel, Duel
from tests.search.requests import request_for
from tests.search.trees import Tree

PLAIN, COMPILED = DiceDuel(), CompiledDiceDuel()
nodes = st.integers(0, 1 << 24).filter(lambda n: PLAIN.outcome(n) is None and not PLAIN.odds(n))


class RulesAlone(Rules):
    start, turn, moves = ConnectFour.start, ConnectFour.turn, ConnectFour.moves
    play, outcome = ConnectFour.play, ConnectFour.outcome


class Gamble(Rules):
    """Pick a wheel; chance then spins it for a win or a loss."""

    def __init__(self, *wheels):
        self.wheels = wheels

    def moves(self, state):
        return range(len(self.wheels)) if state == () else ["win", "lose"]

    def odds(self, state):
        return self.wheels[state[0]] if state else []

    def play(self, state, move):
        return (*state, move)

    def outcome(self, state):
        return {"win": 0, "lose": End.LOSS}[state[1]] if len(state) == 2 else None


@given(nodes, st.integers(1, 9), st.integers(1, 400), st.integers(0, 2**40), st.integers(0, 5))
def test_plain_and_compiled_agree_however_sliced(node, step, budget, seed, horizon):
    style = {"horizon": horizon}
    whole = rank_moves(PLAIN, node, style, nodes=budget, seed=seed)
    assert whole.nodes <= max(budget, len(whole.moves))
    for rules, state in ((PLAIN, node), (COMPILED, COMPILED.at(node))):
        search = TreeSearch(model_of(rules))
        search.start(request_for(rules, state, style, budget, seed=seed))
        while not search.run(step):
            assert search.ranking().best in rules.moves(state)
        assert (search.nodes, search.ranking().candidates()) == (whole.nodes, whole.candidates())


def test_it_weighs_chance_by_its_odds():
    best = rank_moves(Gamble([1, 1], [30, 10], [1, 9]), ()).candidates()[0]
    assert (best.move, best.terms["result"]) == (1, pytest.approx(0.75, abs=0.03))


def test_it_takes_a_win_and_blocks_a_loss():
    rules = RulesAlone()
    win = rank_moves(rules, rules.parse_position("0,1,0,1,0,1"), nodes=300)
    assert (win.best, max(win.values)) == (0, WIN - 1)
    block = rank_moves(rules, rules.parse_position("6,1,6,1,6"), nodes=5000)
    assert (block.best, min(block.values)) == (6, 2 - WIN)


class Race(Rules):
    seats = 3

    def start(self):
        return 0, 0

    def turn(self, state):
        return state[1] % 3

    def moves(self, state):
        return [1, 2, 3]

    def play(self, state, move):
        return state[0] + move, state[1] + 1

    def outcome(self, state):
        return (state[1] - 1) % 3 if state[0] >= 15 else None


def test_with_three_seats_it_plays_for_its_own():
    assert play_match(Race, ["ace@7", "random", "random"], games=60).score > 0.5


def test_features_judge_a_game_that_outlasts_the_horizon():
    def choice(pot_weight):
        return rank_moves(Pig(), Table(pot=12), {"pot": pot_weight, "horizon": 2}, nodes=3000).best

    assert (choice(0), choice(3)) == ("hold", "roll")


def test_a_solo_game_with_no_end_in_sight_climbs_its_features():
    class Climb(Rules):
        search, style = "tree-search", (Number("height", 1.0),)

        def moves(self, height):
            return [-1, 0, 2]

        def play(self, height, move):
            return height + move

        def features(self, height, seat):
            return {"height": height if height < 900 else math.nan}

    assert rank_moves(Climb(), 0, {"horizon": 2}, nodes=2000).best == 2
    with pytest.raises(RulesError, match="gave NaN"):
        rank_moves(Climb(), 1000)


def test_the_tree_stops_growing_at_its_limit_and_the_search_goes_on():
    rules = RulesAlone()
    rules.max_positions = 30
    search = TreeSearch(model_of(rules))
    search.start(request_for(rules, rules.start(), {}, 20_000))
    search.run()
    assert (len(search._tree.parent), search.nodes) == (30, 20_000)
    assert search.ranking().best in (2, 3, 4)


def test_rules_alone_give_an_opponent_with_a_working_level():
    assert play_match(RulesAlone, ["ace@6", "random"], games=10).score == 1
    assert play_match(RulesAlone, ["ace@7", "ace@1"], games=10).score >= 0.8


@pytest.mark.parametrize(
    ("rules", "name"),
    [
        (Tree(), "look-ahead"),
        (Duel(), "alpha-beta"),
        (RulesAlone(), "tree-search"),
        (Pig(), "alpha-beta"),
        (COMPILED, "tree-search"),
    ],
)
def test_the_search_follows_from_what_the_rules_declare(rules, name):
    assert search_for(model_of(rules)).name == name


@pytest.mark.parametrize(
    ("base", "extra", "cause"),
    [
        (Duel, {"hidden_information": True}, "would cheat"),
        (Duel, {"search": "alphabeta"}, "nearest is 'alpha-beta'"),
        (Pig, {"search": "selective"}, "use alpha-beta or tree-search"),
        (Duel, {"reward": Tree.reward}, "make it a feature"),
    ],
)
def test_what_no_search_can_do_is_declined(base, extra, cause):
    with pytest.raises(RulesError, match=cause):
        search_for(model_of(type("Mine", (base,), extra)()))


def test_there_is_nothing_to_rank_when_chance_moves():
    with pytest.raises(InputError, match="chance moves next"):
        rank_moves(Pig(), Table(rolling=True))
