"""Where a capsule can come to rest, by the published AI's idea of how it moves.

That idea has half turns, and kicks only off the right wall, so it misses a few places that the
console allows.
"""

from playertwo import Array, lowest_bit
from playertwo.games.pills.bottle import HEIGHT, WIDTH
from playertwo.games.pills.capsule import (
    PLACES,
    SPAWN_X,
    fits,
    pack,
    room_flat,
    room_upright,
    spawn_blocked,
    unpack,
)

#: The length of `out`. Besides the list, it holds the search's queue and what it has yet to see.
ROOM = PLACES + 1 + 4 * (HEIGHT + 1)


def in_published_order(bottle: Array, out: Array) -> int:
    """List every lock position breadth first, which is the order that decides ties."""
    if spawn_blocked(bottle):
        return 0
    queue = out  # the list overwrites only places that have left the queue
    unseen = out[PLACES + 1 :]  # [4 * y + o]: a mask of the anchors that fit and are not yet queued
    for y in range(HEIGHT + 1):
        unseen[4 * y] = unseen[4 * y + 2] = room_flat(bottle, y)
        unseen[4 * y + 1] = unseen[4 * y + 3] = room_upright(bottle, y)
    found = taken = 0
    queued = _offer(queue, 0, unseen, SPAWN_X, 0, 0)
    while taken < queued:
        x, y, o = unpack(queue[taken])
        if not fits(bottle, x, y + 1, o):
            out[found] = queue[taken]
            found += 1
        taken += 1
        for turned in (3, 2, 1, 0):
            queued = _offer(queue, queued, unseen, min(x, WIDTH - 2 + (turned & 1)), y, turned)
        queued = _offer(queue, queued, unseen, max(x - 1, 0), y, o)
        queued = _offer(queue, queued, unseen, x + 1, y, o)
        queued = _offer(queue, queued, unseen, x, y + 1, o)
    return found


def _offer(queue: Array, queued: int, unseen: Array, x: int, y: int, o: int) -> int:
    """Queue a place if it fits and is new. It is written either way, which saves a branch."""
    fresh: int = unseen[4 * y + o] >> x & 1
    unseen[4 * y + o] &= ~(1 << x)
    queue[queued] = pack(x, y, o)
    return queued + fresh


def by_flooding(
    bottle: Array, one_colour: bool, delay: int, tap_frames: int, row_frames: int, out: Array
) -> int:
    """List the same positions in any order, a whole row at a time, and without look-alikes.

    The hands start after `delay` frames and press every `tap_frames`, while the capsule falls a row
    every `row_frames`. With no `tap_frames` they take no time, as in the original.
    """
    flat, upright = 1 << SPAWN_X, 0
    flat_room, upright_room = room_flat(bottle, 0), room_upright(bottle, 0)
    found = 0
    frames = tap_frames - 1 - delay  # the first press needs no wait
    for y in range(HEIGHT):
        flat, upright = flat & flat_room, upright & upright_room
        if flat | upright == 0:
            break
        frames += row_frames
        while frames >= tap_frames or tap_frames == 0:
            frames -= tap_frames
            kicked = upright >> WIDTH - 1 << WIDTH - 2
            more_flat = (flat | flat << 1 | flat >> 1 | upright | kicked) & flat_room
            more_upright = (upright | upright << 1 | upright >> 1 | flat) & upright_room
            if more_flat == flat and more_upright == upright:
                frames = min(frames, tap_frames - 1)
                break
            flat, upright = more_flat, more_upright
        flat_room, upright_room = room_flat(bottle, y + 1), room_upright(bottle, y + 1)
        found = _list(out, found, flat & ~flat_room, y, 0, one_colour)
        found = _list(out, found, upright & ~upright_room, y, 1, one_colour)
    return found


def _list(out: Array, found: int, anchors: int, y: int, o: int, one_colour: bool) -> int:
    while anchors:
        out[found] = pack(lowest_bit(anchors), y, o)
        out[found + 1] = out[found] + 2
        found += 1 if one_colour else 2
        anchors &= anchors - 1
    return found
