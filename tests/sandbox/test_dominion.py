"""A library that was not written for us, with its own shuffling and its module-level cards."""

import random

from pyminion.expansions.base import copper

from benchmarks.dominion_rules import Dominion
from playertwo import Opponent
from playertwo.core.loading import find_game
from playertwo.core.replay import verify
from playertwo.core.sandbox.snapshot import Snapshot
from playertwo.lab import Runner, play_match


def test_it_plays_whole_games_through_the_lab_and_they_repeat():
    before, replays = random.getstate(), []
    with Runner(1, timeout=0) as here:
        result = play_match(
            Dominion,
            ["ace@1", "bot"],
            games=2,
            runner=here,
            on_replay=lambda _, replay: replays.append(replay),
        )
    assert random.getstate() == before
    assert [game.reason for game in result.games] == ["points"] * len(replays) != []
    for replay in replays:
        verify(find_game(Dominion), replay)


def test_thinking_leaves_the_game_alone_and_its_cards_are_the_library_s_own():
    rules = Dominion()
    game = rules.first_deal(random.Random(0))
    before = Snapshot(game).key
    decision = Opponent(rules, level=4).decide(game)
    assert Snapshot(game).key == before
    assert any(card is copper for card in decision.position.players[0].get_all_cards())
    rules.make(game, decision.move)


def test_a_deal_keeps_each_deck_to_its_owner_and_hides_its_order():
    rules = Dominion()
    random.seed(0)  # the library shuffles with this
    game = rules.first_deal(random.Random(0))
    while game.players[0].turns < 3:  # by then each has bought cards and shuffled them in
        rules.make(game, rules.bot(game, game.seat))

    def owned(state):
        return [sorted(card.name for card in each.get_all_cards()) for each in state.players]

    deals = [rules.deal(rules.view(game, 0), 0, random.Random(seed)) for seed in range(10)]
    assert all(owned(deal) == owned(game) for deal in deals)
    assert len({repr(deal.players[1].hand.cards) for deal in deals}) > 1
