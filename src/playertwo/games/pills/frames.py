"""The console's play, one frame at a time."""

from typing import Any

from playertwo import Array, lowest_bit, newly_pressed
from playertwo.games.pills import queue
from playertwo.games.pills.bottle import (
    COLUMN,
    EMPTY,
    HEIGHT,
    LINES,
    WIDTH,
    cell_of,
    colour_at,
    is_virus,
    put,
    take,
)
from playertwo.games.pills.capsule import (
    SPAWN_X,
    descends,
    fits,
    lock,
    pack,
    rotate,
    slide,
    spawn_blocked,
    unpack,
)
from playertwo.games.pills.cascade import fall_once, matched
from playertwo.games.pills.levels import TABLE_SIZE
from playertwo.games.pills.seat import Phase, Seat, frames_per_row

# A cell's *flash* is 0, or one of these plus its colour. The values are the console's own.
# A half whose partner was lost above the bottle keeps its BEHEADED shape until the next removal.
BEHEADED, MARKED, JUST_CLEARED = 0x50, 0xB0, 0xF0

THROW_TICKS = 22
REDRAW_ALL = 16
_MOST_DOUBLINGS = 5
_MOST_GARBAGE = 4


def run(
    seats: Any,
    bottles: Array,
    flashes: Array,
    capsules: Array,
    counter: int,
    first_tape: bytes,
    last_tape: bytes,
    frames: int,
) -> int:
    """Play until a capsule appears or locks, or the bottle ends. Returns the frames played.

    `counter` is the console's frame counter during the first frame.
    """
    solo = len(seats) == 1
    for frame in range(frames):
        stop = False
        for index in range(len(seats)):
            seat = seats[index]
            held = int((last_tape if index else first_tape)[frame])
            was_steering = is_steering(seat)
            rival = seats[len(seats) - 1 - index]
            _tick(
                seat, rival, bottles[index], flashes[index], capsules, counter + frame, held, solo
            )
            stop |= is_steering(seat) != was_steering or seat.phase >= Phase.CLEARED
        if stop:
            return frame + 1
    return frames


def is_steering(seat: Seat) -> bool:
    return seat.phase == Phase.SPAWNED or seat.phase == Phase.FALLING


