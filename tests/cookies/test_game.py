from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from playertwo import InputError, Outcome
from playertwo.core.replay import Recorder, verify
from playertwo.games.cookies import Cookies, board, values
from playertwo.games.cookies.seat import Phase
from tests.cookies.helpers import B0, B1, B2, DOWN, LEFT, RIGHT, UP, A, game_at, hold, rows, table


def fired(window, rival="", own="", **settings):
    """The game just after the first seat has cleared a line of Yoshi cookies."""
    game = game_at(f"{B2}:x=4,window={window},{own};{B0}:{rival}", **settings)
    hold(game, A | DOWN)
    hold(game, frames=12)
    return game


def yoshis(game):
    return game.side(0).cells.count(values.YOSHI)


@pytest.mark.parametrize(
    ("x", "way", "expected"),
    [
        (1, RIGHT, [0x1A, 0x1C, 0x1E, 0x20, 0x28]),
        (1, LEFT, [0x16, 0x14, 0x12, 0x10, 0x0E, 0x08]),
        (0, LEFT, [0x06, 0x04, 0x02, 0x00, 0x4E, 0x48]),
    ],
)
def test_the_cursor(x, way, expected):
    game, seen = game_at(f"{B0}:x={x}"), []
    for pad in [way] * (len(expected) - 1) + [0]:
        hold(game, pad)
        seen.append(game.players[0].x_byte)
    assert seen == expected


@pytest.mark.parametrize(
    ("way", "after"),
    [(RIGHT, "HFGKO/FGKOH/FGKOH/KOHFG/OHFGK"), (UP, "HFKKO/FGOOH/GKHHF/KOFFG/OHGGK")],
)
def test_a_slide_changes_the_board_on_its_thirteenth_frame(way, after):
    game = game_at(B0)
    hold(game, A | way, frames=12)
    assert rows(game) == B0
    hold(game, A | way)
    assert (rows(game), game.side(0).cursor) == (after, (2, 2))


@pytest.mark.parametrize(
    ("position", "way", "left", "score", "idle", "new_yoshis"),
    [
        (B1 + ":x=4", DOWN, "FGKOO/GKOFF/KOFGG/OFGKK", 1, 63, 1),
        ("FGKOH/GKOFH/FFFFH/KOFGH/OFGHK:y=0", RIGHT, "FGKO/GKOF/KOFG/KOFG", 2, 93, 5),
        ("FGKOH/GKOFH/YYYYH/KOFGH/OFGHK:y=0", RIGHT, "FGKO/GKOF/KOFG/KOFG", 2, 93, 1),
        (B2 + ":x=4", DOWN, "FGKOO/GKOFF/KOFGG/OFGKK", 1, 63, 0),
    ],
)
def test_clears_chains_and_refills(position, way, left, score, idle, new_yoshis):
    game = game_at(position)
    hold(game, A | way)
    hold(game, frames=11)
    assert game.players[0].score == 0
    hold(game, frames=idle - 62)
    assert (rows(game), game.players[0].score) == (left, score)
    hold(game, frames=49)
    assert game.players[0].phase == Phase.REFILL
    hold(game)
    assert (game.players[0].phase, yoshis(game), game.players[0].fuse) == (
        Phase.IDLE,
        new_yoshis,
        80,
    )


@pytest.mark.parametrize(
    ("window", "own", "scores"),
    [
        ("rival-7", 10, (11, 0)),
        ("self-3", 24, (22, 5)),
        ("rival+3", 0, (1, 8)),
        ("self+3", 23, (25, 5)),
    ],
)
def test_points_are_added_up_before_they_are_clamped(window, own, scores):
    game = fired(window, "score=5", f"score={own}")
    assert (game.players[0].score, game.players[1].score) == scores
    assert (game.last_round is not None) == (25 in scores)


def test_a_status_lasts_by_attack_and_defence():
    position = "FGKOH/GKOFH/YYYYH/KOFGH/OFGHK:y=0,window=rivalblind"
    game = game_at(position, stats1="bowser", stats2="peach")
    hold(game, A | RIGHT)
    hold(game, frames=42)
    assert (game.players[1].blind, game.players[0].score) == (600, 2)
    assert fired("selfpanic", stats="yoshi").players[0].panic == 40


@pytest.mark.parametrize(
    ("stats", "frames"), [("mario", [1520, 1200, 880]), ("bowser", [800, 640, 480])]
)
def test_the_fuse(stats, frames):
    for speed, expected in zip(values.SPEEDS, frames, strict=True):
        game = game_at(B0, stats1=stats, speed1=speed, speed2="slow", rounds=1)
        game.players.array[1].fuse = 200
        while not game.outcome:
            game.run([bytes(2000)] * 2)
        assert (game.frame, game.outcome) == (expected, Outcome(1, "fuse"))


def test_a_master_s_pad_drives_both_boards():
    game = game_at(f"{B0};{B0}:x=0,y=0,slave=99")
    hold(game, A | RIGHT, A | UP, frames=13)
    assert (rows(game), rows(game, 1)) == (
        "HFGKO/FGKOH/FGKOH/KOHFG/OHFGK",
        "HFGKO/FGKOH/GKOHF/KOHFG/KOHFG",
    )


