"""Pills' pictures. Each colour has a shape too: yellow points, red is round, blue is square."""

import math

from playertwo.draw import Canvas, Colour, mix, theme
from playertwo.games.pills.bottle import RED, YELLOW

COLOURS = ((255, 208, 58), (250, 82, 104), (66, 160, 255))
SINGLE, LEFT, RIGHT, TOP, BOTTOM = range(5)

_INK = (26, 20, 44)
# For each shape, where its partner lies.
_TOWARDS = {LEFT: (1, 0), RIGHT: (-1, 0), TOP: (0, 1), BOTTOM: (0, -1)}


def half(canvas: Canvas, colour: int, shape: int) -> None:
    body = COLOURS[colour]
    dx, dy = _TOWARDS.get(shape, (0, 0))
    for inset, lift, paint in ((0, 0, mix(body, _INK, 0.45)), (5, 3, body)):
        # A rounded bar that runs out of the picture on its partner's side.
        left, top = -46 + inset + min(dx, 0) * 60, -46 + inset + min(dy, 0) * 60
        width, height = 92 - 2 * inset + abs(dx) * 60, 92 - 2 * inset + abs(dy) * 60
        canvas.rect(left, top - lift / 2, width, height - lift, paint, 42 - inset)
    shine = mix(body, theme.WHITE, 0.6)
    if dy:
        canvas.line([(-28, -14 + min(dy, 0) * 26), (-28, 10 + max(dy, 0) * 30)], shine, 7)
    else:
        canvas.line([(-14 + min(dx, 0) * 26, -30), (10 + max(dx, 0) * 30, -30)], shine, 7)
    _mark(canvas, colour, 3 * (dy != 0), 3 * (dy == 0), 16, mix(body, _INK, 0.5))


def virus(canvas: Canvas, colour: int, pose: int) -> None:
    """`pose` is 0 or 1, the two steps of its dance."""
    body, sway = COLOURS[colour], 4 if pose else -4
    dark = mix(body, _INK, 0.35)
    if colour == YELLOW:
        for paint, reach in ((dark, 50), (body, 44)):
            turns = [math.tau * (step + pose * 0.5) / 16 for step in range(16)]
            radii = [reach * (0.68 if step % 2 else 1) for step in range(16)]
            points = [(r * math.sin(t), r * math.cos(t)) for r, t in zip(radii, turns, strict=True)]
            canvas.polygon(points, paint)
    elif colour == RED:
        for side in (-1, 1):
            canvas.polygon([(side * 10, -26), (side * 38 + sway, -48), (side * 36, -8)], dark)
            canvas.circle(side * 22, 38 + side * sway / 2, 10, dark)
        canvas.circle(0, 3, 39, dark)
        canvas.circle(0, 1, 35, body)
    else:
        for side in (-1, 1):
            canvas.line([(side * 16, -26), (side * 22 + sway, -42)], dark, 6)
            canvas.circle(side * 22 + sway, -42, 7, body)
            canvas.rect(side * 22 - 10, 30 + side * sway / 2, 20, 17, dark, 5)
        canvas.rect(-41, -30, 82, 68, dark, 12)
        canvas.rect(-37, -27, 74, 59, body, 9)
    for side in (-1, 1):
        canvas.circle(side * 14, -4, 11.5, theme.WHITE)
        canvas.circle(side * 13 + sway * 0.8, -2, 5.5, _INK)
        canvas.line([(side * 25, -19), (side * 5, -11)], _INK, 5.5)
    canvas.rect(-12, 14, 24, 7 + 5 * pose, _INK, 5)


def pop(canvas: Canvas, colour: int) -> None:
    canvas.circle(0, 0, 46, COLOURS[colour], 9)
    _mark(canvas, colour, 0, 0, 16, theme.WHITE)


def _mark(canvas: Canvas, colour: int, x: float, y: float, size: float, paint: Colour) -> None:
    if colour == YELLOW:
        corners = [(0, -1.15), (1.15, 0.85), (-1.15, 0.85)]
        canvas.polygon([(x + dx * size, y + dy * size) for dx, dy in corners], paint)
    elif colour == RED:
        canvas.circle(x, y, size, paint)
    else:
        canvas.rect(x - size * 0.9, y - size * 0.9, size * 1.8, size * 1.8, paint, 2)
