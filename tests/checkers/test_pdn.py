import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from playertwo import InputError
from playertwo.core.rng import Rng
from playertwo.games.checkers import Record, fen, read_pdn, write_pdn
from playertwo.games.checkers.pdn_syntax import split_games
from playertwo.games.checkers.rules import RULES
from tests.commands import playertwo

GAME = '[Event "Café"]\n[Result "1-0"]\n1. 11-15 22-18 2. 15x22 25x18 1-0\n'
MOVES = ("11-15", "22-18", "15x22", "25x18")


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    def read(text, encoding="utf-8", newline="\n"):
        read.path.write_text(text, encoding, newline=newline)
        return list(read_pdn(read.path))

    read.path = tmp_path_factory.mktemp("pdn") / "games.PDN"
    return read


@pytest.mark.parametrize("encoding", ["utf-8-sig", "latin-1", "utf-16"])
def test_how_a_file_was_saved_makes_no_difference(read, encoding):
    assert read(GAME, encoding, "\r\n") == [Record({"Event": "Café", "Result": "1-0"}, MOVES)]


@pytest.mark.parametrize(
    "moves",
    [
        "11x15 22x18 15-22 25-18",
        "1.11-15 1...22-18 2.\n15x22 25x18White_resigns 0-1",
        "% 9-13\n1. 11-15!? {not 9-13 (or so)} 22-18(?) (24-20 (23-19 *) 8-11) 15x22* $7 25x18 *",
        "01. 11 - 15 22\u201318 02. 15X22 25:18 1/2-1/2 {after the end}",
    ],
)
def test_moves_as_real_files_write_them(read, moves):
    (game,) = read(moves)
    assert (game.moves, game.problems) == (MOVES, ())


def test_a_result_is_a_whole_word(read):
    (game,) = read('[FEN "B:W6,32:B1"] 1-10 1-1')
    assert game.moves == ("1x10",)


def test_games_need_neither_moves_nor_terminators(read):
    games = read('[Event "a"]\n[Event "b"]\n\n[Event "c"]\n11-15\n[White "say \\"d\\""]\n* 9-13')
    assert [game.tags for game in games] == [
        {"Event": "b"},
        {"Event": "c"},
        {"White": 'say "d"'},
        {},
    ]


@pytest.mark.parametrize(("reply", "route"), [("14-9", "10x19x26"), ("15-11", "10x17x26")])
def test_a_short_ambiguous_jump_is_settled_by_what_follows(read, reply, route):
    (game,) = read(f'[FEN "B:W14,15,22,23:B10"] 10x26 {reply}')
    assert (game.moves[0], game.problems[0].routes, game.problems[0].is_fault) == (
        route,
        (route,),
        False,
    )
    assert route in write_pdn([game])


@pytest.mark.parametrize(
    ("bad", "kind", "words"),
    [
        ("1. 11-15\n11-15 *", "illegal_move", "11-15 is not a legal move in W:"),
        ('[GameType "20"] 32-28 *', "game_type", "international draughts"),
        ('[FEN "W:W31-50:B1"] *', "bad_fen", "off the board"),
        ('[FEN "W::."] *', "empty_fen", "no pieces"),
        ("11-15\n{ a { b } } *", "syntax", "another inside it"),
        ("11-15\n{ never closed", "syntax", "not closed"),
        ("11-15\n(22-18", "syntax", "variation is not closed"),
        ("\n[Event unquoted]", "syntax", "not of the form"),
        ("\n" + "(" * 100_000, "syntax", "nested more than 64"),
        (
            '[FEN "B:WK32:BK1"]\n' + "1-5 32-28 5-1 28-32 " * 2600,
            "syntax",
            "more than 10,000 moves",
        ),
    ],
    ids=lambda value: value[:20],
)
def test_one_bad_game_is_reported_and_the_rest_load(read, bad, kind, words):
    first, broken, last = read(f'{GAME}\n[Site "x"]\n{bad}\n\n{GAME} {{fine}}')
    assert (first.problems, last.problems, last.moves, last.number) == ((), (), MOVES, 3)
    (problem,) = broken.problems
    assert (problem.kind, 5 <= problem.line <= 9, problem.is_fault) == (kind, True, True)
    out = playertwo("checkers list", read.path, status=1).out
    assert f"game 2, line {problem.line}: " in out
    assert words in out


def test_a_file_with_no_games_or_too_large(read, monkeypatch):
    with pytest.raises(InputError, match="not a PDN file"):
        read("Dear diary")
    monkeypatch.setattr("playertwo.games.checkers.pdn.MAX_BYTES", 1024)
    with pytest.raises(InputError, match="larger than the limit"):
        read(GAME * 100)


@given(st.integers(), st.text(st.characters(categories=["L", "P", "S", "Zs"]), max_size=30))
def test_what_we_write_we_read_back_unchanged(read, seed, text):
    rng, records = Rng(seed), []
    for start in (fen.START, "W:WK2,K3,K20,K27:B6,7,8,14,15,16,22,23,24"):
        state, names = fen.parse(start), []
        while len(names) < 120 and (moves := RULES.moves(state)):
            move = rng.choice(moves)
            state = RULES.play(state, move)
            names.append(RULES.move_name(move))
        remarks = {0: ["{first}"], 1: ["?", "{a\nb}", "(9-13 (*))", "$1"]}
        records.append(Record({"Event": text, "FEN": start}, tuple(names), remarks))
    assert read(write_pdn(records)) == records


@given(
    st.lists(st.sampled_from([*GAME.split(), *'[]{}()%*"\\\n', "99-99", "0x0", "[FEN", '"B:W:B"]']))
)
def test_no_text_crashes_the_reader(read, words):
    for glue in (" ", ""):
        assert len(read(GAME + glue.join(words))) == len(list(split_games(GAME + glue.join(words))))


