"""A calibration's first answers, and dials that run backwards."""

import itertools
import json
from pathlib import Path

import numpy as np
import pytest

from playertwo.lab import play_match
from playertwo.opponent.calibration import read_calibration
from tests.clock import one_second_a_game
from tests.commands import playertwo
from tests.lab.simulated import SimulatedGame
from tests.lab.test_tournament import HERE

#: One move ahead, its features are right. Further ahead, they are the wrong way round.
MIRAGE = """
from playertwo import End, Number, Rules

class Mirage(Rules):
    style = (Number("promise", 1.0),)
    nodes_per_frame = 1000
    def start(self): return ()
    def turn(self, picks): return len(picks) % 2
    def moves(self, picks): return [0, 1, 2, 3]
    def play(self, picks, pick): return (*picks, pick)
    def outcome(self, picks):
        if len(picks) == 24:
            lead = sum(picks[::2]) - sum(picks[1::2])
            return int(lead < 0) if lead else End.DRAW
    def features(self, picks, seat):
        is_just_after_its_pick = len(picks) % 2 != seat
        return {"promise": sum(picks[seat::2]) * (1 if is_just_after_its_pick else -1)}
"""


def along(*elos):
    """Elo at handicaps of 0, 0.5, 1 and 1.5."""

    def elo(name, handicap=None):
        return -2000 if handicap is None else float(np.interp(handicap, (0, 0.5, 1, 1.5), elos))

    return elo


def true_elos(game, fit):
    return [game.elo("ann", handicap) for handicap in fit.ladder(0).handicaps[::2]]


@pytest.mark.parametrize("elos", [(-400, 0, -400, -800), (0, -400, -800, -300)])
def test_the_levels_keep_to_the_part_that_rises(elos):
    for seed in range(3):
        game = SimulatedGame(along(*elos), 10_000, seed)
        found = true_elos(game, game.fit(["ann"]))
        assert found[-1] - found[0] > 400
        assert all(later > max(found[:index]) - 60 for index, later in enumerate(found[1:], 1))


def test_a_dial_that_only_falls_is_made_flat_at_its_strong_end():
    game = SimulatedGame(along(-900, -600, -300, 0), 10_000)
    fit = game.fit(["ann"])
    (only,) = set(true_elos(game, fit))
    assert only > -500 and fit.falls


def test_a_flat_dial_is_seldom_said_to_fall():
    fits = (SimulatedGame(along(0, 0, 0, 0), 1500, seed).fit(["ann"]) for seed in range(20))
    assert sum(bool(fit.falls) for fit in fits) <= 1


def test_the_first_answers_come_before_a_tenth_of_the_budget_is_spent():
    game, told = SimulatedGame(along(0, -600, -1200, -1500), 3000, first_seat=150), []
    game.fit(["ann"], tell=lambda answer: told.append((answer, game.spent)))
    early = [answer.partition(":")[0] for answer, spent in told if spent < 300]
    for question in ("level 5 beat level 2", "level 9 beat level 5", "level 10 beat random"):
        assert f"Uncalibrated, does {question}? Yes" in early
    assert told[-1][0].startswith("Is a seat ahead? Yes: between equals, the first scores")


def test_a_seat_that_is_ahead_by_too_little_to_matter_is_not_said_to_be():
    game, told = SimulatedGame(along(0, -200, -400, -600), 60_000, first_seat=12), []
    seat = game.fit(["ann"], tell=told.append).evidence.first_seat_score()
    assert seat.value - 2 * seat.margin > 0.5
    assert not any("ahead? Yes" in answer for answer in told)


def test_a_question_that_is_open_at_first_is_answered_as_the_run_goes():
    told = []
    SimulatedGame(along(0, -100, -200, -300), 8000).fit(["ann"], tell=told.append)
    words = [x.partition("? ")[2].partition(":")[0] for x in told if "beat level 2" in x]
    assert words == ["Too soon to say", "Yes"]


def test_the_limit_that_weakens_a_higher_level_is_named_and_no_such_dial_is_kept(toy):
    Path("mirage_characters").mkdir()
    Path("mirage.py").write_text(MIRAGE)
    limits = "nodes = { hardest = 20, easiest = 4 }\nnoise = { hardest = 0.3, easiest = 0.6 }"
    Path("mirage_dial.toml").write_text(f"[limits]\n{limits}")
    assert play_match("mirage.py", ["ace@9", "ace@3"], games=20).score < 0.3
    with one_second_a_game():
        said = playertwo(f"calibrate mirage.py --minutes 6 --json {HERE}")
    result = json.loads(said.out)
    assert "? No: " in said.err and result["summary"]["verdict"] == "backwards"
    assert [each["limit"] for each in result["reversals"]] == ["nodes"] and result["installed"]
    for low, high in itertools.pairwise((1, 5, 10)):
        match = play_match("mirage.py", [f"ace@{high}", f"ace@{low}"], games=200)
        assert match.score > 0.43


def test_a_weight_that_points_the_wrong_way_leaves_a_flat_dial_and_says_so(toy):
    Path("characters/clumsy.toml").write_text('mind = "thrower"\nstyle = { aim = -1 }')
    with one_second_a_game():
        out = playertwo(f"calibrate darts.py clumsy --minutes 5 --games 60 {HERE}").out
    assert "a higher level is weaker: clumsy@" in out and "because of noise" in out
    assert "plays the same at every level" in out and "--minutes" not in out
    assert len(set(read_calibration(Path("calibration.toml")).characters["clumsy"].handicaps)) == 1


def test_one_flat_character_leaves_the_others_their_levels(toy):
    Path("calibration.toml").write_text("format = 2\n[characters.azure]\nhandicaps = [0.7, 0.7]")
    assert play_match("darts.py", ["ruby@10", "ruby@1"], games=60).score > 0.7
    assert "is flat" in playertwo("calibrate darts.py ruby --add", status=2).err


def test_a_short_run_does_not_replace_a_dial_that_already_avoids_the_fall(toy):
    Path("characters/clumsy.toml").write_text('mind = "thrower"\nstyle = { aim = -1 }')
    text = "format = 2\n[characters.clumsy]\nhandicaps = [1.5, 1.4]"
    Path("calibration.toml").write_text(text)
    with one_second_a_game():
        out = playertwo(f"calibrate darts.py --minutes 2 --force {HERE}").out
    assert "Nothing was installed" in out and Path("calibration.toml").read_text() == text


def test_a_fall_that_only_the_fresh_games_show_is_not_installed_either(toy):
    Path("characters/clumsy.toml").write_text('mind = "thrower"\nstyle = { aim = -1 }')
    with one_second_a_game():
        out = playertwo(f"calibrate darts.py clumsy --minutes 0.1 --games 150 {HERE}").out
    assert "a higher level is weaker" in out
    assert len(set(read_calibration(Path("calibration.toml")).characters["clumsy"].handicaps)) == 1


def test_verifying_a_dial_that_falls_advises_a_new_fit(toy):
    Path("characters/clumsy.toml").write_text('mind = "thrower"\nstyle = { aim = -1 }')
    Path("calibration.toml").write_text("format = 2\n[characters.clumsy]\nhandicaps = [1, 0]")
    out = playertwo(f"calibrate darts.py --verify --games 60 {HERE}").out
    assert "A higher level is weaker: clumsy@" in out and "calibrate darts.py --force" in out
