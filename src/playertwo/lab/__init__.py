"""Matches, tournaments, calibration, tuning, the audit, and checks on a game. See docs/lab.md."""

from typing import TYPE_CHECKING

from playertwo._lazy import lazily

if TYPE_CHECKING:
    from playertwo.lab._api import *  # noqa: F403
else:
    __getattr__, __dir__ = lazily(__name__)
