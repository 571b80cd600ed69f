"""pyminion's Dominion as it is. The opponent chooses what to play and to buy, from its own view."""

from pyminion.bots.examples import BigMoney
from pyminion.core import CardType
from pyminion.expansions import base
from pyminion.game import Game

from playertwo import CardRules, End, MutableRules, OwnBot, Pile, Points


class Dominion(CardRules, MutableRules, Points, OwnBot):
    deck = [base.copper, base.silver, base.gold, base.estate, base.duchy, base.province, base.curse]
    deck += base.base_set
    piles = {
        "players[seat].hand.cards": Pile("owner", own=True),
        "players[seat].deck.cards": Pile("nobody", own=True),
        "players[seat].discard_pile.cards": "everyone",
        "players[seat].playmat.cards": "everyone",
        "supply.piles[each].cards": "everyone",
        "trash.cards": "everyone",
    }

    def set_up(self, deck):
        game = Game([BigMoney("one"), BigMoney("two")], [base.base_set], log_stdout=False)
        game.start()
        game.seat, game.is_buying, game.is_finished = 0, False, False
        return game

    def turn(self, game):
        return game.seat

    def moves(self, game):
        me = game.players[game.seat]
        if game.is_buying:
            cards = game.supply.avaliable_cards() if me.state.buys else []
            return [*(x for x in cards if x.get_cost(me, game) <= me.state.money), "end"]
        cards = dict.fromkeys(me.hand.cards) if me.state.actions else []
        return [*(x for x in cards if CardType.Action in x.type), "treasures"]

    def make(self, game, move):
        me = game.players[game.seat]
        if move == "treasures":
            me.start_treasure_phase(game)
            game.is_buying = True
        elif move == "end":
            me.start_cleanup_phase()
            me.start_turn()  # which counts this one, for a tie
            game.seat, game.is_buying, game.is_finished = 1 - game.seat, False, game.is_over()
        else:
            (me.buy if game.is_buying else me.play)(move, game)

    def outcome(self, game):
        return End.DRAW if game.is_finished else None

    def points(self, game, seat):
        return game.players[seat].get_victory_points() - game.players[seat].turns / 100

    def bot(self, game, seat):
        me = game.players[seat]
        wanted = me.state.buys and me.decider.buy_phase_decision([], me, game)
        return (wanted or "end") if game.is_buying else self.moves(game)[0]
