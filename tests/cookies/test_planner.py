import pytest
from hypothesis import given
from hypothesis import strategies as st

from playertwo import Opponent
from playertwo.games.cookies import Cookies
from playertwo.games.cookies.planner.distances import STEP_FRAMES, frames_to_line
from playertwo.games.cookies.planner.masks import line_mask, slid
from playertwo.games.cookies.seat import Phase
from playertwo.games.cookies.values import SLIDE_FRAMES
from playertwo.lab import play_match
from tests.cookies.helpers import B0, B1, B2, game_at, table
from tests.matches import frame_by_frame, headless, inputs_of, seat_all

PLANNER = Cookies.rules.minds["planner"]


def decide(position):
    return Opponent(Cookies, "ace").decide(table(position))


@given(st.integers(0, 19), st.integers(0, 4), st.integers(0, 4), st.sampled_from([2, 6, 8]))
def test_the_hands_make_the_slide_that_the_model_foresees(move, x, y, tap_frames):
    game = game_at(f"{B0}:x={x},y={y}")
    expected = PLANNER.play(PLANNER.adopt(game.view(0).position), move)
    tape = Cookies.hands.plan(game.view(0), [move], tap_frames).buttons + bytes(SLIDE_FRAMES + 1)
    while tape:
        tape = tape[game.run([tape, bytes(len(tape))]) :]
    assert game.side(0).phase == Phase.IDLE
    assert PLANNER.adopt(game.view(0).position)[:6].tolist() == expected[:6].tolist()


def test_the_frames_to_a_line():
    assert frames_to_line(line_mask(2)) == 0
    assert frames_to_line(slid(line_mask(2), 5, 1)) == SLIDE_FRAMES
    assert frames_to_line(slid(line_mask(2), 7, 1)) == SLIDE_FRAMES + 2 * STEP_FRAMES


def test_it_does_not_see_through_blind():
    boards = ("FGKOF/GHHHK/OHHHG/KHHOK/OFGKO", "FGKOF/GKOFK/OGKHG/KYFGK/OFGKO")
    blind, seeing = (
        [decide(board + status).ranking.values for board in boards] for status in (":blind=9", "")
    )
    assert blind[0] == blind[1] and seeing[0] != seeing[1]


@pytest.mark.parametrize(("window", "fires"), [("rival-7", True), ("self-7", False)])
def test_it_fires_only_a_good_window(window, fires):
    best = decide(f"{B2[:-1]}Y:window={window},score=10;{B0}:score=10").candidates(1)[0]
    assert bool(best.terms.get("yoshis")) == fires


def test_it_finishes_a_line():
    state = PLANNER.adopt(table(B1))
    for move in decide(B1).candidates(1)[0].line:
        state = PLANNER.play(state, move)
    assert PLANNER.moves(state) == []


def test_it_beats_the_originals_at_their_own_pace():
    assert play_match(Cookies, ["ace@hard", "peach@hard"], games=4).score == 1


def test_a_headless_match_equals_one_played_frame_by_frame():
    specs = ["ace@7", "ace"]
    stepped = frame_by_frame(Cookies, 3, seat_all(Cookies, specs), until=4000)
    assert inputs_of(headless(Cookies, 3, specs, until=4000)) == inputs_of(stepped)
