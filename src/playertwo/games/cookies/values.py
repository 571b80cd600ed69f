"""The game's numbers. Those marked * are the original's, by players' notes; the rest are ours."""

SIDE = 5  # *
KINDS = "HFGKOY"  # * heart, flower, green, check, circle, and Yoshi
YOSHI = 5
POINTS_TO_WIN, ROUNDS_TO_WIN = 25, 3  # *
MOST_ROUNDS = 12
BREAK_FRAMES = 120

#: The cursor has a byte for each axis: 16 times its cell, plus its place within that.
CURSOR_STEP, CURSOR_REST = 2, 8  # *
SLIDE_FRAMES = 13  # *
CLEAR_FRAMES, REFILL_FRAMES = 30, 20
#: Yoshi cookies in a refill, by [a chain of two or more][any line was of Yoshi cookies].
REFILL_YOSHIS = ((1, 0), (5, 1))  # *

#: A unit of the fuse lasts LIM * speed + 1 frames.
FULL_FUSE = 80  # *
SPEEDS = {"slow": 9, "medium": 7, "fast": 5}  # *

#: ATT, DEF, MES and LIM. LIM is the original's; the others are fitted to descriptions of it.
STATS = {
    "mario": (2, 2, 2, 2),
    "yoshi": (1, 3, 3, 2),
    "peach": (2, 1, 1, 2),
    "bowser": (3, 2, 2, 1),
}

EFFECTS = ("+3", "-3", "-7", "blind", "panic", "slave")  # *
BLIND, PANIC, SLAVE = 3, 4, 5
POINTS = (3, -3, -7, 0, 0, 0)  # *
#: A status lasts this many frames times 3 + the firer's ATT - the target's DEF.
STATUS_FRAMES = (0, 0, 0, 120, 40, 100)
#: The window changes after this many frames times MES.
WINDOW_FRAMES = 120
#: A window is BLANK, or 2 * an effect, plus 1 if it is aimed at the rival.
BLANK = -1
_GOOD = (0, 3, 5, 7, 9, 11)
#: A window is drawn from these: each good one twice, each harmful one once, and blank twice.
WINDOWS = (*_GOOD, *_GOOD, *(window ^ 1 for window in _GOOD), BLANK, BLANK)


def is_good(window: int) -> bool:
    """Whether firing it helps the firer."""
    return window != BLANK and (window >> 1 == 0) != (window & 1 == 1)


def is_harmful(window: int) -> bool:
    return window != BLANK and not is_good(window)


def window_name(window: int) -> str:
    return "blank" if window == BLANK else f"{('self', 'rival')[window & 1]} {EFFECTS[window >> 1]}"
