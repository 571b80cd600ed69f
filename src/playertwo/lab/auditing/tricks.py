"""Players with one trick: a held input, or a favourite move."""

import itertools
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from playertwo.core.buttons import Buttons
from playertwo.core.game import Game
from playertwo.core.replay import Playback
from playertwo.core.rules import Rules
from playertwo.core.scorer import Candidate, Scorer
from playertwo.core.view import View
from playertwo.lab.results import CRASH, GameResult
from playertwo.lab.running.budget import Budget
from playertwo.lab.running.dispatcher import Dispatcher
from playertwo.lab.running.entrants import Cpu, Entrant
from playertwo.lab.running.fixture import Fixture
from playertwo.opponent.character import Character
from playertwo.opponent.driver import Act
from playertwo.opponent.game_info import info_of
from playertwo.opponent.opponent import Opponent
from playertwo.opponent.seating import Seated

_WAYS = (Buttons.NONE, Buttons.RIGHT, Buttons.LEFT, Buttons.UP, Buttons.DOWN)
_ACTIONS = (Buttons.NONE, Buttons.A, Buttons.B, Buttons.A | Buttons.B)
_MASH_FRAMES = 4  # down for this long and then up: 7.5 presses a second at 60 frames
_SAMPLE_GAMES, _SAMPLE_POSITIONS = 4, 100
_SAMPLE_SHARE = 0.2  # of the budget, after which a slow game gets no more of them
_MOST_FAVOURITES = 12


@dataclass(frozen=True, eq=False)
class Held(Entrant):
    """A player who holds or mashes one input for the whole match."""

    held: int
    #: Pressed and released over and over.
    mashed: int = 0
    character = Character("held")

    def identity(self) -> Any:
        return [self.held, self.mashed]

    def sit(self, kind: type[Game], seed: int) -> Seated:
        return self

    def act(self, view: View) -> Act:
        cycle = bytes([self.held | self.mashed] * _MASH_FRAMES + [self.held] * _MASH_FRAMES)
        return Act(None, (cycle * 64)[view.frame % len(cycle) :])

    def cancel(self) -> None:
        """It has no plan to drop."""


def held_inputs(kind: type[Game]) -> list[Held]:
    """The simplest first. There are none in a game that takes moves alone."""
    if info_of(kind).waits_for_moves:
        return []
    pads = [(way, action) for action in _ACTIONS for way in _WAYS]
    held = [Held(f"holding {_words(way | action)}", way | action) for way, action in pads]
    return held + [
        Held(f"mashing {_words(action)}" + f" with {_words(way)} held" * bool(way), way, action)
        for way, action in pads
        if action
    ]


def _words(buttons: Buttons) -> str:
    return "+".join(str(each.name).title() for each in buttons) or "nothing"


@dataclass(frozen=True, eq=False)
class Favourite(Entrant):
    """Makes one move on every `period`-th turn that allows it, at `cpu`'s level.

    On other turns it plays as `cpu` does; or with a period of 1, at random.
    """

    cpu: Cpu
    move: str
    period: int

    def identity(self) -> Any:
        return [self.cpu.key, self.move, self.period]

    def runs_own_code(self, kind: type[Game]) -> bool:
        return self.cpu.runs_own_code(kind)

    def sit(self, kind: type[Game], seed: int) -> Seated:
        model = self.cpu.character
        single = Character(self.name, mind=_Only(kind.rules, self.move), handicaps=model.handicaps)
        level = self.cpu.level or (10 if model.without_level == "top" else model.without_level)
        forced = Opponent(kind, single, level, seed=seed, slice_ms=None)
        if self.period == 1:
            return forced
        return _Habit(self, kind.rules, self.cpu.sit(kind, seed), forced)


class _Only(Scorer):
    """Makes one named move if it is legal, and otherwise a random one."""

    def __init__(self, rules: Rules, name: str) -> None:
        self._rules, self._name = rules, name

    def score(
        self, state: Any, style: Mapping[str, float], random: Callable[[], float]
    ) -> Sequence[Candidate]:
        moves = self._rules.moves(state)
        wanted = [move for move in moves if self._rules.move_name(move) == self._name]
        return [Candidate(move, random(), (move,), {}) for move in wanted or moves]


class _Habit:
    """Plays as usual, but makes its favourite move whenever that is due and legal."""

    def __init__(self, own: Favourite, rules: Rules, usual: Seated, forced: Seated):
        self._own, self._rules, self._usual, self._forced = own, rules, usual, forced
        self.character = usual.character
        self._playing, self._since = usual, 0
        self._turn: int | None = None

    def act(self, view: View) -> Act:
        if view.turn != self._turn:
            self._turn, self._since = view.turn, self._since + 1
            due = self._since >= self._own.period
            due = due and self._own.move in _move_names(self._rules, view.position)
            self._playing, self._since = (self._forced, 0) if due else (self._usual, self._since)
        return self._playing.act(view)

    def cancel(self) -> None:
        self._turn = None
        self._playing.cancel()


def common_moves(
    dispatcher: Dispatcher,
    cpu: Cpu,
    seed: int,
    budget: Budget,
    on_game: Callable[[Fixture, GameResult], None],
) -> list[str]:
    """The moves that are legal in at least half of the positions that `cpu` meets."""
    rules = dispatcher.kind.rules
    traits = dispatcher.info.model.traits
    if traits.real_time or traits.is_external:
        return []
    counts, positions = Counter[str](), 0
    for fixture in dispatcher.series((cpu, cpu), seed, range(0, 2 * _SAMPLE_GAMES, 2)):
        if positions and budget.spent > _SAMPLE_SHARE * budget.seconds:
            break
        result = dispatcher.replay_of(fixture)
        on_game(fixture, result)
        budget.show("Auditing")
        replay = result.replay
        if replay is None or result.reason == CRASH:
            continue
        playback = Playback(dispatcher.kind, replay)
        for _ in itertools.takewhile(lambda _: not playback.finished, range(_SAMPLE_POSITIONS)):  # noqa: B023
            for view in map(playback.game.view, range(playback.game.seats)):
                if view.turn is not None:
                    counts.update(_move_names(rules, view.position))
                    positions += 1
            playback.advance(replay.frames // _SAMPLE_POSITIONS + 1)
    return [name for name, n in counts.most_common(_MOST_FAVOURITES) if 2 * n >= positions]


def _move_names(rules: Rules, position: Any) -> list[str]:
    return list(map(rules.move_name, rules.moves(position)))
