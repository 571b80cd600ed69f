import io
import json
from collections import Counter

import pytest

from playertwo import InputError, Opponent, rank_moves
from playertwo.core.replay import verify
from playertwo.core.rng import Rng
from playertwo.core.score import WIN
from playertwo.games.checkers import Checkers, endings, fen, patterns
from playertwo.games.checkers.rules import RULES
from playertwo.lab import play_match
from tests.commands import playertwo
from tests.matches import headless

SIX = ("ahl", "gw", "micro-original", "micro-fixed-ascending", "micro-fixed", "jim8")


def choice(name, position, referee="basic"):
    state = Checkers.read_position(position, {"referee": referee})
    move = Opponent(Checkers, name).decide(state).move
    return RULES.move_name(move), fen.write(RULES.play_listed(state, move))


@pytest.mark.parametrize(
    ("position", "moves"),
    [
        (fen.START, "9-13 9-13 12-16 9-13 12-16 12-16"),
        ("B:W14,22:B1,3,9", "9x18x25 9x18x25 1-5 9x18x25 9x18x25 9x18x25"),
        ("B:W6,14:B1,25", "25-29 1x10x17 1x10x17 25-29 25-29 25-29"),
        ("B:W14,23:B9", "9x18x27 9x18x27 9x18 9x18x27 9x18x27 9x18x27"),
        ("B:W26,27:B22", "22x31 22x31 22x31x24 22x31x24 22x31x24 22x31x24"),
        ("B:W14,23:BK9", "9x18x27 9x18 9x18x27 9x18x27 9x18x27 9x18x27"),
    ],
)
def test_the_originals_and_their_bugs(position, moves):
    assert [choice(name, position)[0] for name in SIX] == moves.split()
    legal = list(map(RULES.move_name, RULES.moves(fen.parse(position))))
    assert all(choice(name, position, "strict")[0] in legal for name in SIX)


def test_scan_order_alone_and_ahl_s_copy():
    assert [choice(name, "B:W30:B9,11")[0] for name in SIX[3:5]] == ["9-13", "11-15"]
    assert choice("micro-fixed", "W:W22,24:B3")[0] == "22-18"  # turned half round for White
    assert choice("ahl", "B:W26,27:B22")[1] == "W:W26,27:B22,K31"
    assert choice("ahl", "B:W26,27:B22", "strict")[1] == "W:W27:BK31"


def test_the_wrong_sign_is_plain_in_explain():
    line = "explain checkers micro-original B:W14,22:B1,3,9"
    out = playertwo(line + " --set referee=basic").out
    assert all(words in out for words in ("chooses 1-5", "9x18x25, and comes first", "ILLEGAL"))
    first = json.loads(playertwo(line + " --set referee=basic --json").out)["candidates"][0]
    assert first["terms"] == {"leaves_back_row": 2, "support": 1}
    assert json.loads(playertwo(line + " --json").out)["choice"] == "9x18x25"


def test_a_scorer_has_its_own_style(tmp_path):
    assert "leaves_back_row" in playertwo("list checkers").out
    (tmp_path / "c.toml").write_text('Mind = "Basic"\nstyle.kings = 1')
    with pytest.raises(InputError, match="unknown key 'kings'"):
        Opponent(Checkers, tmp_path / "c.toml")


def test_the_first_move_from_the_start_is_random_where_it_was():
    def first_moves(name):
        view, found = Checkers(0, 2, {"opening": "start"}).view(0), Counter()
        cpu = Opponent(Checkers, name)
        for _ in range(3200):
            found[RULES.move_name(cpu.decide(view.position).move)] += 1
        return found

    assert first_moves("ahl") == {"9-13": 3200}
    assert all(400 < count < 520 for count in first_moves("micro-original").values())
    fixed = first_moves("micro-fixed")
    assert sum(fixed[name] for name in ("9-14", "10-15", "11-16")) == pytest.approx(1200, abs=70)


def test_illegal_moves_are_played_and_replayed_only_under_the_basic_referee():
    recorder = headless(Checkers, 5, ["ahl", "micro-original"], {"referee": "basic"})
    assert all(recorder.game.stats(seat)["illegal"] for seat in (0, 1))
    verify(Checkers, recorder.replay())
    assert "illegal" not in headless(Checkers, 3, ["ahl", "micro-original"]).game.stats(0)


def test_ace_beats_the_best_original_and_its_dial_works():
    assert play_match(Checkers, ["ace@8", "jim8"], games=10).score >= 0.9
    assert play_match(Checkers, ["ace@8", "ace@3"], games=10).score >= 0.9


@pytest.mark.parametrize("position", ["B:WK32:BK1,K5", "B:WK28,K5:BK14,K15,K23", "B:WK27:B1,2"])
@pytest.mark.parametrize("level", [7, 9])
def test_ace_finishes_won_endings_against_its_best_defence(position, level):
    game = headless(Checkers, 0, [f"ace@{level}", "ace@10"], {"opening": position}).game
    assert game.outcome.winner == 0


def test_the_table_of_endings_agrees_with_a_search(monkeypatch):
    monkeypatch.setattr(RULES, "known_wins", lambda state: {})
    monkeypatch.setattr(RULES, "search", "alpha-beta")  # which prunes nothing that matters
    rng, decided = Rng("endings"), 0
    for mine, theirs in endings.CLASSES * 25:
        kings = [f"K{square}" for square in sorted(range(1, 33), key=lambda _: rng.random())]
        state = fen.parse(f"W:W{','.join(kings[:mine])}:B{','.join(kings[-theirs:])}")
        length, best = (
            endings.moves_to_end(state),
            max(rank_moves(RULES, state, {"depth": 7}).values),
        )
        if 0 < length <= 7:
            assert best == (WIN - length) * (1 if length % 2 else -1)
            decided += 1
        else:
            assert abs(best) < WIN - 7
    assert decided > 20


def test_in_the_terminal_a_stuck_piece_is_named_and_moves_can_be_undone(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("4\n11\n20-16\nundo\nhint\n11-15\nu\nquit\n"))
    out = playertwo("play checkers --terminal --vs gw --set opening=start").out
    for words in (
        "on 4 cannot move",
        "11-15 or 11-16",
        "no piece on 20",
        "nothing to undo",
        "Try ",
        "Undone",
    ):
        assert words in out
    assert out.count(RULES.show(RULES.start())) == 3


def test_training_learns_tables_that_treat_both_colours_alike(tmp_path, monkeypatch):
    playertwo("checkers train --games 40", tmp_path / "tables.xz")
    monkeypatch.setattr(patterns, "FILE", tmp_path / "tables.xz")
    tables = patterns.load()
    black, white = (
        patterns.value_in(fen.parse(text).tolist(), tables)
        for text in ("B:W21-30:B1-12", "W:W21-32:B3-12")
    )
    assert black > 0 and black == pytest.approx(-white, abs=1)
