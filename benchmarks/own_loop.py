"""A plain-Python opponent in someone's own 60 fps loop: frames, memory and load time."""

import functools
import statistics
import subprocess
import sys
import time
import tracemalloc

from benchmarks.common import frame_loop, heading, milliseconds, row, seconds
from examples.connect_four.connect_four import ConnectFour
from playertwo import MutableRules, Opponent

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


class Cell:
    def __init__(self, world: "World", x: int, y: int) -> None:
        self.world, self.x, self.y, self.owner = world, x, y, None


class World:
    def __init__(self) -> None:
        self.rows = [[Cell(self, x, y) for x in range(40)] for y in range(25)]
        self.claims = 0


class Claims(MutableRules):
    """A thousand cells, which know their world. The players claim them, from the top row."""

    def turn(self, world: World) -> int:
        return world.claims % 2

    def moves(self, world: World) -> list[int]:
        return [cell.x for cell in world.rows[0] if cell.owner is None]

    def make(self, world: World, x: int) -> None:
        world.rows[0][x].owner = self.turn(world)
        world.claims += 1

    def unmake(self, world: World, x: int) -> None:
        world.rows[0][x].owner = None
        world.claims -= 1

    def outcome(self, world: World) -> int | None:
        return world.rows[0][0].owner if world.claims == 40 else None


def large_state() -> None:
    heading("A state of 1,000 objects, 2 ms slices", "`update`: median, 99th percentile, worst")
    for label, seat in (("Waiting for the person", 1), ("Thinking", 0)):
        firsts, times = [], []
        for seed in range(10):
            cpu, world = Opponent(Claims(), level="max", seat=seat, seed=seed), World()
            update = functools.partial(cpu.update, world)
            firsts.append(seconds(update, time.perf_counter))
            times += [seconds(update, time.perf_counter) for _ in range(100)]
        row(f"{label}, unchanged", milliseconds(times))
        row(f"{label}, the frame on which it changed", milliseconds(firsts))


def spin() -> float:
    """Whatever this takes beyond 1.2 ms is the machine's doing."""
    began = time.perf_counter()
    while time.perf_counter() - began < 0.0012:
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
    row("Control: spinning for 1.2 ms", milliseconds(times), dropped, "-")

    large_state()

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
