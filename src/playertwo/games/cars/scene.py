"""Cars in the arcade. It ticks 20 times a second, and is drawn between its last two states."""

import math
from collections.abc import Sequence
from typing import Any, ClassVar

from playertwo import Decision
from playertwo.draw import Canvas, Colour, Scene, Tune, mix, theme
from playertwo.games.cars.game import Cars
from playertwo.games.cars.physics import ball_of, fly
from playertwo.games.cars.state import (
    BALL,
    BOOST,
    CAR,
    COUNTDOWN,
    JUMP,
    LEFT,
    LIVE,
    MOUTH_BOTTOM,
    MOUTH_TOP,
    PADS,
    RIGHT,
    SCORED,
    SCORES,
    TOUCH,
    TURN,
    VX,
    X,
    Y,
)

_SCALE = 4.8
_TICK = 3  # sixtieths of a second
_LEAP = 70  # a body that moves further than this in a tick has been put somewhere else
_PREDICTED_TICKS = 14
_KEYS = {LEFT: "<", RIGHT: ">", JUMP: "A", BOOST: "B"}
_BEEP, _GO, _KICK = Tune((7,), 0.08), Tune((19,), 0.2), Tune((-10, -3), 0.03, 0.25)
_GOAL = Tune((0, 7, 12, 16, 19, 24), 0.06, 0.25)


def _at(x: float, y: float) -> tuple[float, float]:
    """The middle of a 16 by 16 picture."""
    return 480 + (x - 80) * _SCALE, 112 + (y - 16) * _SCALE


class CarsScene(Scene):
    """Draws the pitch, the cars and the ball."""

    game: Cars
    size = (960, 790)
    how_to_play = (
        "Hit the ball into the goal that is high on the far wall. The first to five wins.",
        "A fast or rising car lofts the ball. A slow one only nudges it.",
        "In the air, Left and Right turn the car, and the boost pushes it the way that its nose "
        "points.",
        "Cars never turn round, so you reverse to get back.",
    )
    controls = (("Left Right", "drive, or turn in the air"), ("A", "jump"), ("B", "boost"))
    countdown = False
    demo_players: ClassVar = ("flyer@8", "keeper@8")

    def __init__(self, game: Cars, names: Sequence[str]) -> None:
        super().__init__(game, names)
        self._before = self._now = game.state.tolist()
        self._frame, self._ticked_at = game.frame, 0.0
        self._plans: dict[int, tuple[Decision, list[tuple[float, float]]]] = {}

    def observe(self) -> None:
        if self.game.frame == self._frame:
            return
        before, now = self._before, self._now = self._now, self.game.state.tolist()
        self._frame, self._ticked_at = self.game.frame, self.clock
        for seat in (0, 1):
            if now[SCORES + seat] > before[SCORES + seat]:
                self.tunes.append(_GOAL)
                self.effects.burst(*_at(156 - 152 * seat, 68), theme.SEATS[seat], 70)
        if now[COUNTDOWN] < before[COUNTDOWN]:
            self.tunes.append(_GO if now[LIVE] else _BEEP)
        elif now[TOUCH] and not now[SCORED] and abs(now[BALL + VX]) > abs(before[BALL + VX]) + 2:
            self.tunes.append(_KICK)
            self.effects.burst(*_at(before[BALL + X], before[BALL + Y]), theme.WHITE, 5)

    def draw(self, canvas: Canvas) -> None:
        now = self._now
        _draw_pitch(canvas)
        for seat in (0, 1):
            colour, side = theme.SEATS[seat], 2 * seat - 1
            canvas.text(
                self.names[seat], 480 + 120 * side, 56, 26, colour, ("right", "left")[seat], 300
            )
            canvas.text(str(now[SCORES + seat]), 480 + 52 * side, 56, 60, colour, "centre")
            turned = (now[CAR * seat + TURN] - self._before[CAR * seat + TURN] + 128) % 256 - 128
            turn = now[CAR * seat + TURN] - turned * (1 - self._share())
            flame = 1 + int(self.clock / 3) % 2 if now[PADS + seat] & BOOST else 0
            looks = (seat, flame)
            canvas.sprite(
                _car, looks, *self._place(CAR * seat), 32 * _SCALE, angle=side * turn * 360 / 256
            )
        if now[SCORED]:
            canvas.text(
                "GOAL!", 480, 330, 96 + 6 * math.sin(self.clock / 4), theme.ACCENT, "centre"
            )
        else:
            x, y = self._place(BALL)
            canvas.sprite(_ball, (), x, y, 16 * _SCALE, angle=-1.5 * x)
        if not now[LIVE]:
            canvas.text(str(now[COUNTDOWN]), 480, 330, 130, theme.ACCENT, "centre")
        self.effects.draw(canvas)

    def draw_mind(self, canvas: Canvas, seat: int, decision: Decision) -> None:
        ball = ball_of(self.game.state)
        for _ in range(0 if self._now[SCORED] else _PREDICTED_TICKS):
            ball = fly(ball)
            canvas.circle(*_at(ball[0], ball[1]), 5, theme.WHITE)
        if decision.nodes:
            canvas.line(self._plan(seat, decision), theme.SEATS[seat], 4)
        for player in (0, 1):
            for index, (bit, label) in enumerate(_KEYS.items()):
                x = (172, 668)[player] + 40 * index
                canvas.circle(
                    x,
                    150,
                    17,
                    theme.SEATS[player] if self._now[PADS + player] & bit else theme.EDGE,
                )
                canvas.text(label, x, 150, 18, theme.NIGHT, "centre")

    def result(self) -> str:
        return f"{self._now[SCORES]} to {self._now[SCORES + 1]}"

    def _share(self) -> float:
        return min((self.clock - self._ticked_at + 1) / _TICK, 1)

    def _place(self, body: int) -> tuple[float, float]:
        start, end = self._before[body : body + 2], self._now[body : body + 2]
        share = self._share() if math.dist(start, end) < _LEAP else 1
        return _at(start[X] + (end[X] - start[X]) * share, start[Y] + (end[Y] - start[Y]) * share)

    def _plan(self, seat: int, decision: Decision) -> list[tuple[float, float]]:
        """Where its car goes in the best plan."""
        if seat not in self._plans or self._plans[seat][0] is not decision:
            state: Any = decision.position
            points = [_at(*state[CAR * seat : CAR * seat + 2])]
            for held in decision.candidates(1)[0].line:
                for _ in range(int(decision.style["hold"])):
                    state = self.game.rules.hold(state, seat, [held])
                    points.append(_at(*state[CAR * seat : CAR * seat + 2]))
            self._plans[seat] = (decision, points)
        return self._plans[seat][1]


