"""A turn of several actions is one decision, and no level looks stupid in it."""

import copy
import pickle

import pytest

from benchmarks.skirmish import END, Skirmish, WithNoBot
from playertwo import End, Number, Opponent, Rules
from playertwo.core.loading import find_game
from playertwo.core.model import model_of
from playertwo.opponent import slicer
from playertwo.search.catalogue import search_for
from tests.matches import frame_by_frame, headless, inputs_of, seat_all


class Gate(Rules):
    """Two actions a turn. The second player wins by 5 and 5, unless the first has played a 3."""

    style = (Number("taste", 1.0),)

    def start(self):
        return ()

    def turn(self, made):
        return len(made) // 2 % 2

    def moves(self, made):
        return list(range(8))

    def play(self, made, action):
        return (*made, action)

    def outcome(self, made):
        if made[2:4] == (5, 5) and 3 not in made[:2]:
            return 1
        return End.DRAW if len(made) == 8 else None

    def features(self, made, seat):
        return {"taste": 0.1 * (made[-1] % 3) * (1 - 2 * seat) if made else 0}


class Volley(Rules):
    """A state is both healths, whose turn, who has yet to shoot, and if a shot is in the air."""

    style = (Number("lead", 1.0),)

    def start(self):
        return (20, 20), 0, "abcd", False

    def turn(self, state):
        return state[1]

    def moves(self, state):
        return ["hit", "miss"] if state[3] else [*state[2], "end"]

    def odds(self, state):
        return [3, 1] if state[3] else []

    def play(self, state, move):
        health, side, ready, _ = state
        if move == "end":
            return health, 1 - side, "abcd", False
        if move in ("hit", "miss"):
            hurt = tuple(x - (move == "hit" and seat != side) for seat, x in enumerate(health))
            return hurt, side, ready, False
        return health, side, ready.replace(move, ""), True

    def outcome(self, state):
        return state[0].index(max(state[0])) if min(state[0]) <= 0 else None

    def features(self, state, seat):
        return {"lead": state[0][seat] - state[0][1 - seat]}


class Orchard(Rules):
    """A state is the picker's row, whether the apple is picked, and whose turn. The rival waits."""

    style = (Number("apple", 1.0),)
    rows = 4

    def turn(self, state):
        return state[2]

    def moves(self, state):
        return ["wait"] if state[2] else ["south", "wait", "north"]

    def play(self, state, move):
        row = max(0, min(self.rows, state[0] + {"south": -1, "wait": 0, "north": 1}[move]))
        return row, state[1] or row == self.rows, 1 - state[2]

    def features(self, state, seat):
        return {"apple": state[1] * (1 - 2 * seat)}


def by(search, kind, **more):
    return type(kind.__name__, (kind,), {"search": search, **more})()


@pytest.mark.parametrize("search", ["alpha-beta", "tree-search", "turn-plans"])
def test_a_threat_of_two_actions_is_blocked(search):
    rules = by(search, Gate)
    moves = [Opponent(rules, level=7, seed=seed).decide((0,)).move for seed in range(20)]
    assert moves.count(3) >= 18


@pytest.mark.parametrize("search", ["alpha-beta", "tree-search", "turn-plans"])
def test_a_low_level_never_ends_its_turn_with_a_free_gain_unused(search):
    rules = by(search, Volley)
    for seed in range(6):
        for ready in ("abcd", "cd", "d"):
            state = ((20, 20), 0, ready, False)
            assert Opponent(rules, level=2, seed=seed).decide(state).move != "end"


@pytest.mark.parametrize("search", ["alpha-beta", "tree-search", "turn-plans"])
@pytest.mark.parametrize("rows", [2, 25])
def test_it_heads_for_a_gain_at_any_distance(search, rows):
    rules, state = by(search, Orchard, rows=rows), (0, False, 0)
    cpu = Opponent(rules, level=4, seed=rows)
    for _ in range(rows):
        state = rules.play(rules.play(state, cpu.decide(state).move), "wait")
    assert state[1]


def test_wide_turns_are_planned_even_with_no_bot():
    assert search_for(model_of(WithNoBot())).name == "turn-plans"


def waits_in_a_turn(rules, level):
    """The frames before each action of the first turn, with how many moves were legal."""
    cpu, state, waits = Opponent(rules, level=level, slice_ms=None), rules.start(), []
    while rules.turn(state) == 0:
        if rules.odds(state):
            state = rules.play(state, "hit")
            continue
        frames, move = next((f, m) for f in range(999) if (m := cpu.update(state)) is not None)
        waits.append((frames, len(rules.moves(state))))
        state = rules.play(state, move)
    return waits


def test_the_wait_is_paid_once_with_a_beat_between_actions_and_none_before_a_forced_one():
    (first, _), *between, last = waits_in_a_turn(Volley(), 2)
    assert len(between) == 3 and last == (0, 1)
    assert all(0 < frames < first / 2 for frames, _ in between)


def test_slicing_changes_no_match():
    kind, specs = find_game(Skirmish), ["ace@3", "bot@5"]
    live = frame_by_frame(kind, 5, seat_all(kind, specs, slice_ms=50))
    assert inputs_of(live) == inputs_of(headless(kind, 5, specs))


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda cpu: pickle.loads(pickle.dumps(cpu))])
def test_a_copy_made_in_mid_turn_finishes_that_turn_alike(clone):
    def finish(cpu, board):
        made = []
        while END not in made:
            if (move := cpu.update(board)) is not None:
                made.append(move)
                board.do(move)
        return made

    cpu, board = Opponent(Skirmish(), level=6, slice_ms=None), Skirmish().start()
    board.do(next(move for _ in range(999) if (move := cpu.update(board))))
    assert finish(clone(cpu), copy.deepcopy(board)) == finish(cpu, board)


def test_a_slow_game_that_was_never_measured_is_cut_short_with_advice(monkeypatch):
    class Slow(Rules):
        seconds = 0.0

        def turn(self, state):
            return len(state) % 2

        def moves(self, state):
            return range(6)

        def play(self, state, move):
            self.seconds += 0.001
            return (*state, move)

        def outcome(self, state):
            return sum(state) % 2 if len(state) > 30 else None

    rules = Slow()
    monkeypatch.setattr(slicer, "perf_counter", lambda: rules.seconds)
    cpu = Opponent(rules, level=10)
    with pytest.warns(UserWarning, match="playertwo speed"):
        frames = next(frame for frame in range(9999) if cpu.update(()) is not None)
    assert 240 <= frames <= 300 and cpu.late == 1
