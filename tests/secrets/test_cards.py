import itertools
import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.hearts import Hearts
from playertwo import CardRules, Opponent, RulesError
from playertwo.core.cards.dealing import Dealer, NoDealError
from playertwo.lab import check
from tests.secrets.games import BlindBids, Guessing, Partners, Shedding, variant


def all_deals(sizes, allowed):
    places = [pile for pile, size in enumerate(sizes) for _ in range(size)]
    fits = (p for p in itertools.permutations(places) if all(map(set.__contains__, allowed, p)))
    return set(fits)


def drawn(dealer, luck):
    places = {card: pile for pile, cards in enumerate(dealer.deal(luck)) for card in cards}
    return tuple(place for _, place in sorted(places.items()))


@given(st.lists(st.sets(st.integers(0, 2), min_size=1), min_size=5, max_size=5))
def test_the_deals_are_exactly_those_that_fit(allowed):
    sizes, luck = (2, 2, 1), random.Random(0)
    dealer = Dealer(range(5), sizes, lambda card, pile: pile in allowed[card])
    if expected := all_deals(sizes, allowed):
        assert {drawn(dealer, luck) for _ in range(600)} == expected
    else:
        with pytest.raises(NoDealError):
            dealer.deal(luck)


def test_with_one_seat_void_every_deal_is_equally_likely():
    allowed, luck = [{1, 2}] * 2 + [{0, 1, 2}] * 3, random.Random(0)
    dealer = Dealer(range(5), (2, 2, 1), lambda card, pile: pile in allowed[card])
    counts = Counter(drawn(dealer, luck) for _ in range(9000))
    assert len(counts) == 9 and all(900 < count < 1100 for count in counts.values())


def deals_for(rules, state, seat, count=200):
    return [rules.deal(rules.view(state, seat), seat, random.Random(n)) for n in range(count)]


def test_cards_that_were_never_dealt_may_be_in_any_hidden_hand():
    rules = Partners()
    state = rules.play(rules.set_up(list(rules.deck)), 100)
    deals = deals_for(rules, state, 1)
    assert set().union(*(deal["hands"][2] for deal in deals)) == {101, 102, *range(106, 116)}
    assert {tuple(map(len, deal["hands"])) for deal in deals} == {(2, 3, 3, 3)}
    assert rules.unseen_cards(rules.view(state, 1), 1) == [101, 102, *range(106, 116)]


@pytest.mark.parametrize(
    ("audience", "seen"),
    [
        ("owner", [1]),
        ("team", [1, 3]),
        ("others", [0, 2, 3]),
        ("everyone", [0, 1, 2, 3]),
        ("nobody", []),
    ],
)
def test_each_audience_sees_its_piles(audience, seen):
    rules = variant(Partners, piles={"hands[seat]": audience})
    hands = rules.view(rules.set_up(list(rules.deck)), 1)["hands"]
    assert [seat for seat, hand in enumerate(hands) if None not in hand] == seen


def test_a_single_hidden_card_and_a_double_deck():
    rules = variant(
        Partners, deck="aabb", piles={"hole": "nobody", "up": "everyone", "no": "nobody"}
    )
    deals = deals_for(rules, {"hole": "b", "up": [(0, "a"), (1, "a")], "no": None}, 0)
    assert {(deal["hole"], deal["no"]) for deal in deals} == {("b", None)}


