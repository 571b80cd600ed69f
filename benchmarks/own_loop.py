"""A plain-Python opponent in someone's own 60 fps loop: frames, memory and load time."""

import statistics
import subprocess
import sys
import time
import tracemalloc

from benchmarks.common import frame_loop, heading, milliseconds, row
from examples.connect_four.connect_four import ConnectFour
from playertwo import Opponent

FRAMES = 1800
LOAD = """
import time
began = time.perf_counter()
from examples.connect_four.connect_four import ConnectFour, Opponent
Opponent(ConnectFour(), "jumpy", 5).update(ConnectFour().start())
print(time.perf_counter() - began)
"""


class Loop:
    """It plays both sides, so it is nearly always thinking."""

    def __init__(self, slice_ms: float | None) -> None:
        self.rules = ConnectFour()
        self.cpu = Opponent(self.rules, "bully", "max", slice_ms=slice_ms)
        self.board, self.moves = self.rules.start(), 0

    def frame(self) -> float:
        began = time.perf_counter()
        move = self.cpu.update(self.board)
        taken = time.perf_counter() - began
        if move is not None:
            self.board, self.moves = self.rules.play(self.board, move), self.moves + 1
            if self.rules.outcome(self.board) is not None:
                self.board = self.rules.start()
        return taken


def spin() -> float:
    """Whatever this takes beyond 1.8 ms is the machine's doing."""
    began = time.perf_counter()
    while time.perf_counter() - began < 0.0018:
        pass
    return time.perf_counter() - began


def main() -> None:
    heading(
        "30 s at 60 fps, at `max`",
        "`update`: median, 99th percentile, worst",
        "Frames dropped",
        "Moves",
    )
    for label, slice_ms in (("Sliced, 2 ms", 2), ("Not sliced", None)):
        loop = Loop(slice_ms)
        times, dropped = frame_loop(loop.frame, FRAMES)
        row(label, milliseconds(times), dropped, loop.moves)
    times, dropped = frame_loop(spin, FRAMES)
    row("Control: spinning for 1.8 ms", milliseconds(times), dropped, "-")

    heading("Plain rules", "Measured")
    loads = [float(subprocess.check_output([sys.executable, "-c", LOAD])) for _ in range(9)]
    row("From `import playertwo` to a first slice", f"{statistics.median(loads):.3f} s")
    tracemalloc.start()
    loop = Loop(None)
    for moves in (10, 50):
        while loop.moves < moves:
            loop.frame()
        row(
            f"Most memory in use, over {moves} moves at `max`",
            f"{tracemalloc.get_traced_memory()[1] / 1e6:.1f} MB",
        )


if __name__ == "__main__":
    main()