def _draw_pitch(canvas: Canvas) -> None:
    (left, top), (right, floor) = _at(8, 16), _at(152, 144)
    canvas.rect(left - 8, top - 8, right - left + 16, floor - top + 16, theme.EDGE, 14)
    canvas.rect(left, top, right - left, floor - top, (18, 24, 48))
    canvas.circle(480, (top + floor) / 2, 110, (30, 40, 72), 4)
    canvas.rect(478, top, 4, floor - top, (30, 40, 72))
    canvas.rect(left - 8, floor, right - left + 16, 34, (52, 140, 92), 6)
    upper, lower = _at(0, MOUTH_TOP - 8)[1], _at(0, MOUTH_BOTTOM + 8)[1]
    for seat, x in enumerate((left - 76, right)):
        canvas.rect(x, upper, 76, lower - upper, mix(theme.SEATS[seat], theme.NIGHT, 0.7))
        for bar in (upper - 8, lower):
            canvas.rect(x, bar, 76, 8, theme.SEATS[seat], 4)
        canvas.rect(x + 70 * seat, upper, 6, lower - upper, theme.SEATS[seat])


def _car(canvas: Canvas, seat: int, flame: int) -> None:
    """Half of the picture is the car, and the rest is room for its flame."""
    ahead, body = 1 - 2 * seat, theme.SEATS[seat]

    def shape(colour: Colour, *points: tuple[float, float]) -> None:
        canvas.polygon([(ahead * x, y) for x, y in points], colour)

    if flame:
        shape((255, 130, 50), (-24, -6), (-40 - 5 * flame, 0), (-24, 6))
        shape(theme.ACCENT, (-24, -3), (-32 - 3 * flame, 0), (-24, 3))
    shape(body, (-25, -12), (-19, -6), (-12, -14), (4, -14), (12, -6), (25, -2), (25, 7), (-25, 7))
    shape(theme.NIGHT, (-8, -11), (3, -11), (8, -6), (-11, -6))
    for x in (-14, 14):
        canvas.circle(x, 6, 7, theme.NIGHT)
        canvas.circle(x, 6, 3.5, theme.TEXT)


def _ball(canvas: Canvas) -> None:
    canvas.circle(0, 0, 48, theme.TEXT)
    canvas.circle(0, 0, 13, theme.EDGE)
    for patch in range(5):
        turn = math.tau * patch / 5
        canvas.circle(34 * math.sin(turn), 34 * math.cos(turn), 9, theme.EDGE)
