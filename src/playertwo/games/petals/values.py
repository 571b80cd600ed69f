"""The game's numbers. Those marked * are the original's, by its wiki; the rest are our own."""

STARTING_PETALS = 16
WAVE_SPAWNERS = 8
WAVE_TURNS = 8  # *
GARBAGE_TURNS = 4  # *

TICK_FRAMES = 2
BURST_FRAMES = 24
SKIP_FRAMES = 12
REPEAT_AFTER_FRAMES, REPEAT_EVERY_FRAMES = 12, 3

LIVES = 3  # *
FIRST_GOAL, LEAST_GOAL = 35, 5  # *
SHRINK_FRAMES = 120
#: Queued garbage drops after this long at rest. A clear holds it off for at least REPRIEVE_FRAMES.
QUEUE_FRAMES, REPRIEVE_FRAMES = 180, 60

#: A search scores a move that fills the board at this.
OVERGROWTH_SCORE = -1000.0
#: From this crowd on, later moves count for at most this much, or it would prepare until full.
CROWDED, CROWDED_DEPTH_WEIGHT = 48, 0.5
#: `max` may look deeper when its best move scores under this, or fires a chain this long.
POOR_SCORE, DEEPER_CHAIN = 2.0, 2


def score_of(petals: int, chain: int) -> int:
    """Fitted to the wiki: at most 600 a petal, in a chain of 11."""
    return petals * 50 * (min(chain, 11) + 1)


def garbage_of(petals: int, chain: int) -> int:  # *
    return petals * (10 + 3 * min(chain, 5)) // 10 // 2 if petals > 2 else 0
