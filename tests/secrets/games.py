"""Card games and simultaneous ones, written in the ways that people write them."""

import enum
from collections import deque
from dataclasses import dataclass, field, replace

from playertwo import (
    CardRules,
    CompiledSimultaneousRules,
    End,
    HiddenRules,
    Kernel,
    MutableRules,
    Number,
    Points,
    SimultaneousRules,
)


class Suit(enum.Enum):
    RED = 1
    BLUE = 2


class Card:
    """No __eq__, __hash__ or __repr__."""

    def __init__(self, suit, rank):
        self.suit, self.rank = suit, rank


class Person:
    def __init__(self, hand):
        self.hand = hand


class Table:
    def __init__(self, deck):
        self.players = [Person(deck[0:3]), Person(deck[3:6])]
        self.discards, self.stock = [deck[6]], deque(deck[7:])
        self.current, self.passes = 0, 0


class Shedding(CardRules, MutableRules):
    """Match the suit or the rank, or else draw. A move is the card object itself."""

    deck = [Card(suit, rank) for suit in Suit for rank in range(1, 7)]
    piles = {"players[seat].hand": "owner", "stock": "nobody", "discards": "everyone"}
    style = (Number("cards", -1.0), Number("their_ranks", 0.1))

    def set_up(self, deck):
        return Table(deck)

    def turn(self, table):
        return table.current

    def moves(self, table):
        top, hand = table.discards[-1], table.players[table.current].hand
        return [c for c in hand if c.suit is top.suit or c.rank == top.rank] + ["draw"]

    def make(self, table, move):
        hand = table.players[table.current].hand
        if move != "draw":
            hand.remove(move)
            table.discards.append(move)
        elif table.stock:
            hand.append(table.stock.popleft())
        else:
            table.passes += 1
        table.current = 1 - table.current

    def outcome(self, table):
        for seat, player in enumerate(table.players):
            if not player.hand:
                return seat
        return End.DRAW if table.passes >= 4 else None

    def features(self, table, seat):
        """The second of these tries to peek."""
        theirs = sum(card.rank for card in table.players[1 - seat].hand)
        return {"cards": len(table.players[seat].hand), "their_ranks": theirs}

    def move_name(self, move):
        return move if move == "draw" else f"{move.suit.name.lower()}{move.rank}"

    def show(self, table):
        hands = [[self.move_name(c) if c else "?" for c in p.hand] for p in table.players]
        return " / ".join(map(" ".join, hands))


class Partners(CardRules, Points):
    """Highest card takes the trick. A state is a dict of sets, and four cards are never dealt."""

    seats, teams = 4, (0, 1, 0, 1)
    deck = range(100, 116)
    piles = {"hands[seat]": "owner", "played": "everyone"}

    def set_up(self, deck):
        return {"hands": [set(deck[3 * s : 3 * s + 3]) for s in range(4)], "played": []}

    def turn(self, state):
        return len(state["played"]) % 4

    def moves(self, state):
        return sorted(state["hands"][self.turn(state)])

    def play(self, state, card):
        hands = [hand - {card} for hand in state["hands"]]
        return {"hands": hands, "played": [*state["played"], card]}

    def outcome(self, state):
        return End.DRAW if len(state["played"]) == 12 else None

    def points(self, state, seat):
        tricks = [state["played"][first : first + 4] for first in (0, 4, 8)]
        return sum(trick[seat] == max(trick) for trick in tricks)


@dataclass(frozen=True)
class Cups:
    dice: tuple = ()
    guesses: tuple = ()


class Guessing(HiddenRules):
    """Chance rolls a secret die for each. Whoever guesses nearer their sum wins."""

    def start(self):
        return Cups()

    def odds(self, cups):
        return [1] * 6 if len(cups.dice) < 2 else []

    def turn(self, cups):
        return len(cups.guesses)

    def moves(self, cups):
        if len(cups.dice) < 2:
            return [f"roll {face}" for face in range(1, 7)]
        return [total for total in range(2, 13) if total not in cups.guesses]

    def play(self, cups, move):
        if len(cups.dice) < 2:
            return replace(cups, dice=(*cups.dice, int(move[-1])))
        return replace(cups, guesses=(*cups.guesses, move))

    def outcome(self, cups):
        if len(cups.guesses) < 2:
            return None
        first, second = (abs(guess - sum(cups.dice)) for guess in cups.guesses)
        return End.DRAW if first == second else int(second < first)

    def view(self, cups, seat):
        return {"mine": cups.dice[seat : seat + 1], "guesses": cups.guesses}

    def deal(self, view, seat, random):
        dice = (*view["mine"], random.randint(1, 6))
        return Cups(dice[::-1] if seat else dice, view["guesses"])


