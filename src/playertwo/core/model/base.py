"""Model: the one way in which the toolkit uses a game's rules."""

import functools
import zlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import Any, Generic, NamedTuple, Protocol, Self, cast

from playertwo.core.cards.rules import CardRules
from playertwo.core.errors import RulesError, quote
from playertwo.core.learned.evaluation import LEARNED, Learned
from playertwo.core.learned.judge import Judge
from playertwo.core.model import contracts
from playertwo.core.model.leaks import refuse_leaks
from playertwo.core.model.sandboxed_states import SandboxedStates
from playertwo.core.model.steps import Evaluator, StateStack
from playertwo.core.model.storage import Bookmark
from playertwo.core.model.traits import Adapter, Traits
from playertwo.core.native.bits import total, weigh
from playertwo.core.params import Number
from playertwo.core.rules import Rules, Style
from playertwo.core.sandbox.luck import Luck, Roll, present_luck
from playertwo.core.sandbox.plain import is_plain
from playertwo.core.variables import Move, State


class Played(NamedTuple, Generic[State, Move]):
    """A move, with the states before and after it."""

    before: State
    move: Move
    after: State


class StepAdapter(Protocol):
    """Changes how a stack of Python objects takes some of its steps."""

    def adapt(
        self,
        model: "Model",
        states: list[Any],
        moves: list[Any],
        style: Style,
        usual: dict[str, Any],
    ) -> dict[str, Any]:
        """Given the stack's own states, moves and style, returns the steps to replace, by name."""


