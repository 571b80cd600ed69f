"""What a learned evaluation costs in play: nodes a second, and an opponent's share of a frame."""

import dataclasses

from benchmarks.common import FRESH_SEED, RUNNER, frame_loop, heading, milliseconds, row, seconds
from benchmarks.own_loop import Loop
from examples.connect_four import compiled, connect_four
from playertwo import Character, Opponent, Rules, lab
from playertwo.opponent.character import ACE

FRAMES = 600


def nodes_a_second(rules: Rules, character: Character, decisions: int = 8) -> float:
    cpu, state = Opponent(rules, character, "max", seed=FRESH_SEED), rules.start()
    cpu.decide(state)  # which may compile
    made = []
    taken = 0.0
    for _ in range(decisions):
        state = rules.play(state, made[-1].move if made else 3)
        taken += seconds(lambda now=state: made.append(cpu.decide(now)))
    return sum(decision.nodes for decision in made) / taken


def frame_times(rules: Rules, character: Character) -> tuple[str, int]:
    loop = Loop(2)
    loop.rules, loop.cpu, loop.board = rules, Opponent(rules, character, "max"), rules.start()
    times, dropped = frame_loop(loop.frame, FRAMES)
    return milliseconds(times), dropped


def main() -> None:
    columns = (
        "Thousand nodes a second",
        "`update`: median, 99th percentile, worst",
        "Frames dropped",
    )
    heading("Connect Four at `max`", *columns)
    for name, rules in (
        ("Plain", connect_four.ConnectFour()),
        ("Compiled", compiled.ConnectFour()),
    ):
        learned = lab.learn(rules, minutes=0.25, seed=FRESH_SEED, fresh=True, runner=RUNNER).learned
        for label, character in (
            ("features", ACE),
            ("learned", dataclasses.replace(ACE, learned=learned)),
        ):
            speed = f"{nodes_a_second(rules, character) / 1000:,.0f}"
            row(f"{name} rules, {label}", speed, *frame_times(rules, character))


if __name__ == "__main__":
    main()
