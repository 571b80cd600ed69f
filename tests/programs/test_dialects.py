"""Messages as engines' own JSON libraries write them."""

import pytest

from playertwo import InputError
from playertwo.bridges.program.messages import read_hello, read_result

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


@pytest.mark.parametrize("key", ["Winner", "winer", "winners"])
def test_a_misspelt_winner_is_no_draw(key):
    with pytest.raises(InputError, match=f"'{key}' is not read"):
        read_result({"id": 1, key: 0}, 1, 2)
