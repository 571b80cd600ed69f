"""One tick of a car and of the ball, with the original's 8-bit arithmetic and its accidents."""

from playertwo import Array
from playertwo.games.cars.state import (
    BALL,
    BALL_FLOOR,
    BOOST,
    CAR,
    CAR_FLOOR,
    CEILING,
    JUMP,
    LEFT,
    LEFT_WALL,
    MOUTH_BOTTOM,
    MOUTH_TOP,
    PADS,
    RIGHT,
    RIGHT_WALL,
    TOUCH,
    TURN,
    VX,
    VY,
    X,
    Y,
    sign,
    signed,
)

#: x, y, vx, vy.
Ball = tuple[int, int, int, int]

_JUMP_SPEED, _AIR_TURN, _BOUNCE_LOSS = 10, 15, 5
#: By eighth of a turn, for the first car. The second's x is mirrored.
BOOST_X, BOOST_Y = (1, 1, 0, -1, -1, -1, 0, 1), (0, 1, 1, 1, 0, -1, -1, -1)


def move_car(state: Array, seat: int, before: int) -> None:
    """`before` is its joypad byte on the previous tick."""
    car, pad = CAR * seat, state[PADS + seat]
    x, y, vx, vy, turn = (
        state[car + X],
        state[car + Y],
        state[car + VX],
        state[car + VY],
        state[car + TURN],
    )
    way = 1 if pad & RIGHT else -1 if pad & LEFT else 0
    if y == CAR_FLOOR:
        if pad & ~before & JUMP:
            vy = -_JUMP_SPEED
        turn = 0
        if way:
            vx = signed(vx + way)
        elif not pad & BOOST:
            vx -= sign(vx)
    else:
        turn = turn + _AIR_TURN * way & 255
    if pad & BOOST:
        vx = signed(vx + BOOST_X[turn >> 5 & 7] * (1 - 2 * seat))
        vy = signed(vy + BOOST_Y[turn >> 5 & 7])
    x, y = x + vx & 255, y + vy & 255  # before the walls, so a fast car can come out at the other
    if x >= RIGHT_WALL or x <= LEFT_WALL:
        x, vx = min(max(x, LEFT_WALL), RIGHT_WALL), 0
    y, vy = (CAR_FLOOR, 0) if y >= CAR_FLOOR else (y, signed(vy + 1))
    if y < CEILING:
        y, vy = CEILING, 0
    state[car + X], state[car + Y], state[car + VX], state[car + VY] = x, y, vx, vy
    state[car + TURN] = turn


def ball_of(state: Array) -> Ball:
    return state[BALL + X], state[BALL + Y], state[BALL + VX], state[BALL + VY]


def move_ball(state: Array) -> None:
    x, y, vx, vy = _fall(ball_of(state))
    first, second = _touches(state, 0, x, y), _touches(state, CAR, x, y)
    if first or second:
        # A contact replaces the ball's velocity, wherever it came from. In a pinch the first wins.
        car = 0 if first else CAR
        vx = signed(2 * state[car + VX])
        vy = signed(state[car + VY] - 7 * abs(state[car + VX]) // 10)
        if first and second:
            vx = signed(vx + state[VX] + state[CAR + VX])
            vy = signed(vy + state[VY] + state[CAR + VY])
        state[TOUCH] = int(first) + 2 * int(second)
    state[BALL + X], state[BALL + Y], state[BALL + VX], state[BALL + VY] = _travel((x, y, vx, vy))


def fly(ball: Ball) -> Ball:
    """The ball's real step, with no cars. It does not stop at a goal."""
    return _travel(_fall(ball))


def _fall(ball: Ball) -> Ball:
    x, y, vx, vy = ball
    vx, vy = vx - sign(vx), signed(vy + 1)
    if y + vy > BALL_FLOOR or y + vy < 0:  # an unsigned test: overshooting the top is a floor too
        return x, BALL_FLOOR, vx, min(0, signed(_BOUNCE_LOSS - vy))
    if y + vy < CEILING:
        return x, CEILING, vx, signed(-vy)
    return x, y, vx, vy


def _travel(ball: Ball) -> Ball:
    x, y, vx, vy = ball
    in_mouth = MOUTH_TOP <= y <= MOUTH_BOTTOM
    if vx < 0 and -vx >= x:
        x, vx = (0, 0) if in_mouth else (LEFT_WALL, signed(-vx))
    elif not in_mouth and x + vx > 255:
        x, vx = RIGHT_WALL, signed(-vx)
    if vy < 0 and -vy > y:
        y, vy = CEILING, signed(-vy)
    x, y = x + vx & 255, y + vy & 255
    if not in_mouth and (x > RIGHT_WALL or x < LEFT_WALL):
        x, vx = min(max(x, LEFT_WALL), RIGHT_WALL), signed(-vx)
    return x, y, vx, vy


def _touches(state: Array, car: int, ball_x: int, ball_y: int) -> bool:
    """The boxes are not mirrored for the second car, so its diagonals lean against its picture."""
    x, y = ball_x - state[car + X], ball_y - state[car + Y]
    if abs(x) > 15 or abs(y) > 15:
        return False
    tilt = state[car + TURN] >> 5 & 3
    if tilt == 0:
        return _meets(x, y, 0, 15, 6, 10)
    if tilt == 1:
        return _meets(x, y, 2, 8, 1, 7) or _meets(x, y, 5, 11, 4, 11) or _meets(x, y, 8, 13, 10, 14)
    if tilt == 2:
        return _meets(x, y, 6, 10, 0, 15)
    return _meets(x, y, 8, 14, 2, 6) or _meets(x, y, 4, 11, 4, 11) or _meets(x, y, 1, 6, 10, 13)


def _meets(x: int, y: int, left: int, right: int, top: int, bottom: int) -> bool:
    return left - 15 <= x <= right and top - 15 <= y <= bottom
