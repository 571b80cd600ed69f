"""Keyboard and gamepads, as each person's pad and as commands to the arcade."""

from dataclasses import dataclass

import pygame

from playertwo.arcade.gamepads import Gamepads, PadInput
from playertwo.arcade.keys import ARROWS, ORDER, WASD, Keys
from playertwo.core.buttons import Buttons

_CONFIRM_KEYS = (pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_SPACE)
_KEY_COMMANDS = {
    **dict(zip(ARROWS + WASD, ("up", "left", "down", "right") * 2, strict=True)),
    **dict.fromkeys(_CONFIRM_KEYS, "confirm"),
    **dict.fromkeys((pygame.K_ESCAPE, pygame.K_p), "pause"),
    **dict.fromkeys((pygame.K_EQUALS, pygame.K_PLUS, pygame.K_KP_PLUS), "faster"),
    **dict.fromkeys((pygame.K_MINUS, pygame.K_KP_MINUS), "slower"),
    pygame.K_TAB: "mind",
    pygame.K_r: "rematch",
    **dict.fromkeys((pygame.K_u, pygame.K_BACKSPACE), "undo"),
    pygame.K_h: "hint",
    pygame.K_m: "mute",
    pygame.K_F1: "help",
    pygame.K_k: "keys",
    pygame.K_F11: "fullscreen",
}
_PAD_COMMANDS: dict[int | str, str] = {
    pygame.CONTROLLER_BUTTON_A: "confirm",
    pygame.CONTROLLER_BUTTON_START: "start",
    pygame.CONTROLLER_BUTTON_BACK: "mind",
    pygame.CONTROLLER_BUTTON_X: "undo",
    pygame.CONTROLLER_BUTTON_Y: "hint",
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: "faster",
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: "slower",
}
_WAYS = {Buttons.UP: "up", Buttons.LEFT: "left", Buttons.DOWN: "down", Buttons.RIGHT: "right"}
_REPEAT_AFTER, _REPEAT_EVERY = 0.35, 0.04  # seconds


@dataclass(frozen=True)
class Command:
    """A key, button or click, under the name that the screens know it by."""

    name: str
    #: Whether it comes from a direction being held, not from a fresh press.
    repeated: bool = False
    #: For the mouse's commands, `point` and `click`: where it is in the window.
    pixel: tuple[int, int] | None = None
    #: For `key`, which comes in place of any other while the controls are listening.
    key: int | None = None
    #: For `notice`: what to tell the player.
    text: str = ""


class Controls:
    """Turns pygame's events into commands, and keeps what each person holds."""

    def __init__(self, keys: Keys) -> None:
        self.keys = keys
        #: Set it to have the next key reported as it is.
        self.listening = False
        #: How many people are playing just now. Their keys are then no commands.
        self.playing = 0
        self._gamepads = Gamepads()
        # What is down, and what has been pressed since a game last looked: a tap that is shorter
        # than a frame still counts. Each is a key, or a PadInput.
        self._down: set[object] = set()
        self._tapped: set[object] = set()
        self._repeating: tuple[object, str] | None = None
        self._until_repeat = 0.0

    def handle(self, event: pygame.event.Event) -> list[Command]:
        if event.type == pygame.KEYDOWN and self.listening and event.key != pygame.K_ESCAPE:
            return [Command("key", key=event.key)]
        if event.type in (pygame.KEYDOWN, pygame.KEYUP):
            in_use = any(event.key in keys for keys in self.keys.of(self.playing))
            name = None if in_use else _KEY_COMMANDS.get(event.key)
            return self._change(event.key, event.type == pygame.KEYDOWN, name)
        if event.type == pygame.MOUSEMOTION:
            return [Command("point", pixel=event.pos)]
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            return [Command("click", pixel=event.pos)]
        if event.type == pygame.JOYDEVICEADDED:
            notice = self._gamepads.plug_in(event.device_index)
            return [Command("notice", text=notice)] if notice else []
        if event.type in (pygame.JOYDEVICEREMOVED, pygame.CONTROLLERDEVICEREMOVED):
            self._down = _without_pad(self._down, event.instance_id)
            self._tapped = _without_pad(self._tapped, event.instance_id)
            return [Command("unplugged")] if self._gamepads.unplug(event.instance_id) else []
        commands = []
        for source, down in self._gamepads.changes(event):
            if down:
                self._gamepads.place_of(source.pad)
            name = _WAYS.get(source.button) or _PAD_COMMANDS.get(source.control)
            commands += self._change(source, down, name)
        return commands

    def repeats(self, seconds: float) -> list[Command]:
        """The command of a direction that has been held long enough to repeat."""
        if self._repeating is None or self._repeating[0] not in self._down:
            return []
        self._until_repeat -= seconds
        if self._until_repeat > 0:
            return []
        self._until_repeat = _REPEAT_EVERY
        return [Command(self._repeating[1], repeated=True)]

    def pads(self, people: int) -> list[Buttons]:
        """Each person's buttons for one frame. Alone, a person has every gamepad."""
        active, self._tapped = self._down | self._tapped, set()
        pads = [Buttons.NONE] * people
        for person, keys in enumerate(self.keys.of(people)):
            for key, button in zip(keys, ORDER, strict=True):
                if key in active:
                    pads[person] |= button
        if people == 1 and not active.isdisjoint(_CONFIRM_KEYS):
            pads[0] |= Buttons.A
        for source in active if people else ():
            if isinstance(source, PadInput):
                pads[self._gamepads.place_of(source.pad) % people] |= source.button
        return pads

    def forget_confirm(self) -> None:
        """Keep the press that closed a menu from reaching the game as A."""
        self._tapped = set()
        self._down = {
            source
            for source in self._down - set(_CONFIRM_KEYS)
            if not (isinstance(source, PadInput) and source.button == Buttons.A)
        }

    def _change(self, source: object, down: bool, name: str | None) -> list[Command]:
        if not down:
            self._down.discard(source)
        if not down or source in self._down:
            return []
        self._down.add(source)
        self._tapped.add(source)
        if name and name in _WAYS.values():
            self._repeating, self._until_repeat = (source, name), _REPEAT_AFTER
        return [Command(name)] if name else []


def _without_pad(sources: set[object], pad: int) -> set[object]:
    return {each for each in sources if not (isinstance(each, PadInput) and each.pad == pad)}
