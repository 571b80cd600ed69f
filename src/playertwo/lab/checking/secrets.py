"""Finding a view that leaks, and a deal that does not fit its view."""

import warnings
from collections.abc import Hashable
from typing import Any

from playertwo.core.cards.guesses import Guesses
from playertwo.core.cards.layout import layout_of
from playertwo.core.cards.rules import CardRules
from playertwo.core.cards.sight import Sight
from playertwo.core.errors import LeakError, player_name, quote
from playertwo.core.hidden import first_state
from playertwo.core.model.leaks import LeakTest, cards_part
from playertwo.core.rng import Rng
from playertwo.core.sandbox.snapshot import Snapshot
from playertwo.lab.checking.caller import Caller
from playertwo.lab.checking.faults import Faults
from playertwo.lab.checking.impossible_deals import impossible_deals
from playertwo.lab.checking.own_views import compare_deals_with_play

_DEALS = 3  # for each view
_MOVES_A_GAME = 30  # for the leak test of cards
_LEAK = "leave out of the view, or out of the state, whatever follows from what is hidden"


class SecretsChecker:
    """Tests each seat's view and deals, at every position of a check."""

    def __init__(self, caller: Caller, seed: int) -> None:
        self._caller, self._model = caller, caller.model
        self._rng = Rng(seed, "secrets")
        self._deals = self._different_deals = 0
        #: The game's own state at the last position.
        self._previous: Any = None

    def new_game(self) -> Any:
        """Its first state."""
        seed = self._rng.below(2**31)
        caller, rules, self._previous = self._caller, self._model.rules, None
        states = [caller.watch("first_deal", first_state, rules, seed) for _ in range(2)]
        if caller.differ(*states):
            caller.stop("random", "first_deal", "gives two states for one seed", "use `random`")
        return states[0]

    def position(self, state: Any) -> None:
        mover = self._model.mover(state)
        for seat in range(self._model.traits.seats):
            view = self._view(state, seat)
            self._caller.ask("show", view)
            self._check_inferences(state, seat)
            for seed in range(_DEALS if seat == mover else mover is not None):
                self._try_deal(state, view, seat, seed)
        self._previous = cards_part(self._model, self._model.copy(state))

    def conclude(self, games: int, faults: Faults) -> None:
        """The tests that play games of their own. One that cannot be run says so."""
        model, seed = self._model, self._rng.below(2**31)
        if self._deals and not self._different_deals:
            problem = f"hides nothing: all {self._deals:,} deals from it gave the true state"
            raise LeakError(f"{model.traits.name}.view()", problem, _LEAK)
        if isinstance(model.author, CardRules):
            test = LeakTest(model, seed)
            test.run(_MOVES_A_GAME * max(games, 3))
            obstacle = test.obstacle or "no move could be made on other cards" * (not test.compared)
            for fault in impossible_deals(model, seed):
                faults.add(fault)
        else:
            obstacle = compare_deals_with_play(model, seed, positions=max(games, 5))
        if obstacle:
            warnings.warn(f"the leak test could not be run in full: {obstacle}", stacklevel=1)

    def _view(self, state: Any, seat: int) -> Any:
        caller, model = self._caller, self._model
        own = model.copy(state)
        view = caller.watch("view", model.view, own, seat)
        if caller.differ(own, state):
            caller.stop("changes-state", "view", "changes the state", "return a new object")
        if view is None:
            caller.stop("contract", "view", "returned None", "return what the seat can see")
        return view

    def _try_deal(self, state: Any, view: Any, seat: int, seed: int) -> None:
        caller, model = self._caller, self._model
        before = self._contents(view)
        dealt, again = (caller.watch("deal", self._deal, view, seat, seed) for _ in range(2))
        if self._contents(view) != before or dealt is None:
            caller.stop("changes-state", "deal", "does not return a new state", "copy the view")
        if caller.differ(dealt, again):
            caller.stop("random", "deal", "gives two states for one seed", "use only `random`")
        is_mover = model.mover(state) == seat
        if self._contents(self._view(dealt, seat)) != before:
            self._unfit(seat, dealt, "sees something else")
        if is_mover and self._choices(dealt) != self._choices(state):
            self._unfit(seat, dealt, "has other moves")
        self._deals += 1
        self._different_deals += self._contents(model.to_game(dealt)) != self._contents(
            model.to_game(state)
        )

    def _deal(self, view: Any, seat: int, seed: int) -> Any:
        return self._model.dealer(view, seat)(seed)

    def _unfit(self, seat: int, dealt: Any, symptom: str) -> None:
        problem = f"does not fit its view: {player_name(seat)} {symptom} in {quote(dealt)}"
        remedy = "keep in the deal all that the view shows, and show in the view nothing hidden"
        self._caller.stop("unfit-deal", "deal", problem, remedy)

    def _choices(self, state: Any) -> tuple[int | None, list[str]]:
        model = self._model
        return model.mover(state), sorted(map(model.rules.move_name, model.moves(state)))

    def _contents(self, value: Any) -> Hashable:
        return Snapshot(value, sorts_dicts=True).key

    def _check_inferences(self, state: Any, seat: int) -> None:
        """That the true state is one of those that could be dealt."""
        model, rules = self._model, self._model.author
        if not isinstance(rules, CardRules):
            return
        sight, cards = Sight(layout_of(rules), seat), cards_part(model, state)
        guesses = Guesses(sight, sight.view(cards))
        for member, card in guesses.misfits(guesses.arrangement_in(cards)):
            problem = f"is wrong about {quote(card)}, so no deal can be the true one"
            self._caller.stop("unfit-deal", member, problem, "say only what play has proved")
        if self._previous is not None and model.outcome(state) is None:
            for card in _forgotten_cards(sight, self._previous, cards):
                problem = f"forgets {quote(card)}, which has been seen and is now in no pile"
                remedy = 'keep the cards that have been played in a pile that "everyone" sees'
                self._caller.stop("unfit-deal", "view", problem, remedy)


def _forgotten_cards(sight: Sight, before: object, after: object) -> list[object]:
    """Those that the seat saw, and that are now in no pile; unless there has been a new deal."""
    layout = sight.layout
    hidden = [len(layout.cards_at(state, sight.face_down)) for state in (before, after)]
    kept = layout.deck.count(layout.cards_at(after, layout.places))
    seen = layout.cards_at(before, sight.face_up) if hidden[1] <= hidden[0] else []
    return [card for card in seen if layout.deck.kind_of(card) not in kept]
