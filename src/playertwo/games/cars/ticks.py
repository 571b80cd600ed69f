"""One tick of a match: kickoff, countdown, play, goals, and the pause after one."""

from playertwo import Array, Buttons
from playertwo.games.cars import physics
from playertwo.games.cars.state import (
    BALL,
    BALL_FLOOR,
    CAR,
    CLOCK,
    COUNTDOWN,
    LEFT_GOAL,
    LIVE,
    PADS,
    PAUSE,
    PLAYED,
    RESTART,
    RIGHT_GOAL,
    SCORED,
    SCORES,
    STILL,
    TOUCH,
    VARIED,
    VX,
    VY,
    WON,
    X,
    Y,
)

GOALS_TO_WIN = 5
#: With varied kickoffs, a point starts again if the ball lies still, or no goal comes, this long.
STILL_TICKS, GOALLESS_TICKS = 100, 1200

_BEATS = (24, 99, 174, 249)
_GOAL_BLAST = 15
#: The logical buttons, in the order of the console's bits.
CONSOLE_BUTTONS = tuple(
    int(Buttons[name]) for name in ("RIGHT", "LEFT", "UP", "DOWN", "A", "B", "SELECT", "START")
)


def to_console(held: int) -> int:
    byte = 0
    for bit in range(8):
        byte |= int(held & CONSOLE_BUTTONS[bit] != 0) << bit
    return byte


def from_console(byte: int) -> Buttons:
    return Buttons(sum(button for bit, button in enumerate(CONSOLE_BUTTONS) if byte >> bit & 1))


def tick(state: Array, pads: Array, luck: float) -> None:
    console_tick(state, to_console(pads[0]), to_console(pads[1]), luck)


def console_tick(state: Array, first: int, second: int, luck: float) -> None:
    if state[RESTART]:
        kick_off(state, luck)
    before = state[PADS], state[PADS + 1]
    beat = state[CLOCK] in _BEATS
    if state[LIVE]:
        # After a goal the original cuts its CPU's controls, but not the person's.
        state[PADS], state[PADS + 1] = first, 0 if state[SCORED] else second
    elif beat:
        state[COUNTDOWN] -= 1
        state[LIVE] = state[COUNTDOWN] == 0
    if state[SCORED]:
        state[BALL + X], state[BALL + Y], state[BALL + VX], state[BALL + VY] = 255, 255, 0, 0
        state[PAUSE] -= beat
        if beat and state[PAUSE] == 0:
            state[RESTART] = 1
            if max(state[SCORES], state[SCORES + 1]) >= GOALS_TO_WIN:
                state[WON] = 1 + int(state[SCORES + 1] > state[SCORES])
                return
    physics.move_car(state, 0, before[0])
    physics.move_car(state, 1, before[1])
    if not state[SCORED]:
        _play_ball(state)
    state[CLOCK] = 0 if state[CLOCK] == 255 else state[CLOCK] + 3


def kick_off(state: Array, luck: float) -> None:
    for word in range(RESTART + 1):
        if not SCORES <= word <= SCORES + 1:
            state[word] = 0
    state[X], state[CAR + X], state[BALL + X] = 20, 140, 80
    if state[VARIED]:
        spot = int(luck * 41 * 41 * 21)
        state[X], state[CAR + X], state[BALL + X] = (
            16 + spot % 41,
            104 + spot // 41 % 41,
            70 + spot // 1681,
        )
    state[Y] = state[CAR + Y] = state[BALL + Y] = BALL_FLOOR
    state[COUNTDOWN], state[TOUCH], state[STILL], state[PLAYED] = 3, 0, 0, 0


def _play_ball(state: Array) -> None:
    x, y = state[BALL + X], state[BALL + Y]
    physics.move_ball(state)
    if not LEFT_GOAL <= state[BALL + X] <= RIGHT_GOAL:
        scorer = int(state[BALL + X] < LEFT_GOAL)
        state[SCORES + scorer] += 1
        state[VX] = state[CAR + VX] = _GOAL_BLAST if scorer else -_GOAL_BLAST
        state[SCORED], state[PAUSE] = 1, 3
    elif state[VARIED] and state[LIVE]:
        state[STILL] = (state[STILL] + 1) * (x == state[BALL + X] and y == state[BALL + Y])
        state[PLAYED] += 1
        state[RESTART] = state[STILL] >= STILL_TICKS or state[PLAYED] >= GOALLESS_TICKS
