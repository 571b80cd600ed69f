"""A default `audit` of slow games: two with a planted fault, and a sound one."""

import json
import time
from pathlib import Path

from benchmarks.common import command, copy_of, heading, row

HEAD_START = """
class Planted(Skirmish):
    def start(self):
        board = Board()
        for unit in board.army(0):
            unit.hp += 2
        return board
"""
PRAYER = """
class Planted(Skirmish):
    def start(self):
        board = Board()
        board.prayers = [0, 0]
        return board

    def moves(self, board):
        return board.orders() + [("pray",)] * (not board.shot)

    def make(self, board, order):
        board.prayers[board.side] += order == ("pray",)
        board.do(END if order == ("pray",) else order)

    def outcome(self, board):
        return board.prayers.index(5) if 5 in board.prayers else super().outcome(board)
"""
CASES = (
    ("Skirmish, in which the first side's units have 2 more health", "Skirmish", HEAD_START),
    ("Skirmish, with a move `pray` that ends a turn and wins the fifth time", "Skirmish", PRAYER),
    ("Brawl as it is", "Brawl", ""),
)


def main() -> None:
    heading("Game", "Seconds, tests, games", "Plays itself at", "Verdict", "Findings")
    for label, name, fault in CASES:
        with copy_of(name) as game:
            file = Path(game.rpartition(":")[0])
            file.write_text(file.read_text() + fault)
            began = time.perf_counter()
            line = f"audit {file}:Planted --json" if fault else f"audit {game} --json"
            result = json.loads(command(line, check=False))
            seconds = time.perf_counter() - began
        said = [f"{x['subject']}: {x['says']}. {x['evidence']}" for x in result["findings"]]
        cost = f"{seconds:.0f}, {result['claims']}, {result['games']:,}"
        level = result["sparring_level"] or "its top"
        row(label, cost, level, result["summary"]["verdict"], "<br>".join(said) or "None")


if __name__ == "__main__":
    main()
