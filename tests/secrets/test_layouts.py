"""Generated card games, laid out as people lay theirs out: every deal could have arisen in play,
and no decision depends on a hidden card."""

import random
from collections import Counter, deque
from dataclasses import dataclass, field
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from playertwo import CardRules, End, MutableRules, Opponent, OwnBot, Pile, Points, RulesError
from playertwo.lab import check
from tests.secrets.games import variant


class Plain:
    def __init__(self, suit, rank):
        self.suit, self.rank = suit, rank


class Picture:
    """Of another class, with another attribute."""

    def __init__(self, suit, rank):
        self.suit, self.title = suit, "JQK"[rank - 4]

    rank = property(lambda self: "JQK".index(self.title) + 4)


@dataclass(frozen=True, order=True)
class ByRank:
    suit: str = field(compare=False)
    rank: int


class Deck(list):
    def __init__(self, cards, label):
        super().__init__(cards)
        self.label = label


FACES = {
    "text": lambda suit, rank: f"{suit}{rank}",
    "tuples": lambda suit, rank: (suit, rank),
    "two classes": lambda suit, rank: (Picture if rank > 3 else Plain)(suit, rank),
    "equal by rank": ByRank,
}
STOCKS = {"list": list, "deque": deque, "Deck": lambda cards: Deck(cards, "stock")}


def face(card):
    suit, rank = card if isinstance(card, str | tuple) else (card.suit, card.rank)
    return suit, int(rank)


def faces(cards):
    return [card and face(card) for card in cards]


@dataclass(frozen=True)
class Design:
    face: str = "text"
    stock: str = "list"
    has_current: bool = False
    has_trump: bool = False
    has_top: bool = False
    has_slots: bool = False
    has_total: bool = False
    has_second_stock: bool = False
    has_own_decks: bool = False
    has_bot: bool = False


def total_of(table, seat):
    return sum(face(card)[1] for card in table.players[seat].hand if card)


class Generated(CardRules, MutableRules, Points):
    """Each plays a card for its rank, and perhaps draws one. Green cards have a stock of their own,
    and each seat may have an own deck of two more suits."""

    design, nodes_per_frame = Design(), 1

    def set_up(self, deck):
        design, suits = self.design, {suit: [] for suit in "RBGXY"}
        for card in deck:
            suit = face(card)[0]
            suits["R" if suit == "B" else suit].append(card)
        common = suits["R"]
        table = SimpleNamespace(stock=STOCKS[design.stock](common[6:]), played=[], seat=0)
        table.players = [
            SimpleNamespace(hand=common[3 * seat : 3 * seat + 3], score=0, deck=suits["XY"[seat]])
            for seat in (0, 1)
        ]
        table.green = suits["G"]
        if design.has_trump:
            table.trump = table.stock[0]
        self.keep_up(table)
        return table

    def keep_up(self, table):
        if self.design.has_current:
            table.current = table.players[table.seat]
        if self.design.has_top:
            table.top = table.played[-1] if table.played else None
        for seat in (0, 1) if self.design.has_total else ():
            table.players[seat].total = total_of(table, seat)

    def me(self, table):
        return table.current if self.design.has_current else table.players[table.seat]

    def turn(self, table):
        return table.seat

    def moves(self, table):
        sources = ["none"] + ["stock"] * (len(table.stock) > 1) + ["green"] * bool(table.green)
        sources += ["own"] * bool(self.me(table).deck)
        return [(x, y) for x, card in enumerate(self.me(table).hand) if card for y in sources]

    def make(self, table, move):
        me, (slot, source) = self.me(table), move
        table.played.append(me.hand[slot])
        me.hand[slot] = None
        if source == "own":
            table.played.append(me.deck.pop())
        elif source != "none":
            me.hand[slot] = getattr(table, source).pop()
        if not self.design.has_slots:
            me.hand[:] = filter(None, me.hand)
        me.score += face(table.played[-1])[1]
        table.seat, table.count = 1 - table.seat, getattr(table, "count", 0) + 1
        self.keep_up(table)

    def outcome(self, table):
        return End.DRAW if getattr(table, "count", 0) == 6 else None

    def points(self, table, seat):
        return table.players[seat].score


class WithBot(Generated, OwnBot):
    def bot(self, table, seat):
        return max(self.moves(table), key=lambda move: face(self.me(table).hand[move[0]])[1])


