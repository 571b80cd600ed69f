"""The scene of an attached action game, which its own code draws."""

from collections.abc import Sequence

from playertwo.core.action.game import ActionGame
from playertwo.core.real_time_game import SteeredGame
from playertwo.draw import theme
from playertwo.draw.canvas import Canvas
from playertwo.draw.library import pygame
from playertwo.draw.scene import Scene

_NAMES_HEIGHT = 40


class ActionScene(Scene):
    """Shows the picture that the game's own `draw` makes."""

    game: ActionGame | SteeredGame
    controls = (("Up Left Down Right", "directions"), ("A B X Y", "buttons A, B, X and Y"))

    def __init__(self, game: ActionGame | SteeredGame, names: Sequence[str]) -> None:
        super().__init__(game, names)
        pygame.font.init()
        self._surface = pygame.Surface(game.attached.size)

    def draw(self, canvas: Canvas) -> None:
        width, height = self.size
        for seat, name in enumerate(self.names):
            x = width * (seat + 0.5) / len(self.names)
            canvas.text(name, x, 22, 22, theme.SEATS[seat % 4], "centre", width / len(self.names))
        self._surface.fill(theme.NIGHT)
        self.game.draw(self._surface)
        box = (0, _NAMES_HEIGHT, width, height - _NAMES_HEIGHT)
        canvas.fitted(box, self._surface.get_size()).picture(self._surface)
