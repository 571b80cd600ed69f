"""A runtime reads each shape of state as the learner did, or else `export` refuses it."""

import dataclasses
import enum
import json
import subprocess

import numpy as np
import pytest

from playertwo import Character, InputError, Opponent
from playertwo.lab.exporting.learned import exported_learned
from playertwo.lab.exporting.rows import row_of
from playertwo.opponent.game_info import info_of
from tests.learning import games
from tests.learning.helpers import learned_for
from tests.runtimes.engines import command_for, needs

#: A state is a move that has been made, or -1 before any.
SCRIPT = """
import { readFileSync } from "node:fs";
import { Opponent } from "./playertwo.js";
const { row, seen } = JSON.parse(readFileSync("case.json"));
const rules = {
  turn: (state) => (state < 0 ? 0 : 1),
  moves: () => [...seen.keys()].slice(0, -1),
  play: (state, move) => move,
  outcome: () => null,
  observation: (state) => seen.at(state),
};
console.log(JSON.stringify(new Opponent(rules, row).decide(-1).values));
"""
REFUSED = ("planes first", "planes last")


def as_data(value):
    if isinstance(value, enum.Enum):
        return value.name
    if isinstance(value, np.ndarray):
        return value.tolist()
    return sorted(value) if isinstance(value, set | frozenset) else vars(value)


@needs("node")
@pytest.mark.parametrize("shape", [x for x in games.SHAPES if x != "objects that know their table"])
def test_it_gives_the_same_values(shape, tmp_path):
    rules = games.Shown(shape)
    learned = learned_for(rules, 100)
    if shape in REFUSED:
        with pytest.raises(InputError, match="which no runtime can"):
            exported_learned(learned)
        return
    character = dataclasses.replace(Character("short", style={"depth": 1}), learned=learned)
    state = rules.start()
    for column in (0, 1, 1, 3):
        state = rules.play(state, column)
    row = {**row_of(info_of(rules), character, "max"), "learned": exported_learned(learned)}
    states = [*(rules.play(state, move) for move in rules.moves(state)), state]
    seen = [rules.observation(each, 0) for each in states]
    seen = [list(each) if isinstance(each, bytes) else each for each in seen]
    seen = [list(each.items()) for each in seen] if shape == "dict of places" else seen
    (tmp_path / "case.json").write_text(json.dumps({"row": row, "seen": seen}, default=as_data))
    (tmp_path / "scripts").mkdir()
    (tmp_path / "scripts/judge.js").write_text(SCRIPT)
    command = command_for("node", tmp_path / "scripts", tmp_path)
    wanted = Opponent(rules, character, "max").decide(state).ranking.values
    assert len(set(wanted)) > 2
    assert json.loads(subprocess.check_output(command, cwd=tmp_path)) == pytest.approx(wanted)
