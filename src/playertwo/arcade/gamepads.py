"""The gamepads that are plugged in, and whose each is."""

import contextlib
from collections.abc import Iterator
from typing import Any, NamedTuple

import pygame
from pygame._sdl2 import controller

from playertwo.core.buttons import Buttons

_BUTTONS = {
    pygame.CONTROLLER_BUTTON_DPAD_UP: Buttons.UP,
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: Buttons.LEFT,
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: Buttons.DOWN,
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: Buttons.RIGHT,
    pygame.CONTROLLER_BUTTON_A: Buttons.A,
    pygame.CONTROLLER_BUTTON_B: Buttons.B,
    pygame.CONTROLLER_BUTTON_X: Buttons.B,
    pygame.CONTROLLER_BUTTON_Y: Buttons.X,
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: Buttons.Y,
}
_STICK = {
    pygame.CONTROLLER_AXIS_LEFTX: (Buttons.LEFT, Buttons.RIGHT),
    pygame.CONTROLLER_AXIS_LEFTY: (Buttons.UP, Buttons.DOWN),
}
_HAT = ((Buttons.LEFT, Buttons.RIGHT), (Buttons.DOWN, Buttons.UP))
_HALF_WAY = 0.5
_FULL_AXIS = 32_767
#: On a pad that SDL has no mapping for, these are the first two buttons.
_GUESSED = (pygame.CONTROLLER_BUTTON_A, pygame.CONTROLLER_BUTTON_B)


class PadInput(NamedTuple):
    """One button, or one way of a stick or hat, on one pad."""

    pad: int
    #: SDL's number for a button; otherwise "stick" or "hat".
    control: int | str
    button: Buttons


class Gamepads:
    """Each pad keeps its place, and a new one takes the first place that is empty."""

    def __init__(self) -> None:
        controller.quit()  # after pygame.quit() it can believe that it is still running
        controller.init()
        pygame.joystick.init()
        self._places: list[int | None] = []
        #: By SDL's instance id. A device sends events only while it is held open.
        self._open: dict[int, Any] = {}
        self._unmapped: set[int] = set()

    def place_of(self, pad: int) -> int:
        if pad not in self._places:
            self._places += [] if None in self._places else [None]
            self._places[self._places.index(None)] = pad
        return self._places.index(pad)

    def plug_in(self, index: int) -> str:
        """Returns what to tell the player, if anything."""
        with contextlib.suppress(pygame.error):  # it has gone again already
            joystick = pygame.joystick.Joystick(index)
            pad = joystick.get_instance_id()
            self.place_of(pad)
            if controller.is_controller(index):
                self._open[pad] = controller.Controller(index)
                return ""
            self._open[pad] = joystick
            self._unmapped.add(pad)
            return (
                f"The layout of {joystick.get_name()} is unknown, so only its stick, hat and first "
                "two buttons work. SDL_GAMECONTROLLERCONFIG can map the rest"
            )
        return ""

    def unplug(self, pad: int) -> bool:
        """Returns whether it had a place."""
        self._open.pop(pad, None)
        self._unmapped.discard(pad)
        had_place = pad in self._places
        self._places = [None if each == pad else each for each in self._places]
        return had_place

    def changes(self, event: pygame.event.Event) -> Iterator[tuple[PadInput, bool]]:
        """Each input that the event speaks of, and whether it is now down."""
        kind, pad = event.type, getattr(event, "instance_id", -1)
        if kind in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
            yield _button(pad, event.button), kind == pygame.CONTROLLERBUTTONDOWN
        elif kind == pygame.CONTROLLERAXISMOTION and event.axis in _STICK:
            yield from _ways(pad, "stick", _STICK[event.axis], event.value / _FULL_AXIS)
        elif pad not in self._unmapped:  # a mapped pad sends the events below as well
            return
        elif kind in (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP) and event.button < len(_GUESSED):
            yield _button(pad, _GUESSED[event.button]), kind == pygame.JOYBUTTONDOWN
        elif kind == pygame.JOYAXISMOTION and event.axis in _STICK:
            yield from _ways(pad, "stick", _STICK[event.axis], event.value)
        elif kind == pygame.JOYHATMOTION:
            for buttons, value in zip(_HAT, event.value, strict=True):
                yield from _ways(pad, "hat", buttons, value)


def _button(pad: int, number: int) -> PadInput:
    return PadInput(pad, number, _BUTTONS.get(number, Buttons.NONE))


def _ways(
    pad: int, control: str, buttons: tuple[Buttons, Buttons], value: float
) -> Iterator[tuple[PadInput, bool]]:
    for sign, button in zip((-1, 1), buttons, strict=True):
        yield PadInput(pad, control, button), sign * value > _HALF_WAY
