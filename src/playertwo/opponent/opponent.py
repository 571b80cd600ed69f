"""Opponent: a character at a level, behind one call a frame."""

import copy
import os
from typing import Any

from playertwo.core.buttons import Buttons
from playertwo.core.contracts import ONE_SEAT_HINT
from playertwo.core.errors import InputError, quote
from playertwo.core.real_time import RealTimeRules, Reflex
from playertwo.core.rules import Rules
from playertwo.core.script import Script
from playertwo.core.view import View
from playertwo.opponent.bare import BareStates
from playertwo.opponent.character import Character
from playertwo.opponent.decision import Decision
from playertwo.opponent.dial import Level
from playertwo.opponent.dial_file import find_dial
from playertwo.opponent.driver import Act, Driver
from playertwo.opponent.game_info import Playable, as_playable, info_of
from playertwo.opponent.mind import Mind
from playertwo.opponent.real_time_driver import RealTimeDriver
from playertwo.opponent.roster import find_character, find_opponent
from playertwo.opponent.script_driver import ScriptDriver
from playertwo.opponent.slicer import Slicer
from playertwo.search.catalogue import check_undecided

_PADS = tuple(Buttons(held) for held in range(256))


class Opponent:
    """A CPU player for one seat of one match.

    `game` is Rules, a Game class or its name, a reflex function or a Script class. `character` is
    a name, a TOML file or a Character; a name or file may end in `@LEVEL`. A seed repeats its play.
    `slice_ms` bounds the time that one `update` takes; with None, it thinks to the end at once.

    With Rules, `seat` is the one that it plays, from 0. Left out, it moves for whoever is to move,
    or in a real-time game takes the last seat.
    """

    def __init__(
        self,
        game: "Playable | Reflex | type[Script] | str",
        character: str | os.PathLike[str] | Character = "ace",
        level: float | str | None = None,
        *,
        seat: int | None = None,
        seed: int = 0,
        slice_ms: float | None = 2.0,
    ) -> None:
        if slice_ms is not None and not slice_ms > 0:
            raise InputError(f"slice_ms must be above 0, or None, not {quote(slice_ms)}")
        game = as_playable(game)
        self._info = info = info_of(game)
        rules = info.rules
        if seat is not None and not isinstance(game, Rules):
            raise InputError("with a Game, leave `seat` out: the view says whose it is")
        if seat is not None and seat not in range(rules.seats):
            hint = ONE_SEAT_HINT if rules.seats == 1 else f"They run from 0 to {rules.seats - 1}"
            raise InputError(f"there is no seat {quote(seat)}. {hint}")
        self._dial = find_dial(info)
        self._slicer = Slicer(None if slice_ms is None else slice_ms / 1000)
        self._mind = Mind(info, self._dial, self._slicer, seed)
        self._seed = seed
        self._driver: Driver | RealTimeDriver | ScriptDriver = Driver(self._mind, info.hands, seed)
        self._become(*find_opponent(game, character, level))
        if info.hands:
            info.hands.prepare()
        self._bare = BareStates(rules, seat)
        self._takes_views = not isinstance(game, Rules)

    def update(self, state: Any) -> Any:
        """Think for at most one slice, and return this frame's input. Call it once a frame.

        With turn-based Rules, pass the state; the result is None until its move is due. With
        real-time Rules it is the Buttons to hold. With a Game, pass `game.view(seat)`, and give the
        result to `game.step`.
        """
        if self._takes_views and not isinstance(state, View):
            raise InputError(f"update() needs game.view(seat), not {quote(state)}")
        self._slicer.begin_frame()
        view = state if self._takes_views else self._bare.view(state)
        move, buttons = self._driver.act(view)
        if move is not None:
            self._bare.finish()
            return move
        return None if view.wants_move else _PADS[buttons[0]]

    def act(self, view: View) -> Act:
        """As `update` for a Game, but gives all the frames that are already settled.

        Ask again when they run out, or when the seat's `turn` changes. See `Game.run`.
        """
        self._slicer.begin_frame()
        return self._driver.act(view)

    def decide(self, position: Any, mood: str | None = None) -> Decision:
        """Decide on a state of the game's Rules at once, with no waiting or hands.

        It is in the named mood, or else in its usual one.
        """
        rules = self._info.rules
        position = copy.deepcopy(position)
        if rules.outcome(position) is not None:
            raise InputError("the game is over in this position")
        check_undecided(rules, position)
        view = View(0, self._bare.seat_in(position), 0, position, True)
        decision = self._mind.decide(view, mood)
        self._driver.drop()  # its search has just been used for something else
        return decision

    def cancel(self) -> None:
        """Drop the decision in progress, as after an undo. The next `update` starts afresh."""
        self._driver.drop()

    @property
    def decision(self) -> Decision | None:
        """The latest decision, which can explain itself; None before the first."""
        return self._driver.decision

    @property
    def script(self) -> Script | None:
        """The running script, with its step and transitions, if it plays by one."""
        return self._driver.script if isinstance(self._driver, ScriptDriver) else None

    @property
    def late(self) -> int:
        """How many decisions this machine has finished after they were due."""
        return self._driver.late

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
        self._mind.become(character, level)
        self._character, self._level = character, level
        mind, driver = self._mind, self._driver
        if mind.script:
            if type(self.script) is not mind.script:
                self._driver = ScriptDriver(mind, mind.script, self._seed)
        elif isinstance(mind.model, RealTimeRules):
            if not isinstance(driver, RealTimeDriver):
                self._driver = RealTimeDriver(mind, mind.model)
        elif not isinstance(driver, Driver):
            self._driver = Driver(mind, self._info.hands, self._seed)
