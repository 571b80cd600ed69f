"""Messages as engines' own JSON libraries write them."""

import contextlib
import sys
from pathlib import Path

import pytest

from playertwo import RulesError, lab
from playertwo.bridges.program.messages import read_hello, read_result
from playertwo.core.loading import find_game

CLEAN = {
    "protocol": 1,
    "seats": 2,
    "knobs": [
        {"name": "aim", "low": 0.1, "high": 1, "easiest": 0.1, "hardest": 0.9},
        {"name": "aggression", "low": 0, "high": 1, "default": 0.5},
        {"name": "lean", "default": 2},
        {"name": "reach", "low": 1, "default": 3},
        {"name": "debt", "high": -1, "default": -3},
        {"name": "range", "low": 2, "high": 4},
    ],
    "options": [{"name": "wind", "default": 3}, {"name": "map", "default": ""}],
}


def test_unity_writes_every_field_whether_it_is_set_or_not():
    numbers = dict.fromkeys(("low", "high", "default"), 0) | {"help": "", "whole": False}
    knob = {**numbers, "easiest": 0, "hardest": 0, "scale": ""}
    unity = {
        **CLEAN,
        **{"name": "", "about": "", "search": "", "fps": 0, "signals": [], "baselines": []},
        "knobs": [knob | each for each in CLEAN["knobs"]],
        "options": [numbers | {"choices": []} | each for each in CLEAN["options"]],
    }
    assert read_hello(unity) == read_hello(CLEAN)
    assert [skill.number.name for skill in read_hello(unity)["skills"]] == ["aim"]


@pytest.mark.parametrize("empty", [[], {}])
def test_lua_writes_an_empty_table_either_way(empty):
    lists = dict.fromkeys(("signals", "baselines"), empty)
    assert read_hello(CLEAN | lists) == read_hello(CLEAN)
    result = {"id": 1, "winner": 0}
    assert read_result(result | {"stats": empty}, 1, 2).stats == [{}, {}]
    assert list(read_result(result | {"stats": [{"kills": 1}, empty]}, 1, 2).stats) == [
        {"kills": 1},
        {},
    ]


@pytest.mark.parametrize("draw", [{}, {"winner": None}, {"winner": -1}, {"winner": False}])
def test_a_draw_needs_no_null(draw):
    report = read_result({"id": 1, "reason": "", **draw}, 1, 2)
    assert (report.winner, report.reason) == (None, "draw")


PROGRAM = """
import json, sys
print(json.dumps({"type": "hello", "protocol": 1, "seats": 2}), flush=True)
for match in map(json.loads, sys.stdin):
    print(json.dumps({"type": "result", "id": match["id"], **(%s)}), flush=True)
"""


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ('{"Winner": 0}', "lower case"),
        ('{"winnerSeat": 0}', "'winnerSeat' is not read"),
        ('{"winner_hp": 0} | ({"winner": 1} if match["seed"] % 3 else {})', None),
        ('{"reason": "stalemate"}', None),
    ],
)
def test_a_misnamed_winner_does_not_pass_for_a_run_of_draws(tmp_path, monkeypatch, fields, cause):
    monkeypatch.chdir(tmp_path)
    Path("main.py").write_text(PROGRAM % fields)
    line = f"game = from_program({[sys.executable, 'main.py']})"
    Path("game.py").write_text(f"from playertwo.bridges import from_program\n{line}")
    game = find_game("game.py").rules
    try:
        with pytest.raises(RulesError, match=cause) if cause else contextlib.nullcontext():
            assert lab.play_match(game, ["ace", "ace"], games=30).score == 0.5
    finally:
        game.stop()