def test_enslaving_one_frees_the_other():
    game = fired("selfslave", "slave=500")
    assert (game.players[0].slave, game.players[1].slave) == (300, 0)


def test_panic_stops_the_pad_and_the_fuse_and_then_shuffles():
    game = game_at(f"{B0};{B0}:panic=40,slave=99")
    hold(game, A | RIGHT, A | UP, frames=39)
    assert (rows(game, 1), game.players[1].fuse) == (B0, 80)
    hold(game)
    assert rows(game, 1) != B0
    assert sorted(rows(game, 1)) == sorted(B0)


def test_panic_waits_for_a_clear_to_finish():
    game = fired("selfpanic")
    hold(game, frames=49)
    assert game.players[0].panic == 120


def test_the_window_changes_by_mes_and_has_its_odds():
    game, seen = Cookies(1, 2, {"stats": "peach", "speed": "slow"}), Counter()
    game.frame_limit *= 2
    for _ in range(2000):
        game.players.array["fuse"] = 80
        assert game.run([bytes(999)] * 2) == 120
        seen[game.players[0].window] += 1
    shares = [
        sum(n for w, n in seen.items() if test(w)) / 2000
        for test in (values.is_good, values.is_harmful)
    ]
    assert (shares, len(seen)) == (pytest.approx([0.6, 0.3], abs=0.035), 13)


def test_three_rounds_win_with_a_head_start_and_a_draw_is_replayed():
    game = Cookies(1, 2, {"speed1": "fast", "head_start1": 20})
    while not game.outcome:
        assert game.players[0].score == 20
        game.run([bytes(5000)] * 2)
    assert (game.round, game.outcome) == (3, Outcome(1, "fuse"))
    game = Cookies(1)
    while not game.outcome:
        game.run([bytes(5000)] * 2)
    assert game.outcome == Outcome(None, "round limit")


@given(
    st.integers(0, 99),
    st.sampled_from([UP, RIGHT, DOWN, LEFT]),
    st.integers(0, 4),
    st.integers(0, 4),
)
def test_a_slide_keeps_the_cookies(seed, way, x, y):
    cells = Cookies(seed).boards[0]
    before, (dx, dy) = cells.copy(), {UP: (0, 1), RIGHT: (1, 0), DOWN: (0, -1), LEFT: (-1, 0)}[way]
    board.rotate(cells, x, y, dx, dy)
    assert sorted(cells.flat) == sorted(before.flat)
    assert cells[(y + dy) % 5, (x + dx) % 5] == before[y, x]
    board.rotate(cells, x, y, -dx, -dy)
    assert (cells == before).all()


presses = st.lists(
    st.tuples(st.integers(0, 255), st.integers(0, 255), st.integers(1, 40)), min_size=40
)


@given(st.integers(0, 2**40), presses, st.booleans())
def test_any_buttons_leave_a_valid_state_and_replay_to_it(seed, presses, crowded):
    game = Cookies(seed, 2, {"head_start": 18})
    if crowded:  # of two kinds, so that chains and effects are common
        game.boards[:] = [[[5 * ((x + y) % 2) for x in range(5)] for y in range(5)]]
        game.boards[:, 2] = [5, 5, 5, 5, 0]
    recorder = Recorder(game, ["a", "b"])
    for one, two, frames in presses:
        until = game.frame + frames
        while game.frame < until and not game.outcome:
            recorder.run([bytes([held]) * (until - game.frame) for held in (one, two)])
        for seat in (0, 1):
            side = game.side(seat)
            assert max(side.cells) <= values.YOSHI and max(side.cursor) < 5
            assert 0 <= side.score <= 25 and 0 <= side.fuse <= 80
            assert min(side.blind, side.panic, side.slave) >= 0
            assert (
                side.phase == Phase.CLEAR
                or board.find_line(game.boards[seat], 5, 5) == board.NO_LINE
            )
        assert not (game.side(0).slave and game.side(1).slave)
    if not crowded:
        verify(Cookies, recorder.replay())
        assert recorder.replay().play(Cookies).view(0) == game.view(0)


def test_a_position_is_read_back_unchanged():
    text = f"{B2}:x=4,score=3,window=self-7,blind=9;{B1}:fuse=7"
    assert Cookies.rules.position_name(table(text.lower())) == text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("HHF", "five rows of five"),
        (B0.replace("K", "Z"), "five rows of five"),
        (B1.replace("HHHHG", "HHHHH"), "would have cleared"),
        (B0 + ":scor=3", "nearest is 'score'"),
        (B0 + ":x=5", "x: 5 is out of range"),
        (B0 + ":window=self7", "nearest is 'self-7'"),
        (B0 * 20, "at most 400"),
    ],
)
def test_a_bad_position_says_why(text, cause):
    with pytest.raises(InputError, match=cause):
        table(text)
