"""Drawing in a scene's own units, at whatever size the window has."""

from __future__ import annotations

import functools
from collections.abc import Callable, Hashable, Sequence
from typing import Any

from playertwo.draw import theme
from playertwo.draw.library import pygame
from playertwo.draw.theme import Colour

_SUPERSAMPLE = 3
_LINE_HEIGHT = 1.35
_ANCHORS = {"left": 0.0, "centre": 0.5, "right": 1.0}


class Canvas:
    """Part of a surface. Colours may have opacity, except for lines and polygons."""

    def __init__(self, surface: pygame.Surface, x: float = 0, y: float = 0, scale: float = 1):
        self.surface = surface
        self._x, self._y, self._scale = x, y, scale

    def fitted(self, box: tuple[float, float, float, float], size: tuple[float, float]) -> Canvas:
        """A canvas of `size` units, as large as fits, centred in `box` (x, y, width, height)."""
        x, y, width, height = box
        scale = min(width / size[0], height / size[1])
        left, top = x + (width - size[0] * scale) / 2, y + (height - size[1] * scale) / 2
        return Canvas(self.surface, *self._point(left, top), self._scale * scale)

    def moved(self, x: float, y: float) -> Canvas:
        """A canvas whose origin is at (x, y)."""
        return Canvas(self.surface, *self._point(x, y), self._scale)

    def locate(self, pixel: tuple[float, float]) -> tuple[float, float]:
        """Where a pixel of the surface is, in this canvas's units."""
        return (pixel[0] - self._x) / self._scale, (pixel[1] - self._y) / self._scale

    def rect(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        colour: Colour,
        radius: float = 0,
        outline: float = 0,
    ) -> None:
        left, top = map(round, self._point(x, y))
        right, bottom = map(round, self._point(x + width, y + height))
        if right <= left or bottom <= top:
            return
        size, corner = (right - left, bottom - top), round(radius * self._scale)
        stroke = self._stroke(outline) if outline else 0
        if len(colour) == 3 and (corner == 0 or size[0] * size[1] > 40_000):
            pygame.draw.rect(self.surface, colour, (left, top, *size), stroke, corner)
        else:
            self.surface.blit(_box(size, colour, corner, stroke), (left, top))

    def circle(self, x: float, y: float, radius: float, colour: Colour, outline: float = 0) -> None:
        if len(colour) == 3 and hasattr(pygame.draw, "aacircle"):  # only pygame-ce has it
            stroke = self._stroke(outline) if outline else 0
            pygame.draw.aacircle(
                self.surface, colour, self._point(x, y), radius * self._scale, stroke
            )
        else:
            self.rect(x - radius, y - radius, 2 * radius, 2 * radius, colour, radius, outline)

    def line(self, points: Sequence[tuple[float, float]], colour: Colour, width: float = 2) -> None:
        """A line through `points`, with round ends and joints."""
        pixels = [self._point(*point) for point in points]
        for start, end in zip(pixels, pixels[1:], strict=False):  # noqa: RUF007
            along = pygame.Vector2(end) - start
            if along:
                side = along.normalize().rotate(90) * self._stroke(width) / 2
                corners = [start + side, end + side, end - side, start - side]
                pygame.draw.polygon(self.surface, colour, corners)
        for point in points:
            self.circle(*point, width / 2, colour[:3])

    def polygon(self, points: Sequence[tuple[float, float]], colour: Colour) -> None:
        pixels = [self._point(*point) for point in points]
        pygame.draw.polygon(self.surface, colour, pixels)
        if not self.surface.get_flags() & pygame.SRCALPHA:
            pygame.draw.aalines(self.surface, colour, True, pixels)

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: float = 18,
        colour: Colour = theme.TEXT,
        anchor: str = "left",
        width: float | None = None,
    ) -> float:
        """One line, centred on `y`, and cut short if it is over `width`. Returns its width."""
        most = None if width is None else round(width * self._scale)
        image = _text(text, self._stroke(size), colour[:3], most)
        image.set_alpha(colour[3] if len(colour) > 3 else 255)
        left, middle = self._point(x, y)
        corner = (left - image.get_width() * _ANCHORS[anchor], middle - image.get_height() / 2)
        self.surface.blit(image, corner)
        return image.get_width() / self._scale

    def paragraph(
        self,
        text: str,
        x: float,
        y: float,
        width: float,
        size: float = 16,
        colour: Colour = theme.DIM,
    ) -> float:
        """Wrapped text whose first line is centred on `y`. Returns the `y` of the line after it."""
        for line in _wrap(text, self._stroke(size), round(width * self._scale)):
            self.text(line, x, y, size, colour, width=width)
            y += size * _LINE_HEIGHT
        return y

    def picture(self, surface: pygame.Surface) -> None:
        """Draw a surface from the origin, with a unit for each of its pixels."""
        size = [round(each * self._scale) for each in surface.get_size()]
        self.surface.blit(pygame.transform.smoothscale(surface, size), self._point(0, 0))

    def sprite(
        self,
        paint: Callable[..., None],
        looks: tuple[Hashable, ...],
        x: float,
        y: float,
        size: float,
        opacity: float = 1,
        angle: float = 0,
    ) -> None:
        """A picture centred on (x, y), which `paint(canvas, *looks)` draws from -50 to 50.

        It is painted once for each size, with smooth edges.
        """
        image = _sprite(paint, looks, self._stroke(size))
        image.set_alpha(255)
        if angle:
            image = pygame.transform.rotozoom(image, angle, 1)
        image.set_alpha(round(255 * min(max(opacity, 0), 1)))
        left, top = self._point(x, y)
        corner = round(left - image.get_width() / 2), round(top - image.get_height() / 2)
        self.surface.blit(image, corner)

    def _point(self, x: float, y: float) -> tuple[float, float]:
        return self._x + x * self._scale, self._y + y * self._scale

    def _stroke(self, width: float) -> int:
        return max(1, round(width * self._scale))


