"""SDL's virtual controllers, which reach the arcade as real ones do."""

import ctypes
from pathlib import Path

import pygame
import pytest

from playertwo import Buttons
from playertwo.arcade.controls import Command
from playertwo.games.petals import Petals

MAPPED, UNMAPPED = 1, 4  # SDL's kinds of joystick: a game controller, and a flight stick
HAT_UP = 1


@pytest.fixture
def plug_in(arcade):
    package = Path(pygame.__file__).parent
    places = ("../pygame*.libs/libSDL2-2*", "SDL2.dll", ".dylibs/libSDL2-2*")
    sdl = ctypes.CDLL(str(next(file for place in places for file in package.glob(place))))
    sdl.SDL_JoystickOpen.restype = ctypes.c_void_p

    class Pad:
        def __init__(self, kind):
            self._handle = ctypes.c_void_p(
                sdl.SDL_JoystickOpen(sdl.SDL_JoystickAttachVirtual(kind, 6, 15, 1))
            )
            arcade.wait(2)

        def set(self, control, number, value):
            getattr(sdl, f"SDL_JoystickSetVirtual{control}")(self._handle, number, value)
            arcade.wait(2)

        def unplug(self):
            ids = [sdl.SDL_JoystickGetDeviceInstanceID(i) for i in range(sdl.SDL_NumJoysticks())]
            sdl.SDL_JoystickDetachVirtual(ids.index(sdl.SDL_JoystickInstanceID(self._handle)))
            arcade.wait(2)

    return Pad


def two_people(arcade):
    live = arcade.match(Petals, None, None)
    arcade.wait(31, 0.1)
    return live


def test_a_seat_keeps_its_pad_and_a_new_one_takes_the_empty_seat(arcade, plug_in):
    live = two_people(arcade)
    first, second = plug_in(MAPPED), plug_in(MAPPED)
    first.set("Axis", 0, -30_000)
    second.set("Button", pygame.CONTROLLER_BUTTON_B, 1)
    assert live.held == [Buttons.LEFT, Buttons.B]
    first.unplug()
    assert arcade.screen.paused and "unplugged" in arcade.screen.notice
    arcade.press("escape")
    assert live.held == [Buttons.NONE, Buttons.B]
    plug_in(MAPPED).set("Axis", 1, 30_000)
    assert live.held == [Buttons.DOWN, Buttons.B] and not arcade.window.notice


def test_a_pad_with_no_mapping_is_named_and_can_still_play(arcade, plug_in):
    live = two_people(arcade)
    pad = plug_in(UNMAPPED)
    assert "SDL_GAMECONTROLLERCONFIG" in arcade.window.notice
    pad.set("Hat", 0, HAT_UP)
    pad.set("Button", 1, 1)
    assert live.held == [Buttons.UP | Buttons.B, Buttons.NONE]


def test_the_mouse_is_scaled_to_a_high_density_window_s_pixels(arcade, monkeypatch):
    width, height = arcade.window.surface.get_size()
    dense, seen = pygame.Surface((2 * width, 2 * height)), []
    monkeypatch.setattr(type(arcade.window), "surface", dense)
    menu = arcade.menu(Petals)
    monkeypatch.setattr(menu, "command", lambda command: seen.append(command) or menu)
    arcade.post(pygame.MOUSEBUTTONDOWN, pos=(100, 50), button=pygame.BUTTON_LEFT)
    assert Command("click", pixel=(200, 100)) in seen