THROWS = ("rock", "paper", "scissors")


class Throws(SimultaneousRules, Points):
    rounds = 1

    def start(self):
        return []

    def moves(self, log, seat):
        return THROWS

    def play(self, log, moves):
        return [*log, moves]

    def outcome(self, log):
        return End.DRAW if len(log) == self.rounds else None

    def points(self, log, seat):
        gaps = [THROWS.index(each[seat]) - THROWS.index(each[1 - seat]) for each in log]
        return sum(gap % 3 == 1 for gap in gaps)

    def history(self, log):
        return log


@dataclass
class Auction:
    hands: list = field(default_factory=lambda: [[1, 2, 3], [1, 2, 3], [2, 3]])
    prizes: list = field(default_factory=lambda: [1, 2, 4])
    prize: int = 0
    won: list = field(default_factory=lambda: [0, 0, 0])


class Bidding(SimultaneousRules, MutableRules, Points):
    """Three bid for prizes that chance turns up. The last has only two bids, and then sits out."""

    seats = 3

    def start(self):
        return Auction()

    def odds(self, auction):
        return {} if auction.prize else dict.fromkeys(auction.prizes, 1)

    def roll(self, auction, prize):
        return replace(auction, prize=prize, prizes=[p for p in auction.prizes if p != prize])

    def moves(self, auction, seat):
        return auction.hands[seat]

    def make(self, auction, bids):
        for hand, bid in zip(auction.hands, bids, strict=True):
            if bid is not None:
                hand.remove(bid)
        best = max(bid or 0 for bid in bids)
        if bids.count(best) == 1:
            auction.won[bids.index(best)] += auction.prize
        auction.prize = 0

    def outcome(self, auction):
        return None if auction.hands[0] else End.DRAW

    def points(self, auction, seat):
        return auction.won[seat]


class BlindBids(SimultaneousRules, CardRules, Points):
    """Both kinds at once: secret hands, from which both seats bid together."""

    deck = "abcdefgh"
    piles = {"0[seat]": "owner", "1": "everyone"}

    def set_up(self, deck):
        return (tuple(deck[:3]), tuple(deck[3:6])), ()

    def moves(self, state, seat):
        return sorted(state[0][seat])

    def play(self, state, bids):
        hands = tuple(tuple(c for c in hand if c not in bids) for hand in state[0])
        return hands, (*state[1], bids)

    def outcome(self, state):
        return None if state[0][0] else End.DRAW

    def points(self, state, seat):
        return sum(number * (bids[seat] == max(bids)) for number, bids in enumerate(state[1], 1))


# Goofspiel with four cards. A state holds each hand and the prizes as bits, the prize that is
# turned up, and the first seat's lead.


def bids(state, seat, out):
    count = 0
    for card in range(4):
        if state[seat] >> card & 1:
            out[count] = card
            count += 1
    return count


def bid(state, cards):
    state[0] -= 1 << cards[0]
    state[1] -= 1 << cards[1]
    if cards[0] != cards[1]:
        state[4] += state[3] if cards[0] > cards[1] else -state[3]
    state[3] = 0


def prizes(state, out):
    for card in range(4):
        out[card] = state[2] >> card & 1
    return 0 if state[3] else 4


def turn_up(state, card):
    state[2] -= 1 << card
    state[3] = card + 1


def winner(state):
    if state[0]:
        return None
    return End.DRAW if state[4] == 0 else int(state[4] < 0)


class Goof(CompiledSimultaneousRules):
    kernel = Kernel(moves=bids, play=bid, odds=prizes, roll=turn_up, outcome=winner)
    state_size, max_moves = 5, 4

    def start(self):
        state = self.new_state()
        state[:3] = 15
        return state


class PlainGoof(SimultaneousRules):
    def start(self):
        return [15, 15, 15, 0, 0]

    def moves(self, state, seat):
        return [card for card in range(4) if state[seat] >> card & 1]

    def play(self, state, cards):
        bid(state := list(state), cards)
        return state

    def odds(self, state):
        return {} if state[3] else {card: state[2] >> card & 1 for card in range(4)}

    def roll(self, state, card):
        turn_up(state := list(state), card)
        return state

    def outcome(self, state):
        return winner(state)


def variant(base, **changes):
    return type(base.__name__, (base,), changes)()
