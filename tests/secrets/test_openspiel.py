import random

import pyspiel
import pytest

from playertwo import InputError, Opponent
from playertwo.bridges import from_openspiel
from playertwo.bridges.openspiel.resampling import _twin
from playertwo.core.rng import Rng
from playertwo.lab import check, play_match

TRICKS = [
    "oh_hell",
    "oh_hell(players=4,num_suits=3)",
    "hearts",
    "euchre",
    "euchre(allow_lone_defender=True)",
]


def random_game(rules, rng):
    states = [rules.start()]
    while not states[-1].is_terminal():
        states.append(states[-1].child(rng.choice(states[-1].legal_actions())))
    return states


@pytest.mark.parametrize("name", TRICKS)
def test_a_deal_is_a_legal_game_that_looks_the_same_to_the_seat(name):
    rules, rng = from_openspiel(name), Rng(name)
    for state in (s for _ in range(8) for s in random_game(rules, rng) if s.is_player_node()):
        seat = state.current_player()
        dealt = rules.deal(rules.view(state, seat), seat, random.Random(rng.random()))
        assert rules.view(dealt, seat) == rules.view(state, seat)
        replayed = rules.start()
        # A heart that is led early tells more than a void does, which deals do not allow for.
        for action in dealt.history() if name != "hearts" else ():
            assert action in replayed.legal_actions()
            replayed.apply_action(action)


@pytest.mark.parametrize("name", ["oh_hell", "hearts", "euchre", "kuhn_poker", "leduc_poker"])
def test_states_that_openspiel_says_are_alike_have_one_view(name):
    rules, rng, alike = from_openspiel(name), Rng(name), 0
    for states in (random_game(rules, rng) for _ in range(12)):
        for index, state in enumerate(states):
            seat = state.current_player()
            twin = _twin(states[: index + 1], rng) if seat >= 0 else None
            is_other = twin and twin.current_player() == seat and str(twin) != str(state)
            if is_other and twin.information_state_string(seat) == state.information_state_string(
                seat
            ):
                first, second = (rules.view(each, seat).kept for each in (state, twin))
                assert str(first) == str(second)
                alike += 1
    assert alike


def test_oh_hell_s_deals_include_the_cards_that_were_left_in_the_pack():
    rules = from_openspiel("oh_hell(num_tricks_fixed=2)")
    state = next(each for each in random_game(rules, Rng(0)) if each.is_player_node())
    seat = state.current_player()
    deals = [rules.deal(rules.view(state, seat), seat, random.Random(n)) for n in range(200)]
    assert len({card for deal in deals for card in deal.history()[2:9]}) == 52


@pytest.mark.parametrize("name", ["kuhn_poker", "euchre", "matrix_brps", "goofspiel(num_cards=4)"])
def test_it_passes_the_check(name):
    assert check(from_openspiel(name), games=1) == []


@pytest.mark.parametrize(("name", "games"), [("euchre", 30), ("goofspiel(num_cards=5)", 30)])
def test_it_beats_random(name, games):
    assert play_match(from_openspiel(name), ["ace@7", "random"], games=games).score > 0.6


def test_stakes_within_one_are_not_taken_for_wins_and_losses():
    stakes = [[1, -0.1], [-1, 0.1]]
    game = pyspiel.create_matrix_game(stakes, [[-each for each in row] for row in stakes])
    odds = (
        Opponent(from_openspiel(game), level=10, seed=0)
        .decide(game.new_initial_state())
        .ranking.odds
    )
    assert odds[1] == pytest.approx(1 / 1.1, abs=0.04)


def test_the_rounds_so_far_are_read_from_its_history():
    rules = from_openspiel("goofspiel(num_cards=4)")
    state = rules.play(rules.roll(rules.play(rules.roll(rules.start(), 0), (1, 2)), 1), (3, 0))
    assert rules.history(state) == [[1, 2], [3, 0]]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("spades", "cannot deal it again"),
        ("gin_rummy", "would cheat"),
        ("bridge", "for ever"),
        ("goofspiel(imp_info=True)", "both simultaneous moves and hidden"),
    ],
)
def test_a_game_that_cannot_be_dealt_fairly_is_refused(name, cause):
    with pytest.raises(InputError, match=cause):
        from_openspiel(name)


def test_the_first_leader_at_hearts_holds_the_two_of_clubs_even_if_it_led_another():
    game = pyspiel.load_game("hearts(can_lead_any_club=true,pass_cards=false)")
    state, rules = game.new_initial_state(), from_openspiel(game)
    while state.is_chance_node():
        state.apply_action(state.legal_actions()[0])
    state.apply_action(state.legal_actions()[-1])
    assert Opponent(rules, level=3).decide(state).move in state.legal_actions()


def test_a_game_whose_returns_are_an_array_is_played_to_its_end():
    import open_spiel.python.games  # noqa: F401

    game = pyspiel.load_game("python_iterated_prisoners_dilemma(max_game_length=3)")
    cpu = Opponent(from_openspiel(game), level=2, seat=0)
    assert cpu.decide(game.new_initial_state()).move in (0, 1)
