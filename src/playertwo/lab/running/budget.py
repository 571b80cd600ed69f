"""A time budget that a resumed run shares with the run that it continues."""

import math
import time

from playertwo.core.errors import InputError, quote
from playertwo.lab.running.dispatcher import Dispatcher

MAX_MINUTES = 100_000
#: The games that a worker may have ahead of it when no more are started.
_QUEUED_GAMES = 1.5


class Budget:
    """Stored games count for the time that they once took, so a second run ends where the first
    would have, and a larger budget goes on from there."""

    def __init__(self, dispatcher: Dispatcher, minutes: float) -> None:
        if not (isinstance(minutes, int | float) and 0 < minutes <= MAX_MINUTES):
            raise InputError(
                f"minutes must be above 0, up to {MAX_MINUTES:,}, not {quote(minutes)}"
            )
        self.seconds, self.progress = 60 * minutes, dispatcher.runner.progress
        self._dispatcher = dispatcher
        self._began = dispatcher.runner.command_began or time.monotonic()

    @property
    def spent(self) -> float:
        return max(
            time.monotonic() - self._began, self._dispatcher.seconds / self._dispatcher.runner.size
        )

    def is_over(self, share: float = 1.0) -> bool:
        """Whether another game would end after this share of the budget."""
        queued = _QUEUED_GAMES * self._dispatcher.seconds_a_game
        return self.spent + queued >= share * self.seconds

    def show(self, what: str) -> None:
        self.progress(what, math.floor(self.spent), self.seconds)
