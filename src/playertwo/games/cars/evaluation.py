"""What roll-outs measure. The pitch is turned so that the seat attacks to the right."""

from playertwo import Array, Number
from playertwo.games.cars.physics import ball_of, fly
from playertwo.games.cars.state import (
    BALL,
    BALL_FLOOR,
    CAR,
    CAR_FLOOR,
    LEFT_GOAL,
    LEFT_WALL,
    MIRROR,
    MOUTH_BOTTOM,
    MOUTH_TOP,
    RIGHT_GOAL,
    SCORED,
    SCORES,
    X,
    Y,
)

WEIGHTS = (
    Number("lead", 1000.0, -10_000, 10_000, "Its goals, less its rival's"),
    Number("on_target", 400.0, -10_000, 10_000, "1 if the ball is going in, and -1 at its own end"),
    Number("upfield", 1.0, -100, 100, "How far upfield the ball is going"),
    Number("distance", -0.6, -100, 100, "How far it is from just behind the ball"),
    Number("wrong_side", -1.0, -100, 100, "How far it is past the ball"),
    Number("from_home", 0.0, -100, 100, "How far it is from its own wall"),
    Number("height", 0.0, -100, 100, "How high it is"),
    Number("ball_height", 0.2, -100, 100, "How near the goal's height the ball is, upfield"),
)
_FLIGHT_TICKS = 10
_BEHIND = 10
_MOUTH = (MOUTH_TOP + MOUTH_BOTTOM) // 2


def features(state: Array, seat: int) -> tuple[float, ...]:
    lead = float(state[SCORES + seat] - state[SCORES + 1 - seat])
    if state[SCORED]:
        return lead, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0
    ball, going_in = ball_of(state), 0
    for _ in range(_FLIGHT_TICKS):
        ball = fly(ball)
        if not LEFT_GOAL <= ball[0] <= RIGHT_GOAL:
            going_in = 1 if (ball[0] > RIGHT_GOAL) == (seat == 0) else -1
            break
    x, y = _turned(state[CAR * seat + X], seat), state[CAR * seat + Y]
    ball_x, ball_y = _turned(state[BALL + X], seat), state[BALL + Y]
    return (
        lead,
        float(going_in),
        float(_turned(ball[0], seat) - MIRROR // 2),
        float(abs(ball_x - _BEHIND - x) + abs(ball_y - y)),
        float(max(x - ball_x, 0)),
        float(x - LEFT_WALL),
        float(CAR_FLOOR - y),
        float((BALL_FLOOR - _MOUTH - abs(ball_y - _MOUTH)) * (ball_x > MIRROR // 2)),
    )


def _turned(x: int, seat: int) -> int:
    return MIRROR - x if seat else x
