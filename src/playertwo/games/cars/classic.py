"""The published CPU. It has no memory, and no idea which goal is whose."""

from playertwo import Array
from playertwo.games.cars.physics import Ball, ball_of, fly
from playertwo.games.cars.state import BOOST, CAR, CAR_FLOOR, JUMP, LEFT, MIRROR, RIGHT, TURN, X, Y

#: How many ticks it looks ahead; and 1 for each of the jump test and the diagonals, if repaired.
Quirks = tuple[int, int, int]


def predict(ball: Ball, ticks: int) -> Ball:
    for _ in range(ticks):
        ball = fly(ball)
    return ball


def decide(state: Array, seat: int, quirks: Quirks, error: int) -> int:
    """Its joypad byte. It is written for the second car, so the first sees a mirror image."""
    x, y, (ball_x, ball_y, vx, vy) = state[CAR * seat + X], state[CAR * seat + Y], ball_of(state)
    if seat == 0:
        x, ball_x, vx = MIRROR - x, MIRROR - ball_x, -vx
    ball_x, ball_y, _, _ = predict((ball_x, ball_y, vx, vy), quirks[0])
    pad = _choose(x, y, state[CAR * seat + TURN], ball_x + error, ball_y, quirks)
    if seat == 0 and y == CAR_FLOOR and pad & (LEFT | RIGHT):  # in the air, both cars turn alike
        pad ^= LEFT | RIGHT
    return pad


def _choose(x: int, y: int, turn: int, ball_x: int, ball_y: int, quirks: Quirks) -> int:
    _, jump_repaired, diagonals_repaired = quirks
    to_right, below, grounded = ball_x > x, ball_y > y, y == CAR_FLOOR
    pad = RIGHT if to_right else LEFT
    if abs(ball_y - y) < 15:
        pad = pad if grounded else 0
    elif grounded and abs(ball_x - (x if jump_repaired else ball_y)) < 20:  # the first bug
        pad = JUMP

    # It boosts when its nose is in the eighth of a turn that it takes to face the ball.
    if abs(ball_x - x) <= 8:
        facing = 2 if below else 6
    elif abs(ball_y - y) <= 16:
        facing = 4 if to_right else 0
    elif diagonals_repaired:
        facing = (3 if to_right else 1) if below else (5 if to_right else 7)
    else:  # the second: all four are wrong
        facing = (5 if to_right else 6) if below else (3 if to_right else 4)
    return pad | (BOOST if facing == turn >> 5 else 0)
