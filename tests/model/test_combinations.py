"""Every pair of base classes, through every command: each works, or is refused in a sentence."""

import itertools
import textwrap
from pathlib import Path

import pytest

from playertwo import End, Rules
from playertwo.lab import check
from tests.commands import playertwo

# Two seats race to 4. Each base class adds or replaces what it asks for.
COMMON = """
    style = [Number("lead", 1.0)]
    def start(self): return {"at": [0, 0], "made": 0, "hands": [[0, 1], [2, 3]]}
    def turn(self, state): return state["made"] % 2
    def moves(self, state): return [1, 2]
    def play(self, state, step):
        state = copy.deepcopy(state)
        advance(state, step)
        return state
    def outcome(self, state):
        return None if max(state["at"]) < 4 else state["at"].index(max(state["at"]))
    def features(self, state, seat): return {"lead": state["at"][seat] - state["at"][1 - seat]}
"""
KERNEL = """
    state_size, max_moves = 3, 2
    style, feature_names = [], []
    def start(self): return self.new_state()
    features = CompiledRules.features
    moves, play, outcome = KIND.moves, KIND.play, KIND.outcome
    turn = KIND.turn
"""
MEMBERS = {
    "MutableRules": """
    def make(self, state, step): advance(state, step)
    play = MutableRules.play
    """,
    "HiddenRules": """
    def view(self, state, seat): return {**copy.deepcopy(state), "hands": None}
    def deal(self, view, seat, random):
        return {**copy.deepcopy(view), "hands": [[random.randrange(4)], []]}
    """,
    "CardRules": """
    deck, piles = [0, 1, 2, 3], {"hands[seat]": "owner"}
    def set_up(self, deck): return {"at": [0, 0], "made": 0, "hands": [deck[:2], deck[2:]]}
    start, view, deal = CardRules.start, CardRules.view, CardRules.deal
    """,
    "SimultaneousRules": """
    def moves(self, state, seat): return [1, 2]
    turn = SimultaneousRules.turn
    """,
    "RealTimeRules": """
    seconds_limit = 2
    def tick(self, state, pads, luck):
        for seat in (0, 1): state["at"][seat] += (pads[seat] == Buttons.RIGHT) / 4
    moves, play, turn = RealTimeRules.moves, RealTimeRules.play, RealTimeRules.turn
    """,
    "CompiledRules": KERNEL.replace("KIND", "CompiledRules")
    + "    kernel = Kernel(two_moves, step_on, first_home, turn=mover, points=distance)",
    "Points": """
    def points(self, state, seat): return state["at"][seat]
    """,
    "Safeguards": """
    def adjust(self, state, style): return style
    def fallback(self, state, moves): return moves[0]
    """,
    "Copying": """
    def copy(self, state): return copy.deepcopy(state)
    """,
    "ActionRules": """
    def step(self, match, keys): pass
    def board(self, match, seat): return match
    def decision(self, board): return 0
    def pose(self, board): return 0
    """,
}
HELPERS = """
import copy
from playertwo import *

def advance(state, steps):
    each = enumerate(steps) if isinstance(steps, tuple) else [(state["made"] % 2, steps)]
    for seat, step in each:
        state["at"][seat] += step
    state["made"] += 1

def two_moves(state, out):
    out[0], out[1] = 1, 2
    return 2
def step_on(state, step):
    state[state[2] % 2] += step
    state[2] += 1
def first_home(state): return 0 if state[0] >= 4 else 1 if state[1] >= 4 else None
def mover(state): return state[2] % 2
def distance(state, seat): return state[seat]
"""
HERE = "--jobs 1 --timeout 0"
COMMANDS = [
    "check game.py --games 1",
    "list game.py",
    "explain game.py ace@2 start",
    f"match game.py ace@2 random --games 1 {HERE} --replays kept",
    f"tournament game.py ace@1 random --games 2 {HERE}",
    "export game.py --out out.json",
    f"audit game.py ace --only seats --levels 1 --games 2 {HERE}",
    f"tune game.py ace@1 --generations 1 --population 4 --games 2 --check-games 4 {HERE}",
    "calibrate game.py --check",
]
NOTHING_TO_DO = (
    "Too few games to tell. The audit",
    "has no calibration",
    "no weights",
    "cannot be exported",
)
REFUSED = {
    *(("ActionRules", other) for other in MEMBERS if other not in ("ActionRules", "Copying")),
    *(("RealTimeRules", x) for x in ("HiddenRules", "CardRules", "SimultaneousRules")),
    *(("CompiledRules", x) for x in MEMBERS if x.endswith("Rules")),
    ("RealTimeRules", "MutableRules"),
    ("SimultaneousRules", "Safeguards"),
}
# ActionRules with Copying needs a game of pieces, and is in the sandbox's tests.
PAIRS = [x for x in itertools.combinations(MEMBERS, 2) if x != ("Copying", "ActionRules")]


