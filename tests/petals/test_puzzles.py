import base64
import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from playertwo import Buttons, InputError, Outcome
from playertwo.games.petals import Petals, Puzzle, notation
from playertwo.games.petals.puzzle import built_in, pushes_left
from playertwo.games.petals.puzzle_code import _check_byte
from tests.commands import playertwo
from tests.petals.helpers import aim, finish, hold, played

CODE = "QQBCAAQAIEEB2B8ABQ=="
PUZZLE = Puzzle("r.r:any=1,clear=r", "A", "B")


def play(code, moves):
    game = Petals(0, 1, {"puzzle": code})
    for move in moves:
        hold(game, aim(game, 0, int(move[0]), int(move[2]), move[4:]))
        finish(game)
    return game


def test_the_known_code():
    assert PUZZLE.code == CODE
    assert base64.b64decode(CODE)[4:-1].hex(" ") == "04 00 20 41 01 d8 1f 00"


@pytest.mark.parametrize("pasted", [CODE, CODE.rstrip("="), f' "{CODE[:8]}\r\n{CODE[8:]}" '])
def test_a_pasted_code_is_read(pasted):
    assert Puzzle.read(pasted) == PUZZLE


@given(
    st.lists(st.text("...#rbygpx", min_size=1, max_size=8), min_size=1, max_size=8),
    st.lists(st.from_regex(r"[rbygp][0-7][0-7]=[1-8]|(any|up|left)=[0-7]", fullmatch=True)),
    st.text("abé花 ", max_size=12),
)
def test_a_code_is_read_back_unchanged(rows, extras, author):
    state = notation.parse("/".join(rows) + ":" + ",".join([*extras, "clear=bx"]))
    puzzle = Puzzle(notation.write(state), author, "T")
    assert Puzzle.read(puzzle.code) == puzzle


@given(st.binary(min_size=1, max_size=60))
def test_any_payload_is_a_puzzle_or_an_input_error(payload):
    payload = bytes([payload[0] & 0x1F]) + payload[1:]
    code = base64.b64encode(b"a\0b\0" + payload + bytes([_check_byte(payload)])).decode()
    with contextlib.suppress(InputError):
        puzzle = Puzzle.read(code)
        assert Puzzle.read(puzzle.code) == puzzle


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        (CODE.replace("2B8", "2C8"), "check byte"),
        (CODE[:4], "cut short"),
        ("not base 64!", "not Base64"),
        ("é", "not Base64"),
        ("A" * 1000, "at most 600"),
    ],
)
def test_a_bad_code_says_why(code, cause):
    assert cause in playertwo("petals read", code, status=2).err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("r.r", "needs clear=KINDS"),
        ("r.r:clear=r,x11=2", "pending garbage"),
        ("r.r:clear=r,b11=0", "from 1 to 8 turns"),
        ("r.r:clear=r --author 1234567890123", "at most 12"),
    ],
)
def test_what_a_code_cannot_hold_is_refused(arguments, cause):
    assert cause in playertwo(f"petals write {arguments}", status=2).err


@pytest.mark.parametrize("title", built_in())
def test_each_built_in_puzzle_needs_all_its_pushes_and_its_solution_plays(title):
    puzzle = Puzzle.read(title.upper())
    solution = puzzle.solve()
    assert len(solution) == pushes_left(notation.parse(puzzle.position))
    assert play(puzzle.code, solution).outcome == Outcome(0, "solved")


def test_a_push_uses_its_own_allowance_first():
    assert played("r:right=1,any=1,clear=r", "0,0 right").endswith(":any=1,clear=r")
    assert played("r:right=1,any=1,clear=r", "0,0 down").endswith(":right=1,clear=r")


def test_a_puzzle_has_no_skip_and_is_lost_with_the_last_push():
    game = play(CODE, [])
    hold(game, Buttons.B, frames=20)
    assert game.players[0].turns == 0
    assert play(CODE, ["0,0 down"]).outcome == Outcome(None, "out of pushes")


def test_a_puzzle_with_no_push_ends_at_once():
    game = play(Puzzle("r:clear=r").code, [])
    assert game.run([bytes(100)]) == 1
    assert game.outcome == Outcome(None, "out of pushes")


def test_the_commands():
    assert playertwo("petals write r.r:any=1,clear=r --author A --title B").out.strip() == CODE
    assert "r . r . . . . ." in playertwo("petals read", CODE).out
    assert playertwo("petals solve", CODE).out == "0,0 right\n"
    impossible = Puzzle("r.b:any=3,clear=r").code
    assert "no solution" in playertwo("petals solve", impossible, status=1).out
    assert "beyond the limits" in playertwo("petals solve full-bloom --nodes 500", status=2).err
