import itertools
import json

import pytest

from playertwo import Buttons, Opponent, rank_moves
from playertwo.core.score import DECISIVE
from playertwo.games.pills import Pills, bottle, metrics
from playertwo.games.pills.capsule import pack, unpack
from playertwo.games.pills.seat import Phase
from tests.commands import playertwo
from tests.pills.helpers import LETTERS, RULES, arrange, capsule, from_board, hold, ram, wait_for
from tests.reference.records import records

pytestmark = pytest.mark.reference


def same_bottle(state, board):
    """Compares the running totals too, with those of a bottle built from nothing."""
    return state[: bottle.SIZE].tolist() == from_board(board)[: bottle.SIZE].tolist()


def test_levels():
    for case in records("pills/levels.jsonl"):
        game = Pills(case["seed"], 1, {"level": case["level"]})
        board = {"colors": case["viruses"], "shapes": ["." * 8] * 16}
        assert same_bottle(game.bottles[0], board), case["id"]
        table = game.capsules.tolist()
        assert table[1:] + table[:1] == list(map(capsule, case["capsules"])), case["id"]
        assert game.next_seed == case["seed_after"], case["id"]


def test_positions():
    classic = Opponent(Pills, "classic")
    for case in records("pills/positions.jsonl"):
        state = from_board(case["board"], case["current"], case["next"])
        assert list(metrics(state)) == case["metrics"], case["id"]
        assert list(RULES.features(state, 0).values()) == case["metrics"], case["id"]
        ranking = rank_moves(RULES, state)
        assert [list(unpack(move)) for move in ranking.moves] == case["locks"], case["id"]
        values = [value if value > -DECISIVE else None for value in ranking.values]
        assert values == case["values"], case["id"]
        open_ones = [m for m, value in zip(ranking.moves, values, strict=True) if value is not None]
        leaves = sum(len(RULES.moves(RULES.play(state, move))) for move in open_ones)
        assert leaves == case["leaves"], case["id"]
        if case["choice"] is not None:
            move = classic.decide(state).move
            assert list(unpack(move)) == case["choice"], case["id"]
            assert max(ranking.values) == case["best"], case["id"]
            assert same_bottle(RULES.play(state, move), case["after"]), case["id"]
        elif case["locks"]:
            assert unpack(classic.decide(state).move)[::2] == (3, 0), case["id"]


def test_cascades_in_a_search():
    for case in records("pills/cascades.jsonl"):
        after = RULES.play_listed(from_board(case["board"], case["capsule"]), pack(*case["place"]))
        assert same_bottle(after, case["after"]), case["id"]


def test_cascades_in_the_game_with_their_timing_and_colours():
    for case in records("pills/cascades.jsonl"):
        game = Pills(2, 1)
        arrange(game, from_board(case["board"], case["capsule"]))
        wait_for(game, Phase.FALLING)
        me = game.players.array[0]
        me.viruses += 1  # so that the cascade is played out even if it takes the last virus
        me.x, me.y, me.o = case["place"]
        wait_for(game, Phase.RESET)
        locked = game.frame
        wait_for(game, Phase.THROW)
        assert same_bottle(game.bottles[0], case["after"]), case["id"]
        rounds = sum(20 + 16 * each["fall"] for each in case["rounds"])
        assert game.frame - locked == max(4, case["place"][1] + 1) + rounds + 7, case["id"]
        lines = "".join(each["lines"] for each in case["rounds"])
        assert me.lines_cleared == len(lines), case["id"]
        slots = [LETTERS[me.attack_colours >> 2 * slot & 3] for slot in range(min(4, len(lines)))]
        assert "".join(slots) == lines[:4], case["id"]


def test_frames():
    for case in records("pills/frames.jsonl"):
        game = Pills(case["seed"], 1, {"level": case["level"], "speed": case["speed"]})
        game.first_counter = case["counter"]
        changes = {change["frame"]: change for change in case["changes"]}
        cells, expected = ram(game), None
        pads = itertools.chain.from_iterable([held] * count for held, count in case["held"])
        for frame in range(case["frames"]):
            hold(game, Buttons(next(pads, 0)))
            expected = changes.get(frame, {}).get("capsule", expected)
            for index, byte in changes.get(frame, {}).get("cells", []):
                cells[index] = byte
            me = game.players[0]
            assert [me.number, me.x, me.y, me.o] == expected, (case["id"], frame)
            assert ram(game) == cells, (case["id"], frame)


def test_baseline_through_the_command_line():
    cases = sorted(records("pills/baseline.jsonl"), key=lambda case: case["level"])
    for level, group in itertools.groupby(cases, key=lambda case: case["level"]):
        group = list(group)
        seeds = ",".join(str(case["seed"]) for case in group)
        settings = f"--set level={level} --set control=instant --jobs 1 --json"
        games = json.loads(playertwo(f"match pills classic --seeds {seeds} {settings}").out)[
            "games"
        ]
        for case, game in zip(group, games, strict=True):
            stats = game["stats"][0]
            assert game["seed"] == case["seed"]
            assert (game["winner"] == 0) == (case["outcome"] == "clear"), case["id"]
            assert stats["capsules"] == case["capsules"], case["id"]
            assert stats["viruses_left"] == case["viruses_left"], case["id"]
