"""Finding a view that leaks, and a deal that does not fit its view."""

import copy
from collections import Counter
from collections.abc import Hashable
from typing import Any

from playertwo.core.cards import CardRules, Sight
from playertwo.core.errors import IllegalMoveError, player_name, quote
from playertwo.core.hidden import first_state
from playertwo.core.rng import Rng
from playertwo.core.rules import parse_move
from playertwo.core.sandbox.luck import Roll, present_luck
from playertwo.core.sandbox.snapshot import Snapshot
from playertwo.lab.checking.caller import Caller
from playertwo.lab.checking.faults import Fault

_DEALS = 3  # for each view
_SWAPS_A_GAME = 3
_LEAK = "leave out of the view, or out of the state, whatever follows from what is hidden"


class SecretsChecker:
    """Tests each seat's view and deals, at every position of a check."""

    def __init__(self, caller: Caller, seed: int) -> None:
        self._caller, self._model = caller, caller.model
        self._rng = Rng(seed, "secrets")
        self._deals = self._different_deals = 0
        self._seed = self._swaps_left = 0
        #: The game's own state at the last position.
        self._previous: Any = None

    def new_game(self) -> Any:
        """Its first state."""
        self._seed, self._swaps_left = self._rng.below(2**31), _SWAPS_A_GAME
        caller, rules, self._previous = self._caller, self._model.rules, None
        states = [caller.watch("first_deal", first_state, rules, self._seed) for _ in range(2)]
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
        self._previous = self._model.to_game(self._model.copy(state))
        if mover is not None and self._swaps_left and self._rng.random() < 0.5:
            self._swaps_left -= 1
            self._try_swap(state, mover)

    def conclusion(self) -> list[Fault]:
        if self._different_deals or not self._deals:
            return []
        problem = f"hides nothing: all {self._deals:,} deals from it gave the true state"
        return [Fault("leak", f"{self._model.traits.name}.view()", problem, _LEAK)]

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

    def _try_swap(self, state: Any, seat: int) -> None:
        """Play the same moves from a deck in which two cards that the seat has never seen have
        changed places. If it cannot tell that from the play, its view has to be the same."""
        model, rules = self._model, self._model.rules
        if not isinstance(rules, CardRules) or self._caller.path is None:
            return
        real = self._replay(first_state(rules, self._seed))
        key = Sight(rules, seat).key
        copies = Counter(map(key, rules.deck))
        unseen = [Counter(map(key, rules.unseen_cards(model.view(s, seat), seat))) for s in real]
        kinds = {key(card): card for card in rules.deck}
        never_seen = [card for k, card in kinds.items() if all(s[k] == copies[k] for s in unseen)]
        pair = self._rng.shuffled(never_seen)[:2]
        if len(pair) < 2:
            return
        swapped = dict(zip(map(key, pair), reversed(pair), strict=True))
        other_rules = copy.copy(rules)
        other_rules.deck = [swapped.get(key(card), card) for card in rules.deck]
        twin = self._replay(first_state(other_rules, self._seed))
        if list(map(model.mover, twin)) != list(map(model.mover, real)):
            return
        if self._contents(model.view(twin[-1], seat)) != self._contents(model.view(real[-1], seat)):
            names = " and ".join(map(rules.move_name, pair))
            problem = (
                f"shows {player_name(seat)} a difference when the unseen {names} change places"
            )
            remedy = "list in `piles` every place that holds a card, and keep no total of a hand"
            self._caller.stop("leak", "view", problem, remedy)

    def _check_inferences(self, state: Any, seat: int) -> None:
        """That the true state is one of those that could be dealt."""
        rules = self._model.author
        if not isinstance(rules, CardRules):
            return
        sight, state = Sight(rules, seat), self._model.to_game(state)
        for method, card in sight.false_inferences(state):
            problem = f"is wrong about {quote(card)}, so no deal can be the true one"
            self._caller.stop("unfit-deal", method, problem, "say only what play has proved")
        if self._previous is not None and rules.outcome(state) is None:
            for card in sight.forgotten_cards(self._previous, state):
                problem = f"forgets {quote(card)}, which has been seen and is now in no pile"
                remedy = 'keep the cards that have been played in a pile that "everyone" sees'
                self._caller.stop("unfit-deal", "view", problem, remedy)

    def _replay(self, state: Any) -> list[Any]:
        """The states along the moves so far, for as long as those are legal."""
        model, states = self._model, [state]
        for number, name in enumerate(self._caller.path or ()):
            if model.outcome(states[-1]) is not None:
                break
            present_luck().begin(Roll(number))  # so that any dice fall alike in both replays
            try:
                states.append(model.play(states[-1], parse_move(model.rules, states[-1], name)))
            except IllegalMoveError:
                break
        return states
