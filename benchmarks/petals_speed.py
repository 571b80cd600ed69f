"""Depth 3 against plain rules, the per-frame call at `max`, and headless matches a second."""

import time

from benchmarks.common import (
    FRESH_SEED,
    frame_loop,
    heading,
    milliseconds,
    row,
    seconds,
    side_by_side,
)
from benchmarks.plain_petals import PlainPetals, from_state
from playertwo import Array, Opponent, rank_moves
from playertwo.games.petals import Petals
from playertwo.lab import play_match

DEPTH_3 = {"depth": 3}
LOOP_FRAMES = 3600


def positions(count: int) -> list[Array]:
    """From matches between Rosalia and Yosoti at level 7."""
    found = {}
    while len(found) < count:
        game = Petals(Petals.nth_seed(FRESH_SEED, len(found)))
        cpus = [Opponent(Petals, name, 7, slice_ms=None) for name in ("rosalia", "yosoti")]
        while not game.outcome:
            views = [game.view(seat) for seat in (0, 1)]
            found |= {(game.seed, v.seat, v.turn): v.position for v in views if v.turn is not None}
            game.step([cpu.update(view) for cpu, view in zip(cpus, views, strict=True)])
    return list(found.values())[:count]


def depth_three() -> None:
    states, plain = positions(2000), PlainPetals()
    times = [seconds(lambda s=state: rank_moves(Petals.rules, s, DEPTH_3)) for state in states]
    ours = theirs = 0.0
    for state in states[::20]:
        both = side_by_side(
            1,
            ours=lambda s=state: rank_moves(Petals.rules, s, DEPTH_3),
            theirs=lambda s=state: rank_moves(plain, from_state(s), DEPTH_3),
        )
        ours, theirs = ours + both["ours"], theirs + both["theirs"]
    row("Depth 3, mean of 100 positions, compiled", f"{ours * 10:.2f} ms")
    row(
        "The same search on plain rules",
        f"{theirs * 10:.0f} ms ({theirs / ours:.0f} times as long)",
    )
    row("Depth 3, 2,000 positions: median, 99th percentile, worst", milliseconds(times))


def per_frame(spec: str) -> None:
    games, cpu = [Petals(FRESH_SEED)], Opponent(Petals, spec)
    rival = Opponent(Petals, spec, seed=1)
    thinking = []

    def frame() -> float:
        if games[-1].outcome:
            games.append(Petals(FRESH_SEED + len(games)))
        game = games[-1]
        view = game.view(0)
        busy = view.turn is not None and (not cpu.decision or cpu.decision.turn != view.turn)
        began = time.perf_counter()
        pad = cpu.update(view)
        taken = time.perf_counter() - began
        thinking.extend([taken] * busy)
        game.step([pad, rival.update(game.view(1))])
        return taken

    times, dropped = frame_loop(frame, LOOP_FRAMES)
    label = f"`update` of `{spec}`, a minute at 60 fps: median, 99th percentile, worst"
    row(label, f"{milliseconds(times)}; {dropped} frames dropped, {cpu.late} decisions late")
    row(
        f"The same, over only the {len(thinking)} frames on which it thinks", milliseconds(thinking)
    )


def main() -> None:
    heading("Petals", "Measured")
    depth_three()
    per_frame("rosalia@max")
    per_frame("ace@max")
    taken = side_by_side(5, match=lambda: play_match("petals", ["rosalia@7"] * 2, games=100))
    row("Headless matches at level 7, on one core", f"{100 / taken['match']:.0f} a second")


if __name__ == "__main__":
    main()