def test_annotate_marks_a_blunder_and_keeps_what_was_there(read):
    read('[Event "\x1b[2J"] 1. 11-15 {mine} 23-19 2. 8-11 22-18 3. 15x22 25x18 4. 10-14 19-16 *')
    out = playertwo("checkers annotate --nodes 30000", read.path).out
    (game,) = read(out)
    assert "\x1b" not in out
    assert (game.remarks[1], len(game.moves)) == (["{mine}"], 8)
    assert game.remarks[8][0][0] == "?"
    assert "better is" in game.remarks[8][1]
    assert "no game 2" in playertwo("checkers annotate --number 2", read.path, status=2).err


def test_a_match_is_exported_listed_and_replayed(read, tmp_path):
    line = "match checkers ace@5 gw --games 1 --json --replays"
    played = json.loads(playertwo(line, tmp_path).out)["games"][0]
    (game,) = read(playertwo("checkers export", next(tmp_path.iterdir())).out)
    assert (played["winner"], game.tag("Result"), game.tag("Black")) == (0, "1-0", "ace@5.0")
    listed = json.loads(playertwo("checkers list --json", read.path).out)["games"][0]
    assert listed["final_fen"].startswith("W:")
    playertwo("replay", read.path, "--png", tmp_path / "end.png")
    with Image.open(tmp_path / "end.png") as picture:
        assert picture.width == 960


def test_illegal_moves_are_not_exported(tmp_path):
    playertwo("match checkers ahl micro-original --set referee=basic --seeds 3 --replays", tmp_path)
    assert "cannot hold" in playertwo("checkers export", min(tmp_path.iterdir()), status=2).err


@pytest.mark.parametrize(
    "moves",
    [
        "1. f6-e5 c3-d4 2. e5xc3 b2xd4",
        "1. F6E5 c3d4 2. e5:c3 b2:d4",
        "1. 11\u201415 22\u201118 2.\xa015\xa0\u00d7\xa022 25\u044518",
        "1\u2026 11\u221215\u200b 22--18 2. 15\u271522 25x18, Black resigned in 1954.",
        "Game 2 of 1954\n1 11-15 22-18 2) 15x22 25x18",
        '/FEN "B:W21-32:B1-12"/ 11-15 (/FEN "W:W22:B15"/ 22-18) 22-18 15x22 25x18',
    ],
)
def test_moves_as_people_type_them(read, moves):
    (game,) = read(moves)
    assert (game.moves, game.problems) == (MOVES, ())


def test_letters_from_the_first_player_s_side_get_a_note(read):
    (game,) = read("1. c3-d4 f6-e5 2. d4xf6 g7xe5")
    assert game.moves == MOVES and [each.is_fault for each in game.problems] == [False]


@pytest.mark.parametrize(
    "typo", ["25x", "2518", "25 18", "25xl8", "25.18", "25_18", "25x188", "2-1"]
)
def test_a_mistyped_last_move_is_a_fault_and_the_next_game_is_read(read, typo):
    first, second = read(f"1. 11-15 22-18 2. 15x22 {typo} *\n1. 9-13 *")
    assert (first.moves, second.moves) == (MOVES[:3], ("9-13",))
    assert [(each.is_fault, each.ply) for each in first.problems] == [(True, 4)]


def test_a_setup_command(read):
    first, second = read('/FEN "W:W22:B1"/ 22-18 * 11-15\n/FEN "B:W22:B1"/ 1-5 *')
    assert (first.moves, first.tag("FEN"), first.problems) == (("22-18",), "W:W22:B1", ())
    assert second.moves == ("11-15",)
    assert [(each.kind, each.line, each.is_fault) for each in second.problems] == [
        ("setup", 2, True)
    ]


def test_a_result_that_ends_a_game_is_kept_unless_a_tag_has_one(read):
    games = read('11-15 0-1 9-13 ½\u2013½ [result "1-0"] 9-14 0-1 10-14 *')
    assert [game.tag("Result") for game in games] == ["0-1", "1/2-1/2", "1-0", ""]


def test_a_star_ends_a_game_or_marks_a_move(read):
    assert [game.moves for game in read("1. 11-15* 1. 9-13*")] == [("11-15",), ("9-13",)]
    (game,) = read("1. 11-15!* 23-19* *")
    assert write_pdn([game]).strip() == "1. 11-15! $7 23-19 $7 *"
    assert write_pdn([Record({}, game.moves, {1: ["!*"], 2: ["*"]})]) == write_pdn([game])


PIECES = st.lists(st.sampled_from([*'{}()[]"”*!%/\\ \n\r\0é', "9-13", "$1", "1-0"])).map("".join)


@given(
    st.dictionaries(st.sampled_from(["Event", "GameType"]), PIECES), st.lists(PIECES, max_size=2)
)
def test_whatever_is_written_is_read_back(read, tags, remarks):
    record = Record(tags, MOVES, {2: [f"{{{each}}}" for each in remarks[1:]] + remarks[:1]})
    try:
        text = write_pdn([record, record])
    except InputError:
        return
    first, second = read(text)
    assert first == second and first.moves == MOVES and write_pdn([first, second]) == text


@pytest.mark.parametrize(
    "record",
    [
        Record({}, ()),
        Record({}, ("11-15", "11-15")),
        Record({}, MOVES, {1: ["22-17"]}),
        Record({"Event": "x" * 2000}, MOVES),
    ],
)
def test_a_record_that_would_be_read_back_as_another_is_refused(record):
    with pytest.raises(InputError):
        write_pdn([record])
