"""Rules that list modules or classes as `shared`, as the toolkit plays them.

The state that it passes round is a Whole, which has those variables too. They are in place only
during a call to the game's own rules, so nothing else needs to know about them.
"""

import functools
from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any, NamedTuple

from playertwo.core.hidden import follow_deal
from playertwo.core.real_time import RealTimeRules
from playertwo.core.rules import follow_moves
from playertwo.core.sandbox.introspection import Tool
from playertwo.core.sandbox.sandbox import Sandbox
from playertwo.core.sandbox.variables import Values
from playertwo.core.sources import is_core

#: The methods that are given a state first, and return no state.
_GIVEN_A_STATE = frozenset(
    {
        *("turn", "moves", "outcome", "odds", "points", "features", "observation", "history"),
        *("forcing_moves", "known_wins", "follow_ups", "worth_deeper_look", "adjust", "fallback"),
        *("position_name", "show", "spot", "make", "unmake", "tick", "reflex", "pending"),
    }
)


class Whole(NamedTuple):
    """One of the game's own states, and the shared variables that go with it."""

    state: Any
    variables: Values


class WithVariables(Tool):
    """It has every member of `game`, the rules that it wraps."""

    def __init__(self, game: Any, sandbox: Sandbox) -> None:
        self.game, self._sandbox = game, sandbox

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__") or name == "game":  # asked for by `copy` and `pickle`
            raise AttributeError(name)
        member = getattr(self.game, name)
        return functools.partial(self.call, member) if name in _GIVEN_A_STATE else member

    def whole(self, state: Any) -> Whole:
        """A state of the live game, with the variables as they now are."""
        return state if type(state) is Whole else Whole(state, self._sandbox.used_variables.read())

    def call(self, function: Callable[..., Any], whole: Any, *arguments: object) -> Any:
        """Call it on the game's own state, with that state's variables in place."""
        if type(whole) is not Whole:
            return function(whole, *arguments)
        variables = self._sandbox.used_variables
        programs = variables.swap(whole.variables)
        try:
            result = function(whole.state, *arguments)
            is_lazy = isinstance(result, Iterator) and not hasattr(result, "__dict__")
            return list(result) if is_lazy else result
        finally:
            whole.variables[:] = variables.swap(programs)

    def start(self) -> Any:
        return self._first(self.game.start)

    def first_deal(self, random: Random) -> Any:
        return self._first(lambda: self.game.first_deal(random))

    def parse_position(self, text: str) -> Any:
        author = next(base for base in type(self.game).__mro__ if "parse_position" in vars(base))
        if not is_core(author):
            return self._first(lambda: self.game.parse_position(text))
        rules: Any = self
        return (
            follow_deal(rules, text)
            if self.hidden_information
            else follow_moves(rules, self.start(), text)
        )

    def copy(self, whole: Whole) -> Whole:
        return self._sandbox.copy(whole)

    def play(self, whole: Whole, move: Any) -> Any:
        if hasattr(self.game, "hold"):
            return self.hold(whole, 0, [move])
        after, move = self._sandbox.copy((self.whole(whole), move), whole)
        if self.game._changes_states:
            self.make(after, move)
            return after
        return self._derived(self.game.play, after, move)

    def hold(self, whole: Whole, seat: int, buttons: Sequence[int]) -> Any:
        return RealTimeRules.hold(self, whole, seat, buttons)  # type: ignore[arg-type]

    def reward(self, whole: Whole, move: Any, after: Whole, style: Any) -> Any:
        return self.call(lambda state: self.game.reward(whole.state, move, state, style), after)

    def key(self, whole: Whole) -> Any:
        return self.call(self.game.key, whole), whole.variables

    def draw(self, canvas: Any, whole: Whole) -> None:
        self.call(lambda state: self.game.draw(canvas, state), whole)

    def view(self, whole: Whole, seat: int) -> Any:
        return self._derived(self.game.view, whole, seat)

    def dealer(self, view: Whole, seat: int) -> Callable[[Random], Any]:
        deal = self.call(self.game.dealer, view, seat)
        return lambda random: self._derived(lambda _: deal(random), view)

    def round_of(self, whole: Whole, first: int = 0) -> Any:
        return self._derived(self.game.round_of, whole, first)

    def state_of(self, whole: Any) -> Any:
        return self.game.state_of(whole.state if type(whole) is Whole else whole)

    def _first(self, begin: Callable[[], Any]) -> Any:
        """Every variable is set aside meanwhile, since a game's set-up may touch any of them."""
        variables = self._sandbox.variables
        programs = variables.swap(self._sandbox.first_variables())
        try:
            return self.whole(begin())
        finally:
            variables.swap(programs)

    def _derived(self, function: Callable[..., Any], whole: Whole, *arguments: object) -> Any:
        """For a function that returns another state."""
        own = Whole(whole.state, list(whole.variables))
        state = self.call(function, own, *arguments)
        return None if state is None else own._replace(state=state)
