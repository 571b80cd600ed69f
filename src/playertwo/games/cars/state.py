"""The words of a state. The first 24 are the original's own variables.

x grows to the right and y downwards. A position is the top-left corner of a 16 by 16 picture.
"""

# A car is five words, from CAR * its seat; the ball is four, from BALL.
X, Y, VX, VY, TURN = range(5)
CAR, BALL = 5, 10
#: Each is one word for each seat.
PADS, SCORES = 14, 16
CLOCK, LIVE, COUNTDOWN, SCORED, PAUSE, RESTART = range(18, 24)

#: 1 plus the winner's seat, once the match is over.
WON = 24
#: A bit for each car that had the latest contact with the ball.
TOUCH = 25
#: 1 for varied kickoffs and the stall rule; ticks that the ball has lain still; and ticks of play.
VARIED, STILL, PLAYED = 26, 27, 28
SIZE = 29

CAR_FLOOR, BALL_FLOOR, CEILING = 140, 136, 24
LEFT_WALL, RIGHT_WALL = 16, 144
MOUTH_TOP, MOUTH_BOTTOM = 54, 82
LEFT_GOAL, RIGHT_GOAL = 8, 152
#: A position and its mirror image add up to this.
MIRROR = 160

# The console's joypad bits that do anything.
RIGHT, LEFT, JUMP, BOOST = 1, 2, 16, 32


def signed(number: int) -> int:
    return (number + 128 & 255) - 128


def sign(number: int) -> int:
    return int(number > 0) - int(number < 0)
