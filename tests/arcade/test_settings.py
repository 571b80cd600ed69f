"""What the arcade remembers, its keys, its help, its adaptive level and its replays."""

import pygame
import pytest

from playertwo import Buttons, read_replay
from playertwo.arcade.help_screen import HelpScreen
from playertwo.arcade.keys_screen import KeysScreen
from playertwo.arcade.menu import Menu
from playertwo.arcade.preferences import home
from playertwo.core.loading import find_game, game_names
from playertwo.draw.scene import scene_of
from playertwo.games.checkers import Checkers
from playertwo.games.petals import Petals
from playertwo.games.pills import Pills
from tests.arcade.conftest import Arcade


def reopened(arcade, *kinds):
    arcade.window.close()
    arcade.window = Arcade().window
    arcade.window.screen = Menu(arcade.window.shared, kinds, resume=True)
    return arcade.screen


def values(menu):
    return {row.label: row.value for row in menu.rows()}


def test_the_game_its_players_and_options_and_the_sound_are_remembered(arcade):
    menu = arcade.menu(Checkers, Petals)
    arcade.press("right down down right down right right down right up up up up up right m escape")
    chosen = values(menu)
    assert (chosen["Game"], chosen["Difficulty"], chosen["Adaptive"]) == ("Petals", "4.2", "on")
    assert values(reopened(arcade, Checkers, Petals)) == chosen
    assert arcade.window.shared.speaker.muted


@pytest.mark.parametrize(
    "text",
    [
        "games.petals = { players = ['Person', 'gone'], levels = [1, 'x'], settings.lives = 99 }",
        "games.petals = { players = 7, levels = 'ab', doubt = [] }\nkeys = { alone = [1, 2] }",
        "games = 3\nkeys.alone = ['no such key', 'b', 'c', 'd', 'e', 'f']",
    ],
)
def test_a_setting_that_no_longer_fits_takes_its_default(arcade, text):
    usual = values(arcade.menu(Petals))
    home().mkdir(exist_ok=True)
    (home() / "arcade.toml").write_text(text)
    assert values(reopened(arcade, Petals)) == usual
    assert arcade.start().game.frame


@pytest.mark.parametrize(("text", "cause"), [("format = 2", "upgrade"), ("= =", "not valid TOML")])
def test_a_file_that_cannot_be_read_is_left_alone(arcade, text, cause):
    home().mkdir()
    (home() / "arcade.toml").write_text(text)
    assert cause in reopened(arcade, Petals).problem
    arcade.press("m escape")
    assert (home() / "arcade.toml").read_text() == text


def test_keys_can_be_rebound_even_to_those_of_commands(arcade):
    arcade.menu(Pills)
    arcade.press("k down return r")  # Left
    arcade.press("down down down return z")  # A takes B's key, so B takes its
    arcade.press("return tab return escape")
    assert isinstance(arcade.screen, KeysScreen)
    reopened(arcade, Pills)
    controls = arcade.window.shared.controls
    assert controls.keys.names("Left A B", 1) == "R Z X"
    live = arcade.start()
    arcade.post(pygame.KEYDOWN, key=pygame.K_r)
    assert (arcade.screen.source, live.held[0]) == (live, Buttons.LEFT)
    arcade.menu(Pills)
    arcade.press("k up return escape")
    assert (controls.keys.names("Left A B", 1), type(arcade.screen)) == ("Left X Z", Menu)


@pytest.mark.parametrize("name", game_names())
def test_each_game_shows_its_rules_and_pauses_for_them(arcade, name):
    kind = find_game(name)
    assert len(scene_of(kind).how_to_play) > 2
    live = arcade.match(kind, None, "idle")
    arcade.press("f1")
    frame = live.game.frame
    arcade.wait(2, 2)
    assert isinstance(arcade.screen, HelpScreen)
    arcade.press("escape")
    assert (arcade.screen.paused, live.game.frame) == (True, frame)


def test_an_adaptive_level_falls_after_a_loss_and_the_match_can_be_saved(arcade):
    menu = arcade.menu(Petals)
    menu.setup.adapts, menu.setup._settings = True, {"lives": 1}
    live = arcade.start()
    arcade.press("x = =")
    arcade.until(lambda: live.finished)
    arcade.wait(2, 1)
    level = menu.setup.sliders[1].level
    assert level < 3
    arcade.press("down return")
    (path,) = (home() / "replays").iterdir()
    assert str(path) in arcade.screen.notice
    assert read_replay(path, Petals).outcome == live.game.outcome
    arcade.press("up return")
    assert arcade.screen.source.opponents[1].level == level
    assert values(reopened(arcade, Petals))["Difficulty"] == str(level)


def test_a_match_with_a_move_taken_back_is_saved_as_it_now_stands(arcade):
    live = arcade.match(Checkers, None, "jim8", opening="start")
    for index in (0, 1):
        live.undo()
        live.step([live.game.legal[index]])
        while live.game.mover != 0:
            live.step([None])
    replay = read_replay(live.save(home()), Checkers)
    assert replay.play(Checkers).history == live.game.history and len(replay.moves) == 2
