"""Opponent: a character at a level, behind one call a frame."""

import copy
import os
from typing import Any

from playertwo.core.buttons import Buttons
from playertwo.core.errors import InputError, quote
from playertwo.core.freeze import freeze
from playertwo.core.rules import Rules
from playertwo.core.view import View
from playertwo.opponent.character import Character
from playertwo.opponent.decision import Decision
from playertwo.opponent.dial import Level
from playertwo.opponent.dial_file import find_dial
from playertwo.opponent.driver import Act, Driver
from playertwo.opponent.mind import Mind
from playertwo.opponent.roster import find_character, find_opponent
from playertwo.opponent.slicer import Slicer
from playertwo.opponent.stage import Playable, stage_of

_PADS = tuple(Buttons(held) for held in range(256))


class Opponent:
    """A CPU player for one seat of one match.

    `game` is a Game class, or Rules. `character` is a name, a TOML file or a Character; a name or
    file may end in `@LEVEL`. The same seed gives the same play. `slice_ms` bounds the time that
    one `update` takes; with None, it thinks to the end at once.
    """

    def __init__(
        self,
        game: Playable,
        character: str | os.PathLike[str] | Character,
        level: float | str | None = None,
        *,
        seed: int = 0,
        slice_ms: float | None = 2.0,
    ) -> None:
        if slice_ms is not None and not slice_ms > 0:
            raise InputError(f"slice_ms must be above 0, or None, not {quote(slice_ms)}")
        self._stage = stage = stage_of(game)
        self._dial = find_dial(stage)
        self._slicer = Slicer(None if slice_ms is None else slice_ms / 1000)
        self._mind = Mind(stage, self._dial, self._slicer, seed)
        self._driver = Driver(self._mind, stage.hands, seed)
        self._become(*find_opponent(game, character, level))
        if stage.hands:
            stage.hands.prepare()
        self._turns = _Turns(game) if isinstance(game, Rules) else None

    def update(self, view: Any) -> Any:
        """Think for at most one slice, and return this frame's input. Call it once a frame.

        With a Game, pass `game.view(seat)`, and give the result to `game.step`. With Rules, pass
        the state while it is the opponent's turn; the result is None until the move is due.
        """
        if self._turns is None:
            if not isinstance(view, View):
                raise InputError(f"update() needs game.view(seat), not {quote(view)}")
            move, buttons = self.act(view)
            return _PADS[buttons[0]] if move is None else move
        self._slicer.begin_frame()
        move = self._driver.act(self._turns.view(view)).move
        if move is not None:
            self._turns.finish()
        return move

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
        decision = self._mind.decide(View(0, 0, 0, position, True), mood)
        self._driver.drop()  # its search has just been used for something else
        return decision

    def cancel(self) -> None:
        """Drop the decision in progress, as after an undo. The next `update` starts afresh."""
        self._driver.drop()

    @property
    def decision(self) -> Decision | None:
        """The latest decision, which can explain itself."""
        return self._driver.decision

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
        """It can be set at any time, and counts from the next decision."""
        return self._character

    @character.setter
    def character(self, character: Character) -> None:
        self._become(character, self._level)

    @property
    def name(self) -> str:
        """The character and level, as a command line would give them."""
        level = self._dial.max_name or "max" if self._level == "max" else self._level
        return self._character.key + ("" if level is None else f"@{level}")

    def reload(self) -> None:
        """Read the character's file again. On a fault, raise InputError and change nothing."""
        if self._character.path:
            self.character = find_character(self._stage, self._character.path)

    def _become(self, character: Character, level: Level) -> None:
        self._mind.become(character, level)
        self._character, self._level = character, level


class _Turns:
    """Makes views of bare states. A state that differs from the last one starts a new turn."""

    def __init__(self, rules: Rules[Any, Any]) -> None:
        self._rules = rules
        self._frame = -1
        self._turn = 0
        self._key: object = object()

    def view(self, state: Any) -> View:
        self._frame += 1
        key = freeze(state)
        if key != self._key:
            self._key, self._state = key, copy.deepcopy(state)
            self._turn += 1
            self._over = self._rules.outcome(self._state) is not None
        return View(self._frame, 0, None if self._over else self._turn, self._state, True)

    def finish(self) -> None:
        self._key = object()
