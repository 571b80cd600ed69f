"""Play, one frame at a time."""

from typing import Any

from playertwo import Array, Buttons, random_below
from playertwo.games.cookies import board, values
from playertwo.games.cookies.seat import Phase, Seat
from playertwo.games.cookies.values import CURSOR_REST, CURSOR_STEP, SIDE, YOSHI


def run(
    seats: Any, boards: Array, first_tape: bytes, last_tape: bytes, frames: int
) -> tuple[int, bool]:
    """Play until either seat has news. Returns the frames played, and whether the round is over."""
    first, second = seats[0], seats[1]
    for frame in range(frames):
        news = first.news + second.news
        # A slave's board follows the other pad, and one in Panic follows none.
        one, two = int(first_tape[frame]), int(last_tape[frame])
        one, two = two if first.slave else one, one if second.slave else two
        _move(first, second, boards[0], 0 if first.panic else one)
        _move(second, first, boards[1], 0 if second.panic else two)
        _run_statuses(first, second, boards[0])
        _run_statuses(second, first, boards[1])
        _fire(first, second)
        _fire(second, first)
        _run_clocks(first, second)
        _run_clocks(second, first)
        over = has_won(first, second) or has_won(second, first)
        if over or first.news + second.news != news:
            return frame + 1, over
    return frames, False


def has_won(seat: Seat, rival: Seat) -> bool:
    return seat.score == values.POINTS_TO_WIN or rival.fuse == 0


def begin_round(seat: Seat, cells: Array) -> None:
    seat.x_byte = seat.y_byte = SIDE // 2 * 16 + CURSOR_REST
    seat.width = seat.height = SIDE
    seat.fuse, seat.fuse_frames = values.FULL_FUSE, seat.fuse_period
    seat.rng = board.refill(cells, 0, 0, 0, seat.rng)
    seat.news += 1
    _draw_window(seat)


def way_of(held: int) -> tuple[int, int]:
    """(dx, dy) of the one direction that counts, with y upwards."""
    dy = int(held & Buttons.UP != 0) - int(held & Buttons.DOWN != 0)
    return 0 if dy else int(held & Buttons.RIGHT != 0) - int(held & Buttons.LEFT != 0), dy


def _tell(seat: Seat, rival: Seat) -> None:
    """A master cares about its slave's board too."""
    seat.news += 1
    rival.news += seat.slave > 0


def _move(seat: Seat, rival: Seat, cells: Array, held: int) -> None:
    dx, dy = way_of(held if seat.phase == Phase.IDLE else 0)
    if held & Buttons.A:
        if dx or dy:
            seat.phase, seat.phase_frames, seat.sliding = Phase.SLIDE, values.SLIDE_FRAMES, held
        dx = dy = 0
    x, y = seat.x_byte >> 4, seat.y_byte >> 4
    seat.x_byte = (seat.x_byte + CURSOR_STEP * dx) % (16 * SIDE) if dx else 16 * x + CURSOR_REST
    seat.y_byte = (seat.y_byte + CURSOR_STEP * dy) % (16 * SIDE) if dy else 16 * y + CURSOR_REST
    if seat.x_byte >> 4 != x or seat.y_byte >> 4 != y:
        _tell(seat, rival)
    if seat.phase != Phase.IDLE:
        seat.phase_frames -= 1
        if seat.phase_frames == 0:
            _end_phase(seat, cells)
            _tell(seat, rival)


def _end_phase(seat: Seat, cells: Array) -> None:
    if seat.phase == Phase.REFILL:
        seat.phase, seat.width, seat.height = Phase.IDLE, SIDE, SIDE
        return
    if seat.phase == Phase.SLIDE:
        dx, dy = way_of(seat.sliding)
        board.rotate(cells, seat.x_byte >> 4, seat.y_byte >> 4, dx, dy)
        seat.chain = seat.chain_yoshis = 0
    line = board.find_line(cells, seat.width, seat.height)
    if line != board.NO_LINE:
        _clear(seat, cells, line)
    elif seat.chain:
        yoshis = values.REFILL_YOSHIS[int(seat.chain > 1)][int(seat.chain_yoshis > 0)]
        seat.rng = board.refill(cells, seat.width, seat.height, yoshis, seat.rng)
        seat.phase, seat.phase_frames = Phase.REFILL, values.REFILL_FRAMES
    else:
        seat.phase = Phase.IDLE


def _clear(seat: Seat, cells: Array, line: int) -> None:
    seat.line, seat.line_kind = line, cells[line, 0] if line < SIDE else cells[0, line - SIDE]
    board.remove_line(cells, line)
    seat.height -= line < SIDE
    seat.width -= line >= SIDE
    seat.phase, seat.phase_frames = Phase.CLEAR, values.CLEAR_FRAMES
    seat.fuse, seat.fuse_frames = values.FULL_FUSE, seat.fuse_period
    seat.fired = seat.line_kind == YOSHI
    seat.chain_yoshis += seat.fired
    seat.chain += 1
    seat.score += 1
    seat.lines += 1
    seat.clears += seat.chain == 1
    seat.doubles += seat.chain == 2
    seat.reversed += seat.fired and seat.slave > 0 and values.is_harmful(seat.window)


def _run_statuses(seat: Seat, rival: Seat, cells: Array) -> None:
    calms = seat.panic > 0 and seat.phase == Phase.IDLE
    if calms and seat.panic == 1:
        seat.rng = board.shuffle(cells, seat.rng)
    if seat.blind == 1 or seat.slave == 1 or (calms and seat.panic == 1):
        seat.news += 1
        rival.news += 1
    seat.blind, seat.slave = max(seat.blind - 1, 0), max(seat.slave - 1, 0)
    seat.panic -= calms


def _fire(seat: Seat, rival: Seat) -> None:
    if not seat.fired or seat.window == values.BLANK:
        return
    effect = seat.window >> 1
    target, other = (rival, seat) if seat.window & 1 else (seat, rival)
    frames = values.STATUS_FRAMES[effect] * (3 + seat.attack - target.defence)
    target.score += values.POINTS[effect]
    if effect == values.BLIND:
        target.blind = frames
    elif effect == values.PANIC:
        target.panic = frames
    elif effect == values.SLAVE:
        target.slave, other.slave = frames, 0
    seat.effects += 1
    seat.harmful += values.is_harmful(seat.window)
    rival.news += 1


def _run_clocks(seat: Seat, rival: Seat) -> None:
    seat.score = min(max(seat.score, 0), values.POINTS_TO_WIN)
    seat.window_frames -= 1
    if seat.fired or seat.window_frames == 0:
        seat.fired = 0
        _draw_window(seat)
        _tell(seat, rival)
    if seat.phase <= Phase.SLIDE and not seat.panic:
        seat.fuse -= seat.fuse_frames == 0
        seat.fuse_frames = seat.fuse_frames - 1 if seat.fuse_frames else seat.fuse_period


def _draw_window(seat: Seat) -> None:
    index, seat.rng = random_below(seat.rng, len(values.WINDOWS))
    seat.window, seat.window_frames = values.WINDOWS[index], seat.window_period
