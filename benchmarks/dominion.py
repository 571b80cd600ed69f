"""pyminion's Dominion as it is, with its own shuffling and its module-level cards.

The opponent chooses which action to play and what to buy. It is told the order of both decks.
"""

from pyminion.bots.examples import BigMoney
from pyminion.core import CardType
from pyminion.expansions.base import base_set, curse, province
from pyminion.game import Game

from benchmarks.common import FRESH_SEED, RUNNER, heading, row, score
from playertwo import Candidate, Character, End, MutableRules, Number, Scorer
from playertwo.lab import play_match

GAMES = 20


def to_move(game):
    return game.players[game.seat]


def go_on(game):
    """To the next choice."""
    player = to_move(game)
    has_actions = any(CardType.Action in card.type for card in player.hand.cards)
    if not (game.is_buying or (player.state.actions and has_actions)):
        start_buying(game)


def start_buying(game):
    to_move(game).start_treasure_phase(game)
    game.is_buying = True


def end_turn(game):
    to_move(game).start_cleanup_phase()
    game.is_finished, game.card_cost_reduction = game.is_over(), 0
    game.seat, game.is_buying = 1 - game.seat, False
    if not game.is_finished:
        to_move(game).start_turn()


class BuysMoney(Scorer):
    """What pyminion's own BigMoney would buy."""

    def score(self, game, style, random):
        player, moves = to_move(game), Dominion().moves(game)
        wanted = game.is_buying and player.decider.buy_phase_decision(moves, player, game)
        return [
            Candidate(move, float(move is wanted) + (move == "done") / 2, (move,), {})
            for move in moves
        ]


class Dominion(MutableRules):
    style = (Number("points", 1), Number("money", 12))
    minds = {"big-money": BuysMoney()}  # noqa: RUF012

    def start(self):
        game = Game([BigMoney("one"), BigMoney("two")], [base_set], log_stdout=False)
        game.start()
        game.seat, game.is_buying, game.is_finished = 0, False, False
        to_move(game).start_turn()
        go_on(game)
        return game

    def turn(self, game):
        return game.seat

    def moves(self, game):
        player = to_move(game)
        if game.is_buying:
            cards = [x for x in game.supply.avaliable_cards() if x is not curse]
            return [*(x for x in cards if x.get_cost(player, game) <= player.state.money), "done"]
        return [*dict.fromkeys(x for x in player.hand.cards if CardType.Action in x.type), "done"]

    def make(self, game, move):
        player = to_move(game)
        if not game.is_buying:
            start_buying(game) if move == "done" else player.play(move, game)
        elif move != "done":
            player.buy(move, game)
            if not player.state.buys:
                end_turn(game)
        else:
            end_turn(game)
        go_on(game)

    def outcome(self, game):
        if not game.is_finished:
            return None
        winners = game.get_winners()
        return game.players.index(winners[0]) if len(winners) == 1 else End.DRAW

    def features(self, game, seat):
        def measures(player):
            cards = player.get_all_cards()
            return player.get_victory_points(), player.get_deck_money() / len(cards)

        (points, money), (their_points, their_money) = map(
            measures, (game.players[seat], game.players[1 - seat])
        )
        left = game.supply.pile_length(province.name) / 8
        return {"points": points - their_points, "money": 4 * left * (money - their_money)}


def main() -> None:
    heading(
        f"Dominion, {GAMES} games", "Against `random`", "Against BigMoney", "CPU seconds a game"
    )
    big_money = Character("big-money", mind="big-money")
    for name in ("ace@2", "ace@5"):
        results = [
            play_match(Dominion, [name, rival], games=GAMES, seed=FRESH_SEED, runner=RUNNER)
            for rival in ("random", big_money)
        ]
        seconds = sum(game.seconds for game in results[1].games) / GAMES
        row(f"`{name}`", *map(score, results), f"{seconds:.1f}")


if __name__ == "__main__":
    main()
