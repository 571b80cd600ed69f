"""How to play one game: its rules and its controls."""

from playertwo.arcade.controls import Command
from playertwo.arcade.screen import WIDTH, Screen, SharedState, draw_hints
from playertwo.core.game import Game
from playertwo.draw import Canvas, theme
from playertwo.draw.scene import scene_of

_LEFT, _TEXT_WIDTH = 240, 800


class HelpScreen(Screen):
    """Shows a game's rules and controls until a key is pressed."""

    def __init__(self, shared: SharedState, kind: type[Game], people: int, back: Screen) -> None:
        self._shared, self._kind, self._people, self._back = shared, kind, max(people, 1), back

    def command(self, command: Command) -> Screen | None:
        closes = command.name in ("pause", "confirm", "start", "help", "click")
        return self._back if closes else self

    def draw(self, canvas: Canvas) -> None:
        kind, scene = self._kind, scene_of(self._kind)
        canvas.rect(190, 40, WIDTH - 380, 650, theme.PANEL, 20)
        canvas.text(kind.title or kind.name, WIDTH / 2, 92, 40, theme.ACCENT, "centre", _TEXT_WIDTH)
        y = 156.0
        for rule in scene.how_to_play or [kind.about]:
            canvas.circle(_LEFT + 4, y, 4, theme.ACCENT)
            y = canvas.paragraph(rule, _LEFT + 24, y, _TEXT_WIDTH - 24, 19, theme.TEXT) + 12
        y = 660 - 34 * len(scene.controls)
        canvas.rect(_LEFT, y - 18, _TEXT_WIDTH, 2, theme.EDGE)
        for buttons, meaning in scene.controls:
            y += 34
            keys = self._shared.controls.keys.names(buttons, self._people)
            canvas.text(keys, WIDTH / 2 + 40, y - 12, 19, theme.ACCENT, "right", 430)
            canvas.text(meaning, WIDTH / 2 + 68, y - 12, 19, theme.DIM, width=330)
        draw_hints(canvas, {"Esc": "back"})
