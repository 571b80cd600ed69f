"""Finding that a card game's deals put cards where no real game does."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from playertwo.core.cards.layout import Layout, layout_of
from playertwo.core.cards.paths import Path, path_name
from playertwo.core.cards.piles import Place
from playertwo.core.errors import quote
from playertwo.core.hidden import first_state
from playertwo.core.model import Model
from playertwo.core.model.leaks import cards_part
from playertwo.core.rng import Rng
from playertwo.core.sandbox.luck import Roll
from playertwo.lab.checking.faults import Fault

_GAMES, _MOST_MOVES = 120, 3000
#: A pile's cards are all known once each has been in it in so many games. By Good and Turing's
#: estimate, another that is even half as likely would then be missed less than once in fifty.
_ENOUGH_SIGHTINGS = 8
_DEALS = 20


def impossible_deals(model: Model, seed: int) -> Iterator[Fault]:
    layout, rng = layout_of(model.author), Rng(seed, "deals")
    with model.sandbox.new_thinking() as world:
        world.begin(Roll(seed), None)
        firsts = [first_state(model.rules, rng.below(2**31)) for _ in range(_GAMES)]
        played = [_sample_of_a_game(model, first, rng) for first in firsts]
        first_deals = [x for first in firsts[:_DEALS] for x in _deals_from(model, first, rng)]
        deals = [x for game in played[:_DEALS] for x in _deals_from(model, game[-1], rng)]
    games = [[cards_part(model, state) for state in game] for game in played]
    fault = _mixed_decks(layout, [game[0] for game in games], first_deals)
    yield from filter(None, [fault or _strayed_card(layout, games, first_deals + deals)])


def _sample_of_a_game(model: Model, state: Any, rng: Rng) -> list[Any]:
    """The start of a random game, up to a position in which a seat is to move if there is one."""
    states = [state]
    while len(states) < _MOST_MOVES // _GAMES and model.outcome(state) is None:
        moves, odds = model.moves(state), model.odds(state)
        state = model.play(state, moves[rng.weighted(odds)] if odds else rng.choice(moves))
        states.append(state)
    return states


def _deals_from(model: Model, state: Any, rng: Rng) -> Iterator[Any]:
    for seat in range(model.traits.seats) if model.mover(state) is not None else ():
        yield cards_part(model, model.dealer(model.view(state, seat), seat)(rng.below(2**31)))


def _mixed_decks(layout: Layout, firsts: list[Any], deals: list[Any]) -> Fault | None:
    """A seat that begins every game with the same cards has a deck of its own."""
    for seat in range(layout.rules.seats):
        places = [x for x in layout.places if x.owner == seat and _holds_cards(x)]
        real, dealt = (
            {frozenset(layout.deck.count(layout.cards_at(x, places)).items()) for x in states}
            for states in (firsts, deals)
        )
        if len(real) == 1 and dealt - real:
            hidden = [place for place in places if place.pile.seen_by != "everyone"]
            entries = ", ".join(_declaration(place, "own=True") for place in hidden)
            problem = "deals one seat's cards to another, though each begins with a deck of its own"
            return Fault("unfit-deal", f"{layout.name}.piles", problem, f"declare {entries}")
    return None


def _strayed_card(layout: Layout, games: list[list[Any]], deals: list[Any]) -> Fault | None:
    places = [x for x in layout.places if _holds_cards(x) and not x.pile.own]
    #: By pile: in how many games it has held each kind of card.
    sightings: defaultdict[Path, Counter[int | None]] = defaultdict(Counter)
    for game in games:
        for place in places:
            cards = [card for state in game for card in layout.cards_at(state, [place])]
            sightings[place.path].update(layout.deck.count(cards).keys())
    for place in places:
        seen = sightings[place.path]
        if min(seen.values(), default=0) < _ENOUGH_SIGHTINGS:
            continue
        for card in (card for deal in deals for card in layout.cards_at(deal, [place])):
            if layout.deck.kind_of(card) not in seen:
                allowed = layout.deck.split(layout.deck.cards, Counter(seen.keys()))[0]
                problem = f"lets {quote(card)} be dealt into {place}, which no game has put it in"
                remedy = f"declare {_declaration(place, f'holds={quote(allowed)}')}"
                return Fault("unfit-deal", f"{layout.name}.piles", problem, remedy)
    return None


def _holds_cards(place: Place) -> bool:
    return place.pile.seen_by != "announced" and not place.pile.derive


def _declaration(place: Place, option: str) -> str:
    name = path_name(place.path)
    if place.owner is not None:
        name = re.sub(rf"\[{place.owner}\]", "[seat]", name, count=1)
    return f'"{name}": Pile("{place.pile.seen_by}", {option})'
