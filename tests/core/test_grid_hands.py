from hypothesis import given
from hypothesis import strategies as st

from playertwo import Buttons, GridHands

CELLS = st.tuples(st.integers(0, 5), st.integers(0, 4))
STEPS = {Buttons.LEFT: (-1, 0), Buttons.RIGHT: (1, 0), Buttons.UP: (0, -1), Buttons.DOWN: (0, 1)}


class Pointer(GridHands):
    def cursor(self, view):
        return view

    def target(self, view, move):
        return move

    def action(self, move):
        return Buttons.A


@given(CELLS, CELLS, st.booleans(), st.integers(2, 9))
def test_the_cursor_takes_the_shortest_way_at_the_level_s_pace(start, goal, wraps, tap_frames):
    hands = Pointer()
    hands.wraps = (6, 5) if wraps else None
    plan, (x, y) = hands.plan(start, [goal], tap_frames), start
    for buttons, expected in zip(plan.buttons, plan.poses, strict=True):
        assert (x, y) == expected
        right, down = STEPS.get(buttons, (0, 0))
        x, y = ((x + right) % 6, (y + down) % 5) if wraps else (x + right, y + down)
    across, down = abs(start[0] - goal[0]), abs(start[1] - goal[1])
    taps = min(across, 6 - across) + min(down, 5 - down) if wraps else across + down
    assert ((x, y), len(plan.buttons), plan.buttons[-1]) == (goal, taps * tap_frames + 1, Buttons.A)
