"""A match or a replay in the window: countdown, play, pause and result."""

import functools
import math
import time
from collections.abc import Callable

from playertwo.arcade import mind_panel
from playertwo.arcade.controls import Command
from playertwo.arcade.endings import announcement
from playertwo.arcade.help_screen import HelpScreen
from playertwo.arcade.mind_panel import MindPanel
from playertwo.arcade.preferences import home
from playertwo.arcade.screen import BLIP, FOOTER, HEIGHT, WIDTH, Screen, SharedState, draw_hints
from playertwo.arcade.sources import Lineup, Live, Recorded, Source
from playertwo.core.commands import command_line
from playertwo.core.errors import InputError
from playertwo.core.loading import game_names
from playertwo.core.turn_game import TurnGame
from playertwo.draw import Canvas, Colour, Tune, theme
from playertwo.draw.scene import scene_of
from playertwo.opponent.game_info import info_of

_FLAT_OUT = math.inf
_SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16, _FLAT_OUT)
_WORK_SECONDS = 0.010  # of each drawn frame; at flat out, all of it is used
_COUNTDOWN_SECONDS = 3.0
_RESULT_AFTER_SECONDS = 1.2
_REFRESH_SECONDS = 0.5
_WON = Tune((0, 4, 7, 12, 16, 19, 24), 0.09)
_LOST = Tune((7, 3, 0, -5), 0.16)


