"""Opponent: a character at a level, behind one call a frame."""

import os
import secrets
import warnings
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast, overload

from playertwo.core.action.rules import ActionRules
from playertwo.core.buttons import Buttons
from playertwo.core.counter_rng import child_seed
from playertwo.core.errors import InputError, quote
from playertwo.core.model.contracts import ONE_SEAT_HINT, no_moves
from playertwo.core.native import compiling
from playertwo.core.real_time import RealTimeRules, Reflex
from playertwo.core.rules import Rules
from playertwo.core.rules_game import RulesView
from playertwo.core.sandbox.introspection import Tool
from playertwo.core.sandbox.keys import Keys
from playertwo.core.sandbox.moment import Moment
from playertwo.core.sandbox.pausing import Job
from playertwo.core.script import Script
from playertwo.core.variables import Move
from playertwo.core.view import View
from playertwo.opponent.character import Character
from playertwo.opponent.decision import Decision
from playertwo.opponent.dial import Level
from playertwo.opponent.dial_file import find_dial
from playertwo.opponent.driver import Act, Driver, IdleDriver
from playertwo.opponent.game_info import GameInfo, Playable, as_playable, info_of
from playertwo.opponent.parameters import playing_as
from playertwo.opponent.real_time_driver import ReflexDriver, RolloutDriver
from playertwo.opponent.roster import find_character, find_opponent
from playertwo.opponent.script_driver import ScriptDriver
from playertwo.opponent.setup import Setup, set_up
from playertwo.opponent.slicer import USUAL_SLICE_MS, Slicer
from playertwo.opponent.thinker import Thinker
from playertwo.opponent.turn_driver import TurnDriver
from playertwo.opponent.turn_watcher import SecretsWatcher, TurnWatcher
from playertwo.opponent.watchers import (
    FrameWatcher,
    MatchWatcher,
    Sighting,
    SteeredWatcher,
    ViewWatcher,
    Watcher,
)
from playertwo.search.catalogue import check_undecided

#: What `update` returns. Python's own TypeVar has no default before 3.13.
if TYPE_CHECKING:
    import typing_extensions

    Input = typing_extensions.TypeVar("Input", default=Any)
else:
    Input = TypeVar("Input")


