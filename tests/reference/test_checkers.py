import functools
import json

import pytest

from benchmarks.perft import perft
from playertwo import Opponent
from playertwo.games.checkers import Checkers, board, fen, originals, read_pdn, write_pdn
from playertwo.games.checkers.ballots import ballots
from playertwo.games.checkers.pdn_syntax import split_games
from playertwo.games.checkers.rules import RULES
from playertwo.opponent.game_info import info_of
from playertwo.opponent.setup import numbers_of
from playertwo.search.catalogue import full_style
from tests.reference.records import records, reference

pytestmark = pytest.mark.reference

FAULTS = {
    "declined_jump": "declines a compulsory jump",
    "stopped_early": "stops its jump early",
    "continued_after_crowning": "jumps on after being crowned",
}


def legal(state):
    return sorted(map(RULES.move_name, RULES.moves(state)))


def hop_scores(state, move, style):
    side, pieces, scores = state[board.SIDE], originals.pieces_of(state), []
    places = [originals.place_seen(square, side) for square in board.route_of(move)]
    for start, end in zip(places, places[1:], strict=False):  # noqa: RUF007
        scores.append(sum(originals.hop_terms(pieces, start, end, style).values()))
        pieces = originals.after_jump(pieces, start, end)
    return scores


def test_the_basic_programs_moves():
    cpus = functools.cache(lambda key: Opponent(Checkers, key))
    for case in records("checkers/basic_moves.jsonl"):
        state = Checkers.read_position(case["fen"], {"referee": "basic"})
        assert legal(state) == sorted(case["legal"]), case["id"]
        for key, expected in case["variants"].items():
            where, cpu = (case["id"], key), cpus(key)
            if expected["move"] is None:
                assert RULES.outcome(state) == 1 - state[board.SIDE], where
                continue
            chosen = cpu.decide(state).candidates(1)[0]
            assert RULES.move_name(chosen.move) == expected["move"], where
            style = full_style(numbers_of(info_of(RULES), "basic"), cpu.character.style)
            assert hop_scores(state, chosen.move, style) == expected["scores"], where
            assert chosen.value == expected["scores"][0], where
            faults = [fault for fault, words in FAULTS.items() if words in chosen.note]
            assert faults == [expected["illegal"]] * bool(expected["illegal"]), where

            game = Checkers(0, 2, {"opening": case["fen"], "referee": "basic"})
            game.step([chosen.move if seat == game.mover else None for seat in (0, 1)])
            assert fen.write(game.state) == expected["after"], where
            strict = cpu.decide(fen.parse(case["fen"]))
            assert sorted(map(RULES.move_name, strict.ranking.moves)) == legal(state), where


def test_perft():
    for case in records("checkers/perft.jsonl"):
        state = fen.parse(case["fen"])
        assert legal(state) == sorted(case["legal"]), case["id"]
        counts = [perft(state, depth + 1) for depth in range(len(case["perft"]))]
        assert counts == case["perft"], case["id"]


def test_real_pdn_files(tmp_path):
    games = functools.cache(lambda name: list(read_pdn(reference(f"checkers/pdn/{name}"))))
    cases = records("checkers/pdn/expected.jsonl")
    for case in cases:
        record = games(case["file"])[case["game"] - 1]
        assert record.moves_written == case["plies"], case
        assert (record.tag("Result") or None) == (case["result"] or None), case
        if case.get("problem") != "empty_fen":
            assert fen.write(list(record.positions())[-1]) == case["final_fen"], case
        if "problem" not in case:
            assert record.problems == (), case
            continue
        ply = case.get("at_ply", 0)
        (found,) = [p for p in record.problems if (p.kind, p.ply) == (case["problem"], ply)]
        assert found.token == case.get("token", ""), case
        assert list(found.routes) == sorted(case.get("resolves_to", [])), case

    for name in {case["file"] for case in cases}:
        (tmp_path / "again.pdn").write_text(write_pdn(games(name)), "utf-8")
        assert list(read_pdn(tmp_path / "again.pdn")) == games(name), name


def test_the_syntax_samples_are_read_without_a_crash_and_only_a_nested_comment_is_refused():
    for path in sorted(reference("checkers/pdn/syntax").glob("*.pdn")):
        text = path.read_text("utf-8", "replace")
        games = list(split_games(text))
        nested = any(part.count("{") > 1 for part in text.split("}"))
        assert games, path.name
        assert any(game.fault for game in games) == nested, path.name


def test_the_ballots_are_the_standard_ones():
    listed = json.loads(reference("checkers/pdn/3move_english.json").read_text("utf-8"))
    standard = {fen.write(fen.parse(listed["all"][name])) for name in listed["standard"]}
    ours = {fen.write(functools.reduce(RULES.play, line, RULES.start())) for line in ballots()}
    assert ours == standard