def rules_for(design, **undeclared):
    suits = "RB" + "G" * design.has_second_stock + "XY" * design.has_own_decks
    deck = [FACES[design.face](suit, rank) for suit in suits for rank in range(1, 7)]
    piles = {
        "players[seat].hand": Pile("owner", holds=lambda card: face(card)[0] in "RBG"),
        "players[seat].deck": Pile("nobody", own=True),
        "stock": Pile("nobody", holds=lambda card: face(card)[0] in "RB"),
        "green": Pile("nobody", holds=[card for card in deck if face(card)[0] == "G"]),
        "played": "everyone",
    }
    if design.has_trump:
        piles["trump"] = "everyone"
    if design.has_total:
        piles["players[seat].total"] = Pile("owner", derive=total_of)
    base = WithBot if design.has_bot else Generated
    return variant(base, design=design, deck=deck, piles=piles | undeclared)


def position(rules, seed, moves):
    luck = random.Random(seed)
    table = rules.first_deal(luck)
    for _ in range(moves):
        rules.make(table, luck.choice(rules.moves(table)))
    return table


def piles_of(table):
    hands = [pile for player in table.players for pile in (player.hand, player.deck)]
    return [faces(pile) for pile in (*hands, table.stock, table.green, table.played)]


designs = st.builds(
    Design,
    st.sampled_from(list(FACES)),
    st.sampled_from(list(STOCKS)),
    *[st.booleans()] * 8,
)


@settings(max_examples=40)
@given(designs, st.integers(0, 999), st.integers(0, 5))
def test_every_deal_could_have_arisen_and_no_decision_depends_on_it(design, seed, moves):
    rules = rules_for(design)
    table = position(rules, seed, moves)
    seat, real = table.seat, piles_of(table)
    deals = [rules.deal(rules.view(table, seat), seat, random.Random(n)) for n in range(8)]
    assert piles_of(table) == real and any(piles_of(deal) != real for deal in deals)
    for deal in deals:
        piles = piles_of(deal)
        assert Counter(x for pile in piles for x in pile) == Counter(
            x for pile in real for x in pile
        )
        assert [list(map(bool, x)) for x in piles] == [list(map(bool, x)) for x in real]
        assert (piles[2 * seat], piles[6]) == (real[2 * seat], real[6])
        for index, suits in ((1, "X"), (3, "Y"), (4, "RB"), (5, "G")):
            assert all(suit in suits for suit, _ in piles[index])
        assert type(deal.stock) is type(table.stock)
        assert getattr(deal.stock, "label", None) == getattr(table.stock, "label", None)
        assert not design.has_trump or face(deal.stock[0]) == face(deal.trump) == face(table.trump)
        assert not design.has_current or deal.current is deal.players[seat]
        assert not design.has_total or deal.players[1 - seat].total == total_of(deal, 1 - seat)
    one, other = (Opponent(rules, level=2, seed=1).decide(each) for each in (table, deals[0]))
    assert (one.move, one.ranking.values) == (other.move, other.ranking.values)


EVERYTHING = Design("two classes", "Deck", *[True] * 8)


def test_check_passes_all_the_layouts_at_once():
    assert check(rules_for(EVERYTHING), games=2) == []


@pytest.mark.parametrize(
    ("design", "undeclared", "remedy"),
    [
        (
            Design(has_second_stock=True),
            {"stock": "nobody", "green": "nobody"},
            "\"stock\": Pile(\"nobody\", holds=['R1', 'R2'",
        ),
        (
            Design(has_own_decks=True),
            {"players[seat].deck": "nobody"},
            '"players[seat].deck": Pile("nobody", holds=[\'X1\'',
        ),
    ],
)
def test_check_finds_an_impossible_deal_and_gives_the_declaration(design, undeclared, remedy):
    (fault,) = check(rules_for(design, **undeclared), games=1)
    assert fault.kind == "unfit-deal" and remedy in fault.remedy


class Builder(CardRules):
    """Both begin with the same cards, so only their numbers show a deal to be impossible."""

    deck = ["copper", "copper", "copper", "estate"] * 2
    piles = {"hands[seat]": "owner", "decks[seat]": "nobody", "played": "everyone"}
    nodes_per_frame = 1

    def set_up(self, deck):
        own = [random.sample(self.deck[:4], 4) for _ in range(2)]
        return {"hands": [x[:2] for x in own], "decks": [x[2:] for x in own], "played": []}

    def turn(self, state):
        return len(state["played"]) % 2

    def moves(self, state):
        return [0]

    def play(self, state, index):
        hands = [list(hand) for hand in state["hands"]]
        return {
            **state,
            "played": [*state["played"], hands[self.turn(state)].pop()],
            "hands": hands,
        }

    def outcome(self, state):
        return End.DRAW if len(state["played"]) == 3 else None


