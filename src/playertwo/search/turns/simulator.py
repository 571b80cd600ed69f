"""Making moves on copies of a position, with dice that repeat.

Every method that makes moves is a generator, which yields once for each.
"""

from collections.abc import Callable, Generator, Sequence
from typing import Any, NamedTuple, TypeAlias

from playertwo.core.errors import NotANumberError, RulesError
from playertwo.core.model import Model
from playertwo.core.model.contracts import no_moves
from playertwo.core.model.steps import Evaluator
from playertwo.core.rng import random_below
from playertwo.core.rules import End
from playertwo.core.sandbox.luck import Luck, Roll
from playertwo.core.score import as_estimate
from playertwo.core.tried_crashes import Tried, mark, tried_before
from playertwo.search.chooser import Request

#: Each block of so many samples covers the range of every draw evenly.
BLOCK = 4
#: In place of a sample's number: all the dice fall the likeliest way.
TYPICAL = -1
_SEEDS = 1 << 30
_MOST_CHANCE_MOVES = 1000  # in a row; it is only a guard

#: From a seed to a whole state that fits the view.
Dealer: TypeAlias = Callable[[int], Any]


class Glance(NamedTuple):
    """What one move leads to at once, over the ways in which its dice can fall."""

    #: The mean value afterwards to its maker, and the least.
    value: float
    least: float
    #: 1 for a certain win, -1 for a certain loss, and otherwise 0.
    result: int
    #: Whether its maker is sure to move again.
    keeps_turn: bool


class Dice:
    """One sample's luck. The nth roll of a turn is the same whichever moves have led to it, so two
    plans are compared on the same luck (common random numbers)."""

    def __init__(self, seed: int, sample: int, luck: Luck) -> None:
        self._seed, self._sample, self._luck = seed, sample, luck
        self._turn = self._rolls = 0
        self.has_rolled = False
        self.resume()

    def next_turn(self) -> None:
        self._turn, self._rolls = self._turn + 1, 0
        self.resume()

    def after_a_call(self) -> None:
        """The game's own code has run, and may have drawn numbers."""
        if self._luck.has_drawn:
            self._rolls, self.has_rolled = self._rolls + 1, True
            self.resume()

    def pick(self, odds: Sequence[float]) -> int:
        whole, point = sum(odds), self._luck.fraction()
        self.after_a_call()
        if self._sample == TYPICAL and 2 * max(odds) > whole:
            return odds.index(max(odds))
        left = point * whole
        for index, each in enumerate(odds):
            left -= each
            if left < 0:
                return index
        return odds.index(max(odds))

    def resume(self) -> None:
        """Make these the dice that the game's own code draws from."""
        block, place = (self._sample + BLOCK) // BLOCK, (self._sample + BLOCK) % BLOCK
        stream = (block * 1009 + self._turn) * 1013 + self._rolls
        seed = random_below(self._seed + stream * 0x10001, _SEEDS)[0]
        is_typical = self._sample == TYPICAL
        self._luck.begin(Roll(seed, is_typical=True) if is_typical else Roll(seed, place, BLOCK))