def lock_at(seat: Seat, bottle: Array, flash: Array, capsules: Array, place: int) -> None:
    seat.x, seat.y, seat.o = unpack(place)
    capsule = capsules[seat.number % TABLE_SIZE]
    lock(bottle, place, capsule // 3, capsule % 3)
    if seat.y == 0 and seat.o & 1:
        flash[0, seat.x] = BEHEADED + colour_at(bottle, seat.x, 0)
    seat.locked += 1
    seat.gravity = 0
    seat.redraw = seat.y + 1
    seat.phase = Phase.RESET


def _tick(
    seat: Seat,
    rival: Seat,
    bottle: Array,
    flash: Array,
    capsules: Array,
    counter: int,
    held: int,
    solo: bool,
) -> None:
    pressed = newly_pressed(held, seat.held)
    seat.held = held
    seat.redraw = max(seat.redraw - 1, 0)
    phase = seat.phase
    if phase == Phase.THROW:
        if not solo or seat.speed or counter & 1:  # on LOW, only odd frames count
            seat.throw_ticks += 1
            if not solo or seat.throw_ticks == THROW_TICKS:
                _spawn(seat, bottle, capsules)
    elif phase == Phase.FALLING:
        _steer(seat, bottle, flash, capsules, counter, held, pressed)
    elif phase == Phase.FALL:
        if seat.redraw == 0:
            for y in range(HEIGHT):
                for x in range(WIDTH):
                    flash[y, x] *= flash[y, x] < JUST_CLEARED
            seat.redraw = REDRAW_ALL
            if not fall_once(bottle):
                seat.phase = Phase.BEFORE_MARKING
    elif phase == Phase.PAUSE:
        seat.phase = Phase.THROW
    elif phase < Phase.PAUSE:
        seat.phase += 1
        if phase == Phase.RESET:
            seat.streak = 0
        elif phase == Phase.MARK_ROWS or phase == Phase.MARK_COLUMNS:
            first, end = (0, COLUMN) if phase == Phase.MARK_ROWS else (COLUMN, LINES)
            for line in range(first, end):
                _mark(seat, bottle, flash, line, solo)
            if seat.viruses == 0:
                seat.phase = Phase.CLEARED
        elif phase == Phase.REMOVE:
            _remove(seat, bottle, flash)
        elif phase == Phase.ATTACK:
            _settle_attacks(seat, rival, bottle, counter, solo)


def _spawn(seat: Seat, bottle: Array, capsules: Array) -> None:
    seat.throw_ticks = 0
    if seat.number:
        seat.earlier = queue.pushed(seat.earlier, capsules[seat.number % TABLE_SIZE])
    seat.number += 1
    seat.spawned += 1
    seat.x, seat.y, seat.o = SPAWN_X, 0, 0
    seat.phase = Phase.TOPPED_OUT if spawn_blocked(bottle) else Phase.SPAWNED
    if seat.phase == Phase.TOPPED_OUT:
        capsule = capsules[seat.number % TABLE_SIZE]
        _vacate(bottle, SPAWN_X)
        _vacate(bottle, SPAWN_X + 1)
        lock(bottle, pack(seat.x, seat.y, seat.o), capsule // 3, capsule % 3)


def _steer(
    seat: Seat, bottle: Array, flash: Array, capsules: Array, counter: int, held: int, pressed: int
) -> None:
    if descends(held, counter & 1, seat.gravity, frames_per_row(seat.speed, seat.number)):
        seat.gravity = 0
        if fits(bottle, seat.x, seat.y + 1, seat.o):
            seat.y += 1
        else:
            lock_at(seat, bottle, flash, capsules, pack(seat.x, seat.y, seat.o))
    else:
        seat.gravity += 1
    # These run on the frame of a lock too, where they can still change the repeat counter.
    seat.x, seat.repeat = slide(bottle, seat.x, seat.y, seat.o, seat.repeat, held, pressed)
    seat.x, seat.o = rotate(bottle, seat.x, seat.y, seat.o, held, pressed)


def _mark(seat: Seat, bottle: Array, flash: Array, line: int, solo: bool) -> None:
    cells = matched(bottle, line)
    run_colour, after = EMPTY, -1
    while cells:
        cell = lowest_bit(cells)
        cells &= cells - 1
        x, y = cell_of(line, cell)
        colour = colour_at(bottle, x, y)
        if colour != run_colour or cell != after:
            _count_line(seat, colour)
        run_colour, after = colour, cell + 1
        if is_virus(bottle, x, y) and not flash[y, x]:
            seat.viruses -= 1
            if solo:
                seat.score += 100 * (seat.speed + 1) << min(seat.streak, _MOST_DOUBLINGS)
            seat.streak += 1
        flash[y, x] = MARKED + colour


def _count_line(seat: Seat, colour: int) -> None:
    if seat.lines < _MOST_GARBAGE:
        shift = 2 * seat.lines
        seat.attack_colours = seat.attack_colours & ~(3 << shift) | colour << shift
    seat.lines += 1
    seat.lines_cleared += 1
    seat.found = 1


def _remove(seat: Seat, bottle: Array, flash: Array) -> None:
    seat.redraw = REDRAW_ALL
    if seat.found:
        seat.found = 0
        seat.phase = Phase.BREATH_1
    for y in range(HEIGHT):
        for x in range(WIDTH):
            flash[y, x] = JUST_CLEARED + take(bottle, x, y) if flash[y, x] >= MARKED else 0


def _settle_attacks(seat: Seat, rival: Seat, bottle: Array, counter: int, solo: bool) -> None:
    if seat.lines >= 2:
        seat.combos += 1
        if not solo:
            seat.attack += seat.lines
    seat.lines = 0
    size = min(rival.attack, _MOST_GARBAGE)
    if size >= 2:
        first = counter & (1 if size == _MOST_GARBAGE else 3)
        for slot in range(size):
            x = first + slot * (4 if size == 2 else 2)
            _vacate(bottle, x)
            put(bottle, x, 0, rival.attack_colours >> 2 * slot & 3)
        rival.attack = 0
        rival.garbage_sent += size
        seat.garbage_received += size
        seat.phase = Phase.RESET


def _vacate(bottle: Array, x: int) -> None:
    if colour_at(bottle, x, 0) != EMPTY:
        take(bottle, x, 0)
