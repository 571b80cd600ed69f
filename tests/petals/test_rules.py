import dataclasses

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.plain_petals import PlainPetals, from_state
from playertwo import IllegalMoveError, InputError, rank_moves
from playertwo.games.petals import board, notation, values
from playertwo.games.petals.timeline import moments
from tests.petals.helpers import RULES, played, pushed

PLAIN = PlainPetals()


@pytest.mark.parametrize(
    ("before", "y", "expected"),
    [
        ("r...b/...r", 0, ("...rb/...r", 0, 0, 0, 8)),
        ("rr", 0, (".", 2, 1, 0, 26)),
        ("r...rr/....r/.....r", 0, ("././.....r", 4, 1, 0, 32)),
        ("r.rb.byy", 0, (".", 6, 3, 0, 82)),
        ("r.rbb.yy", 0, ("......yy", 4, 2, 0, 54)),
        ("r.rxx/.x/x", 0, ("....x/./x", 2, 1, 2, 28)),
        ("..b/./..b/r..r/...g/./...g", 3, (".", 6, 3, 0, 58)),
        ("r..r/..br/./..b", 0, (".", 5, 2, 0, 58)),
        ("r..rr/..b.r/..rrr", 0, ("./..b", 7, 1, 0, 30)),
        ("r.rrr/..b.r/....r/...gr", 0, ("././..b/g", 7, 1, 0, 36)),
    ],
)
def test_pushes(before, y, expected):
    assert pushed(before, 0, y, "right") == expected


@pytest.mark.parametrize("move", ["0,0 right", "0,0 up", "2,0 down", "3,0 down"])
def test_a_blocked_petal_garbage_and_walls_cannot_be_pushed(move):
    with pytest.raises(IllegalMoveError):
        played("rbx#", move)


def test_a_spawner_waits_under_a_petal():
    start = "r:b30=1,g70=1,clock=5"
    assert played(start, "0,0 right") == "...b...r:g70=0,clock=4"
    assert played(start, "0,0 right", "7,0 down") == "...b...g/././././././.......r:clock=3"


def test_ripe_garbage_replaces_a_petal():
    assert played("r:x70=1", "0,0 right") == ".......x:clock=7"


def test_a_skip_runs_the_clock_out():
    assert played("r:b20=3,g40=3,x60=4,clock=3", "skip") == "r.b.g:x60=1"


def test_garbage_and_score():
    clears = [(2, 1), (3, 1), (4, 2), (6, 3), (10, 5), (24, 12)]
    assert [values.garbage_of(*clear) for clear in clears] == [0, 1, 3, 5, 12, 30]
    assert [values.score_of(*clear) for clear in clears] == [200, 300, 600, 1200, 3000, 14400]


def test_filling_the_board_scores_minus_a_thousand():
    state = notation.parse("/".join(["x" * 8] * 7) + "/xxxxxxx.:r77=1")
    assert rank_moves(RULES, state).values == [-1000]


def test_a_crowded_board_stops_it_preparing():
    style = {"depth_weight": 3.0}
    roomy = "/".join(["x" * 8] * 5) + "/xxxxxxx"
    assert RULES.adjust(notation.parse(roomy), style) == style
    assert RULES.adjust(notation.parse(roomy + ":x77=2"), style) == {"depth_weight": 0.5}


@st.composite
def states(draw):
    letters = draw(st.sampled_from(["....rbygp", "..rrbb", ".rbygpx#", ".rbygprbygpxxx"]))
    rng = draw(st.randoms(use_true_random=True))
    rng.seed(draw(st.integers()))
    rows = ["".join(rng.choices(letters, k=8)) for _ in range(8)]
    markers = [
        f"{kind}{rng.randrange(8)}{rng.randrange(8)}={rng.randint(1, 4)}"
        for kind in rng.choices("rbygpx", k=rng.randrange(12))
    ]
    return notation.parse("/".join(rows) + ":" + ",".join([*markers, f"clock={rng.randint(1, 8)}"]))


@given(states())
def test_every_move_agrees_with_the_plain_rules(state):
    plain = from_state(state)
    assert RULES.moves(state) == PLAIN.moves(plain)
    for move in RULES.moves(state):
        after = dataclasses.asdict(from_state(RULES.play(state, move)))
        assert after == dataclasses.asdict(PLAIN.play(plain, move))


class NoShortcut(PlainPetals):
    def follow_ups(self, state, last):
        return super().follow_ups(state, False)


@given(states(), st.sampled_from([{}, {"garbage": -30, "skip": -5, "chain_exponent": 1.3}]))
def test_the_shortcut_at_the_last_move_changes_no_value(state, style):
    found = rank_moves(RULES, state, style).values
    assert found == pytest.approx(rank_moves(NoShortcut(), from_state(state), style).values)


def test_an_evaluator_sees_the_moves_that_the_shortcut_would_drop():
    def corner(state, seat):
        return float(board.block_at(state, 7, 7))

    assert max(rank_moves(RULES, notation.parse("./.r"), evaluator=corner).values) > 0


@given(states())
def test_the_animation_lasts_as_long_as_the_push(state):
    for move in RULES.moves(state)[:-1:7]:
        last, after = moments(state.tolist(), move)[-1], RULES.play(state, move)
        assert last.start + last.frames == after[board.FRAMES]


@given(states())
def test_a_position_is_read_back_unchanged(state):
    assert notation.parse(notation.write(state)).tolist() == state.tolist()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("r.q", "'q' is out of place"),
        ("r" * 9, "has 9 cells"),
        ("./" * 8 + "r", "has 9 rows"),
        ("r:x00=5", "the nearest is 4"),
        ("r:r88=1", "no marker"),
        ("r:clear=#", "kinds to clear"),
        ("r:any=1", "needs clear=KINDS"),
        ("." * 2000, "at most 1200"),
    ],
)
def test_a_bad_position_says_why(text, cause):
    with pytest.raises(InputError, match=cause):
        notation.parse(text)
