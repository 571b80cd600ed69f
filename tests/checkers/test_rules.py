import pytest

from benchmarks.perft import perft
from playertwo import IllegalMoveError, InputError, Outcome
from playertwo.games.checkers import Checkers, board, fen
from playertwo.games.checkers.picking import Picking
from playertwo.games.checkers.rules import RULES
from tests.checkers.helpers import game_at, legal, play

PUBLISHED = [7, 49, 302, 1469, 7361, 36768, 179740, 845931, 3963680, 18391564, 85242128]


def test_perft_from_the_start():
    assert [perft(RULES.start(), depth + 1) for depth in range(11)] == PUBLISHED


@pytest.mark.parametrize(
    ("position", "moves"),
    [
        ("B:W14,23:B9", ["9x18x27"]),
        ("B:W26,27:B22", ["22x31"]),
        ("B:W26,27:BK22", ["22x31x24"]),
        ("B:W15:BK4", ["4-8"]),
        ("B:W18,23:B14", ["14-17"]),
        ("B:W14,15,22,23:BK10", ["10x17x26x19x10", "10x19x26x17x10"]),
        ("B:W14,15,24:B10", ["10x17", "10x19x28"]),
    ],
)
def test_legal_moves(position, moves):
    assert legal(position) == moves


def test_there_is_room_for_every_route_through_a_lattice():
    men = "6,7,8,14,15,16,22,23,24"
    most = sum(
        len(legal(f"B:W{men}:BK{king}"))
        for king in (1, 2, 3, 4, 9, 10, 11, 12, 17, 18, 19, 20, 25, 26, 27, 28)
    )
    assert 100 < most < RULES.max_moves


def test_a_fen_is_written_in_one_way():
    expected = "W:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,12,15"
    assert fen.write(game_at("start", "11-15").state) == expected
    assert fen.write(game_at("B:W26,27:B22", "22x31").state) == "W:W27:BK31"


@pytest.mark.parametrize("text", ["W:BK3,02,1:W21-23.", ' "w: w23,22,21 : b1-2,k03" '])
def test_a_fen_is_read_as_files_have_it(text):
    assert fen.write(fen.parse(text)) == "W:W21,22,23:B1,2,K3"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("rnbqkbnr/pppppppp/8 w", "is not a FEN"),
        ("W:W:W:B1", "is not a FEN"),
        ("B:W1:W2", "one list for W"),
        ("B:W31-50:B1", "off the board"),
        ("B:W5:B5", "square 5 is in the FEN twice"),
        ("B:Wx:B5", "is no square"),
        ("B:5:B6", "begin with W or B"),
        ("B:W" + "1," * 300, "at most 400"),
    ],
)
def test_a_bad_fen_says_why(text, cause):
    with pytest.raises(InputError, match=cause):
        fen.parse(text)


def test_a_side_with_no_move_has_lost():
    assert game_at("W:W:B18").outcome == Outcome(0, "no pieces")
    assert game_at("B:W8,11:B4").outcome == Outcome(1, "blocked")


@pytest.mark.parametrize("referee", ["strict", "basic"])
def test_a_stale_or_impossible_move_is_refused_and_changes_nothing(referee):
    game = game_at("start", "11-15", "22-18", referee=referee)
    before = fen.write(game.state)
    for name in ("11-15", "18-14", "15-11", "10-15", "9x18", "15x22x29x22", "10-14+", "1-32", "?"):
        with pytest.raises(IllegalMoveError):
            play(game, name)
    for move in (-1, 1 << 70, 8, "15x22"):
        with pytest.raises(IllegalMoveError):
            game.step([move, None])
    assert fen.write(game.state) == before


def test_a_jump_cannot_be_abandoned():
    with pytest.raises(IllegalMoveError):
        game_at("B:W14,23:B9", "9x18")


@pytest.mark.parametrize(("move", "outcome"), [("4-8", None), ("1-5", Outcome(None, "40 moves"))])
def test_a_man_s_move_resets_the_draw_count(move, outcome):
    game = game_at("B:WK32:B4,K1")
    game.state[board.QUIET] = 79
    play(game, move)
    assert game.outcome == outcome


def test_the_third_time_is_a_draw_unless_draws_are_off():
    shuffle = ["1-5", "32-28", "5-1", "28-32"] * 2
    assert game_at("B:WK32:BK1", *shuffle[:-1]).outcome is None
    assert game_at("B:WK32:BK1", *shuffle).outcome == Outcome(None, "repetition")
    assert game_at("B:WK32:BK1", *shuffle * 11, draws="off").outcome is None


def test_a_series_meets_every_ballot_once_and_random_openings_differ():
    games = [Checkers(Checkers.nth_seed(4, index)) for index in range(157)]
    assert len({fen.write(game.state) for game in games}) == 157
    assert {(len(game.history), game.mover) for game in games} == {(3, 1)}
    assert len({fen.write(Checkers(s, 2, {"opening": "Random"}).state) for s in range(50)}) > 45


@pytest.mark.parametrize(
    ("opening", "cause"), [("balot", "nearest is 'ballot'"), ("B:W40:B1", "off the board")]
)
def test_a_bad_opening(opening, cause):
    with pytest.raises(InputError, match=cause):
        game_at(opening)


def picks(position, *squares):
    state = fen.parse(position)
    picking = Picking(state, RULES.moves(state))
    moves = [picking.pick(square) for square in squares]
    assert not any(moves[:-1])
    return RULES.move_name(moves[-1]) if moves[-1] else (picking.path, picking.message)


@pytest.mark.parametrize(
    ("position", "squares", "expected"),
    [
        (fen.START, [4], ((), "The piece on 4 cannot move")),
        (fen.START, [4, 11, 15], "11-15"),
        (fen.START, [11, 20], ((), "")),
        (fen.START, [11, None], ((), "")),
        (fen.START, [11, 11], ((), "")),
        (fen.START, [11, 9, 13], "9-13"),
        ("B:W14,23:B1,9", [1], ((), "The piece on 1 cannot move: you have to jump")),
        ("B:W14,23:B9", [9, 18], "9x18x27"),
        ("B:W14,23:B9", [9, 27], "9x18x27"),
        ("B:W14,15,22,23:B10", [10, 26], ((10,), "Several routes end there: pick each landing")),
        ("B:W14,22,23:B9", [9, 18, 25], "9x18x25"),
        ("B:W14,15,22,23:BK10", [10, 19], "10x19x26x17x10"),
    ],
)
def test_picking_a_move(position, squares, expected):
    assert picks(position, *squares) == expected
