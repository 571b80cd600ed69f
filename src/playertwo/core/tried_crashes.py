"""A crash in a game's own code that only an opponent's try has met."""

import itertools
import threading
import traceback
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from playertwo.core.buttons import Buttons

LEFT_OUT = "the game's own code failed in an opponent's try, so that move is left out."


class TriedCrashWarning(UserWarning):
    """An attached game has crashed on buttons that were only tried."""


class Tried(NamedTuple):
    """What was being tried, from the position of the decision."""

    seat: int
    #: The names of the moves; or the seat's buttons, a byte a frame.
    moves: tuple[str, ...] = ()
    tape: bytes = b""

    def __str__(self) -> str:
        presses = (Buttons(held).name for held, _ in itertools.groupby(self.tape) if held)
        line = ", ".join(self.moves or [str(name).lower() for name in presses])
        return f"An opponent met this on a copy of the game{', trying ' * bool(line)}{line}."


def mark(error: BaseException, tried: Tried) -> None:
    error.add_note(str(tried))
    error.tried = tried  # type: ignore[attr-defined]


def tried_before(error: BaseException) -> Tried | None:
    return getattr(error, "tried", None)


class _Listening(threading.local):
    found: list[BaseException] | None = None


_listening = _Listening()
#: The files and lines that have been warned of.
_reported: set[tuple[str, int | None]] = set()


@contextmanager
def collected() -> Iterator[list[BaseException]]:
    """The crashes that are survived within the block, in place of a warning."""
    outer, _listening.found = _listening.found, []
    try:
        yield _listening.found
    finally:
        _listening.found = outer


def survive(error: BaseException, tried: Tried) -> None:
    """Report a crash that costs the opponent only the move that it was trying."""
    mark(error, tried)
    place = traceback.extract_tb(error.__traceback__)[-1]
    if _listening.found is not None:
        _listening.found.append(error)
    elif (place.filename, place.lineno) not in _reported:
        _reported.add((place.filename, place.lineno))
        shown = "".join(traceback.format_exception(error)).rstrip()
        warnings.warn(f"{LEFT_OUT}\n{shown}", TriedCrashWarning, stacklevel=2)