class Model(SandboxedStates[State], ABC, Generic[State, Move]):
    """It plays and scores by the rules, and checks what they return.

    No method changes the state that it is given. Make one with `model_of`.
    """

    #: Whether any of the rules' methods changes a state.
    changes_states = False
    adapters: tuple[StepAdapter, ...] = ()
    #: The latest state on which `play` has been seen to keep its promise; and whether that will do.
    vetted_state: object = None
    is_vetted = False
    #: The game's learned evaluation, which is one more feature. See `with_learned`.
    learned: Learned | None = None

    def __init__(
        self, rules: Rules[State, Move], traits: Traits, ties_to_first: bool, author: object
    ) -> None:
        """`author` is the object that the game's author wrote, which `rules` may wrap."""
        self.author = author
        #: For what every kind has alike, such as `style`, `features` and `move_name`.
        self.rules = rules
        #: The same object, for the methods that only some kinds have. `traits` says which.
        self.particular: Any = rules
        self.traits = traits
        #: As `Safeguards.ties_to_first`.
        self.ties_to_first = ties_to_first
        #: The same, with no learned evaluation.
        self.unlearned = self

    def __reduce__(self) -> tuple[object, ...]:
        if self.learned:
            return type(self).with_learned, (self.unlearned, self.learned)
        return type(self), (self.rules, self.traits, self.ties_to_first, self.author)

    @abstractmethod
    def stack(self, evaluator: Evaluator | None, plies: int) -> StateStack[State, Move]:
        """A stack of states for one search to walk."""

    def prepare(self) -> None:
        """Do any slow set-up now, so that no frame has to."""
        self.rules.prepare()
        if self.is_sandboxed:
            self.sandbox.refresh()
        if isinstance(self.author, CardRules):
            refuse_leaks(self)

    def adapted(self, adapter: StepAdapter, has_chance: bool = False) -> Self:
        """The same, with stacks whose steps have been adapted."""
        traits = (
            replace(self.traits, hooks=self.traits.hooks | {"odds"}) if has_chance else self.traits
        )
        twin = type(self)(self.rules, traits, self.ties_to_first, self.author)
        twin.adapters = (adapter, *self.adapters)
        twin.learned, twin.unlearned = self.learned, self.unlearned
        return twin

    def with_learned(self, learned: Learned | None) -> "Model[State, Move]":
        """The same game, with this learned evaluation in place of any that it has."""
        plain = self.unlearned
        if learned is self.learned or learned is None:
            return self if learned else plain
        traits = replace(plain.traits, hooks=plain.traits.hooks | {"features"})
        twin = type(self)(self.rules, traits, self.ties_to_first, self.author)
        twin.learned, twin.unlearned = learned, plain
        return twin

    def nodes_per_frame(self, evaluator: Evaluator | None, usual: int) -> float:
        """Thinking speed in game time, for a search whose speed on plain rules is `usual`."""
        return self.rules.nodes_per_frame or usual

    # The rules' own answers, checked.

    def moves(self, state: State) -> list[Move]:
        return contracts.checked_moves(self.traits, self.rules.moves(state))

    def turn(self, state: State) -> int:
        return contracts.checked_turn(self.traits, self.rules.turn(state))

    def outcome(self, state: State) -> int | None:
        return contracts.checked_outcome(self.traits, self.rules.outcome(state))

    def odds(self, state: State) -> list[float]:
        """Those of each of `moves` if chance moves next, and otherwise none."""
        odds = self.rules.odds(state) if self.traits.chance else None
        if odds is None or (type(odds) in (list, tuple) and not odds):
            return []
        return contracts.checked_odds(self.traits, odds, len(self.moves(state)))

    def points(self, state: State) -> list[float]:
        """Each seat's, in a finished game for points."""
        seats = range(self.traits.seats)
        return [contracts.checked_points(self.traits, self._points_of(state, s)) for s in seats]

    def lead(self, state: State, seat: int) -> float:
        """What a seat plays for in a game for points; see `Points`."""
        return weigh(self.points(state), self._lead_weights[seat])

    def mover(self, state: State) -> int | None:
        """The seat that has to decide; None if the game is over or chance moves next."""
        return None if self.outcome(state) is not None or self.odds(state) else self.turn(state)

    def play(self, state: State, move: Move) -> State:
        """A new state, after one of `moves(state)`."""
        after = self.rules.play(state, move)
        if after is None:
            raise RulesError(
                f"{self.traits.name}.play() returned None; it must return the new state. For a "
                "game that changes its state in place, subclass MutableRules and name it make"
            )
        return after

    def fork(self, state: State) -> State:
        """The same position, as a state that may be given to `step`."""
        return state

    def fork_with(self, state: State, move: Move) -> tuple[State, Move]:
        """As `fork`, with one of its moves."""
        return state, move

    def step(self, state: State, move: Move) -> State:
        """As `play`, for a state that is not needed again, and so may be changed."""
        return self.play(state, move)

    def spare_start(self) -> State:
        """The first state, to look at in the middle of a user's own match."""
        return (
            self.sandbox.spare_start(self.rules.start) if self.is_sandboxed else self.rules.start()
        )

    # Secrets.

    def view(self, state: State, seat: int) -> Any:
        """What a seat can see. It may share parts with the state."""
        return self.particular.view(state, seat) if self.traits.has_secrets else state

    def dealer(self, view: Any, seat: int) -> Callable[[int], State]:
        """A function from a seed to a whole state that fits the view."""
        deal: Callable[[Random], State] = self.particular.dealer(view, seat)
        random = self.author.new_generator() if isinstance(self.author, Adapter) else Random(0)

        def seeded(seed: int) -> State:
            if self.traits.hidden_information:
                random.seed(seed)
            return deal(random)

        return seeded

    def position_for(self, state: State, seat: int) -> State:
        """What an opponent is given in a game with secrets: a deal from its view, by a fixed seed.

        That is a whole state, on which any of the rules' methods works, and yet it tells nothing
        that the view does not. It shares nothing with `state`.
        """
        view = self.view(self.private_copy(state), seat)
        before = self.snapshot(view).key
        dealt = self.dealer(view, seat)(0)
        if view is None or dealt is None or self.snapshot(view).key != before:
            raise RulesError(
                f"{self.traits.name}.view() must return a view, and deal() must return a new state "
                "and leave the view alone"
            )
        return dealt

    def pending(self, state: State) -> int:
        """How many seats have chosen a move that is not yet revealed."""
        return int(self.particular.pending(state)) if self.traits.simultaneous else 0

    def from_game(self, state: State, seat: int) -> State:
        """The model's state for one of the game's own, in which `seat` is to decide."""
        return self.particular.round_of(state, seat) if self.traits.simultaneous else state

    def to_game(self, state: State) -> Any:
        """The game's own state, or view, for one of the model's."""
        return self.particular.state_of(state) if self.traits.simultaneous else state

    def observer(self) -> Callable[[State, int], Any]:
        """Gives what a learned evaluation reads of a state, for a seat."""
        observe, view = self.rules.observation, self.view
        if self.traits.has_secrets:
            return lambda state, seat: observe(view(state, seat), seat)
        return observe

    # Scores.

    @property
    def style(self) -> Sequence[Number]:
        """The rules' own numbers, and the weight of what has been learned."""
        return (*self.rules.style, LEARNED) if self.learned else self.rules.style

    @functools.cached_property
    def judge(self) -> Judge:
        assert self.learned
        return Judge(self.unlearned, self.learned)

    @property
    def feature_names(self) -> list[str]:
        return [number.name for number in self.rules.style] if self.has("features") else []

    def value_terms(
        self, evaluator: Evaluator | None, style: Style, state: State, seat: int
    ) -> Mapping[str, float]:
        """The named terms that add up to a position's value."""
        if evaluator is not None:
            value = self.call(lambda own: evaluator(self.to_game(own), seat), state)
            if value is None:
                raise RulesError("the evaluator returned None; it must return the position's value")
            return value if isinstance(value, Mapping) else {"evaluator": value}
        features = self.rules.features(state, seat)
        try:
            terms = {name: style[name] * feature for name, feature in features.items()}
        except KeyError as error:
            raise RulesError(
                f"{self.traits.name}.features() gave {quote(error.args[0])}, which has no weight; "
                "add a Number with that name to the rules' style"
            ) from None
        if self.learned:
            terms[LEARNED.name] = style[LEARNED.name] * self.judge.feature(state, seat, features)
        return terms

    def value(self, evaluator: Evaluator | None, style: Style, state: State, seat: int) -> float:
        return total(self.value_terms(evaluator, style, state, seat).values())

    def digest(self, state: State, seat: int) -> str:
        """Of the legal moves and the features. Unlike a snapshot's key, it holds in any process."""
        names = map(self.rules.move_name, self.moves(state))
        features = [float(value) for value in self.rules.features(state, seat).values()]
        return str(zlib.crc32(ascii([*names, features]).encode()))

    def luck(self) -> Luck:
        """What the game's own random numbers are drawn from, while an opponent thinks."""
        return present_luck()

    def adjust(self, state: State, style: Style) -> Style:
        """As `Safeguards.adjust`."""
        return self.particular.adjust(state, style) if "adjust" in self.traits.hooks else style

    def fallback(self, state: State, moves: Sequence[Move]) -> int | None:
        """The index of the move that `Safeguards.fallback` gives, if any."""
        move = self.particular.fallback(state, moves) if self.has("fallback") else None
        return None if move is None else self.index_of(move, moves, state)

    # Moves.

    def index_of(self, move: Move, moves: Sequence[Move], state: State) -> int | None:
        """Where a move is among the state's `moves`. It may come from a copy of the state."""
        found = [index for index, each in enumerate(moves) if each is move]
        if not found and not is_plain(move):
            kin = [index for index, each in enumerate(moves) if type(each) is type(move)]
            name = self.rules.move_name(move) if kin else ""
            found = [index for index in kin if self.rules.move_name(moves[index]) == name]
            if len(found) > 1:
                self._check_alike(state, [moves[index] for index in found])
        found = found or [index for index, each in enumerate(moves) if are_equal(each, move)]
        return found[0] if found else None

    def follow(self, state: State, bookmarks: Iterable[Bookmark]) -> Iterator[Played[State, Move]]:
        """Play a line that a search has bookmarked, from the state that it searched.

        It ends with any move that rolls dice, and then nothing is known of the state after it.
        """
        for bookmark in bookmarks:
            before, move = self.revisit(state, bookmark)
            draws = present_luck().draws
            state = self.play(before, move)
            if present_luck().draws != draws:
                yield Played(before, move, before)
                return
            yield Played(before, move, state)

    def revisit(self, state: State, bookmark: Bookmark) -> tuple[State, Move]:
        """A bookmarked move, and the state to play it on, which is the same position as `state`."""
        return cast("tuple[State, Move]", bookmark)

    def _points_of(self, state: State, seat: int) -> object:
        return self.particular.points(state, seat)

    @functools.cached_property
    def _lead_weights(self) -> tuple[tuple[float, ...], ...]:
        return self.traits.lead_weights

    def _check_alike(self, state: State, namesakes: list[Move]) -> None:
        keys = set()
        with self.sandbox.new_thinking() as world:
            for move in namesakes:
                world.begin(Roll(0), None)
                keys.add(self.snapshot(self.play(state, move)).key)
        if len(keys) > 1:
            raise RulesError(
                f"{self.traits.name}.move_name() gives {quote(self.rules.move_name(namesakes[0]))} "
                "for different moves; list equal moves once, or put what tells them apart, such "
                "as a piece's number, in it"
            )


def are_equal(move: object, other: object) -> bool:
    """`==` fails on NumPy arrays, and on dataclasses that refer to each other."""
    try:
        return bool(move == other)
    except Exception:
        return False
