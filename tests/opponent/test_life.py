"""An opponent from frame to frame: turns, dropped decisions, new matches and saved games."""

import copy
import itertools
import pickle
import warnings

import pytest

from examples.connect_four import compiled
from examples.connect_four.connect_four import ConnectFour
from examples.pig import Pig, Table
from examples.pong import Pong
from playertwo import Buttons, InputError, Opponent, RealTimeRules, Rules, read_character
from playertwo.core.loading import find_game
from playertwo.opponent import slicer
from tests.model import races

MOODY = """
[moods.first]
when = "level > 0"
once = true
[moods.tired]
when = "decisions >= 2"
"""


class Heap(Rules):
    """(sticks, seat, clock)"""

    def start(self):
        return 40, 0, 0

    def turn(self, state):
        return state[1]

    def moves(self, state):
        return [take for take in range(1, 5) if take <= state[0]]

    def play(self, state, take):
        return state[0] - take, 1 - state[1], state[2]

    def outcome(self, state):
        return 1 - state[1] if state[0] == 0 else None


@pytest.fixture
def moody(tmp_path):
    (tmp_path / "moody.toml").write_text(MOODY)
    return lambda rules, **options: Opponent(
        rules, read_character(tmp_path / "moody.toml", rules), 4, seed=5, **options
    )


@pytest.fixture
def few_nodes_a_frame(monkeypatch):
    """A machine that just keeps up, the same on every run."""
    monkeypatch.setattr(slicer.Slicer, "run", lambda self, search: search.run(200))


def play(cpu, rules, state, moves, person=None, shows_every_turn=True):
    """(move, mood, frames) of the opponent's next moves. A person makes the `person`-th move."""
    made = []
    while len(made) < moves and rules.outcome(state) is None:
        if person is not None and rules.turn(state) == 0:
            assert not shows_every_turn or cpu.update(state) is None
            state = rules.play(state, rules.moves(state)[person])
            continue
        frames, move = next((f, m) for f in range(999) if (m := cpu.update(state)) is not None)
        made.append((move, cpu.decision.mood, frames))
        state = rules.play(state, move)
    return made


def test_a_numbered_turn_gets_one_move_whatever_the_clock_does():
    cpu, quiet = (Opponent(Heap(), level=5, slice_ms=None) for _ in range(2))
    ticking = [cpu.update((10, 0, frame), turn=0) for frame in range(300)]
    still = [quiet.update((10, 0, 0)) for _ in range(300)]
    due = next(frame for frame, move in enumerate(still) if move)
    assert ticking == [*still[: due + 1], *[None] * (299 - due)]
    assert any(cpu.update((7, 1, frame), turn=1) for frame in range(300))


def test_a_number_that_covers_both_seats_turns_still_gets_a_move():
    cpu = Opponent(Heap(), level=5, seat=1)
    assert not any(cpu.update((10, 0, frame), turn="round 1") for frame in range(100))
    assert any(cpu.update((9, 1, frame), turn="round 1") for frame in range(300))


def test_a_numbered_turn_s_move_holds_the_live_pieces():
    rules = races.Unmaking()
    cpu, board = Opponent(rules, level=5), rules.start()
    for board.clock in range(300):
        if move := cpu.update(board, turn=0):
            break
    assert any(move[0] is pawn for pawn in board.pawns)