def whole(surface: pygame.Surface, size: tuple[float, float]) -> Canvas:
    """Paint the backdrop on a surface, and return a canvas of `size` units in the middle of it."""
    surface.blit(_backdrop(surface.get_size()), (0, 0))
    return Canvas(surface).fitted((0, 0, *surface.get_size()), size)


@functools.lru_cache(maxsize=2)
def _backdrop(size: tuple[int, int]) -> pygame.Surface:
    column = pygame.Surface((1, size[1]))
    for y in range(size[1]):
        column.set_at((0, y), theme.mix(theme.NIGHT, theme.DUSK, y / size[1]))
    return pygame.transform.scale(column, size)


@functools.lru_cache(maxsize=512)
def _box(size: tuple[int, int], colour: Colour, corner: int, stroke: int) -> pygame.Surface:
    factor = _SUPERSAMPLE if corner and size[0] * size[1] <= 40_000 else 1
    image = pygame.Surface((size[0] * factor, size[1] * factor), pygame.SRCALPHA)
    image.fill((*colour[:3], 0))
    pygame.draw.rect(image, colour, image.get_rect(), stroke * factor, corner * factor)
    return pygame.transform.smoothscale(image, size) if factor > 1 else image


@functools.lru_cache(maxsize=1024)
def _sprite(paint: Any, looks: tuple[Hashable, ...], pixels: int) -> pygame.Surface:
    large = pixels * _SUPERSAMPLE
    image = pygame.Surface((large, large), pygame.SRCALPHA)
    image.fill((*theme.NIGHT, 0))
    paint(Canvas(image, large / 2, large / 2, large / 100), *looks)
    return pygame.transform.smoothscale(image, (pixels, pixels))


def _font(pixels: int) -> pygame.font.Font:
    if not pygame.font.get_init():
        pygame.font.init()
        _load_font.cache_clear()
    return _load_font(pixels)


@functools.lru_cache(maxsize=64)
def _load_font(pixels: int) -> pygame.font.Font:
    # A font is invalid after `pygame.quit()`, even once pygame has been started again.
    pygame.register_quit(_load_font.cache_clear)
    return pygame.font.Font(pygame.font.get_default_font(), pixels)


@functools.lru_cache(maxsize=1024)
def _text(text: str, pixels: int, colour: Colour, most: int | None) -> pygame.Surface:
    factor = _text_factor(pixels)
    font = _font(pixels * factor)
    shown = text = "".join(letter if letter.isprintable() else "?" for letter in text[:400])
    while most is not None and text and font.size(shown)[0] > most * factor:
        text = text[:-1]
        shown = text.rstrip() + "..."
    image = font.render(shown, True, colour)
    return pygame.transform.smoothscale_by(image, 1 / factor) if shown and factor > 1 else image


def _text_factor(pixels: int) -> int:
    """Small text is drawn large and shrunk, or its letters snap to uneven places."""
    return _SUPERSAMPLE if pixels < 30 else 1


@functools.lru_cache(maxsize=128)
def _wrap(text: str, pixels: int, most: int) -> list[str]:
    factor = _text_factor(pixels)
    font = _font(pixels * factor)
    lines: list[str] = []
    for word in text.replace("\0", "?").split():
        if lines and font.size(f"{lines[-1]} {word}")[0] <= most * factor:
            lines[-1] += " " + word
        else:
            lines.append(word)
    return lines