@pytest.mark.filterwarnings("ignore:overflow")  # of a hash, when it is not compiled
@pytest.mark.parametrize("pair", PAIRS, ids="+".join)
def test_a_pair_works_in_every_command_or_is_refused_by_each(pair, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    bases = pair[::-1] if pair == ("HiddenRules", "CardRules") else pair
    bases += ("Rules",) * (not any(base.endswith("Rules") for base in pair))
    body = "".join(textwrap.dedent(text) + "\n" for text in (COMMON, *map(MEMBERS.get, pair)))
    source = f"{HELPERS}\nclass Race({', '.join(bases)}):\n{textwrap.indent(body, '    ')}"
    Path("game.py").write_text(source)
    Path("dial.toml").write_text(
        "[limits]\nnodes = { hardest = 12, easiest = 4 }\n[max]\nnodes = 12"
    )
    for line in COMMANDS:
        ran = playertwo(line, status=None)
        said = ran.out + ran.err
        assert "Traceback" not in said and "File " not in said, line
        if pair in REFUSED or pair[::-1] in REFUSED:
            assert ran.status and "cannot be both" in said, line
        else:
            assert ran.status == 0 or any(text in said for text in NOTHING_TO_DO), said


class Coins(Rules):
    def start(self):
        return (3, 9, 1, 2), (0, 0)

    def turn(self, state):
        return len(state[0]) % 2

    def moves(self, state):
        return [0, -1]

    def play(self, state, end):
        row, sums = list(state[0]), list(state[1])
        sums[self.turn(state)] += row.pop(end)
        return tuple(row), tuple(sums)

    def outcome(self, state):
        return None if state[0] else End.DRAW


def faults_with(**members):
    return [str(fault) for fault in check(type("Mine", (Coins,), members), games=1)]


@pytest.mark.parametrize(
    ("base", "members"),
    [
        ("Points", {"points": lambda self, state, seat: state[1][seat]}),
        ("HiddenRules", {"view": lambda self, s, seat: s, "deal": lambda self, v, seat, r: v}),
        ("CardRules", {"piles": {"hands[seat]": "owner"}, "set_up": lambda self, deck: deck}),
        ("Safeguards", {"adjust": lambda self, state, style: style}),
        ("Safeguards", {"fallback": lambda self, state, moves: None}),
        ("Copying", {"unchanging": ["row"]}),
    ],
)
def test_check_names_a_forgotten_base_class(base, members):
    [fault] = faults_with(**members)
    assert f"add {base} to its base classes" in fault


def test_a_game_s_own_helpers_of_the_same_names_are_left_alone():
    def outcome(self, state):
        return None if state[0] else int(self.points(state, 1) > self.points(state, 0))

    assert faults_with(points=lambda self, state, seat: state[1][seat], outcome=outcome) == []
    assert faults_with(view=lambda self, state, seat: "a camera") == []
    assert faults_with(view=lambda self, zoom: 1, deal=lambda self, count: []) == []


@pytest.mark.parametrize("hook", ["forcing_moves", "known_wins", "follow_ups"])
def test_check_names_a_hook_that_the_search_never_calls(hook):
    written = {"follow_ups": lambda self, state, last: [0]}.get(hook, lambda self, state: {})
    [fault] = faults_with(**{hook: written})
    assert f"{hook}() is never called by the tree-search search" in fault
