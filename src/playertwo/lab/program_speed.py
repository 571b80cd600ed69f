"""Timing the search of a runtime that the lab reaches through a program."""

import time
from typing import Any

from playertwo.core.external import ExternalGame
from playertwo.lab.exporting.rows import row_of
from playertwo.opponent.character import Character
from playertwo.opponent.game_info import info_of

#: Matches get larger budgets until two have taken this long. The earlier ones warm up any compiler.
_LONG_ENOUGH_SECONDS = 0.4
_BUDGETS = [30 * 3**step for step in range(9)]


def nodes_a_second(kind: type[ExternalGame], searcher: Character) -> float:
    row, seats, speed = row_of(info_of(kind), searcher, 10.0), max(kind.seat_counts), 0.0
    long_ones = 0
    for seed, nodes in enumerate(_BUDGETS):
        limits = {**row["limits"], "nodes": nodes, "top_nodes": nodes, "nodes_per_frame": nodes}
        players: list[dict[str, Any]] = [
            {**row, "limits": limits, "moods": [], "seed": seat} for seat in range(seats)
        ]
        began = time.perf_counter()
        report = kind.rules.play_match(seed, kind.resolve({}, seats), players, bool)
        seconds = time.perf_counter() - began
        speed = max(speed, sum(stats.get("nodes", 0) for stats in report.stats) / seconds)
        long_ones += seconds > _LONG_ENOUGH_SECONDS
        if long_ones == 2:
            break
    return speed
