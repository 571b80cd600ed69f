import random

import pyspiel
import pytest

from benchmarks.hearts import Hearts
from playertwo import Character, HiddenRules, Number, Opponent, Points, rank_moves
from playertwo.core.model import model_of
from playertwo.search.catalogue import full_style, style_numbers
from playertwo.search.chooser import Request
from playertwo.search.information_sets import InformationSets
from tests.secrets.games import Cups, Guessing, Partners, Shedding, Table, variant


def test_results_approach_the_exact_chances():
    """The last guess, with a 2 in its own cup, after a guess of 8."""
    rules, cups = Guessing(), Cups((6, 2), (8,))
    ranking = rank_moves(rules, cups, {"exploration": 10}, nodes=20_000)
    for candidate in ranking.candidates():
        endings = [rules.outcome(Cups((die, 2), (8, candidate.move))) for die in range(1, 7)]
        exact = sum({1: 1, 0: 0, -1: 0.5}[each] for each in endings) / 6
        assert candidate.terms["result"] == pytest.approx(exact, abs=0.05)


def test_it_does_not_waste_a_high_card_on_its_partner_s_trick():
    hands = [{100, 103}, {104, 105}, {106, 107}, {101, 114, 102}]
    state = {"hands": hands, "played": [108, 115, 109]}
    assert all(Opponent(Partners(), level=10, seed=s).decide(state).move != 114 for s in range(3))


def test_where_results_are_level_the_features_choose():
    rules = variant(
        Partners,
        points=lambda self, state, seat: 0,
        style=(Number("kept", 1.0),),
        features=lambda self, state, seat: {"kept": sum(state["hands"][seat])},
    )
    state = rules.set_up(list(rules.deck))
    moves = [rank_moves(rules, state, {"kept": weight}, nodes=500).best for weight in (1, -1)]
    assert moves == [100, 102]


def test_the_weakest_level_still_goes_out_with_its_last_card():
    rules = Shedding()
    table = Table(list(rules.deck))
    table.players[0].hand[:] = [rules.deck[0]]
    table.discards[:] = [rules.deck[6], rules.deck[1], rules.deck[2]]
    character = Character("daft", style={"cards": 5, "instinct": 3})
    moves = [Opponent(rules, character, 1, seed=s).decide(table).move for s in range(30)]
    assert all(move is rules.deck[0] for move in moves)


class PlainHearts(HiddenRules, Points):
    """The compiled rules' own methods, under the plain search."""

    seats, inner = 4, Hearts()

    def turn(self, state):
        return self.inner.turn(state)

    def moves(self, state):
        return self.inner.moves(state)

    def play(self, state, move):
        return self.inner.play_listed(state, move)

    def outcome(self, state):
        return self.inner.outcome(state)

    def points(self, state, seat):
        return self.inner.points(state, seat)

    def view(self, state, seat):
        return self.inner.changed_by("view", state, seat)

    def deal(self, view, seat, luck):
        return self.inner.changed_by("deal", view, seat, luck.given)


def test_compiled_rules_decide_as_plain_ones_do(monkeypatch):
    class Seed(random.Random):
        def seed(self, given):
            self.given = given

    monkeypatch.setattr("playertwo.core.model.base.Random", Seed)
    state = Hearts().parse_position("deal 3: 0")
    rankings = [rank_moves(rules, state, nodes=4000) for rules in (Hearts(), PlainHearts())]
    assert len(rankings[0].values) > 1 and rankings[0].values == rankings[1].values


def test_the_benchmark_s_hearts_is_openspiel_s():
    rules, luck = Hearts(), random.Random(0)
    for _ in range(30):
        theirs = pyspiel.load_game("hearts(pass_cards=False)").new_initial_state()
        while theirs.is_chance_node():
            theirs.apply_action(luck.choice(theirs.legal_actions()))
        state = rules.from_openspiel(theirs)
        while not theirs.is_terminal():
            assert (rules.turn(state), rules.moves(state)) == (
                theirs.current_player(),
                theirs.legal_actions(),
            )
            move = luck.choice(theirs.legal_actions())
            state, theirs = rules.play(state, move), theirs.child(move)
        assert [rules.points(state, seat) for seat in range(4)] == theirs.returns()


def test_a_full_tree_stops_growing_and_the_search_goes_on():
    model = model_of(variant(Partners, max_positions=20))
    search, state = InformationSets(model), model.rules.set_up(list(Partners.deck))
    search.start(Request(state, full_style(style_numbers(model), {}), budget=6000))
    search.run()
    assert search.simulations > 490
    assert search._tree.size[0] == len(search._tree.parent) == 20
    assert len(search._states._codes) <= 20
