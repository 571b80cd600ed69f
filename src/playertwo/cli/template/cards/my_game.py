"""A small working card game. Replace its rules with your own, and run `playertwo check my_game.py`.

Its characters are in my_game_characters/. `playertwo list my_game.py` shows what they can set.
"""

import random
from typing import NamedTuple

from playertwo import CardRules, End, Number, Points

RANKS, SUITS = "89TJQKA", "CDSH"
DECK = [rank + suit for suit in SUITS for rank in RANKS]
SEATS, HAND, DEALS = 3, 8, 6
COSTS = {card: 1 for card in DECK if card[1] == "H"} | {"QS": 5}


class Table(NamedTuple):
    """The whole state of a match."""

    hands: tuple  # for each seat, a tuple of cards such as "QS"
    stock: tuple  # set aside, face down
    played: tuple = ()  # every card of this deal so far, each as (seat, card)
    turn: int = 0
    costs: tuple = (0,) * SEATS
    tricks: tuple = (0,) * SEATS
    deal: int = 1

    @property
    def trick(self):
        return self.played[len(self.played) // SEATS * SEATS :]


def taker(trick):
    """The seat that has played the highest card of the suit that was led."""
    suit = trick[0][1][1]
    return max((RANKS.index(card[0]), seat) for seat, card in trick if card[1] == suit)[1]


def dealt(deck):
    hands = tuple(tuple(deck[HAND * seat : HAND * (seat + 1)]) for seat in range(SEATS))
    return {"hands": hands, "stock": tuple(deck[HAND * SEATS :]), "played": ()}


def plus(numbers, seat, more):
    return (*numbers[:seat], numbers[seat] + more, *numbers[seat + 1 :])


class MyGame(CardRules, Points):
    """Follow suit, and avoid hearts (1 each) and the queen of spades (5), over six deals."""

    seats = SEATS
    deck = DECK
    # Who sees what. An opponent is never given a card that its seat cannot see.
    piles = {"hands[seat]": "owner", "stock": "nobody", "played": "everyone"}

    def set_up(self, deck):
        return Table(**dealt(deck))

    def turn(self, table):
        return table.turn

    def moves(self, table):
        hand, trick = sorted(table.hands[table.turn]), table.trick
        return [card for card in hand if trick and card[1] == trick[0][1][1]] or hand

    def play(self, table, card):
        hands, stock, played, seat, costs, tricks, deal = table
        hand = tuple(each for each in hands[seat] if each != card)
        hands, played = (*hands[:seat], hand, *hands[seat + 1 :]), (*played, (seat, card))
        if len(played) % SEATS:
            return Table(hands, stock, played, (seat + 1) % SEATS, costs, tricks, deal)
        trick = played[-SEATS:]
        seat, cost = taker(trick), sum(COSTS.get(each, 0) for _, each in trick)
        costs, tricks = plus(costs, seat, cost), plus(tricks, seat, 1)
        table = Table(hands, stock, played, seat, costs, tricks, deal)
        if hand or deal == DEALS:
            return table
        deck = random.sample(DECK, len(DECK))  # an opponent cannot foresee it
        return table._replace(**dealt(deck), turn=deal % SEATS, deal=deal + 1)

    def outcome(self, table):
        """With Points, this says only whether the game is over."""
        return End.DRAW if len(table.played) == SEATS * HAND else None

    def points(self, table, seat):
        return -table.costs[seat]

    def may_hold(self, table, seat, card):
        """Optional: a seat that has failed to follow a suit has none of it."""
        for index, (player, played) in enumerate(table.played):
            led = table.played[index - index % SEATS][1]
            if player == seat and led[1] == card[1] != played[1]:
                return False
        return True

    # Features give characters their habits, as a weight for each. They pick the natural move when
    # the search finds little to choose, and `instinct` says how much more than that they count.

    style = (
        Number("cost", -3.0, -100, 100, "What it has taken, and what is in a trick that it tops"),
        Number("high_cards", -0.2, -100, 100, "The ranks in its hand, added up"),
        Number("suits", 0.0, -100, 100, "How many suits it still holds"),
        Number("tricks", 0.0, -100, 100, "The tricks that it has taken, or is taking"),
        Number("horizon", 20, 0, 200, "How many cards ahead it plays, which is about one deal"),
    )

    def features(self, table, seat):
        hand, trick = table.hands[seat], table.trick
        is_taking = bool(trick) and taker(trick) == seat
        at_stake = sum(COSTS.get(card, 0) for _, card in trick) if is_taking else 0
        return {
            "cost": table.costs[seat] + at_stake,
            "high_cards": sum(RANKS.index(card[0]) for card in hand),
            "suits": len({card[1] for card in hand}),
            "tricks": table.tricks[seat] + is_taking,
        }

    # These are given one seat's view, in which each card that it cannot see is None.

    def show(self, table):
        lines = [
            f"Player {seat + 1}, on {-table.costs[seat]}: "
            + " ".join(card or "??" for card in in_order(hand))
            for seat, hand in enumerate(table.hands)
        ]
        trick = " ".join(card for _, card in table.trick)
        return "\n".join([f"Deal {table.deal} of {DEALS}", *lines, f"Trick: {trick}"])

    def draw(self, canvas, table):
        canvas.rect(10, 10, 700, 700, (22, 92, 64), 24)
        canvas.text(f"Deal {table.deal} of {DEALS}", 100, 500, 20, (220, 240, 226), "centre")
        for seat, hand in enumerate(table.hands):
            x, y = HAND_AT[seat]
            label = f"Player {seat + 1}:  {-table.costs[seat]}"
            canvas.text(label, x, y + (-76 if seat == 0 else 76), 20, (220, 240, 226), "centre")
            for index, card in enumerate(in_order(hand)):
                draw_card(canvas, card, *place(seat, index, len(hand)))
        for seat, card in table.trick or table.played[-SEATS:]:
            draw_card(canvas, card, *TRICK_AT[seat], is_old=not table.trick)

    def spot(self, table, card):
        hand = in_order(table.hands[table.turn])
        x, y = place(table.turn, hand.index(card), len(hand))
        return x - (0 if table.turn == 0 else 18), y + 32


HAND_AT = ((360, 625), (195, 95), (525, 95))
TRICK_AT = ((360, 420), (280, 320), (440, 320))
RED, BLACK = (200, 36, 52), (24, 24, 40)


def in_order(hand):
    return hand if None in hand else sorted(hand, key=DECK.index)


def place(seat, index, count):
    x, y = HAND_AT[seat]
    return x + (index - (count - 1) / 2) * (82 if seat == 0 else 34), y


def draw_card(canvas, card, x, y, is_old=False):
    paper = (58, 78, 150) if card is None else (168, 190, 176) if is_old else (250, 248, 240)
    canvas.rect(x - 36, y - 52, 72, 104, paper, 8)
    canvas.rect(x - 36, y - 52, 72, 104, (16, 40, 36), 8, 2)
    if card:
        ink = RED if card[1] in "DH" else BLACK
        canvas.text(card[0].replace("T", "10"), x - 19, y - 34, 24, ink, "centre")
        canvas.sprite(draw_suit, (card[1], ink), x - 19, y - 6, 28)


def draw_suit(canvas, suit, ink):
    """From -50 to 50 each way."""
    if suit == "D":
        canvas.polygon([(0, -46), (36, 0), (0, 46), (-36, 0)], ink)
    elif suit == "C":
        for x, y in ((0, -23), (-23, 10), (23, 10)):
            canvas.circle(x, y, 22, ink)
    else:  # a spade is a heart upside down
        up = 1 if suit == "H" else -1
        canvas.circle(-21, -15 * up, 24, ink)
        canvas.circle(21, -15 * up, 24, ink)
        canvas.polygon([(-41, -2 * up), (41, -2 * up), (0, 46 * up)], ink)
    if suit in "CS":
        canvas.polygon([(0, -5), (15, 48), (-15, 48)], ink)
