"""The menu: rows to choose from on the left; on the right, the game playing itself."""

from collections.abc import Sequence
from concurrent.futures import Future

from playertwo.arcade import menu_picture
from playertwo.arcade.controls import Command
from playertwo.arcade.help_screen import HelpScreen
from playertwo.arcade.keys_screen import KeysScreen
from playertwo.arcade.match_screen import MatchScreen
from playertwo.arcade.screen import (
    BLIP,
    Screen,
    SharedState,
    draw_hints,
    draw_waiting,
    in_background,
)
from playertwo.arcade.setup import PERSON, Row, Setup, cycle
from playertwo.arcade.sources import Lineup, Live, fresh_series
from playertwo.core.errors import InputError
from playertwo.core.game import Game
from playertwo.draw import Canvas, Scene, Tune, theme
from playertwo.draw.scene import demo_players

_START = Tune((7, 12, 19), 0.06)
_MAX = Tune((0, -6, -12, -18), 0.09, 0.3)
_SAVE_AFTER_SECONDS = 0.5  # so that a held key does not write the file on every step
_SHOWCASE = (500, 24, 760, 690)


class Menu(Screen):
    """The first screen, where a game and its players are chosen."""

    def __init__(
        self, shared: SharedState, kinds: Sequence[type[Game]], resume: bool = False
    ) -> None:
        """It opens on the first game; or with `resume`, on the one that was last played."""
        self._shared = shared
        self.names = tuple(kind.name for kind in kinds)
        self._setups = tuple(Setup(kind, shared.preferences) for kind in kinds)
        last = shared.preferences.get().get("game") if resume else None
        self.setup = next((s for s in self._setups if s.kind.name == last), self._setups[0])
        self._demo = _Demo(self.setup)
        self.focus = 0
        self.problem = shared.preferences.problem
        self._starting: Future[Live] | None = None
        self._waited = self._unsaved = 0.0

    def rows(self) -> list[Row]:
        kind = self.setup.kind
        return [
            Row("Game", kind.title or kind.name, kind.about, self._change_game),
            *self.setup.rows(),
        ]

    def command(self, command: Command) -> Screen | None:
        name, rows = command.name, self.rows()
        if name in ("pause", "confirm", "start"):
            self._remember()
        if name == "pause":
            return None
        if self._starting or command.pixel:
            return self
        if name in ("help", "hint"):
            return HelpScreen(self._shared, self.setup.kind, self.setup.players.count(PERSON), self)
        if name == "keys":
            return KeysScreen(self._shared, self)
        if name in ("confirm", "start"):
            lineup = self.setup.lineup(fresh_series())
            self._starting, self._waited = in_background(lambda: Live(lineup)), 0.0
            self._shared.speaker.play(_START)
        elif name in ("up", "down"):
            focus = self.focus + (1 if name == "down" else -1)
            self.focus = (
                min(max(focus, 0), len(rows) - 1) if command.repeated else focus % len(rows)
            )
            self._shared.speaker.play(BLIP)
        elif name in ("left", "right"):
            row = rows[self.focus]
            row.change(1 if name == "right" else -1, command.repeated)
            self._unsaved = _SAVE_AFTER_SECONDS
            if self.rows()[self.focus].value != row.value:
                self._shared.speaker.play(
                    _MAX if row.slider and row.slider.level == "max" else BLIP
                )
        self.problem = ""
        return self

    def update(self, seconds: float) -> Screen | None:
        self._waited += seconds
        if 0 < self._unsaved <= seconds:
            self._remember()
        self._unsaved -= seconds
        if self._starting is None:
            self._demo.update(seconds)
        elif self._starting.done():
            starting, self._starting = self._starting, None
            try:
                return MatchScreen(self._shared, starting.result(), lambda: self, self.setup.adapt)
            except InputError as error:
                self.problem = str(error)
        return self

    def draw(self, canvas: Canvas) -> None:
        rows = self.rows()
        row, title = rows[self.focus], rows[0].value
        menu_picture.draw_rows(canvas, rows, self.focus, self.problem)
        x, y, width, height = _SHOWCASE
        if self._starting:
            draw_waiting(canvas, x + width / 2, y + height / 2, title, self._waited)
        elif row.entrants and row.seat is not None:
            roster = canvas.fitted(_SHOWCASE, (width, height))
            menu_picture.draw_roster(roster, row.entrants, self.setup.players[row.seat], row.seat)
        elif self._demo.scene:
            self._demo.scene.draw(canvas.fitted(_SHOWCASE, self._demo.scene.size))
            canvas.text("DEMO", x + width / 2, y + 30, 14, theme.DIM, "centre")
        elif self._demo.loading:
            draw_waiting(canvas, x + width / 2, y + height / 2, title, self._demo.waited)
        muted = self._shared.speaker.muted
        hints = {"Arrows": "choose", "Enter": "start", "F1": "how to play", "K": "keys"}
        hints["M"] = "unmute" if muted else "mute"
        draw_hints(canvas, {**hints, "F11": "full screen", "Esc": "quit"})

    def _remember(self) -> None:
        self.setup.remember()
        self._shared.preferences.put(game=self.setup.kind.name)

    def _change_game(self, step: int, repeated: bool) -> None:
        if not repeated and len(self._setups) > 1:
            self.setup.remember()
            self.setup = cycle(self._setups, self.setup, step)
            if self._demo.loading:
                self._demo.loading.cancel()
            self._demo = _Demo(self.setup)


class _Demo:
    """A match between opponents that plays beside the menu."""

    def __init__(self, setup: Setup) -> None:
        self._kind = scene = setup.scene
        settings = {**scene.settings, **scene.demo_settings}
        lineup = Lineup(setup.kind, demo_players(setup.kind), settings, fresh_series())
        self.loading: Future[Live] | None = in_background(lambda: Live(lineup))
        self.scene: Scene | None = None
        self.waited = self._owed = 0.0
        self._live: Live | None = None

    def update(self, seconds: float) -> None:
        self.waited += seconds
        if self.loading and self.loading.done():
            loading, self.loading = self.loading, None
            if not isinstance(loading.exception(), InputError):  # starting a match will report it
                self._live = loading.result()
                self.scene = self._kind(self._live.game, self._live.names)
        if self._live and self.scene:
            self._owed += seconds * self._live.game.fps
            while self._owed >= 0.5:
                self._live.step(())
                self._owed -= 1
            self.scene.advance(seconds)
            if self._live.finished and not self.loading:
                self.loading = in_background(self._live.again)