@pytest.mark.parametrize("period", [1, 7, 50])
def test_a_restless_state_gets_a_move_for_the_present_state_and_the_remedy(period):
    cpu = Opponent(Heap(), level=1)
    with pytest.warns(UserWarning, match=r"update\(state, turn="):
        frame = next(f for f in range(600) if cpu.update((10, 0, f // period)))
    assert (cpu.decision.position, cpu.late) == ((10, 0, frame // period), 1)


def test_a_clock_is_no_trouble_while_the_person_thinks():
    cpu = Opponent(Heap(), level=1, seat=1)
    with warnings.catch_warnings(action="error"):
        assert not any(cpu.update((10, 0, frame)) for frame in range(600))


def test_turn_is_refused_where_it_means_nothing():
    with pytest.raises(InputError, match="no turns"):
        Opponent(Pong()).update(Pong().start(), turn=1)
    game = find_game(Heap)(0)
    with pytest.raises(InputError, match="leave `turn` out"):
        Opponent(game).update(game.view(0), turn=1)


@pytest.mark.parametrize("frames", [1, 5, 30])
@pytest.mark.parametrize("rules", [Heap(), ConnectFour()])
def test_a_dropped_decision_leaves_no_trace(moody, few_nodes_a_frame, rules, frames):
    first, second = (rules.parse_position(move) for move in "12")
    # The pace varies with the match's clock, so the other sits out as many of the person's frames.
    cpu, idle = moody(rules, seat=1), moody(rules, seat=1)
    person_s_turn = rules.play(first, rules.moves(first)[0])
    for _ in range(frames):
        assert cpu.update(first) is None
        assert idle.update(person_s_turn) is None
    cpu.cancel()
    assert cpu.decision is None
    assert play(cpu, rules, second, 5, -1) == play(idle, rules, second, 5, -1)


@pytest.mark.parametrize("moves", [3, 99])
@pytest.mark.parametrize("shows_every_turn", [True, False])
def test_starting_again_is_a_new_match(moody, few_nodes_a_frame, moves, shows_every_turn):
    rules = Heap()
    cpu = moody(rules, seat=1)
    play(cpu, rules, rules.start(), moves, 0, shows_every_turn)
    again = play(cpu, rules, rules.start(), 4, -1, shows_every_turn)
    unused = moody(rules, seat=1)
    unused.new_match()
    assert again == play(unused, rules, rules.start(), 4, -1, shows_every_turn)
    assert [mood for _, mood, _ in again] == ["first", "", "tired", "tired"]


def test_a_game_that_comes_round_to_its_first_position_is_the_same_match(moody):
    cpu, moods = moody(Pig(), seat=0), []
    for _ in range(3):  # both players roll a 1
        moods += [mood for _, mood, _ in play(cpu, Pig(), Table(), 1)]
        assert cpu.update(Table(player=1)) is None
    assert moods == ["first", "", "tired"]


def test_an_undo_is_the_same_match(moody):
    cpu = moody(Heap())
    play(cpu, Heap(), Heap().start(), 3)
    assert play(cpu, Heap(), (30, 0, 0), 1)[0][1] == "tired"


def test_a_rematch_differs_unless_it_is_given_the_same_seed(moody, few_nodes_a_frame):
    cpu, middle, matches = moody(Heap()), (39, 0, 0), []
    for seed in (None, None, 5):
        matches.append(play(cpu, Heap(), middle, 8))
        cpu.new_match(seed)
    assert play(cpu, Heap(), middle, 8) == matches[0] != matches[1] != matches[2]


def test_looking_for_the_opening_does_not_reset_a_game_that_the_rules_hold():
    class Holding(races.Unmaking):
        def __init__(self):
            self.board = races.Board()

        def start(self):
            self.board.__init__()
            return self.board

    rules = Holding()
    cpu = Opponent(rules, level=3)
    for _ in range(3):
        rules.make(rules.board, next(filter(None, map(cpu.update, [rules.board] * 999))))
    assert rules.board.made == 3


def run(game, cpus, frames):
    inputs = []
    while len(inputs) < frames and not game.outcome:
        inputs.append([cpu.update(game.view(seat)) for seat, cpu in enumerate(cpus)])
        game.step(inputs[-1])
    return inputs


MATCHES = [
    (ConnectFour, ["jumpy@9", "random"]),
    (compiled.ConnectFour, ["bully@9", "idle"]),
    (Pig, ["gambler@8", "banker@3"]),
    (Pong, ["planner@5", "edgy@5"]),
    ("petals", ["lilibri@6", "ace@5"]),
    ("cookies", ["yoshi@5", "ace@5"]),
    ("checkers", ["ahl", "ace@3"]),
]


@pytest.mark.parametrize(("game", "specs"), MATCHES)
def test_an_opponent_that_meets_a_new_game_plays_as_a_new_one(few_nodes_a_frame, game, specs):
    kind = find_game(game)
    used, unused = ([Opponent(kind, spec, seed=3) for spec in specs] for _ in range(2))
    run(kind(2, 2), used, 400)
    for cpu in unused:
        cpu.new_match()
    assert run(kind(2, 2), used, 400) == run(kind(2, 2), unused, 400)


def test_real_time_rules_start_a_new_match_after_the_end(moody):
    class Lane(RealTimeRules):
        def outcome(self, at):
            return 0 if at == 30 else None

        def reflex(self, at, me):
            return Buttons.NONE

    cpu, moods = moody(Lane()), []
    for at in itertools.chain(range(31), range(1)):
        cpu.update(at)
        moods.append(cpu.decision.mood)
    assert (moods[0], moods[-2], moods[-1]) == ("first", "tired", "first")


@pytest.mark.parametrize(("game", "specs"), MATCHES)
@pytest.mark.parametrize("clone", [copy.deepcopy, lambda cpu: pickle.loads(pickle.dumps(cpu))])
def test_a_copy_made_on_any_frame_plays_as_the_original(few_nodes_a_frame, game, specs, clone):
    kind = find_game(game)
    expected = run(kind(2, 2), [Opponent(kind, spec, seed=3) for spec in specs], 400)
    match, cpus, inputs = kind(2, 2), [Opponent(kind, spec, seed=3) for spec in specs], []
    for frames in (1, 2, 29, 53, 115, 200):
        inputs += run(match, cpus, frames)
        originals, cpus = cpus, list(map(clone, cpus))
        for seat, cpu in enumerate(originals):  # which must not reach the copies
            cpu.update(match.view(seat))
    assert inputs == expected


@pytest.mark.parametrize("kind", [races.Race, races.MovesHoldPieces, races.Keyed])
@pytest.mark.parametrize("turn", [None, 7])
@pytest.mark.parametrize("clone", [copy.deepcopy, lambda saved: pickle.loads(pickle.dumps(saved))])
def test_a_game_saved_with_its_opponent_in_mid_thought_goes_on(
    few_nodes_a_frame, kind, turn, clone
):
    def finish(cpu, state):
        frames, move = next((f, m) for f in range(999) if (m := cpu.update(state, turn=turn)))
        rules.play(state, move)  # so it holds this state's pieces
        return frames, rules.move_name(move)

    rules = kind()
    cpu, state = Opponent(rules, level=10, seed=2), rules.start()
    cpu.update(state, turn=turn)
    assert cpu.decision is None
    assert finish(*clone((cpu, state))) == finish(clone(cpu), state) == finish(cpu, state)
