"""Rules for a card game, whose view and deal follow from a declaration of its piles."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from random import Random
from typing import Any

from playertwo.core.cards.dealing import shuffled
from playertwo.core.cards.guesses import Guesses
from playertwo.core.cards.layout import cards_of, layout_of, to_deal
from playertwo.core.cards.piles import Pile
from playertwo.core.cards.sight import Sight
from playertwo.core.errors import InputError, RulesError, quote
from playertwo.core.hidden import HiddenRules
from playertwo.core.variables import Move, State


class CardRules(HiddenRules[State, Move]):
    """Set `deck` and `piles`, and write `set_up` in place of `start`.

    A seat's view is the state with a None for each card that it cannot see. Any card of the deck
    that it sees nowhere may be in any pile that it cannot see, or out of play.
    """

    #: Every card of the game. A card may be any object but None.
    deck: Sequence[Any] = ()
    #: Who sees each pile, by its path in the state: "owner", "team", "others", "everyone", "nobody"
    #: or "announced"; or a Pile. A path with [seat] in it stands for a pile for each seat.
    piles: Mapping[str, str | Pile] = {}

    def set_up(self, deck: list[Any]) -> State:
        """The state in which a match begins, dealt from this shuffled deck."""
        raise RulesError(
            f"{type(self).__name__} needs set_up(self, deck), which deals the first state"
        )

    def may_hold(self, view: Any, seat: int, card: Any) -> bool:
        """False if play has shown that `seat` has no such card, as by not following suit."""
        return True

    def known_cards(self, view: Any, seat: int) -> Iterable[Any]:
        """The cards that `seat` is known to hold in its first hidden pile, as after a pick-up."""
        return ()

    def unseen_cards(self, view: Any, seat: int) -> list[Any]:
        """The cards that `seat` neither sees nor knows the place of, in the deck's order."""
        sight = Sight(layout_of(self), seat)
        return Guesses(sight, sight.view(view)).unseen_cards()

    def start(self) -> State:
        raise RulesError(f"{type(self).__name__} is dealt: call first_deal(random.Random())")

    def first_deal(self, random: Random) -> State:
        if not hasattr(random, "random"):
            raise InputError(f"first_deal() takes a random.Random, not {quote(random)}")
        return self.set_up(shuffled(to_deal(self, cards_of(self)), random))

    def view(self, state: State, seat: int) -> Any:
        return Sight(layout_of(self), seat).view(state)

    def deal(self, view: Any, seat: int, random: Random) -> State:
        return self.dealer(view, seat)(random)

    def dealer(self, view: Any, seat: int) -> Callable[[Random], State]:
        return Guesses(Sight(layout_of(self), seat), view).dealer()