def test_deals_respect_what_play_has_shown(template):
    state = template.set_up([*template.deck[:7], "AH", *template.deck[7:27]])
    state = template.play(template.play(state, "AH"), "8D")
    assert not any(c[1] == "H" for deal in deals_for(template, state, 2) for c in deal.hands[1])
    assert any(c[1] == "H" for deal in deals_for(template, state, 2) for c in deal.hands[0])
    rules = variant(Partners, known_cards=lambda self, view, seat: [109] * (seat == 3))
    deals = deals_for(rules, rules.set_up(list(rules.deck)), 0)
    assert all(109 in deal["hands"][3] and len(deal["hands"][3]) == 3 for deal in deals)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"deck": ()}, "needs `deck`"),
        ({"piles": ["hands"]}, "must say who sees each pile"),
        ({"piles": {"hands[seat]": "onwer"}}, "nearest is 'owner'"),
        ({"piles": {"hands": "owner"}}, r"needs \[seat\]"),
        ({"piles": {"hands()": "nobody"}}, "is not a path"),
        ({"piles": {"hand[seat]": "owner"}}, r"has no hand\[0\]"),
        ({"piles": {"hands": "nobody"}}, "which is not in `deck`"),
        ({"may_hold": lambda self, view, seat, card: False}, "allows no deal"),
        ({"known_cards": lambda self, view, seat: range(100, 105)}, "unseen cards"),
        ({"view": lambda self, state, seat: None, "dealer": lambda *_: lambda _: 1}, "must return"),
    ],
)
def test_a_faulty_declaration_is_named(changes, message):
    with pytest.raises(RulesError, match=message):
        Opponent(variant(Partners, **changes)).decide(Partners().set_up(list(Partners.deck)))


@pytest.mark.parametrize("rules", [Shedding, Partners, Guessing, BlindBids, Hearts])
def test_sound_games_pass_the_check(rules):
    assert check(rules, games=3) == []


def with_a_total(self, deck):
    return {**Partners.set_up(self, deck), "second_hand_total": sum(deck[3:6])}


def keeping_the_rest(self, state, card):
    return {**state, **Partners.play(self, state, card)}


def emptying(self, view, seat, luck):
    view["dealt"] = True
    return Guessing.deal(self, view, seat, luck)


@pytest.mark.parametrize(
    ("base", "changes", "kind", "function"),
    [
        (Guessing, {"view": lambda _, s, seat: s, "deal": lambda _, v, *more: v}, "leak", "view"),
        (
            Guessing,
            {"view": lambda _, s, seat: {**Guessing.view(_, s, seat), "sum": sum(s.dice)}},
            "unfit-deal",
            "deal",
        ),
        (
            Guessing,
            {"deal": lambda _, v, seat, luck: Guessing.deal(_, v, 1 - seat, luck)},
            "unfit-deal",
            "deal",
        ),
        (
            Guessing,
            {"deal": lambda _, v, seat, luck: Guessing.deal(_, v, seat, random)},
            "random",
            "deal",
        ),
        (Guessing, {"deal": emptying}, "changes-state", "deal"),
        (Guessing, {"view": lambda *_: None}, "contract", "view"),
        (Guessing, {"show": lambda _, view: str(view.dice)}, "raises", "show"),
        (Partners, {"set_up": with_a_total, "play": keeping_the_rest}, "leak", "view"),
        (
            Partners,
            {"piles": {"hands[seat]": "others", "played": "everyone"}},
            "unfit-deal",
            "deal",
        ),
        (Partners, {"may_hold": lambda _, view, seat, card: card != 103}, "unfit-deal", "may_hold"),
        (
            Partners,
            {"known_cards": lambda _, view, seat: [103] * (seat == 1)},
            "unfit-deal",
            "known_cards",
        ),
        (Partners, {"set_up": CardRules.set_up}, "contract", "first_deal"),
    ],
)
def test_check_finds_a_leak_or_a_deal_that_does_not_fit(base, changes, kind, function):
    first, *_ = check(variant(base, **changes), games=10)
    assert (first.kind, first.function) == (kind, f"{base.__name__}.{function}()")


def test_a_search_says_when_deals_change_its_own_moves():
    rules = variant(Partners, piles={"hands[seat]": "nobody", "played": "everyone"})
    with pytest.raises(RulesError, match="moves differ between deals"):
        Opponent(rules, level=5).decide(rules.set_up(list(rules.deck)))


def test_no_other_search_may_be_named():
    with pytest.raises(RulesError, match="use turn-plans or information-sets"):
        Opponent(variant(Partners, search="tree-search"))
