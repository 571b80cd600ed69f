import pytest

from playertwo import Opponent
from playertwo.games.cars import Cars, classic, ticks
from playertwo.games.cars.state import BALL, CAR, LIVE, SCORED, TURN
from tests.reference.records import records, reference

pytestmark = pytest.mark.reference


def game_in(words):
    game = Cars(0, 2, {"kickoff": "original"})
    game.state[: len(words)] = words
    return game


def check_tick(game, case, where):
    game.step([ticks.from_console(byte) for byte in case["in"]])
    assert game.state[: len(case["s"])].tolist() == case["s"], where
    assert (game.outcome and game.outcome.winner) == case.get("winner"), where


def test_traces_and_the_cpu_s_part_in_them():
    paths = sorted(reference("cars/traces").glob("*.jsonl"))
    assert paths
    for path in paths:
        header, *cases = records(f"cars/traces/{path.name}")
        game, cpu = game_in(header["start"]), Opponent(Cars, "classic")
        for number, case in enumerate(cases):
            pad = cpu.update(game.view(1))
            if header["car1"] == "cpu" and game.state[LIVE] and not game.state[SCORED]:
                assert ticks.to_console(pad) == case["in"][1], (path.name, number)
            check_tick(game, case, (path.name, number))


def test_single_steps():
    for case in records("cars/steps.jsonl"):
        check_tick(game_in(case["from"]), case, case)


def test_decisions():
    cpu = Opponent(Cars.rules, "classic", seat=1)
    for case in records("cars/cpu_decisions.jsonl"):
        state = Cars.rules.start()
        state[[CAR, CAR + 1, CAR + TURN]], state[BALL : BALL + 4] = case["car"], case["ball"]
        assert list(classic.predict(tuple(case["ball"]), 5)) == case["predicted"], case
        assert ticks.to_console(cpu.decide(state).move) == case["pad"], case
