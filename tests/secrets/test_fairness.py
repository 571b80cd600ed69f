"""With the same view and seed, an opponent does the same, whatever is hidden."""

import copy
import pickle
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.hearts import Hearts
from playertwo import Candidate, Character, Opponent, Scorer, rank_moves, read_character
from playertwo.bridges import from_openspiel, pettingzoo_env
from playertwo.core.hidden import first_state
from playertwo.core.loading import find_game
from playertwo.core.model import model_of
from tests.secrets.games import BlindBids, Guessing, Partners, Shedding, Throws

GAMES = {
    "shedding": Shedding(),
    "partners": Partners(),
    "guessing": Guessing(),
    "blind bids": BlindBids(),
    "compiled": Hearts(),
    **{name: from_openspiel(name) for name in ("oh_hell", "hearts", "euchre", "leduc_poker")},
}


def twins(rules, seed, moves):
    """A seat, and two states that it cannot tell apart."""
    model, luck = model_of(rules), random.Random(seed)
    state = first_state(model.rules, seed)
    while model.mover(state) is None or moves:
        after = model.play(state, luck.choice(model.moves(state)))
        if model.outcome(after) is not None:
            break
        state, moves = after, moves - (model.mover(state) is not None)
    seat = model.mover(state)
    twin = model.dealer(model.view(model.copy(state), seat), seat)(seed + 1)
    return seat, model.to_game(state), model.to_game(twin)


def conduct(rules, character, seat, states):
    """The frame of its move, the move, and all that it can explain. It is shown each in turn."""
    cpu, frames = Opponent(rules, character, 3, seat=seat, seed=7, slice_ms=None), 0
    while (move := cpu.update(states[frames % len(states)])) is None:
        frames += 1
    decision, name = cpu.decision, rules.move_name
    reasons = [
        (name(each.move), each.value, each.terms, each.note) for each in decision.candidates()
    ]
    return frames, name(move), decision.mood, decision.nodes, decision.noisy, reasons


@pytest.mark.parametrize("name", GAMES)
@settings(max_examples=12)
@given(seed=st.integers(0, 10**6), moves=st.integers(0, 30))
def test_the_decision_its_explanation_and_its_timing_do_not_depend_on_secrets(name, seed, moves):
    rules = GAMES[name]
    seat, state, twin = twins(rules, seed, moves)
    usual = conduct(rules, "ace", seat, [state])
    assert conduct(rules, "ace", seat, [twin]) == usual
    assert conduct(rules, "ace", seat, [state, twin]) == usual


def test_a_mood_and_a_feature_cannot_peek(tmp_path):
    path = tmp_path / "peeker.toml"
    path.write_text('[style]\ninstinct = 5\n[moods.afraid]\nwhen = "their_ranks > 10"\nstall = 30')
    rules, sums = Shedding(), set()
    for seed in range(10):
        seat, state, twin = twins(rules, seed, 0)
        sums.add(tuple(rules.features(each, seat)["their_ranks"] > 10 for each in (state, twin)))
        peeker = read_character(path, rules)
        assert conduct(rules, peeker, seat, [state]) == conduct(rules, peeker, seat, [twin])
    assert (True, False) in sums or (False, True) in sums


def test_a_scorer_decide_and_rank_moves_get_only_the_view():
    class Peeking(Scorer):
        def score(self, state, style, random):
            return [
                Candidate(card, max(state["hands"][1]) - card, (card,), {})
                for card in rules.moves(state)
            ]

    rules = Partners()
    _, state, twin = twins(rules, 3, 0)
    assert max(state["hands"][1]) != max(twin["hands"][1])
    peeker = Character("peeker", mind=Peeking())
    assert (
        len({tuple(Opponent(rules, peeker).decide(s).ranking.values) for s in (state, twin)}) == 1
    )
    assert len({tuple(rank_moves(rules, s, nodes=300).values) for s in (state, twin)}) == 1


def test_a_game_gives_a_seat_nothing_that_is_hidden_from_it():
    kind = find_game(Partners)
    game, other = kind(1), kind(1)
    hands = other.state["hands"]
    hands[1], hands[2] = hands[2], hands[1]
    assert game.view(0).position == other.view(0).position != game.state


def test_update_also_takes_just_the_view(template):
    state = first_state(template, 5)
    view = state._replace(hands=(state.hands[0], (None,) * 8, (None,) * 8), stock=(None,) * 4)
    assert conduct(template, "ace", 0, [view]) == conduct(template, "ace", 0, [state])


def test_the_move_is_the_user_s_own_card_and_their_state_is_left_alone():
    rules = Shedding()
    table = next(t for t in (first_state(rules, s) for s in range(99)) if len(rules.moves(t)) > 2)
    before, cpu = model_of(rules).snapshot(table).key, Opponent(rules, level=9, seat=0)
    while (move := cpu.update(table)) is None:
        pass
    assert any(move is card for card in table.players[0].hand)
    assert any(cpu.decide(table).move is card for card in table.players[0].hand)
    assert model_of(rules).snapshot(table).key == before


@pytest.mark.parametrize("rules", [Partners(), Throws(), Hearts()], ids=type)
def test_a_copy_made_in_mid_thought_and_any_slice_give_the_same_move(rules):
    seat, state, _ = twins(rules, 2, 1 if isinstance(rules, Hearts) else 0)
    whole = Opponent(rules, level=9, seat=seat, seed=1).decide(state)
    cpu = Opponent(rules, level=9, seat=seat, seed=1, slice_ms=0.05)
    assert cpu.update(state) is None
    for each in (pickle.loads(pickle.dumps(cpu)), copy.deepcopy(cpu), cpu):
        while (move := each.update(state)) is None:
            pass
        assert (move, each.decision.ranking.values) == (whole.move, whole.ranking.values)


@pytest.mark.parametrize("rules", [Partners(), Throws()], ids=type)
def test_a_learner_observes_only_its_view(rules):
    seen = set()
    for action in range(3):
        env = pettingzoo_env(rules)
        env.reset(seed=4)
        if isinstance(rules, Throws):
            env.step(action)
        else:
            hands = env.unwrapped._episode.game.state["hands"]
            other = (0, 2, 3)[action]
            hands[0], hands[other] = hands[other], hands[0]
        seen.add(env.observe("player_1")["observation"].tobytes())
    assert len(seen) == 1
