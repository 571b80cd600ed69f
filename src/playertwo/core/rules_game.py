"""A Game made from Rules alone, so that they work with every command."""

import copy
import functools
import inspect
import math
import operator
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

from playertwo.core.action.game import action_game, check_attachment
from playertwo.core.action.rules import ActionRules, has, is_steered
from playertwo.core.action.steered import SteeredRules
from playertwo.core.combinations import check_bases
from playertwo.core.errors import IllegalMoveError, InputError, RulesError, player_name, quote
from playertwo.core.external import ExternalGame, ExternalRules
from playertwo.core.game import ON_POINTS, Game, Outcome, name_of, title_of
from playertwo.core.game_adapter import GameAdapter
from playertwo.core.hidden import first_state
from playertwo.core.model import Model, as_played, as_written, model_of
from playertwo.core.model.contracts import ONE_SEAT_HINT, no_moves
from playertwo.core.model.secrets import shows_move
from playertwo.core.params import Number, Option
from playertwo.core.real_time import RealTimeRules
from playertwo.core.rng import Rng, derive_seed
from playertwo.core.rules import End, Rules
from playertwo.core.sandbox.moment import Moment
from playertwo.core.sandbox.world import World
from playertwo.core.sources import source_of
from playertwo.core.view import Signal, View

_SCENES = "playertwo.draw.rules_scene"
_FIRST = operator.itemgetter(0)
_A_DAY = 24 * 3600  # people take their time; it is the number of moves that ends a match


@dataclass(slots=True)
class RulesView(View):
    """Its signals are the position's features."""

    rules: Rules
    #: In real time: the clocks, events and timers that go with the position.
    moment: Moment | None = None

    def signals(self) -> Mapping[str, float]:
        found = self.rules.features(self.position, self.seat)
        return {number.name: found.get(number.name, 0.0) for number in self.rules.style}


def signals_of(model: Model) -> list[Signal]:
    names = [number.name for number in model.rules.style if number.name in model.feature_names]
    return [Signal(name, "The feature of that name") for name in names]


class RulesGame(Game):
    """What games of turns and of frames have in common."""

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if "rules" in vars(cls):
            cls.rules = as_played(cls.rules)

    def __init__(
        self, seed: int, seats: int | None = None, settings: Mapping[str, object] | None = None
    ) -> None:
        super().__init__(seed, self.rules.seats if seats is None else seats, settings)
        self._model = model_of(self.rules)
        self._model.prepare()
        self.rng = Rng(seed, "chance")
        model = self._model
        fps = self.fps if model.traits.real_time else None
        self._world: World | None = model.sandbox.match(seed, fps) if model.is_sandboxed else None
        with self._playing():
            self.state = self.first_state()

    @classmethod
    def resolve(cls, settings: Mapping[str, object], seats: int) -> dict[str, Any]:
        if seats > 1 and cls.seat_counts == (1,):
            raise InputError(f"{cls.name} has one seat. {ONE_SEAT_HINT}")
        return super().resolve(settings, seats)

    @classmethod
    def sources(cls) -> list[Path]:
        return list(dict.fromkeys([*source_of(cls), *model_of(cls.rules).traits.sources]))

    def first_state(self) -> Any:
        return first_state(self.rules, self.seed)

    def _playing(self) -> AbstractContextManager[object]:
        """Within it, the game's own random numbers and clocks are the match's."""
        return self._world or nullcontext()

    def judge(self) -> Outcome | None:
        """How the game has ended, if it has."""
        result = self._model.outcome(self.state)
        if result is not None and self._model.traits.points:
            return _on_points(self._model.points(self.state), self._model.traits.teams, result)
        if result in (End.DRAW, End.LOSS):
            return Outcome(None, "draw" if result == End.DRAW else "lost")
        return None if result is None else Outcome(int(result), "won")


def _on_points(points: list[float], teams: Sequence[int], result: int) -> Outcome:
    if not any(teams):  # with no rivals, only the rules can say that it was won
        return Outcome(None if result < 0 else 0, ON_POINTS, tuple(points))
    seats = range(len(points))
    means = [_mean([points[seat] for seat in seats if teams[seat] == team]) for team in teams]
    placings = []
    for own, team in zip(means, teams, strict=True):
        rivals = [means[seat] for seat in seats if teams[seat] != team]
        placings.append(
            _mean([1.0 if own > each else 0.5 if own == each else 0.0 for each in rivals])
        )
    winner = placings.index(1.0) if 1.0 in placings else None
    return Outcome(winner, ON_POINTS, tuple(points), tuple(placings))


