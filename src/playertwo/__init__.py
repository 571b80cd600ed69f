"""CPU opponents that are fun to play against. `_api.py` lists what is public."""

from typing import TYPE_CHECKING

from playertwo._lazy import lazily

if TYPE_CHECKING:
    from playertwo._api import *  # noqa: F403
else:
    __getattr__, __dir__ = lazily(__name__)
