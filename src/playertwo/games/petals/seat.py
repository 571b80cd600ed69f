"""The counters of a match, and of each player in it."""

from dataclasses import dataclass


@dataclass(slots=True)
class Seat:
    """One player's record in the compiled game."""

    x: int
    y: int
    held: int
    #: The direction that counts, as its button, and frames until it moves the cursor again.
    way: int
    repeat: int

    #: Frames until the turn in progress finishes; 0 at rest.
    busy: int
    #: The latest move, and the growth steps that it brings.
    move: int
    steps: int

    lives: int
    overgrown: int
    #: Petals burst since the last hit. The bar is the difference between the players'.
    pull: int
    #: Garbage waiting to drop, frames until it does, and what joins it on this frame.
    queue: int
    queue_frames: int
    arriving: int
    wave_rng: int
    garbage_rng: int

    # Totals, which are also the statistics.
    turns: int
    growth_steps: int
    skips: int
    clears: int
    chains: int
    best_chain: int
    petals: int
    score: int
    garbage_sent: int
    garbage_dropped: int
    lives_lost: int
    crowd_total: int
    cursor_steps: int
    #: Frames at rest with nothing pressed: so far in this turn, or -1 once it has pressed; over all
    #: turns; and the least and the most of any turn.
    pause: int
    pause_total: int
    shortest_pause: int
    longest_pause: int


@dataclass(slots=True)
class Match:
    """The counters that both players share."""

    #: Whether new spawners keep away from their own colour.
    apart: int
    first_goal: int
    goal: int
    shrink_frames: int
