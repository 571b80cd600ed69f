"""Rebinding the keys."""

from playertwo.arcade.controls import Command
from playertwo.arcade.keys import NAMES, ORDER, USUAL, key_name
from playertwo.arcade.screen import BLIP, WIDTH, Screen, SharedState, draw_hints
from playertwo.draw import Canvas, theme

_HEADINGS = ("One person", "First of two", "Second of two")
_LEFT, _TOP, _COLUMN, _ROW = 480, 184, 230, 50


class KeysScreen(Screen):
    """Lets a person choose a key for each button."""

    def __init__(self, shared: SharedState, back: Screen) -> None:
        self._shared, self._back = shared, back
        #: The last row puts every key back.
        self._column = self._row = 0
        self._note = ""

    def command(self, command: Command) -> Screen | None:
        controls, name = self._shared.controls, command.name
        if controls.listening and not command.pixel:
            controls.listening = False
            layout = list(USUAL)[self._column]
            if command.key is not None and not controls.keys.bind(layout, self._row, command.key):
                self._note = f"{key_name(command.key) or 'That key'} cannot be used."
        elif name in ("pause", "keys"):
            return self._back
        elif name in ("confirm", "start"):
            controls.listening, self._note = self._row < len(ORDER), ""
            if not controls.listening:
                controls.keys.reset()
        elif name in ("up", "down", "left", "right") and not command.repeated:
            self._row = (self._row + (name == "down") - (name == "up")) % (len(ORDER) + 1)
            self._column = (self._column + (name == "right") - (name == "left")) % len(USUAL)
            self._shared.speaker.play(BLIP)
        return self

    def draw(self, canvas: Canvas) -> None:
        controls = self._shared.controls
        canvas.rect(190, 40, WIDTH - 380, 650, theme.PANEL, 20)
        canvas.text("Keys", WIDTH / 2, 92, 40, theme.ACCENT, "centre")
        for row, name in enumerate(NAMES):
            canvas.text(name.title(), 250, _TOP + _ROW * row, 20, theme.DIM)
        for column, keys in enumerate(controls.keys.layouts.values()):
            x = _LEFT + _COLUMN * column
            canvas.text(_HEADINGS[column], x, _TOP - 44, 18, theme.DIM, "centre")
            for row, key in enumerate(keys):
                chosen = (column, row) == (self._column, self._row)
                label = "Press a key" if chosen and controls.listening else key_name(key)
                _draw_button(canvas, label, x, _TOP + _ROW * row, chosen)
        y = _TOP + _ROW * len(ORDER) + 12
        _draw_button(canvas, "Reset all", _LEFT + _COLUMN, y, self._row == len(ORDER))
        note = self._note or self._shared.preferences.problem
        usual = "A gamepad needs no setting up, and can be plugged in at any time."
        colour = theme.BAD if note else theme.DIM
        canvas.text(note or usual, WIDTH / 2, 645, 16, colour, "centre", WIDTH - 420)
        draw_hints(canvas, {"Arrows": "choose", "Enter": "change", "Esc": "back"})


def _draw_button(canvas: Canvas, label: str, x: float, y: float, chosen: bool) -> None:
    canvas.rect(x - 95, y - 22, 190, 44, theme.ACCENT if chosen else theme.EDGE, 12)
    canvas.text(label, x, y, 20, theme.NIGHT if chosen else theme.TEXT, "centre", 180)
