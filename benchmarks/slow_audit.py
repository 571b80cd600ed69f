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
DIGGING_IN = """
class Planted(Skirmish):
    def start(self):
        board = Board()
        board.turns_at_home = [0, 0]
        return board

    def make(self, board, order):
        board.turns_at_home[board.side] += 1 if order == END else -99
        board.do(order)

    def outcome(self, board):
        return board.turns_at_home.index(4) if 4 in board.turns_at_home else super().outcome(board)
"""
CASES = (
    ("Skirmish, in which the first side's units have 2 more health", "Skirmish", HEAD_START),
    ("Skirmish, won by staying at home for the first four turns", "Skirmish", DIGGING_IN),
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
