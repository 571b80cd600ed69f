"""A `classic` decision on level 20, and a whole capsule of `match`, against the Java original."""

import contextlib
import io
import json
import time

from benchmarks.common import FRESH_SEED, heading, row, side_by_side, yardstick
from playertwo import Array, Opponent
from playertwo.cli import main as command
from playertwo.games.pills import Pills

# The original's mean on OpenJDK 17, and the yardstick's time on the machine that measured it.
JAVA_SECONDS, JAVA_YARDSTICK = 2.6e-3, 0.41
POSITIONS = 3000


def positions(cpu: Opponent) -> list[Array]:
    found: list[Array] = []
    while len(found) < POSITIONS:
        game = Pills(Pills.nth_seed(FRESH_SEED, len(found)), 1, {"level": 20, "control": "instant"})
        while not game.outcome:
            if game.turn(0) is None:
                game.run([bytes(1000)])
            else:
                found.append(game.view(0).position)
                game.step([cpu.decide(found[-1]).move])
    return found[:POSITIONS]


def match(control: str) -> int:
    """Returns the capsules played."""
    line = f"match pills classic --games 200 --jobs 1 --json --set level=20 --set control={control}"
    with contextlib.redirect_stdout(io.StringIO()) as out:
        command(line.split())
    return sum(game["stats"][0]["capsules"] for game in json.loads(out.getvalue())["games"])


def main() -> None:
    cpu = Opponent(Pills, "classic", slice_ms=None)
    states = positions(cpu)
    counts = {"decision": POSITIONS, "instant": match("instant"), "pad": match("pad")}
    times = side_by_side(
        5,
        time.perf_counter,
        yardstick=yardstick,
        decision=lambda: [cpu.decide(state).move for state in states],
        instant=lambda: match("instant"),
        pad=lambda: match("pad"),
    )
    scale = times["yardstick"] / JAVA_YARDSTICK
    print(f"The yardstick took {times['yardstick']:.2f} s.")
    heading("Level 20", "Time", "Java's 2.6 ms over it", "The same, scaled by the yardstick")
    labels = ("A decision", "A capsule of `match`, instant", "A capsule of `match`, by pad")
    for label, (name, count) in zip(labels, counts.items(), strict=True):
        each = times[name] / count
        row(label, f"{each * 1e6:.0f} µs", *(f"{JAVA_SECONDS * s / each:.0f}" for s in (1, scale)))


if __name__ == "__main__":
    main()
