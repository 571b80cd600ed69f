"""Petals' pictures. Each colour has a shape too: heart, drop, star, clover and diamond."""

import math

from playertwo.draw import Canvas, Colour, mix, theme
from playertwo.games.petals.board import GARBAGE, KINDS, WALL

#: By kind.
COLOURS: tuple[Colour, ...] = (
    theme.NIGHT,
    (84, 80, 116),
    (250, 88, 112),
    (70, 162, 255),
    (255, 206, 64),
    (84, 210, 124),
    (190, 122, 255),
    (138, 132, 140),
)
_INK = (26, 20, 44)


def block(canvas: Canvas, kind: int) -> None:
    body = COLOURS[kind]
    if kind == WALL:
        canvas.rect(-50, -50, 100, 100, mix(body, _INK, 0.5))
        for x, y, width in ((-47, -47, 94), (-47, -14, 44), (3, -14, 44), (-47, 19, 94)):
            canvas.rect(x, y, width, 28, body, 4)
    elif kind == GARBAGE:
        rock = [(-44, -20), (-22, -44), (24, -42), (45, -14), (40, 30), (14, 45), (-34, 40)]
        canvas.polygon(rock, mix(body, _INK, 0.45))
        canvas.polygon([(x * 0.86, y * 0.86 - 3) for x, y in rock], body)
        canvas.line([(-8, -38), (-2, -12), (-16, 6), (-4, 30)], mix(body, _INK, 0.55), 5)
        canvas.line([(-2, -12), (20, -2)], mix(body, _INK, 0.55), 5)
    else:
        canvas.rect(-46, -46, 92, 92, mix(body, _INK, 0.45), 24)
        canvas.rect(-43, -44, 86, 82, body, 22)
        emblem(canvas.moved(0, 1), kind, 0.62, mix(body, _INK, 0.3))
        emblem(canvas.moved(0, -3), kind, 0.62, mix(body, theme.WHITE, 0.82))


def marker(canvas: Canvas, kind: int, done: int, steps: int) -> None:
    """A spawner or pending garbage: a bud, in a ring of dots that light up as it ripens."""
    colour = theme.BAD if kind == GARBAGE else COLOURS[kind]
    for step in range(steps):
        turn = math.tau * step / steps + (math.pi / 4 if kind == GARBAGE else 0)
        reach = 52 if kind == GARBAGE else 36
        paint = colour if step < done else mix(colour, theme.NIGHT, 0.72)
        canvas.circle(reach * math.sin(turn), -reach * math.cos(turn), 6.5, paint)
    if kind == GARBAGE:
        for side in (-1, 1):
            canvas.line([(-15, side * 15), (15, -side * 15)], colour, 8)
    else:
        emblem(canvas, kind, 0.26 + 0.2 * done / steps, colour)


def emblem(canvas: Canvas, kind: int, size: float, colour: Colour) -> None:
    def polygon(*points: tuple[float, float]) -> None:
        canvas.polygon([(x * size, y * size) for x, y in points], colour)

    def circle(x: float, y: float, radius: float) -> None:
        canvas.circle(x * size, y * size, radius * size, colour)

    letter = KINDS[kind]
    if letter == "r":
        circle(-21, -14, 25)
        circle(21, -14, 25)
        polygon((-40, 2), (0, -14), (40, 2), (0, 44))
    elif letter == "b":
        circle(0, 14, 32)
        polygon((-28, -2), (0, -50), (28, -2))
    elif letter == "y":
        turns = [(50 if step % 2 else 23, math.tau * step / 10) for step in range(10)]
        polygon(*[(reach * math.sin(turn), 3 + reach * math.cos(turn)) for reach, turn in turns])
    elif letter == "g":
        for x, y in ((0, -22), (-23, 10), (23, 10)):
            circle(x, y, 23)
        polygon((0, -8), (-11, 46), (11, 46))
    else:
        polygon((0, -48), (38, 0), (0, 48), (-38, 0))


def heart(canvas: Canvas, colour: Colour) -> None:
    emblem(canvas, KINDS.index("r"), 1, colour)


def arrow(canvas: Canvas, colour: Colour) -> None:
    """Points up."""
    corners = [(0, -46), (40, 0), (15, 0), (15, 40), (-15, 40), (-15, 0), (-40, 0)]
    canvas.polygon(corners, theme.NIGHT)
    canvas.polygon([(x * 0.72, y * 0.78 - 1) for x, y in corners], colour)