def _mean(numbers: list[float]) -> float:
    return math.fsum(numbers) / len(numbers)


class TurnGame(RulesGame):
    """A match of turn-based Rules. Subclass it for openings, draw rules or a scene of your own."""

    _adapter = GameAdapter(
        "playertwo.lab.checking.checkers:TurnChecker", "playertwo.lab.running.table:TurnRunner"
    )
    options: ClassVar[Sequence[Option]] = (
        Number("random_moves", 0, 0, 100, "Opening moves made at random, for variety"),
    )

    def __init__(
        self, seed: int, seats: int | None = None, settings: Mapping[str, object] | None = None
    ) -> None:
        super().__init__(seed, seats, settings)
        self.frame_limit = round(self.fps * _A_DAY)
        #: (seat, move) of every move so far. Chance's seat is None.
        self.history: list[tuple[int | None, Any]] = []
        #: The state before each of them.
        self.earlier: list[Any] = []
        #: Chance's generator before each player's move, so that an undo does not roll again.
        self._luck: dict[int, Rng] = {}
        #: A move to suggest to a person. It is no part of the match.
        self.hint: Any = None
        self._turns = 0
        #: The seat that is to move, and its legal moves.
        self.mover: int | None = None
        self.legal: Sequence[Any] = ()
        self._chosen: Any = None
        #: In a game with secrets, what `position` gives on this turn.
        self._dealt: Any = None
        if self._world:  # each move is made on a copy, so from now on it must change nothing else
            self._world.is_guarded = True
        with self._playing():
            self._settle()

    def make_move(self, seat: int, move: Any) -> None:
        if seat != self.mover:
            raise IllegalMoveError(f"it is not {player_name(seat)}'s turn")
        index = self._model.index_of(move, self.legal, self.state)
        if index is not None:
            move = self.legal[index]
        elif not self.tolerates(move):
            raise IllegalMoveError(f"{quote(move)} is not a legal move here")
        self._chosen = move

    def take_back(self, seats: Collection[int]) -> bool:
        """Go back to the latest move by one of `seats`, if any."""
        made = [index for index, (seat, _) in enumerate(self.history) if seat in seats]
        if made:
            self.state, self._chosen = self.earlier[made[-1]], None
            self.rng = self._luck.pop(made[-1], self.rng)
            del self.history[made[-1] :], self.earlier[made[-1] :]
            with self._playing():
                self._settle()
        return bool(made)

    def opening_move(self) -> Any:
        """The next move of an opening that is dealt rather than chosen; None once it is over."""
        dealt = len(self.history) < self.settings.get("random_moves", 0)
        return self.rng.choice(self.legal) if dealt else None

    def tolerates(self, move: Any) -> bool:
        """Whether the referee lets a move pass that the rules do not list."""
        return False

    def refusal(self, text: str) -> str:
        """Why what a person has typed is no move here."""
        return f"{quote(text)} is not a legal move here"

    def position(self) -> Any:
        """The state that the mover's opponent is given. It shares nothing with the game."""
        model = self._model
        if not model.traits.has_secrets:
            return model.private_copy(self.state)
        if self._dealt is None:
            with model.thinking():
                self._dealt = model.position_for(self.state, self.mover or 0)
        return model.copy(self._dealt)

    def seen_by(self, seat: int) -> Any:
        """What the rules' `show`, `draw` and `spot` are given, for a person in `seat`."""
        model = self._model
        return model.view(model.copy(self.state), seat) if model.traits.has_secrets else self.state

    @property
    def revealed(self) -> int:
        """How many of the moves in `history` have taken effect. The rest are of an open round."""
        return len(self.history) - self._model.pending(self.state)

    def name_for(self, seat: int, index: int) -> str:
        """What a person in `seat` may be told of one of the moves in `history`."""
        mover, move = self.history[index]
        model, first = self._model, index - self._model.pending(self.earlier[index])
        is_round = model.traits.simultaneous and not model.odds(self.earlier[index])
        at_once = self.seats if is_round else 1
        # A move that was dealt, by chance or as an opening, has no seat in `history`.
        movers = [model.mover(state) for state in self.earlier[first : first + at_once]]
        moves = {who: self.history[first + place][1] for place, who in enumerate(movers)}
        with model.thinking():
            is_open = mover == seat or (
                index < self.revealed
                and shows_move(model, self.earlier[first], moves, movers[index - first], seat)
            )
        return self.rules.move_name(move) if is_open else "(hidden)"

    def tick(self, pads: Sequence[int]) -> None:
        move, self._chosen = self._chosen, None
        if move is not None:
            if self._model.traits.chance:
                self._luck[len(self.history)] = copy.copy(self.rng)
            if self._world:  # so that an undo does not roll again
                self._world.generators.reseed(derive_seed(self.seed, "move", len(self.history)))
            with self._playing():
                self._play(self.mover, move)
                self._settle()

    def ticks(self, tapes: Sequence[bytes], frames: int) -> int:
        if self._chosen is None:
            return frames
        self.tick(())
        return 1

    def turn(self, seat: int) -> int | None:
        return self._turns if seat == self.mover else None

    def view(self, seat: int) -> RulesView:
        turn = self.turn(seat)
        position = None if turn is None else self.position()
        return RulesView(self.frame, seat, turn, position, True, self.rules)

    def stats(self, seat: int) -> dict[str, float]:
        moves = sum(mover == seat for mover, _ in self.history)
        stats = {"moves": moves, **self.rules.features(self.state, seat)}
        if self._model.traits.has_secrets and moves:  # an empty hand says nothing of a style
            faced = [
                s for s, (mover, _) in zip(self.earlier, self.history, strict=True) if mover == seat
            ]
            seen = [self.rules.features(state, seat) for state in faced]
            for name in self._model.feature_names:
                if name in stats:
                    stats[f"mean_{name}"] = _mean([each.get(name, 0.0) for each in seen])
        return stats

    def _play(self, seat: int | None, move: Any) -> None:
        after = self._model.play(self.state, move)
        self.history.append((seat, move))
        self.earlier.append(self.state)
        self.state = after

    def _settle(self) -> None:
        """Play chance's moves, until a player is to move or the game is over."""
        model = self._model
        self._turns += 1
        self._dealt = None
        while True:
            self.mover, self.legal, self.hint = None, (), None
            self.outcome = self.judge()
            if not self.outcome and len(self.history) >= self.rules.move_limit:
                self.outcome = Outcome(None, "move limit")
            if self.outcome:
                return
            legal = self.legal = model.moves(self.state)
            if not legal:
                raise no_moves(model.traits, self.state)
            if odds := model.odds(self.state):
                self._play(None, legal[self.rng.weighted(odds)])
            elif (dealt := self.opening_move()) is not None:
                self._play(None, dealt)
            else:
                self.mover = model.turn(self.state)
                return


