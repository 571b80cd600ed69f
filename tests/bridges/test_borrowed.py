import importlib
import json
import pkgutil
import sys
from pathlib import Path

import easyAI.games
import pyspiel
import pytest
from easyAI import AI_Player, Negamax
from easyAI.games import Nim, TicTacToe

from playertwo import End, InputError, Opponent
from playertwo.bridges import from_easyai, from_openspiel, gymnasium_env
from playertwo.lab import check, play_match
from tests.commands import playertwo


@pytest.mark.parametrize(
    ("name", "level", "games"),
    [
        ("connect_four", 6, 10),
        ("checkers", 5, 4),
        ("pig(winscore=20)", 5, 60),
    ],
)
def test_an_openspiel_game_gets_an_opponent_that_beats_chance(name, level, games):
    result = play_match(from_openspiel(name), [f"ace@{level}", "random"], games=games)
    assert result.game == name.partition("(")[0] and result.score > 0.6


def test_a_solo_game_is_played_for_its_return():
    (game,) = play_match(from_openspiel("cliff_walking"), ["ace@10"], games=1).games
    # A fall costs 100, and so does running out of time. The goal is 9 steps away.
    assert -100 < game.stats[0]["points"] <= -9


def test_a_gammon_counts_for_more_than_a_win():
    rules = from_openspiel("backgammon(scoring_type=full_scoring)")
    games = play_match(rules, ["random", "random"], games=12).games
    leads = [game.stats[game.winner]["points"] for game in games]
    assert {1, 2} <= set(leads) <= {1, 2, 3}
    assert all(game.stats[0]["points"] == -game.stats[1]["points"] for game in games)


def test_it_works_on_openspiel_s_own_states_and_never_changes_them():
    game = pyspiel.load_game("tic_tac_toe")
    state, cpu = game.new_initial_state(), Opponent(from_openspiel(game), level=10, slice_ms=None)
    for move in (0, 3, 1, 4):
        state.apply_action(move)
    before = state.history()
    while (move := cpu.update(state)) is None:
        pass
    assert (move, state.history()) == (2, before)


def test_the_dice_have_their_odds_and_the_rules_pass_the_check():
    rules = from_openspiel("pig(winscore=10)")
    assert rules.odds(rules.play(rules.start(), 0)) == pytest.approx([1 / 6] * 6)
    assert check(rules, games=3) == []
    assert gymnasium_env(rules).reset(seed=0)[0].any()


def test_one_line_in_a_file_gets_characters_workers_and_the_lab(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("noughts.py").write_text(
        "from playertwo.bridges import from_openspiel\n"
        "rules = from_openspiel('tic_tac_toe', lambda s, seat: {'corner': str(s)[0] == 'xo'[seat]})"
    )
    Path("characters").mkdir()
    Path("characters/nook.toml").write_text("style.corner = 5")
    assert "chooses 0" in playertwo("explain noughts.py nook@7 start").out
    result = json.loads(playertwo("tournament noughts.py nook@9 random --games 10 --json").out)
    assert result["standings"][0]["name"] == "nook@9.0"


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("mfg_crowd_modelling", "mean-field"),
        ("conect_four", "nearest is 'connect_four'"),
        ("pig(sides=1)", "cannot load"),
        (7, "neither"),
    ],
)
def test_an_unfit_openspiel_game_is_refused(name, cause):
    with pytest.raises(InputError, match=cause):
        from_openspiel(name)


def test_openspiel_missing(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyspiel", None)
    with pytest.raises(InputError, match="pip install open_spiel"):
        from_openspiel("pig")


def test_an_easyai_game_has_its_endings_and_holds_easyai_s_own_player_to_a_draw():
    rules = from_easyai(TicTacToe)
    endings = {"1,4,2,5,3": 0, "1,4,2,5,9,6": 1, "1,2,3,5,4,6,8,7,9": End.DRAW, "1": None}
    assert {text: rules.outcome(rules.parse_position(text)) for text in endings} == endings
    assert check(rules, games=3) == []

    game, cpu = TicTacToe([AI_Player(Negamax(4)), None]), Opponent(rules, slice_ms=None)
    while not game.is_over():
        game.play_move(game.get_move() if game.current_player == 1 else cpu.decide(game).move)
    assert rules.outcome(game) in (1, End.DRAW) and "X" in rules.show(game)


def test_an_easyai_instance_gets_the_dial():
    rules = from_easyai(Nim(piles=[3, 4]))
    assert play_match(rules, ["ace@9", "ace@1"], games=10).score >= 0.8


def test_what_is_no_easyai_game_is_refused():
    with pytest.raises(InputError, match="no possible_moves"):
        from_easyai("chess")
    with pytest.raises(InputError, match="give an instance"):
        from_easyai(range)


BUNDLED = [
    each.name for each in pkgutil.iter_modules(easyAI.games.__path__) if "-" not in each.name
]


@pytest.mark.parametrize("name", BUNDLED)
def test_every_game_that_easyai_bundles_plays(name):
    rules = from_easyai(getattr(importlib.import_module(f"easyAI.games.{name}"), name))
    rules.move_limit = 200
    games = play_match(rules, ["ace@1", "random"], games=2).games
    assert all(game.stats[0]["moves"] and not game.fault for game in games)


@pytest.mark.parametrize(("purses", "winner"), [((9, 1), 0), ((1, 9), 1), ((5, 5), End.DRAW)])
def test_without_scoring_both_win_and_lose_count(purses, winner):
    class Coins(easyAI.TwoPlayerGame):
        current_player = 1

        def possible_moves(self):
            return []

        def make_move(self, move):
            pass

        def is_over(self):
            return True

        def win(self):
            return purses[0] > purses[1]

        def lose(self):
            return purses[0] < purses[1]

    assert from_easyai(Coins()).outcome(Coins()) == winner
