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
        board.dug_in = [True, True]
        return board

    def make(self, board, order):
        if order[0] in ("move", "attack"):
            board.dug_in[board.side] = False
        board.do(("miss",) if order == ("hit",) and board.dug_in[1 - board.side] else order)

    def outcome(self, board):
        result = super().outcome(board)
        return board.dug_in.index(True) if result == End.DRAW and sum(board.dug_in) == 1 else result
"""
CASES = (
    ("Skirmish, in which the first side's units have 2 more health", "Skirmish", HEAD_START),
    (
        "Skirmish, in which an army that never stirs is safe and wins on time",
        "Skirmish",
        DIGGING_IN,
    ),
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
