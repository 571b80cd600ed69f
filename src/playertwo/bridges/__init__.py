"""Links to other programs: the Nintaco emulator, learning libraries, and others' games."""

from typing import TYPE_CHECKING

from playertwo._lazy import lazily

if TYPE_CHECKING:
    from playertwo.bridges._api import *  # noqa: F403
else:
    __getattr__, __dir__ = lazily(__name__)
