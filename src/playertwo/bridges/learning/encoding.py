"""A game in a learner's terms: a vector to observe, and numbered actions."""

import dataclasses
import functools
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from playertwo.bridges.learning.vector import Layout
from playertwo.core.buttons import Buttons
from playertwo.core.errors import InputError, quote
from playertwo.core.game import Game
from playertwo.core.loading import GameSpec, find_game
from playertwo.core.model import Model, model_of
from playertwo.core.replay import Recorder
from playertwo.core.rng import Rng
from playertwo.opponent.opponent import Opponent
from playertwo.opponent.roster import find_opponent
from playertwo.opponent.seating import play_out

_SAMPLE_GAMES, _SAMPLES_A_GAME = 24, 120
_PAD_FRAMES, _PAD_FRAMES_A_SAMPLE, _PAD_HOLD = 1600, 25, 8
#: Actions for legal moves that are not in the list, which take them in order.
SPARE_ACTIONS = 8


class Encoding:
    """It is learned from seeded random games, so it is the same for the same game and settings.

    In a real-time game, an action holds one of the rules' `buttons` for `frames` frames. Elsewhere
    it is a move, which the game's hands make if it is played by a pad. `moves` lists their names,
    if those that random play meets are not enough. `observe(state, seat)` replaces the rules' own
    `observation`, and may give any numbers, text or containers. It is given only the seat's view.
    """

    def __init__(
        self,
        game: GameSpec,
        *,
        settings: Mapping[str, object] | None = None,
        seats: int | None = None,
        observe: Callable[[Any, int], Any] | None = None,
        moves: Sequence[str] | None = None,
        frames: int = 4,
    ) -> None:
        if not (isinstance(frames, int) and 1 <= frames <= 600):
            raise InputError(f"frames must be from 1 to 600, not {frames!r}")
        self.game, self.settings, self.frames = game, dict(settings or {}), frames
        kind = self.kind
        self.seats = seats or max(kind.seat_counts)
        kind.resolve(self.settings, self.seats)
        self._observe = observe
        self.by_pad = self._model.traits.real_time
        samples = list(self._samples(kind))
        self._layout = Layout(self._seen(state, seat) for state, seat in samples)
        legal = [self._names(state) for state, _ in samples]
        #: The name of each action, apart from the spare ones.
        self.moves = tuple(moves or (legal[0] if self.by_pad else _in_order(legal)))
        self._numbers = {name: action for action, name in enumerate(self.moves)}
        if stuck := next((x for x in legal if x and not self._numbers.keys() & set(x)), None):
            raise InputError(f"`moves` needs a legal one in every position, as of {quote(stuck)}")
        #: How many actions there are, and the length of an observation.
        self.actions = len(self.moves) + SPARE_ACTIONS * (not moves and _is_open(legal))
        self.size = self._layout.size

    @property
    def kind(self) -> type[Game]:
        if "_kind" not in vars(self):
            self._kind = find_game(self.game)
        return self._kind

    @functools.cached_property
    def _model(self) -> Model:
        return model_of(self.kind.rules)

    def __getstate__(self) -> dict[str, Any]:
        """A worker finds the game for itself."""
        return {
            name: value for name, value in vars(self).items() if name not in ("_kind", "_model")
        }

    def observe(self, state: Any, seat: int) -> Any:
        """A float32 vector."""
        return self._layout(self._seen(state, seat))

    def legal(self, state: Any) -> dict[int, Any]:
        """The move for each action that may be taken."""
        rules, spare, found = self.kind.rules, iter(range(len(self.moves), self.actions)), {}
        for move in rules.moves(state):
            action = self._numbers.get(rules.move_name(move))
            found[next(spare, None) if action is None else action] = move
        return {action: move for action, move in found.items() if action is not None}

    def mask(self, legal: Mapping[int, Any]) -> Any:
        mask = np.zeros(self.actions, np.int8)
        mask[list(legal)] = 1
        return mask

    def _seen(self, state: Any, seat: int) -> Any:
        rules, view = self.kind.rules, self._model.view(state, seat)
        if self._observe:
            return self._observe(self._model.to_game(view), seat)
        if self._model.traits.has_secrets:  # features are left out, since they need a whole state
            return rules.observation(view, seat), seat
        # Where each seat has a position of its own, that does not say whose it is.
        seat = 0 if rules.seats == 1 else seat
        return rules.observation(state, seat), seat, rules.features(state, seat)

    def _names(self, state: Any) -> list[str]:
        return [self.kind.rules.move_name(move) for move in self.kind.rules.moves(state)]

    def _samples(self, kind: type[Game]) -> Iterator[tuple[Any, int]]:
        for index in range(_SAMPLE_GAMES):
            game = kind(kind.nth_seed(0, index), self.seats, self.settings)
            yield from _by_pad(game, index) if self.by_pad else _by_moves(game, index)


def _by_pad(game: Game, index: int) -> Iterator[tuple[Any, int]]:
    """The game's own opponent takes one seat, since it reaches more of it than chance does."""
    rng, own = Rng(index, "sample"), index % game.seats
    usual, _ = find_opponent(type(game), game.default_opponent)
    top = dataclasses.replace(usual, handicaps=(0, 0))  # so that no calibration moves the layout
    cpu = Opponent(type(game), top, 10, seed=index, slice_ms=None)
    pads = [Buttons.NONE] * game.seats
    while not game.outcome and game.frame < _PAD_FRAMES:
        view = game.view(own)
        if game.frame % _PAD_FRAMES_A_SAMPLE == 0:
            seat = rng.below(game.seats)
            yield game.view(seat).position, seat
        if game.frame % _PAD_HOLD == 0:
            pads = [Buttons(rng.choice(game.rules.moves(view.position))) for _ in pads]
        pads[own] = cpu.update(view)
        game.step(pads)


def _by_moves(game: Game, index: int) -> Iterator[tuple[Any, int]]:
    seats = range(game.seats)
    cpus = [Opponent(type(game), "random", seed=index + 100 * s, slice_ms=None) for s in seats]
    recorder, turns = Recorder(game, [""] * game.seats), dict[int, int | None]()

    def fresh() -> list[int]:
        return [seat for seat in seats if game.turn(seat) not in (None, turns.get(seat))]

    for _ in range(_SAMPLES_A_GAME):
        play_out(recorder, cpus, stop=lambda: bool(fresh()))
        if game.outcome:
            return
        for seat in fresh():
            turns[seat] = game.turn(seat)
            yield game.view(seat).position, seat


def _in_order(legal: list[list[str]]) -> list[str]:
    return sorted({name for names in legal for name in names}, key=lambda name: (len(name), name))


def _is_open(legal: list[list[str]]) -> bool:
    """Whether new moves were still turning up after the first few samples."""
    return len(_in_order(legal[: len(legal) // 10 + 1])) < len(_in_order(legal))