class MatchScreen(Screen):
    """Runs a match or a replay at the game's frame rate, and draws it."""

    def __init__(
        self,
        shared: SharedState,
        source: Source,
        leave: Callable[[], Screen | None],
        adapt: Callable[[float], Lineup | None] = lambda result: None,
        speed: float = 1,
    ) -> None:
        """`adapt` is given a person's result, and may give other players for the rematch."""
        self._adapt, self._adapted = adapt, False
        self._shared, self.source, self._leave = shared, source, leave
        self.scene = scene_of(type(source.game))(source.game, source.names)
        self.speed = speed
        self.paused = False
        self.notice, self._notice_seconds = "", 0.0
        self._countdown = _COUNTDOWN_SECONDS if source.people and self.scene.countdown else 0.0
        self._people = [seat for seat, cpu in enumerate(source.opponents) if cpu is None]
        self.scene.people = self._people if source.people else []
        self._helper = source if isinstance(source, Live) and source.offers_help else None
        self._game_area: Canvas | None = None
        shared.controls.forget_confirm()
        self._owed = 0.0  # game frames
        self._since_end = self._since_refresh = 0.0
        self._choice = 0
        self._panels = {
            seat: MindPanel(opponent, source.names[seat], theme.SEATS[seat % 4])
            for seat, opponent in enumerate(source.opponents)
            if opponent and not (isinstance(source, Live) and source.hides_minds)
        }

    @property
    def playing(self) -> int:
        return 0 if self._choices() else self.source.people

    def command(self, command: Command) -> Screen | None:
        name, choices = command.name, self._choices()
        if name == "mind":
            self._shared.show_mind = not self._shared.show_mind
        elif name in ("faster", "slower"):
            speeds = [speed for speed in _SPEEDS if speed <= 2 or not self.source.people]
            index = speeds.index(self.speed) + (1 if name == "faster" else -1)
            self.speed = speeds[min(max(index, 0), len(speeds) - 1)]
        elif name == "undo" and self._helper and not self.paused:
            self._since_end = 0
            self._tell("" if self._helper.undo() else "There is nothing to undo")
        elif name == "hint" and self._helper:
            self._helper.ask_for_hint()
        elif name == "help":
            return self._help()
        elif name == "unplugged":
            if self.source.people and not self.source.finished:
                self.paused, self._choice = True, 0
                self._tell("A gamepad was unplugged. Plug one in to take its seat")
        elif name == "rematch":
            return self._again()
        elif name in ("pause", "start") and not self.source.finished:
            self.paused, self._choice = not self.paused, 0
            self._shared.controls.forget_confirm()
        elif command.pixel and self._game_area and self.source.people and not choices:
            self.scene.point(*self._game_area.locate(command.pixel), name == "click")
        elif name == "pause":
            return self._leave()
        elif choices and name in ("up", "down") and not command.repeated:
            self._choice = (self._choice + (1 if name == "down" else -1)) % len(choices)
            self._shared.speaker.play(BLIP)
        elif choices and name in ("confirm", "start"):
            return list(choices.values())[self._choice]()
        return self

    def update(self, seconds: float) -> Screen | None:
        self._notice_seconds -= seconds
        self._since_refresh += seconds
        if self._since_refresh >= _REFRESH_SECONDS:
            self._since_refresh = 0
            self._tell(self.source.refresh())
        if self.paused or self._countdown > 0:
            self._shared.controls.pads(0)  # what is pressed now is not meant for the game
            self._countdown -= 0 if self.paused else seconds
        elif self.source.finished:
            self._since_end += seconds
            self.scene.advance(seconds)
        else:
            self._play(seconds)
        return self

    def draw(self, canvas: Canvas) -> None:
        panels = list(self._panels.items())[:2] if self._shared.show_mind else []
        left, right = 0, WIDTH
        for seat, panel in panels:
            on_left = seat == panels[0][0] and (
                len(panels) == 2 or seat < self.source.game.seats - 1
            )
            room = mind_panel.WIDTH + 10
            held = None if isinstance(self.source.game, TurnGame) else self.source.held[seat]
            panel.draw(canvas.moved(10 if on_left else WIDTH - room, 10), held)
            left, right = (left + room, right) if on_left else (left, right - room)
        game_area = canvas.fitted((left, 0, right - left, HEIGHT - FOOTER), self.scene.size)
        self._game_area = game_area
        self.scene.draw(game_area)
        for seat, _ in panels:
            opponent = self.source.opponents[seat]
            decision = opponent.decision if opponent else None
            if opponent and opponent.script:
                self.scene.draw_script(game_area, seat, opponent.script)
            elif decision and decision.turn == self.source.game.turn(seat):
                self.scene.draw_mind(game_area, seat, decision)
        if self._choices() or self._countdown > 0:
            self._draw_dialog(canvas.moved((left + right) / 2, 0))
        self._draw_footer(canvas)

    def _play(self, seconds: float) -> None:
        source, game = self.source, self.source.game
        self._owed = (
            math.inf if self.speed == _FLAT_OUT else self._owed + seconds * game.fps * self.speed
        )
        began, deadline = game.frame, time.perf_counter() + _WORK_SECONDS
        # Half a frame of slack stops the clock's jitter from playing none and then two.
        while self._owed >= 0.5 and not source.finished:
            pads = zip(self._people, self._shared.controls.pads(source.people), strict=False)
            source.step([self.scene.steer(seat, pad) for seat, pad in pads])
            self._owed -= 1
            if time.perf_counter() > deadline:
                self._owed = 0
        self._owed = min(self._owed, 1)
        # A slow game's scene moves on between its frames too.
        played = (game.frame - began) / game.fps
        self.scene.advance(played if self.speed == _FLAT_OUT else seconds * self.speed)
        for tune in self.scene.tunes if self.speed <= 2 else ():
            self._shared.speaker.play(tune)
        if game.outcome:
            people = [seat for seat, cpu in enumerate(source.opponents) if cpu is None]
            shares = [game.outcome.share(seat, game.seats) for seat in people or range(game.seats)]
            lost = max(shares) < 1
            self._shared.speaker.play(_LOST if lost else _WON)
            # Not again after an undo.
            if isinstance(source, Live) and source.people and not self._adapted:
                self._adapted = True
                if lineup := self._adapt(source.result()):
                    source.change_players(lineup.players)
                    level = next(filter(None, lineup.players)).rpartition("@")[2]
                    self._tell(f"The next match is at level {level}")

    def _choices(self) -> dict[str, Callable[[], Screen | None]]:
        again = "Watch again" if isinstance(self.source, Recorded) else "Rematch"
        choices: dict[str, Callable[[], Screen | None]] = {again: self._again}
        if isinstance(self.source, Live):
            choices["Save replay"] = functools.partial(self._save, self.source)
        choices |= {"Menu": self._leave, "Quit": lambda: None}
        if self.paused:
            resume = functools.partial(self.command, Command("pause"))
            return {"Resume": resume, "How to play": self._help, **choices}
        return choices if self._since_end >= _RESULT_AFTER_SECONDS else {}

    def _help(self) -> Screen:
        self.paused = not self.source.finished
        return HelpScreen(self._shared, type(self.source.game), self.source.people, self)

    def _save(self, live: Live) -> Screen:
        try:
            path, word = live.save(home() / "replays"), info_of(live.game).game_word
            naming = () if word in game_names() else ("--game", word)
            self._tell(f"Saved. Watch it with: {command_line('replay', path, *naming)}")
        except InputError as error:
            self._tell(f"Not saved: {error}")
        return self

    def _again(self) -> Screen:
        try:
            return MatchScreen(
                self._shared, self.source.again(), self._leave, self._adapt, self.speed
            )
        except InputError as error:  # a character's file has been spoilt since
            self._tell(str(error))
            return self

    def _tell(self, notice: str) -> None:
        if notice:
            self.notice, self._notice_seconds = notice, 2 + len(notice) / 12

    def _headline(self) -> tuple[str, str]:
        outcome = self.source.game.outcome
        if self.paused:
            return "Paused", self.source.game.about
        if not self.source.finished:
            return str(math.ceil(self._countdown)), self.source.game.about
        if outcome is None:
            return "End of the replay", ""
        return announcement(outcome, self.source.names), self.scene.result()

    def _draw_dialog(self, canvas: Canvas) -> None:
        people, choices = self.source.people, self._choices()
        controls = self.scene.controls if people and not self.source.finished else ()
        height = 128 + 28 * len(controls) + 46 * len(choices) + (14 if controls else 0)
        y = (HEIGHT - FOOTER - height) / 2
        canvas.rect(-290, y, 580, height, (*theme.NIGHT, 240), 20)
        canvas.rect(-290, y, 580, height, theme.EDGE, 20, 2)
        title, detail = self._headline()
        canvas.text(title, 0, y + 48, 40, theme.ACCENT, "centre", 540)
        canvas.text(detail, 0, y + 92, 15, theme.DIM, "centre", 560)
        y += 132
        for buttons, meaning in controls:
            keys = self._shared.controls.keys.names(buttons, people)
            canvas.text(keys, 50, y, 17, anchor="right", width=325)
            canvas.text(meaning, 74, y, 17, theme.DIM, width=205)
            y += 28
        y += 14 if controls else 4
        for index, label in enumerate(choices):
            chosen = index == self._choice
            if chosen:
                canvas.rect(-130, y - 19, 260, 38, theme.ACCENT, 19)
            canvas.text(label, 0, y, 20, theme.NIGHT if chosen else theme.TEXT, "centre")
            y += 46

    def _draw_footer(self, canvas: Canvas) -> None:
        speed = "flat out" if self.speed == _FLAT_OUT else f"x{self.speed:g}"
        hints = {"Esc": "pause", "F1": "how to play", "R": "again", "- +": f"speed {speed}"}
        if self._helper:
            hints |= {"U": "undo", "H": "hint"}
        if self._panels:
            hints["Tab"] = "hide the CPU's mind" if self._shared.show_mind else "the CPU's mind"
        draw_hints(canvas, {**hints, "M": "unmute" if self._shared.speaker.muted else "mute"})
        if self._notice_seconds > 0:
            _draw_notice(canvas.moved(WIDTH / 2, 10), self.notice.splitlines()[:5])


def _draw_notice(canvas: Canvas, lines: list[str]) -> None:
    def write(colour: Colour) -> float:
        return max(
            canvas.text(line, 0, 21 + 24 * row, 15, colour, "centre", WIDTH - 200)
            for row, line in enumerate(lines)
        )

    width = write((0, 0, 0, 0)) + 40  # unseen, to measure it
    canvas.rect(-width / 2, 0, width, 18 + 24 * len(lines), (*theme.NIGHT, 240), 12)
    write(theme.ACCENT)