def test_check_finds_decks_that_are_dealt_into_each_other():
    (fault,) = check(Builder, games=1)
    own = {"hands[seat]": Pile("owner", own=True), "decks[seat]": Pile("nobody", own=True)}
    assert '"decks[seat]": Pile("nobody", own=True)' in fault.remedy
    assert check(variant(Builder, piles=Builder.piles | own), games=1) == []


class Clued(CardRules):
    """Each is told in turn which of its own cards are red."""

    deck = [suit + rank for suit in "RB" for rank in "123456"]
    nodes_per_frame = 1
    piles = {
        "hands[seat]": Pile(
            "others",
            clues=lambda view, seat, index, card: (
                view["reds"][seat] is None or (card[0] == "R") == (index in view["reds"][seat])
            ),
        )
    }

    def set_up(self, deck):
        return {"hands": [deck[:3], deck[3:6]], "reds": [None, None], "made": 0}

    def turn(self, state):
        return state["made"] % 2

    def moves(self, state):
        return ["tell"]

    def play(self, state, move):
        told, reds = 1 - self.turn(state), list(state["reds"])
        reds[told] = [x for x, card in enumerate(state["hands"][told]) if card[0] == "R"]
        return {**state, "reds": reds, "made": state["made"] + 1}

    def outcome(self, state):
        return End.DRAW if state["made"] == 3 else None


def test_a_card_that_a_clue_describes_stays_as_described_and_its_record_is_no_leak():
    rules = Clued()
    state = rules.play(rules.set_up(["R1", "R2", "B1", "B2", "R3", "B3"]), "tell")
    deals = [rules.deal(rules.view(state, 1), 1, random.Random(seed)) for seed in range(30)]
    assert {"".join(card[0] for card in deal["hands"][1]) for deal in deals} == {"BRB"}
    assert len({deal["hands"][1][1] for deal in deals}) == 4
    assert check(Clued, games=2) == []
    with pytest.raises(RulesError, match="reds"):
        Opponent(variant(Clued, piles={"hands[seat]": "others"}))


def test_a_shown_card_stays_on_top_of_the_stock_or_somewhere_in_a_hand():
    piles = {"hands[seat]": "owner", "stock": "nobody", "shown": "everyone"}
    rules = variant(Clued, piles=piles)
    state = {"hands": [["R1"], ["R2", "R3"]], "stock": ["B1", "B2", "B3"], "shown": ["B3", "R2"]}
    view = rules.view(state, 0)
    deals = [rules.deal(view, 0, random.Random(seed)) for seed in range(30)]
    assert (view["stock"], view["hands"][1]) == ((None, None, "B3"), (None, None))
    assert {deal["stock"][2] for deal in deals} == {"B3"}
    assert {deal["hands"][1].index("R2") for deal in deals} == {0, 1}


def test_a_top_card_that_is_listed_twice_does_not_give_away_its_twin():
    piles = {"hands[seat]": "owner", "discards": "everyone", "top": "everyone"}
    rules = variant(Clued, deck=Clued.deck * 2, piles=piles)
    view = rules.view({"hands": [["R1"], ["B1"]], "discards": ["B1"], "top": "B1"}, 0)
    assert len({rules.deal(view, 0, random.Random(n))["hands"][1][0] for n in range(20)}) > 1
    assert rules.unseen_cards(view, 0).count("B1") == 1


@pytest.mark.parametrize(
    ("piles", "message"),
    [
        ({"stock": Pile("nobody", own=True)}, r"needs \[seat\]"),
        ({"stock": Pile("nobody", derive=3)}, "must be functions"),
        ({"stock": Pile("nobody", holds=3)}, "must be some cards"),
        ({"players[seat]": "owner"}, r"name the list of its cards, players\[1\]\.hand"),
        ({"stock": Pile("nobody", holds=[])}, "allows no deal"),
    ],
)
def test_a_wrong_pile_is_named(piles, message):
    rules = rules_for(Design(), **piles)
    with pytest.raises(RulesError, match=message):
        Opponent(rules).decide(position(rules, 0, 0))
