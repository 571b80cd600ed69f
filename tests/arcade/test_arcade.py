import threading

import pygame
import pytest

from examples.connect_four.connect_four import ConnectFour
from examples.pig import Pig
from examples.pong import Pong
from playertwo import Buttons
from playertwo.arcade.menu import Menu
from playertwo.arcade.screen import in_background
from playertwo.core.loading import find_game, game_names
from playertwo.draw.canvas import Canvas
from playertwo.draw.scene import scene_of
from playertwo.games.checkers import Checkers
from playertwo.games.petals import Petals
from playertwo.games.pills import Pills


def test_from_the_menu_into_a_match_and_back(arcade):
    arcade.menu(Pills, Petals)
    arcade.press("down down right right down left")
    live = arcade.start()
    assert [live.game.settings[key] for key in ("level1", "level2", "speed1")] == [12, 10, "low"]
    assert live.names == ["You", "Classic 4.0"]
    arcade.wait(5)
    arcade.press("left left x")
    assert (live.game.players[0].x, live.game.players[0].o) == (1, 3)

    arcade.press("escape")
    frame = live.game.frame
    arcade.wait(5)
    assert live.game.frame == frame
    arcade.press("down down return")
    assert arcade.screen.source.game.seed != live.game.seed
    arcade.press("escape up up return")
    assert isinstance(arcade.screen, Menu)
    arcade.press("escape")
    assert arcade.screen is None


def test_skull_is_five_more_presses_of_right(arcade):
    menu = arcade.menu(Pills, Petals)
    arcade.press("right down down right down")
    arcade.post(pygame.KEYDOWN, key=pygame.K_RIGHT)
    arcade.wait(80, 0.1)  # holding it runs up to 10.0, and no further
    arcade.post(pygame.KEYUP, key=pygame.K_RIGHT)
    arcade.press("right right right right")
    assert menu.rows()[menu.focus].value == "10.0"
    arcade.press("right")
    assert arcade.start().opponents[1].name == "strelitz@skull"


def test_a_puzzle_from_the_menu(arcade):
    menu = arcade.menu(Petals)
    arcade.press("down down")
    while menu.setup.seats == 2:
        arcade.press("right")
    arcade.press("down right")
    game = arcade.start().game
    arcade.press("left")
    arcade.post(pygame.KEYDOWN, key=pygame.K_x)
    arcade.press("right")
    arcade.until(lambda: game.outcome)
    assert game.outcome.reason == "solved"


@pytest.mark.parametrize("name", game_names())
def test_every_game_is_drawn_to_its_end_with_the_overlay_at_flat_out(arcade, name):
    kind = find_game(name)
    live = arcade.match(kind, "ace@8", f"{kind.default_opponent}@3")
    arcade.wait(40, 0.1)
    arcade.press("escape")
    plain = arcade.picture()
    arcade.press("tab")
    assert arcade.picture() != plain
    arcade.press("escape = = = = =")
    arcade.until(lambda: live.finished)
    arcade.wait(15, 0.1)
    arcade.press("return")
    assert arcade.screen.source is not live


@pytest.mark.parametrize("name", game_names())
def test_every_game_s_demonstration_can_be_played(arcade, name, monkeypatch):
    monkeypatch.setattr("playertwo.arcade.match_screen._WORK_SECONDS", 60)  # drop no frame
    kind = find_game(name)
    live = arcade.match(kind, *scene_of(kind).demo_players, **scene_of(kind).demo_settings)
    arcade.wait(10, 0.1)
    assert live.game.frame == round(kind.fps)


def test_two_people_share_the_keyboard_and_gamepads_join_in(arcade):
    live = arcade.match(Petals, None, None)
    arcade.wait(31, 0.1)
    arcade.post(pygame.KEYDOWN, key=pygame.K_g)
    arcade.post(pygame.KEYDOWN, key=pygame.K_UP)
    arcade.post(pygame.CONTROLLERBUTTONDOWN, instance_id=7, button=pygame.CONTROLLER_BUTTON_B)
    arcade.post(pygame.CONTROLLERAXISMOTION, instance_id=9, axis=0, value=-30_000)
    assert live.held == [Buttons.A | Buttons.B, Buttons.UP | Buttons.LEFT]
    arcade.post(pygame.CONTROLLERDEVICEREMOVED, instance_id=9)
    arcade.press("escape")  # losing a pad has paused the match
    assert live.held[1] == Buttons.UP


