"""The six cookies. Each differs in shape as well as colour."""

import math

from playertwo.draw import Canvas, Colour, mix, theme
from playertwo.games.cookies.values import KINDS

COLOURS: tuple[Colour, ...] = (
    (240, 84, 104),
    (70, 150, 255),
    (70, 190, 120),
    (122, 74, 48),
    (255, 140, 60),
    (150, 130, 255),
)
_DOUGH, _CRUST = (240, 204, 146), (170, 116, 62)


def cookie(canvas: Canvas, kind: int) -> None:
    letter, colour = KINDS[kind], COLOURS[kind]
    for paint, size, lift in ((_CRUST, 1.0, 0), (_DOUGH, 0.92, -2)):
        _outline(canvas.moved(0, lift), letter, size, paint)
    if letter == "K":
        for x, y in ((-30, -32), (0, -2)):
            canvas.rect(x, y, 30, 30, colour, 3)
    elif letter == "O":
        canvas.circle(0, -2, 30, colour, 15)
    elif letter == "Y":  # a star with a face: the one that fires the window
        _outline(canvas.moved(0, -2), letter, 0.78, colour)
        for x in (-9, 9):
            canvas.circle(x, -2, 7, theme.WHITE)
            canvas.circle(x, -1, 3.5, theme.NIGHT)
    else:
        _outline(canvas.moved(0, -2), letter, 0.56, colour)
        canvas.circle(-8, -11, 4, mix(colour, theme.WHITE, 0.7))


def _outline(canvas: Canvas, letter: str, size: float, paint: Colour) -> None:
    def polygon(*points: tuple[float, float]) -> None:
        canvas.polygon([(x * size, y * size) for x, y in points], paint)

    if letter == "H":
        for x in (-21, 21):
            canvas.circle(x * size, -15 * size, 27 * size, paint)
        polygon((-42, 3), (0, -15), (42, 3), (0, 46))
    elif letter == "F":
        canvas.circle(0, 0, 26 * size, paint)
        for petal in range(6):
            turn = math.tau * petal / 6
            canvas.circle(29 * size * math.sin(turn), 29 * size * math.cos(turn), 18 * size, paint)
    elif letter == "G":
        polygon((0, -48), (48, 0), (0, 48), (-48, 0))
    elif letter == "K":
        canvas.rect(-42 * size, -42 * size, 84 * size, 84 * size, paint, 10)
    elif letter == "O":
        canvas.circle(0, 0, 45 * size, paint)
    else:
        tips = [(50 if step % 2 else 29, math.tau * step / 10) for step in range(10)]
        polygon(*[(reach * math.sin(turn), 3 + reach * math.cos(turn)) for reach, turn in tips])