class Simulator:
    """For one request. Values are by its style."""

    def __init__(self, model: Model, evaluator: Evaluator | None, request: Request) -> None:
        self.model, self.request, self._evaluator = model, request, evaluator
        self.has_values = evaluator is not None or model.has("features")
        #: Whether dice, cards or a bot's own random choices have been met.
        self.is_random = model.traits.hidden_information
        self._has_odds = model.traits.chance
        self._teams = model.traits.teams
        #: The moves since the root, to say where the game's code has crashed.
        self.path: list[Any] = []
        self._dealer: Dealer | None = None

    def dice(self, sample: int) -> Dice:
        return Dice(self.request.seed % _SEEDS, sample, self.model.luck())

    def root(self, sample: int) -> Any:
        """A state of its own, to `step` on. With hidden cards, each sample has another deal."""
        model, request = self.model, self.request
        self.path = []
        if not model.traits.hidden_information:
            return model.fork(request.state)
        if self._dealer is None:
            self._dealer = model.dealer(model.view(request.state, request.seat), request.seat)
        return model.fork(self._dealer(request.seed % _SEEDS + sample + 1))

    def moves(self, state: Any) -> list[Any]:
        moves = list(self.model.rules.moves(state))
        if not moves:
            raise no_moves(self.model.traits, state)
        return moves

    def terms(self, state: Any, seat: int) -> dict[str, float]:
        return dict(self.model.value_terms(self._evaluator, self.request.style, state, seat))

    def value(self, state: Any, seat: int) -> float:
        if not self.has_values:
            return 0.0
        try:
            return as_estimate(self.model.value(self._evaluator, self.request.style, state, seat))
        except NotANumberError:
            raise RulesError(
                f"{self.model.traits.name}: a feature or evaluator gave NaN; "
                "look for 0 / 0 or inf - inf"
            ) from None

    def result(self, state: Any, outcome: int | None, seat: int) -> int:
        """1 if the seat has won, -1 if it has lost, and otherwise 0."""
        traits = self.model.traits
        if outcome is not None and traits.points and traits.has_rivals:
            lead = self.model.lead(state, seat)
            return (lead > 0) - (lead < 0)
        if outcome is None or outcome == End.DRAW:
            return 0
        return 1 if outcome >= 0 and self._teams[outcome] == self._teams[seat] else -1

    def step(self, state: Any, move: Any, dice: Dice) -> Generator[None, None, Any]:
        """The state after a move and any chance that follows. `state` may be changed."""
        self.path.append(move)
        state = self.model.step(state, move)
        dice.after_a_call()
        yield
        for _ in range(_MOST_CHANCE_MOVES if self._has_odds else 0):
            if not (odds := self.odds(state)):
                break
            move = self.moves(state)[dice.pick(odds)]
            self.path.append(move)
            state = self.model.step(state, move)
            dice.after_a_call()
            yield
        self.is_random |= dice.has_rolled
        return state

    def odds(self, state: Any) -> list[float]:
        odds = self.model.odds(state)
        return odds if odds and self.model.rules.outcome(state) is None else []

    def outcomes(self, state: Any, move: Any) -> Generator[None, None, list[tuple[float, Any]]]:
        """New states that a move may lead to, with their shares: all, or else a few samples."""
        model, path = self.model, self.path
        dice, length = self.dice(0), len(path)
        path.append(move)
        after = model.play(state, move)
        dice.after_a_call()
        yield
        found = [(1.0, after)]
        if not dice.has_rolled and (odds := self.odds(after)):
            self.is_random, found = True, []
            for event, share in zip(self.moves(after), odds, strict=True):
                if share and len(odds) <= BLOCK:
                    del path[length + 1 :]
                    path.append(event)
                    found.append((share / sum(odds), model.play(after, event)))
                    dice.after_a_call()
                    yield
        if dice.has_rolled or not found or any(self.odds(each) for _, each in found):
            found = []
            for sample in range(BLOCK):
                del path[length:]
                dice = self.dice(sample)
                own, own_move = model.fork_with(state, move)
                found.append((1 / BLOCK, (yield from self.step(own, own_move, dice))))
        del path[length:]
        return found

    def glance(self, state: Any, move: Any, seat: int) -> Generator[None, None, Glance]:
        mean, values, results, keeps_turn = 0.0, [], [], self.model.traits.has_rivals
        for share, after in (yield from self.outcomes(state, move)):
            outcome = self.model.outcome(after)
            values.append(self.value(after, seat))
            mean += share * values[-1]
            results.append(self.result(after, outcome, seat))
            keeps_turn = keeps_turn and outcome is None and self.model.rules.turn(after) == seat
        result = results[0] if min(results) == max(results) else 0
        return Glance(mean, min(values), result, keeps_turn)

    def say_where(self, error: Exception) -> None:
        if not (isinstance(error, RulesError) or tried_before(error)):
            mark(error, Tried(self.request.seat, tuple(map(self.model.rules.move_name, self.path))))
