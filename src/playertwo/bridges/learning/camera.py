"""A match as an array of pixels, or as text. It needs no display."""

from collections.abc import Sequence
from typing import Any

from playertwo.core.errors import unknown
from playertwo.core.game import Game
from playertwo.core.turn_game import TurnGame, viewer_after

MODES = ("rgb_array", "ansi")
_WIDTH = 480
_TEXT_PAGE = (960, 720)


def check_mode(mode: str | None) -> None:
    if mode not in (None, *MODES):
        raise unknown("render mode", mode, MODES)


class Camera:
    """Renders an environment's match in one of Gymnasium's modes."""

    def __init__(self, game: Game, mode: str | None, seats: Sequence[int] = ()) -> None:
        """In a game with secrets it shows the view of one of `seats`, or else of the mover."""
        self._game, self._mode, self._seats = game, mode, seats
        self._scene: Any = None
        self._frame = 0

    def render(self) -> Any:
        return {"rgb_array": self._pixels, "ansi": self._text}[self._mode]() if self._mode else None

    def _text(self) -> str:
        game = self._game
        if isinstance(game, TurnGame):
            return game.rules.show(game.seen_by(viewer_after(None, game.mover, self._seats)))
        positions = [
            getattr(game, "state", None),
            *(game.view(s).position for s in range(game.seats)),
        ]
        return next((game.rules.show(each) for each in positions if each is not None), "")

    def _pixels(self) -> Any:
        from playertwo.draw import theme
        from playertwo.draw.canvas import whole
        from playertwo.draw.library import pygame
        from playertwo.draw.scene import scene_of

        game = self._game
        if game.scene and self._scene is None:
            self._scene = scene_of(type(game))(game, [f"Player {s + 1}" for s in range(game.seats)])
            self._scene.people = self._seats
        size = self._scene.size if self._scene else _TEXT_PAGE
        surface = pygame.Surface((_WIDTH, round(_WIDTH * size[1] / size[0])))
        canvas = whole(surface, size)
        if self._scene:
            self._scene.advance((game.frame - self._frame) / game.fps)
            self._frame = game.frame
            self._scene.draw(canvas)
        else:  # a letter to a cell, so that a board's columns line up
            lines = [line[:80] for line in self._text().splitlines()[:40]] or [""]
            pitch = min(size[1] / (len(lines) + 1), 1.6 * size[0] / (max(map(len, lines)) + 2), 72)
            for y, line in enumerate(lines, 1):
                for x, letter in enumerate(line, 1):
                    canvas.text(
                        letter, x * pitch / 1.6, y * pitch, 0.7 * pitch, theme.TEXT, "centre"
                    )
        return pygame.surfarray.array3d(surface).swapaxes(0, 1)
