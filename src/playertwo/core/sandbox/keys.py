"""A seat's buttons as the game's own keys."""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from playertwo.core.buttons import Buttons


class Keys(frozenset[Any]):
    """The game's own keys or actions that one seat holds on one frame.

    `key in keys` and `keys[key]` both say whether it is held, the second as pygame does.
    """

    #: Those that have gone down on this frame, and those that have come up.
    pressed: tuple[Any, ...] = ()
    released: tuple[Any, ...] = ()

    def __getitem__(self, key: Any) -> bool:
        return key in self

    @contextmanager
    def on_keyboard(self) -> Iterator[None]:
        """Post these as pygame's key events, and have its keyboard show them within the block."""
        pygame = sys.modules["pygame"]
        for event in key_events([self]):
            pygame.event.post(event)
        usual = {name: vars(pygame.key)[name] for name in KEY_STATES if name in vars(pygame.key)}
        for name, read in usual.items():
            own = KEY_STATES[name](self)
            setattr(pygame.key, name, lambda own=own, read=read: _Either(Keys(own), read()))
        try:
            yield
        finally:
            vars(pygame.key).update(usual)


#: The functions of `pygame.key` that give a keyboard, and which of a seat's keys each shows.
KEY_STATES: dict[str, Callable[[Keys], Iterable[Any]]] = {
    "get_pressed": lambda keys: keys,
    "get_just_pressed": lambda keys: keys.pressed,
    "get_just_released": lambda keys: keys.released,
}


class _Either:
    """A keyboard on which a key is down if the opponent or the person holds it."""

    def __init__(self, keys: Keys, keyboard: Any) -> None:
        self._keys, self._keyboard = keys, keyboard

    def __getitem__(self, key: int) -> bool:
        return key in self._keys or bool(self._keyboard[key])


def key_events(everyones: Iterable[Keys]) -> list[Any]:
    pygame = sys.modules["pygame"]
    return [
        pygame.event.Event(kind, key=key, mod=0, unicode="", scancode=0)
        for keys in everyones
        for kind, changed in ((pygame.KEYUP, keys.released), (pygame.KEYDOWN, keys.pressed))
        for key in changed
    ]


def keys_for(controls: Mapping[Buttons, Any], held: int, before: int) -> Keys:
    def among(buttons: int) -> tuple[Any, ...]:
        return tuple(key for button, key in controls.items() if buttons & button)

    keys = Keys(among(held))
    keys.pressed, keys.released = among(held & ~before), among(before & ~held)
    return keys