def viewer_after(viewer: int | None, mover: int | None, people: Sequence[int]) -> int:
    """The seat whose view a screen shows next: the mover's, unless that would be a CPU's secret."""
    if mover is not None and (mover in people or not people):
        return mover
    return next(iter(people), 0) if viewer is None else viewer


class RealTimeGame(RulesGame):
    """A match of RealTimeRules. Subclass it for options, statistics or a scene of your own."""

    rules: ClassVar[RealTimeRules]
    _adapter = GameAdapter("playertwo.lab.checking.checkers:FrameChecker")

    def __init__(
        self, seed: int, seats: int | None = None, settings: Mapping[str, object] | None = None
    ) -> None:
        super().__init__(seed, seats, settings)
        self.frame_limit = round(self.fps * self.rules.seconds_limit)

    @classmethod
    def from_position(cls, position: Any, settings: Mapping[str, Any]) -> Game:
        game = cls(0, None, settings)
        game.state = position
        return game

    def ticks(self, tapes: Sequence[bytes], frames: int) -> int:
        """A reflex gives one frame at a time, in which there is no turn to watch for."""
        if frames != 1:
            with self._playing():
                return super().ticks(tapes, frames)
        if self._world:
            with self._world:
                self.tick(list(map(_FIRST, tapes)))
        else:
            self.tick(list(map(_FIRST, tapes)))
        return 1

    def tick(self, pads: Sequence[int]) -> None:
        if self._world:
            self._world.moment.begin_frame()
        tick: Callable[..., object] = self.rules.tick
        returned = tick(self.state, pads, self.rng.random())
        if returned is not None and not self._model.call(operator.is_, self.state, returned):
            name = self._model.traits.name
            raise RulesError(f"{name}.tick() returned a value; it must change the state in place")
        self.outcome = self.judge()

    def turn(self, seat: int) -> int:
        return 0

    def view(self, seat: int) -> RulesView:
        position, moment = (
            self._model.glimpse(self.state),
            self._world.moment.copy() if self._world else None,
        )
        return RulesView(self.frame, seat, 0, position, False, self.rules, moment)

    def stats(self, seat: int) -> dict[str, float]:
        return dict(self.rules.features(self.state, seat))


