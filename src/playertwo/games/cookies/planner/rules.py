"""The model that the beam searches. A line of play ends with a clear, as the refill is unknown."""

from typing import Any

from playertwo import Array, CompiledRules, Kernel, Number, count_bits, lowest_bit
from playertwo.games.cookies import values
from playertwo.games.cookies.planner.distances import FAR, STEP_FRAMES, frames_to_line
from playertwo.games.cookies.planner.masks import full_lines, line_mask, shifted, slid
from playertwo.games.cookies.seat import Side, Table
from playertwo.games.cookies.values import SIDE, SLIDE_FRAMES, YOSHI

# A state is a mask for each kind, and then: the cursor; the frames that the latest slide took, and
# all so far; the lines that it cleared, and whether one was of Yoshi cookies; what the window is
# worth in tenths of a point, now and on average; and the frames until it changes.
X, Y, FRAMES, ELAPSED, LINES, FIRED, WORTH, USUAL_WORTH, WINDOW_LEFT = range(YOSHI + 1, YOSHI + 10)
#: A move is twice its line, plus 1 for left or down.
MOVES = 4 * SIDE

_FRAMES_A_POINT = 110  # about what a line takes at full speed, with its clear and refill
#: In points, to whoever is not its target: about the time that the target loses.
_STATUS_WORTH = {values.BLIND: 1.0, values.PANIC: 1.0, values.SLAVE: 2.5}


def _moves(state: Array, out: Array) -> int:
    for move in range(MOVES):
        out[move] = move
    return 0 if state[LINES] else MOVES


def _play(state: Array, move: int) -> None:
    line = move >> 1
    axis = Y if line < SIDE else X
    apart = (line - state[axis]) % SIDE
    state[axis] = line % SIDE
    state[FRAMES] = SLIDE_FRAMES + STEP_FRAMES * min(apart, SIDE - apart)
    state[ELAPSED] += state[FRAMES]
    for kind in range(YOSHI + 1):
        state[kind] = slid(state[kind], line, SIDE - 1 if move & 1 else 1)
    gone = kind = 0
    while kind <= YOSHI:  # once a line is gone, those across it need one cookie fewer
        made = full_lines(state[kind] | gone) & ~full_lines(gone)
        if made:
            gone |= line_mask(lowest_bit(made))
            state[LINES] += 1
            state[FIRED] |= kind == YOSHI
        kind = 0 if made else kind + 1


def _features(state: Array, seat: int) -> tuple[float, ...]:
    """Of the line that it has made, or else of the one that is most worth making."""
    if state[LINES]:
        fired = float(state[FIRED])
        return 0.0, float(state[LINES] - 1), fired * _worth(state, 0), fired, 0.0
    best, frames, chosen = float(FAR), FAR, 0
    for kind in range(YOSHI + 1):
        if count_bits(state[kind]) >= SIDE:
            needed = frames_to_line(shifted(state[kind], -state[X] % SIDE, -state[Y] % SIDE))
            cost = needed - (kind == YOSHI) * _FRAMES_A_POINT * (_worth(state, needed) - 0.5)
            if cost < best:
                best, frames, chosen = cost, needed, kind
    fires = 1.0 if chosen == YOSHI else 0.0
    return float(frames), 0.0, fires * _worth(state, frames), fires, _near_double(state, chosen)


def _worth(state: Array, frames: int) -> float:
    """Of the window, in points, when it is fired this many frames on."""
    in_time = state[ELAPSED] + frames < state[WINDOW_LEFT]
    return float(state[WORTH if in_time else USUAL_WORTH] / 10)


def _near_double(state: Array, chosen: int) -> float:
    """How many past two another kind has in a line across the chosen kind's fullest."""
    fullest = most = best = 0
    for line in range(2 * SIDE):
        count = count_bits(state[chosen] & line_mask(line))
        if count > most:
            fullest, most = line, count
    for index in range(SIDE):
        across = line_mask(index + SIDE * (fullest < SIDE)) & ~line_mask(fullest)
        for kind in range(YOSHI + 1):
            best = max(best, count_bits(state[kind] & across) * (kind != chosen))
    return float(max(best - 2, 0))


def _reward(state: Array, move: int, after: Array, style: Any) -> tuple[float, ...]:
    return (style["frames"] * after[FRAMES],)


def window_worth(window: int, own: Side, rival: Side) -> float:
    """In points to the firer, who gets one more for the line itself."""
    if window == values.BLANK:
        return 0.0
    target, sign = (rival, -1) if window & 1 else (own, 1)
    points = max(values.POINTS[window >> 1], -target.score)
    return sign * (points - _STATUS_WORTH.get(window >> 1, 0.0))


class PlannerRules(CompiledRules):
    """One board, on which a move slides a row or a column."""

    kernel = Kernel(_moves, _play, features=_features, reward=_reward)
    search = "beam"
    state_size, max_moves = WINDOW_LEFT + 1, MOVES
    checked = False
    nodes_per_frame = 100  # measured in a 60 fps loop
    style = (
        Number("frames", -1.0, -100, 100, "Each frame that its slides take"),
        Number("to_line", -1.02, -100, 100, "Each frame still needed for a line"),
        Number("doubles", 110.0, -1000, 1000, "Each further line of one clear"),
        Number("effect", 110.0, -1000, 1000, "Each point that the window is worth, if fired"),
        Number("yoshis", -55.0, -1000, 1000, "Using up its Yoshi cookies"),
        Number("near_double", 5.0, -1000, 1000, "Each cookie past two in a line across its own"),
    )
    feature_names = ("to_line", "doubles", "effect", "yoshis", "near_double")
    reward_names = ("frames",)

    def adopt(self, state: Table) -> Array:
        """It takes only what can be seen, so under Blind the middle is of no kind."""
        own, rival = state
        masks = [0] * (YOSHI + 1)
        for cell, kind in enumerate(own.visible):
            if kind <= YOSHI:
                masks[kind] |= 1 << cell
        usual = sum(window_worth(each, own, rival) for each in values.WINDOWS) / len(values.WINDOWS)
        worths = (round(10 * window_worth(own.window, own, rival)), round(10 * usual))
        adopted = self.new_state()
        adopted[:] = (*masks, *own.cursor, 0, 0, 0, 0, *worths, own.window_frames)
        return adopted

    def move_name(self, move: int) -> str:
        axis, index = divmod(move >> 1, SIDE)
        way = (("right", "left"), ("up", "down"))[axis][move & 1]
        return f"{('row', 'column')[axis]} {index} {way}"
