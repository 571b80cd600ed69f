"""A game's rules as the searches see them, with their answers checked."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple, cast

from playertwo.core.counter_rng import CounterRng, Stream
from playertwo.core.errors import RulesError
from playertwo.core.learned.judge import Judge
from playertwo.core.rules import End
from playertwo.core.sandbox.luck import Luck
from playertwo.core.score import as_estimate
from playertwo.runtimes.portable import stack
from playertwo.runtimes.portable.learned import Learned
from playertwo.runtimes.portable.native import Data, Host, data_keys, data_put, number_at

METHODS = ("play", "features", "odds", "view", "bot", "points", "reward")
_USUAL_MOVE_LIMIT = 1000


class Snapshot(NamedTuple):
    """What tells one position from another."""

    key: str


class Dealer:
    """Gives whole states that fit one seat's view."""

    def __init__(self, host: Host, view: Any, seat: int) -> None:
        self._host, self._view, self._seat = host, view, seat

    def __call__(self, seed: int) -> Any:
        return self._host.deal(self._view, self._seat, CounterRng(seed, Stream.DEALS))


class Model:
    """No state is ever changed, so none has to be copied."""

    ties_to_first = False

    def __init__(self, host: Host) -> None:
        details = host.details()
        self.host = host
        self.seats = int(number_at(details, "seats")) or (2 if host.has("turn") else 1)
        self.move_limit = int(number_at(details, "move_limit")) or _USUAL_MOVE_LIMIT
        self.max_positions = int(number_at(details, "max_positions"))
        self._methods = {name: host.has(name) for name in METHODS}
        self._methods["bot"] = host.has("bot") or host.has("score")
        self.chance, self.points = host.has("odds"), host.has("points")
        self.hidden_information, self.has_rivals = host.has("view"), self.seats > 1
        self.teams = list(range(self.seats))
        self._luck, self._has_turns = Luck(), host.has("turn")
        self.learned: Learned | None = None
        self._judge: Judge | None = None
        #: The style that was last judged by, as two lists.
        self._style: Mapping[str, float] = {}
        self._names: list[str] = []
        self._weights: list[float] = []
        if self.hidden_information != host.has("deal"):
            raise RulesError("a game with secrets needs both view and deal")

    @property
    def rules(self) -> "Model":
        return self

    @property
    def traits(self) -> "Model":
        return self

    def has(self, method: str) -> bool:
        return self._methods.get(method, False)

    def luck(self) -> Luck:
        return self._luck

    def stack(self, evaluator: None, plies: int) -> "stack.Stack":
        return stack.Stack(self, plies)

    def judge_by(self, learned: Learned | None, plain: "Model") -> None:
        """`plain` is another model of the same game."""
        self.learned, self._judge = learned, None
        if learned:
            self._judge = Judge(cast(Any, plain), cast(Any, learned))

    def moves(self, state: Any) -> list[Any]:
        return self.host.moves(state)

    def turn(self, state: Any) -> int:
        seat = self.host.turn(state) if self._has_turns else 0
        if seat < 0 or seat >= self.seats:
            raise RulesError(f"turn gave {seat}, but the seats are 0 to {self.seats - 1}")
        return seat

    def outcome(self, state: Any) -> int | None:
        result = self.host.outcome(state)
        if result is not None and (result < End.LOSS or result >= self.seats):
            raise RulesError(f"outcome gave {result}; give nothing, the winner's seat or DRAW")
        return result

    def odds(self, state: Any) -> list[float]:
        """Those of each move if chance moves next, and otherwise none."""
        if not self.chance:
            return []
        odds = self.host.odds(state)
        if odds and not (min(odds) >= 0 and sum(odds) > 0 and len(odds) == len(self.moves(state))):
            raise RulesError("odds must give a number from 0 up for each move, and not all 0")
        return odds

    def mover(self, state: Any) -> int | None:
        """The seat that has to decide; none if the game is over or chance moves next."""
        if self.outcome(state) is not None or self.odds(state):
            return None
        return self.turn(state)

    def play(self, state: Any, move: Any) -> Any:
        after = self.host.play(state, move)
        if after is None:
            raise RulesError("play gave nothing; it must give the new state")
        return after

    def step(self, state: Any, move: Any) -> Any:
        return self.play(state, move)

    def fork(self, state: Any) -> Any:
        return state

    def fork_with(self, state: Any, move: Any) -> tuple[Any, Any]:
        return state, move

    def view(self, state: Any, seat: int) -> Any:
        return self.host.view(state, seat) if self.hidden_information else state

    def dealer(self, view: Any, seat: int) -> Dealer:
        return Dealer(self.host, view, seat)

    def features(self, state: Any, seat: int) -> Mapping[str, float]:
        found: dict[str, float] = {}
        if self.has("features"):
            given = self.host.features(state, seat)
            for name in data_keys(given):
                found[name] = number_at(given, name)
        return found

    def value(self, evaluator: None, style: Mapping[str, float], state: Any, seat: int) -> float:
        """The features, each times its weight; and what has been learned."""
        if style is not self._style:
            self._style, self._names = style, list(style)
            self._weights = [style[name] for name in self._names]
        result = 0.0
        if self._methods["features"]:
            features = self.host.features(state, seat)
            for name, weight in zip(self._names, self._weights, strict=True):
                if weight:
                    result += weight * number_at(features, name)
        if self._judge:
            result += style["learned"] * self._judge.feature(
                state, seat, self.features(state, seat)
            )
        return result

    def reward(self, state: Any, move: Any, after: Any, style: Mapping[str, float]) -> float:
        weights = cast(Data, {})
        for name, weight in style.items():
            data_put(weights, name, weight)
        terms = self.host.reward(state, move, after, weights)
        return sum([number_at(terms, name) for name in data_keys(terms)])

    def lead(self, state: Any, seat: int) -> float:
        """In a game for points: its own, less the mean of its rivals'."""
        lead = 0.0
        for each in range(self.seats):
            lead += self.lead_weight(seat, each) * self.host.points(state, each)
        return lead

    def lead_weight(self, seat: int, other: int) -> float:
        return 1.0 if seat == other else -1 / (self.seats - 1)

    def move_name(self, move: Any) -> str:
        return self.host.move_name(move)

    def snapshot(self, state: Any) -> Snapshot:
        return Snapshot(self.host.key(state))

    def digest(self, state: Any, seat: int) -> str:
        """Of the legal moves and the features."""
        features = [f"{value}" for value in self.features(state, seat).values()]
        return " ".join([*map(self.move_name, self.moves(state)), *features])

    def fallback(self, state: Any, moves: list[Any]) -> None:
        """A runtime's rules have none."""

    def adjust(self, state: Any, style: Mapping[str, float]) -> Mapping[str, float]:
        return style


def label_of(model: Model, move: Any) -> str:
    """It stands for the move in any position, and so can be kept in a plan."""
    return model.move_name(move)


def place_of(model: Model, label: str | None, moves: list[Any]) -> int | None:
    for index, move in enumerate(moves):
        if model.move_name(move) == label:
            return index
    return None


def bot_scores(model: Model, state: Any, seat: int, moves: list[Any]) -> dict[int, float]:
    """By the index of each move that the game's own bot names."""
    scores: dict[int, float] = {}
    if not model.host.has("bot"):
        for index, move in enumerate(moves):
            score = model.host.score(state, move)
            if math.isnan(score):
                raise RulesError(f"the score of {model.move_name(move)} is not a number")
            scores[index] = as_estimate(score)
        return scores
    name = model.move_name(bot_move(model, state, seat))
    place = place_of(model, name, moves)
    if place is None:
        raise RulesError(f"bot gave {name}, which is not among the moves")
    scores[place] = 1.0
    return scores


def bot_move(model: Model, state: Any, seat: int) -> Any:
    if model.host.has("bot"):
        return model.host.bot(state, seat, model.luck())
    moves = model.moves(state)
    scores = bot_scores(model, state, seat, moves)
    return moves[max(scores, key=scores.__getitem__)]
