"""The runtimes' speed beside plain Python's, and the web one beside other bots."""

import json
import os
import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any, NamedTuple

import playertwo.cli
from benchmarks.common import FRESH_SEED, heading, milliseconds, new_project, row
from playertwo import End, Number, Opponent, Rules, lab
from playertwo.lab.stats.intervals import wilson
from tests.runtimes.engines import command_for

SCRIPTS = Path(__file__).with_name("runtime_scripts")
TEMPLATES = Path(playertwo.cli.__file__).with_name("template")
BOARDGAME_IO = "boardgame.io@0.50.2"
#: Each engine's name, and the nodes of a decision: enough for some tens of slices.
ENGINES = {
    "node": ("Node", 30_000),
    "dotnet": (".NET", 30_000),
    "mono": ("Mono", 30_000),
    "luajit": ("LuaJIT", 10_000),
    "lua5.4": ("Lua 5.4", 4_000),
    "godot3": ("Godot 3", 1_000),
}
COLUMNS, ROWS = 7, 6
LINES = [
    [(y + step * up) * COLUMNS + x + step * right for step in range(4)]
    for y in range(ROWS)
    for x in range(COLUMNS)
    for right, up in ((1, 0), (0, 1), (1, 1), (-1, 1))
    if 0 <= x + 3 * right < COLUMNS and y + 3 * up < ROWS
]
LINES_THROUGH = [[line for line in LINES if cell in line] for cell in range(COLUMNS * ROWS)]


class Position(NamedTuple):
    board: tuple[str, ...]
    turn: int
    winner: int | None


class FourInARow(Rules[Position, int]):
    """The web template's rules, line for line."""

    style = (Number("attack", 1.0), Number("danger", -1.0))

    def start(self) -> Position:
        return Position((".",) * COLUMNS * ROWS, 0, None)

    def turn(self, state: Position) -> int:
        return state.turn

    def moves(self, state: Position) -> list[int]:
        return [x for x in (3, 2, 4, 1, 5, 0, 6) if state.board[x - COLUMNS] == "."]

    def play(self, state: Position, column: int) -> Position:
        board, cell, mark = state.board, column, "XO"[state.turn]
        while board[cell] != ".":
            cell += COLUMNS
        after = (*board[:cell], mark, *board[cell + 1 :])
        has_won = any(all(after[x] == mark for x in line) for line in LINES_THROUGH[cell])
        return Position(after, 1 - state.turn, state.turn if has_won else None)

    def outcome(self, state: Position) -> int | None:
        return End.DRAW if state.winner is None and "." not in state.board else state.winner

    def features(self, state: Position, seat: int) -> dict[str, float]:
        board, mark, attack, danger = state.board, "XO"[seat], 0, 0
        for line in LINES:
            mine = theirs = 0
            for cell in line:
                disc = board[cell]
                if disc == mark:
                    mine += 1
                elif disc != ".":
                    theirs += 1
            if not theirs:
                attack += mine * mine
            if not mine:
                danger += theirs * theirs
        return {"attack": attack, "danger": danger}


def in_python() -> list[float]:
    """As the scripts print: its nodes, and the seconds of each update that searched."""
    rules, nodes, times = FourInARow(), 0, list[float]()
    while len(times) < 2000:
        cpu, state = Opponent(rules, "ace", 10, seed=len(times)), rules.start()
        while rules.outcome(state) is None:
            began = time.perf_counter()
            move = cpu.update(state)
            times.append(time.perf_counter() - began)
            if move is not None and cpu.decision:
                state, nodes = rules.play(state, move), nodes + cpu.decision.nodes
        times = [each for each in times if each > 1e-4]
    return [nodes, *times]


def in_engine(engine: str, exported: dict[str, Any]) -> list[float]:
    limits, nodes = exported["characters"]["ace"]["levels"]["10.0"]["limits"], ENGINES[engine][1]
    limits |= {"nodes": nodes, "top_nodes": nodes, "nodes_per_frame": 1e9, "delay_frames": 0}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        scripts = Path(shutil.copytree(SCRIPTS, folder / "scripts"))
        for rules in TEMPLATES.glob("*/*/rules.*"):
            (folder / rules.name).write_text(rules.read_text().replace("addons/playertwo/", ""))
        csharp = (next(TEMPLATES.rglob("Rules.cs")), SCRIPTS / "Speed.cs")
        (scripts / "Speed.cs").write_text("".join(each.read_text() for each in csharp))
        (folder / "opponents.json").write_text(json.dumps(exported))
        command = command_for(engine, scripts, folder)
        printed = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True)
    return list(json.loads(next(x for x in printed.stdout.splitlines() if x.startswith("["))))


def speeds() -> None:
    heading(
        "Alpha-beta in slices of 2 ms",
        "Nodes a second",
        "Times Python",
        "An update: median, 99th percentile, worst",
    )
    exported = lab.export(FourInARow)
    runs: dict[str, list[list[float]]] = {
        "Python": [],
        **{name: [] for name, _ in ENGINES.values()},
    }
    for _ in range(3):
        runs["Python"].append(in_python())
        for engine, (name, _) in ENGINES.items():
            runs[name].append(in_engine(engine, exported))
    rates = {
        name: statistics.median(x[0] / sum(x[1:]) for x in each) for name, each in runs.items()
    }
    for name, rate in rates.items():
        times = [seconds for run in runs[name] for seconds in run[1:]]
        row(name, f"{rate:,.0f}", f"{rate / rates['Python']:.1f}", milliseconds(times))


def contest(folder: Path, **settings: Any) -> tuple[str, list[dict[str, float]]]:
    (folder / "contest.json").write_text(json.dumps({"seed": FRESH_SEED, **settings}))
    quickest = {**os.environ, "NODE_ENV": "production"}  # which turns boardgame.io's checks off
    played = json.loads(subprocess.check_output(["node", "rivals.js"], cwd=folder, env=quickest))
    scores = played["scores"]
    low, high = wilson(statistics.fmean(scores), len(scores))
    return f"{statistics.fmean(scores):.1%} ({100 * low:.1f}-{100 * high:.1f})", played["sides"]


def rivals() -> None:
    with new_project("four", "web") as game:
        folder = Path(game).with_name("four_web").absolute()
        shutil.copy(SCRIPTS / "rivals/rivals.js", folder)
        subprocess.run(["npm", "install", "--silent", BOARDGAME_IO], cwd=folder, check=True)
        levels = lab.export(game)["characters"]["ace"]["levels"]
        heading(
            "Against MCTSBot, 100 games",
            "Score",
            "Ours: ms a move, simulations a second",
            "MCTSBot's",
        )
        tree = {**levels["10.0"], "mind": "tree-search", "knobs": _tree_knobs()}
        for name, ours in {
            "Tree search, with no features": tree,
            "Alpha-beta": levels["10.0"],
        }.items():
            score, sides = contest(folder, row=ours, rival="mcts", games=100, milliseconds=40)
            paces = [
                f"{x['ms'] / x['moves']:.0f}, {1000 * x['simulations'] / x['ms']:,.0f}"
                for x in sides
            ]
            row(name, score, paces[0] if ours is tree else paces[0].partition(",")[0], paces[1])
        heading("Against a bot that looks two moves ahead and moves first, 60 games", "Score")
        row("Level 10", contest(folder, row=levels["10.0"], rival="twoAhead", games=60)[0])


def _tree_knobs() -> Any:
    class ByTree(FourInARow):
        search = "tree-search"

    return lab.export(ByTree)["characters"]["ace"]["levels"]["10.0"]["knobs"]


if __name__ == "__main__":
    speeds()
    rivals()