def test_an_edited_character_is_picked_up_and_a_spoilt_one_reported(arcade, tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text("style.depth = 1")
    cpu = arcade.match(Petals, str(path), "idle").opponents[0]
    path.write_text("style.depth = 3 ")
    arcade.until(lambda: cpu.decision and cpu.decision.ranking.depth == 3)
    path.write_text("style.dept = 3")
    arcade.wait(6, 0.1)
    assert "mine.toml: style.dept" in arcade.screen.notice
    assert cpu.character.style == {"depth": 3}


def test_mute_and_closing_the_window(arcade):
    arcade.match(Pills, "classic")
    arcade.press("m")
    assert arcade.window.shared.speaker.muted
    arcade.post(pygame.QUIT)
    assert arcade.screen is None


def test_rules_with_a_picture_are_played_by_keys_and_mouse(arcade):
    arcade.menu(find_game(ConnectFour))
    game = arcade.start().game
    assert game.history == []  # the Enter that started it made no move
    arcade.press("right escape return")
    assert game.history == []
    arcade.press("x")
    arcade.until(lambda: len(game.history) == 2)
    arcade.wait(1)
    width, height = arcade.window.surface.get_size()
    arcade.post(pygame.MOUSEBUTTONDOWN, button=1, pos=(width * 0.18, height / 2))
    assert game.history[::2] == [(0, 4), (0, 0)]


def test_moves_with_no_spot_are_a_list_that_scrolls(arcade):
    many = {"moves": lambda self, table: list(range(2, 30)), "draw": lambda *_: None}
    game = arcade.match(find_game(type("Many", (Pig,), many)), None, "idle").game
    arcade.press("down " * 12 + "up return")
    assert game.history == [(0, 13)]


def test_real_time_rules_with_a_picture(arcade):
    live = arcade.match(find_game(Pong), None, "planner@5")
    arcade.wait(31, 0.1)
    arcade.press("tab")
    arcade.post(pygame.KEYDOWN, key=pygame.K_UP)
    arcade.wait(30)
    assert live.game.state.paddles[0] < 200


def test_checkers_by_keys_with_a_wrong_pick_a_hint_and_undo(arcade):
    game = arcade.match(Checkers, None, "gw", opening="start").game
    arcade.press("down x")  # a light square
    arcade.press("up x z up right x")  # the piece is put back, so this picks nothing
    assert game.history == []
    arcade.press("h")
    arcade.until(lambda: game.hint)
    assert game.hint in game.legal
    arcade.press("down left x up right return")
    arcade.until(lambda: len(game.history) == 2)
    assert game.rules.move_name(game.history[0][1]) == "11-15"
    arcade.wait(5)
    arcade.press("u")
    assert (game.history, game.mover, game.hint) == ([], 0, None)
    arcade.press("u")
    assert arcade.screen.notice == "There is nothing to undo"


def test_waiting_for_the_compiler_slows_the_menu_and_never_a_match(arcade):
    begun, finish = threading.Event(), threading.Event()
    work = in_background(lambda: (begun.set(), finish.wait()))
    try:
        begun.wait()
        arcade.match(find_game(Pong), None, "random")
        assert arcade.window.fps == 60
        menu = arcade.menu(find_game(Pong))
        assert arcade.window.fps < 20
    finally:
        finish.set()
    work.result()
    arcade.until(lambda: arcade.window.fps == 60)
    assert arcade.screen is menu


def test_text_is_drawn_after_the_game_has_restarted_pygame():
    canvas = Canvas(pygame.Surface((200, 40)))
    for text in ("at first", "after a restart", "after another"):
        assert canvas.text(text, 0, 20) > 0
        pygame.quit()
        pygame.font.init()