class SteeredGame(RealTimeGame):
    """A match of ActionRules that are steered all the time."""

    attached: ClassVar[ActionRules]

    @property
    def match(self) -> Any:
        """The game's own object."""
        return self._model.call(operator.attrgetter("match"), self.state)

    def draw(self, surface: Any) -> None:
        assert self._world
        with self._world.for_drawing(self.frame):
            self._model.call(lambda state: self.attached.draw(surface, state.match), self.state)

    def stats(self, seat: int) -> dict[str, float]:
        assert self._world
        with self._world.for_drawing(self.frame):
            return super().stats(seat)


def game_of(given: Any) -> type[Game]:
    """The Game class for Rules or ActionRules, or a class of them. A Game class is returned."""
    if isinstance(given, type):
        kind: Any = given
        return kind if issubclass(kind, Game) else _game_of_class(kind)
    kind = type(given)
    check_bases(kind)
    if not isinstance(given, ActionRules):
        return _build(given)
    check_attachment(given)
    if not is_steered(given):
        return action_game(given)
    scene = "playertwo.draw.action_scene:ActionScene" if has(given, "draw") else ""
    return _build(SteeredRules(given), SteeredGame, attached=given, scene=scene)


@functools.cache
def _game_of_class(kind: type) -> type[Game]:
    return game_of(_instance(kind))


def _instance(kind: Any) -> Any:
    check_bases(kind)
    if inspect.isabstract(kind):
        missing = " and ".join(f"{name}()" for name in sorted(kind.__abstractmethods__))
        raise RulesError(f"{kind.__name__} needs {missing}")
    try:
        inspect.signature(kind).bind()
    except TypeError:
        raise InputError(
            f"{kind.__name__} takes arguments; make one in the file, and name it as file.py:NAME"
        ) from None
    return kind()


def game_names_of(model: Model) -> list[str]:
    """What the rules' own game is called; and then any Game that has been written around them."""
    games = Game.__subclasses__()
    for game in games:  # grows as subclasses are found
        games += game.__subclasses__()
    own = [game for game in games if game.__module__ != __name__]
    around = [
        game for game in own if type(as_written(getattr(game, "rules", None))) is type(model.author)
    ]
    return [name_of(model.traits.name), *(game.name for game in around)]


def _build(rules: Rules, own_base: type[Game] | None = None, **more: object) -> type[Game]:
    model = model_of(rules)
    traits = model.traits
    base, scene = (RealTimeGame, "RealTimeScene") if traits.real_time else (TurnGame, "TurnScene")
    details = {
        "__module__": __name__,
        "title": title_of(traits.name),
        "about": traits.about,
        "fps": getattr(rules, "fps", Game.fps),
        "seat_counts": (traits.seats,),
        "rules": rules,
        "signals": signals_of(model),
        "default_opponent": "ace",
        "scene": f"{_SCENES}:{scene}" if model.has("draw") else "",
    }
    if isinstance(rules, ExternalRules):
        told = {name: getattr(rules, name) for name in ("seat_counts", "options", "signals")}
        files = classmethod(lambda _: list(traits.sources))
        return type(traits.name, (ExternalGame,), {**details, **told, "sources": files})
    return type(traits.name, (own_base or base,), details | more)
