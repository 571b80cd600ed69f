"""A time budget that a resumed run shares with the run that it continues."""

import math
import time

from playertwo.core.errors import InputError, quote
from playertwo.lab.running.dispatcher import Dispatcher

MAX_MINUTES = 100_000


class Budget:
    """Stored games count for the time that they once took, so a second run ends where the first
    would have, and a larger budget goes on from there."""

    def __init__(self, dispatcher: Dispatcher, minutes: float) -> None:
        if not (isinstance(minutes, int | float) and 0 < minutes <= MAX_MINUTES):
            raise InputError(
                f"minutes must be above 0, up to {MAX_MINUTES:,}, not {quote(minutes)}"
            )
        self.seconds, self.progress = 60 * minutes, dispatcher.runner.progress
        self._dispatcher, self._began = dispatcher, time.monotonic()

    @property
    def spent(self) -> float:
        return max(
            time.monotonic() - self._began, self._dispatcher.seconds / self._dispatcher.runner.size
        )

    def show(self, what: str) -> None:
        self.progress(what, math.floor(self.spent), self.seconds)
