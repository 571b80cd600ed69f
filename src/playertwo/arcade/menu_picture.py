"""Drawing the menu's rows, its slider and its character select."""

import colorsys
from collections.abc import Sequence

from playertwo.arcade.setup import NOBODY, PERSON, PRESSES_FOR_MAX, Entrant, Row, Slider
from playertwo.core.rng import Rng
from playertwo.draw import Canvas, Colour, mix, theme
from playertwo.opponent.dial import HIGHEST, LOWEST

_LEFT, _WIDTH = 30, 450
_TOP, _BOTTOM = 142, 632
_VALUE_X, _VALUE_WIDTH = 338, 216
_ROSTER_ROWS = 11


def draw_rows(canvas: Canvas, rows: Sequence[Row], focus: int, problem: str) -> None:
    x = _LEFT + 8 + canvas.text("player", _LEFT + 8, 62, 52)
    canvas.text("two", x, 62, 52, theme.ACCENT)
    canvas.text("CPU opponents that are fun to play against", _LEFT + 10, 106, 16, theme.DIM)
    canvas.rect(_LEFT, _TOP - 10, _WIDTH, 582, theme.PANEL, 18)
    pitch = min(48, (_BOTTOM - _TOP) / len(rows))
    for index, row in enumerate(rows):
        y = _TOP + pitch * (index + 0.5)
        heading = row.seat is None or bool(row.entrants)
        colour = theme.TEXT if row.seat is None else theme.SEATS[row.seat % 4]
        if index == focus:
            canvas.rect(_LEFT + 8, y - pitch / 2 + 2, _WIDTH - 16, pitch - 4, theme.EDGE, 12)
            for side in (-1, 1):
                tip = _VALUE_X + side * (_VALUE_WIDTH / 2 + 16)
                canvas.polygon(
                    [(tip, y), (tip - side * 9, y - 7), (tip - side * 9, y + 7)], theme.ACCENT
                )
        label_x, size = (_LEFT + 24, 20) if heading else (_LEFT + 44, 17)
        small = size if len(row.label) <= 11 else 16
        canvas.text(row.label, label_x, y, small, colour if heading else theme.DIM, width=150)
        if row.slider:
            _draw_slider(canvas, row.slider, row.value, y)
        else:
            canvas.text(row.value, _VALUE_X, y, size, colour, "centre", _VALUE_WIDTH)
    canvas.rect(_LEFT + 20, _BOTTOM + 4, _WIDTH - 40, 2, theme.EDGE)
    note = (problem or rows[focus].help)[:170]
    canvas.paragraph(
        note, _LEFT + 22, _BOTTOM + 24, _WIDTH - 44, 15, theme.BAD if problem else theme.DIM
    )


def draw_roster(canvas: Canvas, entrants: Sequence[Entrant], chosen: Entrant, seat: int) -> None:
    first = max(0, min(entrants.index(chosen) - _ROSTER_ROWS // 2, len(entrants) - _ROSTER_ROWS))
    shown = entrants[first : first + _ROSTER_ROWS]
    top = (690 - 62 * len(shown)) / 2
    for index, entrant in enumerate(shown):
        y, picked = top + 62 * index, entrant == chosen
        canvas.rect(10, y, 740, 56, theme.EDGE if picked else theme.PANEL, 14)
        if picked:
            canvas.rect(10, y, 740, 56, theme.SEATS[seat % 4], 14, 2.5)
        if entrant != NOBODY:
            canvas.sprite(_face, ("" if entrant == PERSON else entrant.key,), 46, y + 28, 48)
        canvas.text(entrant.name, 84, y + 18, 19, theme.ACCENT if picked else theme.TEXT, width=640)
        canvas.text(entrant.about, 84, y + 40, 14, theme.TEXT if picked else theme.DIM, width=656)


def _draw_slider(canvas: Canvas, slider: Slider, value: str, y: float) -> None:
    left, length = _VALUE_X - _VALUE_WIDTH / 2 + 6, 136
    level = slider.level
    share = 1.0 if isinstance(level, str) else ((level or LOWEST) - LOWEST) / (HIGHEST - LOWEST)
    colour: Colour = mix(theme.GOOD, theme.ACCENT, 2 * share)
    if share > 0.5:
        colour = mix(theme.ACCENT, theme.BAD, 2 * share - 1)
    canvas.rect(left, y - 4, length, 8, theme.NIGHT, 4)
    if level is not None:
        canvas.rect(left, y - 4, length * share, 8, colour, 4)
        swell = 5 * slider.presses / PRESSES_FOR_MAX
        canvas.circle(left + length * share, y, 8 + swell * (level != "max"), colour)
    if level == "max":
        canvas.sprite(_skull, (), left + length, y, 32)
    canvas.text(
        value, _VALUE_X + _VALUE_WIDTH / 2, y, 17, colour if level else theme.DIM, "right", 64
    )


def _skull(canvas: Canvas) -> None:
    canvas.circle(0, -8, 40, theme.WHITE)
    canvas.rect(-24, 14, 48, 32, theme.WHITE, 8)
    for side in (-1, 1):
        canvas.circle(side * 17, -4, 12, theme.NIGHT)
        canvas.rect(side * 9 - 2.5, 30, 5, 16, theme.NIGHT)
    canvas.polygon([(0, 10), (-6, 22), (6, 22)], theme.NIGHT)


def _face(canvas: Canvas, key: str) -> None:
    """A face that follows from a character's name; for no name, a plain figure."""
    if not key:
        canvas.circle(0, -18, 21, theme.TEXT)
        canvas.rect(-36, 10, 72, 38, theme.TEXT, 19)
        return
    rng = Rng("face", key)
    skin = tuple(round(255 * part) for part in colorsys.hsv_to_rgb(rng.random(), 0.5, 1))
    for x in ((0,), (-26, 26), (-22, 0, 22))[rng.below(3)]:
        canvas.circle(x, -34, 13, mix(skin, theme.NIGHT, 0.3))
    canvas.rect(-42, -32, 84, 78, skin, 16 + 11 * rng.below(3))
    apart, tall, smile = 13 + rng.below(8), 12 + rng.below(10), rng.below(12) - 2
    for side in (-1, 1):
        canvas.rect(side * apart - 5, -tall / 2, 10, tall, theme.NIGHT, 5)
    canvas.line(
        [(-14, 22), (-6, 22 + smile * 0.8), (6, 22 + smile * 0.8), (14, 22)], theme.NIGHT, 5
    )
