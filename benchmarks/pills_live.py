"""Pills' `ace` with the arcade's slice of each frame, beside the same bottles with no limit."""

from benchmarks.common import FRESH_SEED, heading, median_with_interval, row
from playertwo.arcade.sources import SLICE_MS, Lineup, Live
from playertwo.games.pills import Pills

BOTTLES = 100
LINEUP = Lineup(Pills, ("ace",), {"level": 20, "speed": "hi", "control": "pad"}, FRESH_SEED)


def main() -> None:
    heading(f"`ace`, {BOTTLES} bottles", "Cleared", "Median seconds", "Late decisions")
    for label, slice_ms in (("Headless", None), (f"Live, {SLICE_MS:.0f} ms a frame", SLICE_MS)):
        times, late = [], 0
        for index in range(BOTTLES):
            live = Live(LINEUP, index, slice_ms)
            while not live.finished:
                live.step([])
            late += live.opponents[0].late
            if live.game.outcome.winner == 0:
                times.append(live.game.frame / Pills.fps)
        row(label, len(times), median_with_interval(times, 1), late)


if __name__ == "__main__":
    main()
