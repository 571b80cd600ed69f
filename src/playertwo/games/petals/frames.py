"""Play, one frame at a time: cursors, turns, garbage and the bar."""

from typing import Any

from playertwo import Array, Buttons, count_bits, lowest_bit, newly_pressed
from playertwo.games.petals import board, growth, moves, values
from playertwo.games.petals.board import CHAIN, FRAMES, GARBAGE_IN, PETALS, SIDE, SKIP, TARGETS
from playertwo.games.petals.seat import Match, Seat

#: The button for each way.
WAY_BUTTONS = (int(Buttons.UP), int(Buttons.RIGHT), int(Buttons.DOWN), int(Buttons.LEFT))
_DIRECTIONS = sum(WAY_BUTTONS)


def run(
    matches: Any,
    seats: Any,
    boards: Array,
    afters: Array,
    first_tape: bytes,
    last_tape: bytes,
    frames: int,
) -> int:
    """Play until a turn starts or finishes, or a life is lost. Returns the frames played.

    While a turn is in progress, `boards` keeps the board before it and `afters` its result.
    """
    match = matches[0]
    for frame in range(frames):
        stop = False
        for index in range(len(seats)):
            seat, rival = seats[index], seats[len(seats) - 1 - index]
            held = int((last_tape if index else first_tape)[frame])
            move = _read_pad(seat, boards[index], held)
            _time_pause(seat, held)
            if seat.busy:
                seat.busy -= 1
                if seat.busy == 0:
                    _finish(match, seat, rival, boards[index], afters[index], len(seats) == 2)
                    stop = True
            elif move >= 0:
                _copy(afters[index], boards[index])
                seat.move, seat.steps = move, moves.begin(afters[index], move)
                seat.busy = afters[index, FRAMES]
                stop = True
        if len(seats) == 2:
            _run_queue(seats[0], boards[0])
            _run_queue(seats[1], boards[1])
            stop |= _run_bar(match, seats[0], seats[1])
        if stop:
            return frame + 1
    return frames


def _read_pad(seat: Seat, state: Array, held: int) -> int:
    """Move the cursor. Returns the legal move that the pad asks for, or -1."""
    pressed = newly_pressed(held, seat.held)
    seat.held = held
    # Only one direction counts: the newest.
    fresh = pressed & _DIRECTIONS or (0 if held & seat.way else held & _DIRECTIONS)
    seat.way = 1 << lowest_bit(fresh) if fresh else seat.way & held
    seat.repeat -= 1
    if held & Buttons.A:
        seat.repeat = values.REPEAT_AFTER_FRAMES
    elif fresh or (seat.way and seat.repeat <= 0):
        seat.repeat = values.REPEAT_AFTER_FRAMES if fresh else values.REPEAT_EVERY_FRAMES
        seat.cursor_steps += 1
        across = int(seat.way == Buttons.RIGHT) - int(seat.way == Buttons.LEFT)
        down = int(seat.way == Buttons.DOWN) - int(seat.way == Buttons.UP)
        seat.x = min(max(seat.x + across, 0), SIDE - 1)
        seat.y = min(max(seat.y + down, 0), SIDE - 1)

    if held & Buttons.A and not seat.busy:
        for way in range(4):
            push = 4 * (SIDE * seat.y + seat.x) + way
            if seat.way == WAY_BUTTONS[way] and moves.is_legal(state, push):
                return push
    return SKIP if pressed & Buttons.B and state[TARGETS] == 0 else -1


def _time_pause(seat: Seat, held: int) -> None:
    if seat.busy:
        seat.pause = 0
    elif seat.pause >= 0 and held:
        seat.pause_total += seat.pause
        seat.shortest_pause = min(seat.shortest_pause, seat.pause) if seat.turns else seat.pause
        seat.longest_pause = max(seat.longest_pause, seat.pause)
        seat.pause = -1
    elif seat.pause >= 0:
        seat.pause += 1


def _finish(match: Match, seat: Seat, rival: Seat, state: Array, after: Array, duel: bool) -> None:
    seat.crowd_total += board.crowd(state)
    _copy(state, after)
    for _ in range(seat.steps):
        if growth.grow(state) and state[TARGETS] == 0:
            seat.wave_rng = growth.lay_wave(state, match.apart != 0, seat.wave_rng)
    petals, chain = state[PETALS], state[CHAIN]
    seat.overgrown = board.is_overgrown(state)
    seat.turns += 1
    seat.growth_steps += seat.steps
    seat.skips += seat.move == SKIP
    seat.clears += petals > 0
    seat.chains += chain >= 2
    seat.best_chain = max(seat.best_chain, chain)
    seat.petals += petals
    seat.score += values.score_of(petals, chain)
    if duel and petals:
        seat.pull += petals
        garbage = values.garbage_of(petals, chain)
        cancelled = min(garbage, seat.queue)
        seat.queue -= cancelled
        seat.queue_frames = max(seat.queue_frames, values.REPRIEVE_FRAMES)
        rival.arriving = garbage - cancelled
        seat.garbage_sent += rival.arriving


def _run_queue(seat: Seat, state: Array) -> None:
    if seat.arriving:
        if seat.queue == 0:
            seat.queue_frames = values.QUEUE_FRAMES
        seat.queue += seat.arriving
        seat.arriving = 0
    elif seat.queue and not seat.busy:
        seat.queue_frames -= 1
        if seat.queue_frames == 0:
            before = count_bits(board.marked(state, GARBAGE_IN))
            seat.garbage_rng = growth.drop_garbage(state, seat.queue, seat.garbage_rng)
            seat.garbage_dropped += count_bits(board.marked(state, GARBAGE_IN)) - before
            seat.queue = 0


def _run_bar(match: Match, first: Seat, second: Seat) -> bool:
    """Returns whether a life was lost."""
    match.shrink_frames += 1
    if match.shrink_frames == values.SHRINK_FRAMES:
        match.goal, match.shrink_frames = max(match.goal - 1, values.LEAST_GOAL), 0
    victim = first if first.pull < second.pull else second
    if abs(first.pull - second.pull) < match.goal or victim.busy:
        return False
    victim.lives -= 1
    victim.lives_lost += 1
    first.pull = second.pull = match.shrink_frames = 0
    match.goal = match.first_goal
    return True


def _copy(target: Array, source: Array) -> None:
    for word in range(board.SIZE):
        target[word] = source[word]
