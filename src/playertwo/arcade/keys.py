"""Which keys are each person's pad."""

import pygame

from playertwo.arcade.preferences import Preferences
from playertwo.core.buttons import Buttons

NAMES = ("UP", "LEFT", "DOWN", "RIGHT", "A", "B", "X", "Y")
ORDER = tuple(Buttons[name] for name in NAMES)
ARROWS = (pygame.K_UP, pygame.K_LEFT, pygame.K_DOWN, pygame.K_RIGHT)
WASD = (pygame.K_w, pygame.K_a, pygame.K_s, pygame.K_d)
#: The keys in ORDER of one person alone, and of the first and second of two.
USUAL = {
    "alone": (*ARROWS, pygame.K_x, pygame.K_z, pygame.K_c, pygame.K_v),
    "first": (*WASD, pygame.K_g, pygame.K_f, pygame.K_t, pygame.K_y),
    "second": (*ARROWS, pygame.K_PERIOD, pygame.K_COMMA, pygame.K_SLASH, pygame.K_l),
}
#: By the number of people: the layout of each.
LAYOUTS = {1: ("alone",), 2: ("first", "second")}
_LEAST_KEYS = 6
_DIGITS = range(pygame.K_0, pygame.K_9 + 1)
MOST_PEOPLE = max(LAYOUTS)
#: The arcade could not be worked without these.
RESERVED = (pygame.K_ESCAPE, pygame.K_RETURN, pygame.K_TAB, pygame.K_F1, pygame.K_F11)


class Keys:
    """Each person's key bindings, which are kept in the preferences."""

    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences
        kept = preferences.get("keys")
        self.layouts = {name: _codes(kept.get(name)) or list(keys) for name, keys in USUAL.items()}
        for together in LAYOUTS.values():  # a layout may have been kept with no X or Y
            for name in together:
                taken = {key for each in together for key in self.layouts[each]}
                spare = [key for key in (*USUAL[name][_LEAST_KEYS:], *_DIGITS) if key not in taken]
                self.layouts[name] += spare[: len(ORDER) - len(self.layouts[name])]

    def of(self, people: int) -> list[list[int]]:
        return [self.layouts[name] for name in LAYOUTS.get(people, ())]

    def bind(self, layout: str, button: int, key: int) -> bool:
        """A button that already has this key, and is used at the same time, takes the old one."""
        if key in RESERVED or not _codes([key_name(key)] * len(ORDER)):
            return False
        old = self.layouts[layout][button]
        for name in next(names for names in LAYOUTS.values() if layout in names):
            self.layouts[name] = [old if each == key else each for each in self.layouts[name]]
        self.layouts[layout][button] = key
        self._save()
        return True

    def reset(self) -> None:
        self.layouts = {name: list(keys) for name, keys in USUAL.items()}
        self._save()

    def names(self, buttons: str, people: int) -> str:
        """Each person's keys for buttons such as "Left Right". Other words are left as they are."""
        texts = []
        for layout in self.of(people):
            keys = dict(zip(NAMES, map(key_name, layout), strict=True))
            texts.append(
                " ".join(w if w.islower() else keys.get(w.upper(), w) for w in buttons.split())
            )
        return "   |   ".join(texts)

    def _save(self) -> None:
        layouts = self.layouts.items()
        names = {name: list(map(key_name, keys)) for name, keys in layouts}
        self._preferences.put("keys", **names)


def key_name(key: int) -> str:
    return pygame.key.name(key, use_compat=False)


def _codes(names: object) -> list[int]:
    """Empty unless `names` is a whole layout."""
    try:
        fits = isinstance(names, list) and len(names) in (_LEAST_KEYS, len(ORDER))
        codes = [pygame.key.key_code(name) for name in names] if fits else []  # type: ignore[attr-defined]
    except (TypeError, ValueError):
        return []
    return [] if set(codes) & set(RESERVED) else codes
