"""pygame or pygame-ce, whichever is installed. With neither, only drawing itself is an error."""

import os
from typing import TYPE_CHECKING, NoReturn

from playertwo.core.errors import no_pygame

__all__ = ["pygame"]

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # it would spoil `--json`


class _Missing:
    def __getattr__(self, name: str) -> NoReturn:
        raise AttributeError(name) if name.startswith("__") else no_pygame()


if TYPE_CHECKING:
    import pygame
else:
    try:
        import pygame
    except ModuleNotFoundError:
        pygame = _Missing()
