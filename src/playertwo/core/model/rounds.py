"""Simultaneous moves as the toolkit plays them: one seat at a time, with each choice hidden until
the round is complete. So matches, replays and the lab need to know nothing more about them."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

from playertwo.core.errors import RulesError, quote
from playertwo.core.hidden import follow_deal
from playertwo.core.rules import Rules
from playertwo.core.simultaneous import SimultaneousRules
from playertwo.core.sources import is_core

#: What stands in for the game's own rules has these of their attributes.
_SHARED = (
    "style",
    "seats",
    "search",
    "minds",
    "max_positions",
    "nodes_per_frame",
    "move_limit",
    "hidden_information",
    "example_position",
    "notation",
)


class Event(NamedTuple):
    """A move of chance."""

    what: object


class InTurns(Rules):
    """What plain and compiled rules share. `game` is the rules that the game's author wrote."""

    def __init__(self, game: SimultaneousRules) -> None:
        self.game: Any = game
        vars(self).update({name: getattr(game, name) for name in _SHARED})

    @abstractmethod
    def round_of(self, state: Any, first: int = 0) -> Any:
        """The start of a round in the game's own state, with `first` as the first to choose."""

    @abstractmethod
    def state_of(self, now: Any) -> Any:
        """The game's own state."""

    @abstractmethod
    def pending(self, now: Any) -> int:
        """How many seats have chosen in this round."""

    def start(self) -> Any:
        return self.round_of(self.game.start())

    def history(self, now: Any) -> Any:
        return self.game.history(self.state_of(now))

    def parse_position(self, text: str) -> Any:
        author = next(base for base in type(self.game).__mro__ if "parse_position" in vars(base))
        if is_core(author):
            return follow_deal(self, text)
        return self.round_of(self.game.parse_position(text))

    def observation(self, view: Any, seat: int) -> Any:
        return self.game.observation(self.state_of(view), seat)

    def show(self, view: Any) -> str:
        return str(self.game.show(self.state_of(view)))

    def draw(self, canvas: Any, view: Any) -> None:
        self.game.draw(canvas, self.state_of(view))

    def spot(self, view: Any, move: Any) -> Any:
        return self.game.spot(self.state_of(view), move)


class Round(NamedTuple):
    """A state of SimultaneousRules, and the moves chosen in it so far. A view has only `state`."""

    state: object
    outcome: int | None = None
    odds: Mapping[object, float] | None = None
    #: Each seat's legal moves, and the seats that have any, in the order in which they choose.
    options: tuple[list[object], ...] = ()
    order: tuple[int, ...] = ()
    chosen: tuple[object, ...] = ()


class PlainInTurns(InTurns):
    """Plain simultaneous rules, played one seat at a time."""

    def round_of(self, state: Any, first: int = 0) -> Round:
        game = self.game
        if (outcome := game.outcome(state)) is not None:
            return Round(state, outcome)
        if odds := game.odds(state):
            if not isinstance(odds, Mapping):
                raise RulesError(
                    f"{type(game).__name__}.odds() returned {quote(odds)}; return a dict of each "
                    'event and its odds, such as {"heads": 1, "tails": 1}'
                )
            return Round(state, None, odds)
        seats = range(self.seats)
        options = tuple([[*game.moves(state, seat)] for seat in seats])
        order = tuple([seat for seat in (*seats[first:], *seats[:first]) if options[seat]])
        return Round(state, None, None, options, order)

    def state_of(self, now: Round) -> object:
        return now.state

    def pending(self, now: Round) -> int:
        return len(now.chosen)

    def first_deal(self, random: Random) -> Round:
        return self.round_of(self.game.first_deal(random))

    def turn(self, now: Round) -> int:
        return now.order[len(now.chosen)] if now.order else 0

    def moves(self, now: Round) -> Sequence[object]:
        if now.order:
            return now.options[now.order[len(now.chosen)]]
        return list(map(Event, now.odds or ()))

    def odds(self, now: Round) -> Sequence[float]:
        return list(now.odds.values()) if now.odds else ()

    def play(self, now: Round, move: Any) -> Round:
        state, _, odds, options, order, chosen = now
        chosen = (*chosen, move)
        if len(chosen) < len(order):
            return Round(state, None, None, options, order, chosen)
        if odds:
            after = self.game.roll(state, move.what)
        else:
            moves: list[object] = [None] * self.seats
            for seat, each in zip(order, chosen, strict=True):
                moves[seat] = each
            after = self.game.play(state, tuple(moves))
        if after is None:
            raise RulesError(
                f"{type(self.game).__name__}.{'roll' if odds else 'play'}() returned None; it must "
                "return the new state"
            )
        return self.round_of(after)

    def outcome(self, now: Round) -> int | None:
        return now.outcome

    def points(self, now: Round, seat: int) -> object:
        return self.game.points(now.state, seat)

    def features(self, now: Round, seat: int) -> Any:
        return self.game.features(now.state, seat)

    def view(self, now: Round, seat: int) -> Round:
        return Round(self.game.view(now.state, seat) if self.hidden_information else now.state)

    def deal(self, view: Round, seat: int, random: Random) -> Round:
        return self.dealer(view, seat)(random)

    def dealer(self, view: Round, seat: int) -> Callable[[Random], Round]:
        """In its deals, `seat` is the first to choose."""
        if self.hidden_information:
            deal = self.game.dealer(view.state, seat)
            return lambda random: self.round_of(deal(random), seat)
        only = self.round_of(view.state, seat)
        return lambda random: only

    def prepare(self) -> None:
        self.game.prepare()

    def move_name(self, move: Any) -> str:
        return str(move.what if type(move) is Event else self.game.move_name(move))