class Opponent(Tool, Generic[Input]):
    """A CPU player for one seat of one match.

    `game` is Rules, ActionRules, a Game class or its name, a reflex function or a Script class.
    `character` is a name, a TOML file or a Character; a name or file may end in `@LEVEL`.
    `slice_ms` bounds the time that one `update` takes; with None, it thinks to the end at once.

    A seed repeats its play. Left out, it is 0; but with simultaneous moves it is new each time, or
    a player could learn its moves by starting again.

    With Rules, `seat` is the one that it plays, from 0. Left out, it moves for whoever is to move,
    or takes the last seat if all move at once.

    `copy.deepcopy` and `pickle` work at any moment, and the copy plays as the original would.
    """

    @overload
    def __init__(
        self: "Opponent[Buttons]",
        game: RealTimeRules | type[Script],
        character: str | os.PathLike[str] | Character = ...,
        level: float | str | None = ...,
        *,
        seat: int | None = ...,
        seed: int | None = ...,
        slice_ms: float | None = ...,
    ) -> None: ...

    @overload
    def __init__(
        self: "Opponent[Move | None]",
        game: Rules[Any, Move],
        character: str | os.PathLike[str] | Character = ...,
        level: float | str | None = ...,
        *,
        seat: int | None = ...,
        seed: int | None = ...,
        slice_ms: float | None = ...,
    ) -> None: ...

    @overload
    def __init__(
        self: "Opponent[Keys]",
        game: ActionRules,
        character: str | os.PathLike[str] | Character = ...,
        level: float | str | None = ...,
        *,
        seat: int | None = ...,
        seed: int | None = ...,
        slice_ms: float | None = ...,
    ) -> None: ...

    @overload
    def __init__(
        self: "Opponent[Any]",
        game: "Playable | Reflex | str",
        character: str | os.PathLike[str] | Character = ...,
        level: float | str | None = ...,
        *,
        seat: int | None = ...,
        seed: int | None = ...,
        slice_ms: float | None = ...,
    ) -> None: ...

    def __init__(
        self,
        game: "Playable | Reflex | type[Script] | str",
        character: str | os.PathLike[str] | Character = "ace",
        level: float | str | None = None,
        *,
        seat: int | None = None,
        seed: int | None = None,
        slice_ms: float | None = USUAL_SLICE_MS,
    ) -> None:
        if slice_ms is not None and not slice_ms > 0:
            raise InputError(f"slice_ms must be above 0, or None, not {quote(slice_ms)}")
        game = as_playable(game)
        self._info = info = info_of(game)
        if seat is not None and info.gives_views:
            raise InputError("with a Game, leave `seat` out: the view says whose it is")
        if seat is not None and seat not in range(info.seats):
            hint = ONE_SEAT_HINT if info.seats == 1 else f"They run from 0 to {info.seats - 1}"
            raise InputError(f"there is no seat {quote(seat)}. {hint}")
        if seed is None:
            seed = secrets.randbits(53) if info.model.traits.simultaneous else 0
        self._dial = find_dial(info)
        self._slicer = Slicer(None if slice_ms is None else slice_ms / 1000)
        self._is_sliced = slice_ms is not None
        self._thinker = Thinker(info, self._dial, self._slicer, seed)
        self._driver: Driver
        # Only Python objects are copied, and so only they can need more than a slice for one node.
        may_pause = slice_ms is not None and (info.attached or info.model.is_sandboxed)
        self._seeing, self._acting = (
            Job(self._slicer.should_pause_copying if may_pause else None) for _ in range(2)
        )
        #: The latest that the watcher has given.
        self._view: Any = None
        # A game of turns can wait for a slow decision, so it need not wait for the compiler.
        with compiling.together(waits=slice_ms is None or not info.waits_for_moves):
            self._become(*find_opponent(game, character, level))
            if info.hands:
                info.hands.prepare()
        self._watcher = _watcher_for(info, seat)

    def __getstate__(self) -> dict[str, object]:
        return {**vars(self), "_view": None}  # it may hold the live game

    def update(self, state: Any, *, turn: object = None) -> Input:
        """Think for at most one slice, and return this frame's input. Call it once a frame.

        With turn-based Rules, pass the state; the result is None until its move is due. With
        real-time Rules it is the Buttons to hold. With ActionRules, pass the match; the result is
        its Keys. With a Game, pass `game.view(seat)`, and give the result to `game.step`.

        Any change to a turn-based state starts the decision again. If yours holds a clock or a
        falling piece, pass as `turn` something that changes only with each new decision, such as
        the number of moves made. It then gives one move for each, for the state as it first was.
        """
        self._slicer.begin_frame()
        self._watcher.begin_frame()
        move, buttons = self._this_frame(state, turn)
        result: Any = None
        if move is not None:
            result = self._watcher.hand_over(move)
        elif buttons is not None:
            result = self._watcher.press(buttons)
        return cast("Input", result)

    def act(self, view: View) -> Act:
        """As `update` for a Game, but gives all the frames that are already settled.

        Ask again when they run out, or when the seat's `turn` changes. See `Game.run`.
        """
        if self._is_sliced:
            self._slicer.begin_frame()
        if self._info.gives_views and self._watcher.has_started_again(view):
            self._restart(None)
        return self._driver.act(view)

    def decide(self, position: Any, mood: str | None = None) -> Decision:
        """Decide on a state of the game's Rules at once, with no waiting or hands.

        It is the move that `update` would give. In a Game whose signals are not in its position,
        name the mood, or it is in its usual one.
        """
        model = self._info.model
        self._drop()  # its chooser is about to be used for something else
        with model.thinking():
            own = model.working_copy(self._watcher.position_of(position))
            if model.outcome(own.state) is not None:
                raise InputError("the game is over in this position")
            check_undecided(model, own.state)
            seat = self._watcher.seat_in(own.state)
        moment = Moment.now(self._info.fps) if model.traits.real_time else None
        view = RulesView(0, seat, 0, own.state, True, model.rules, moment)
        decision = self._thinker.decide_and_explain(view, mood)
        ranking = decision.ranking.for_original(own)
        ranking = replace(ranking, moves=self._watcher.own_moves(ranking.moves, position))
        return replace(decision, ranking=ranking, move=ranking.moves[decision.order[0]])

    def cancel(self) -> None:
        """Drop the decision in progress, as after an undo. The next `update` starts afresh."""
        if self._is_sliced:
            self._seeing.cancel()
            self._acting.cancel()
        self._driver.drop()
        self._watcher.look_again()

    def new_match(self, seed: int | None = None) -> None:
        """Forget the match so far, and play as a new Opponent with `seed` would.

        With none, the seed follows from the last, so that a rematch is not the same game again.
        `update` does this by itself when it sees that the game has started again.
        """
        self._seeing.cancel()
        self._watcher.new_match()
        self._restart(seed)

    @property
    def decision(self) -> Decision | None:
        """The latest decision, which can explain itself; None before the first of a match."""
        return self._driver.decision

    @property
    def script(self) -> Script | None:
        """The running script, with its step and transitions, if it plays by one."""
        return self._driver.script

    @property
    def late(self) -> int:
        """How many of this match's decisions this machine has finished after they were due."""
        return self._thinker.late

    @property
    def level(self) -> Level:
        """It can be set at any time, and counts from the next decision."""
        return self._level

    @level.setter
    def level(self, level: float | str | None) -> None:
        self._become(self._character, self._dial.parse_level(level))

    @property
    def character(self) -> Character:
        """It can be set at any time, by name or file too, and counts from the next decision."""
        return self._character

    @character.setter
    def character(self, character: str | os.PathLike[str] | Character) -> None:
        if not isinstance(character, Character):
            character = find_character(self._info, character)
        self._become(character, self._level)

    @property
    def name(self) -> str:
        """The character and level, as a command line would give them."""
        level = "" if self._level is None else f"@{self._dial.level_name(self._level)}"
        return self._character.key + level

    def reload(self) -> None:
        """Read the character's file again. On a fault, raise InputError and change nothing."""
        if self._character.path:
            self.character = find_character(self._info, self._character.path)

    def _become(self, character: Character, level: Level) -> None:
        player, its_level = playing_as(self._info, self._dial, character, level)
        setup = set_up(self._info, player)
        self._acting.cancel()
        self._thinker.become(setup, player, its_level)
        self._character, self._level = character, level
        if type(getattr(self, "_driver", None)) is not _driver_for(setup):
            self._driver = _driver_for(setup)(self._thinker)

    def _this_frame(self, state: Any, turn: object) -> tuple[Any, int | None]:
        """A move, or the buttons to hold, or neither. With a large state, looking at it and acting
        on it may each be paused, to go on in the next frame."""
        watcher, seeing, acting = self._watcher, self._seeing, self._acting
        if not (acting.is_paused and watcher.copies_every_frame):
            sighting = seeing.run(watcher.see, state, turn)
            if sighting is None:
                return None, self._driver.held if watcher.copies_every_frame else None
            self._note(sighting)
            if sighting.is_restless:
                return self._move_at_once(sighting.view), None
        act = acting.run(self._driver.act, self._view)
        if act is None:
            return None, None if self._view.wants_move else self._driver.held
        if acting.pauses:
            self._driver.catch_up(acting.pauses)
        if act.move is not None and (sighting := watcher.see_for_certain(state, turn)):
            is_same_turn = sighting.view.turn == self._view.turn
            self._note(sighting)
            return act.move if is_same_turn else None, None
        return act.move, None if self._view.wants_move else act.buttons[0]

    def _note(self, sighting: Sighting) -> None:
        if sighting.is_new_match:
            self._restart(None)
        elif self._acting.is_paused and sighting.view.turn != self._view.turn:
            self._drop()
        self._view = sighting.view

    def _drop(self) -> None:
        self._acting.cancel()
        self._driver.drop()

    def _restart(self, seed: int | None) -> None:
        self._acting.cancel()
        self._thinker.new_match(child_seed(self._thinker.seed, 0) if seed is None else seed)
        self._driver = type(self._driver)(self._thinker)

    def _move_at_once(self, view: View) -> Any:
        """Waiting would be for ever, and a move for an earlier state might be wrong."""
        warnings.warn(
            "the state keeps changing before the opponent's move is due, so it had to think for "
            "longer than a frame. If the state holds a clock or an animation, say which decision "
            "this is: update(state, turn=moves_made)",
            stacklevel=4,
        )
        self._drop()
        decision = self._thinker.decide_in_a_hurry(view)
        if decision is None:
            raise no_moves(self._info.model.traits, view.position)
        return decision.move


def _watcher_for(info: GameInfo, seat: int | None) -> Watcher:
    if info.attached:
        kind = SteeredWatcher if info.model.traits.real_time else MatchWatcher
        return kind(info.model, seat, info.attached)
    if info.gives_views:
        return ViewWatcher(info.model, seat)
    if info.model.traits.has_secrets:
        return SecretsWatcher(info.model, seat)
    return (FrameWatcher if info.model.traits.real_time else TurnWatcher)(info.model, seat)


def _driver_for(setup: Setup) -> type[Driver]:
    if setup.new_chooser is None:
        return ScriptDriver if setup.script else IdleDriver
    if setup.reflex:
        return ReflexDriver
    return RolloutDriver if setup.model.traits.real_time else TurnDriver
