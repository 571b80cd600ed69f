"""What `check` reports."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeAlias, TypeVar

from playertwo.core.errors import InputError, LeakError, RulesError
from playertwo.core.external import ProgramError
from playertwo.lab.tracebacks import user_frames

T = TypeVar("T")
Progress: TypeAlias = Callable[[str, float, float], None]

#: Of a check's time, the rules have this much, and the characters the rest.
RULES_SHARE = 0.6


@dataclass(frozen=True, repr=False)
class Fault:
    """One mistake in a game's code, with a remedy and a position that shows it."""

    #: A short name for the kind of mistake, such as "changes-state".
    kind: str
    function: str
    problem: str
    remedy: str
    #: A position that shows it; for a turn-based game, the moves that lead there.
    position: str = ""
    traceback: str = ""

    def __repr__(self) -> str:
        lines = [f"{self.function} {self.problem}"]
        lines += [f"  Position: {self.position}"] * bool(self.position)
        lines += [f"  Remedy: {self.remedy}"] * bool(self.remedy)
        return "\n".join([*lines, *(f"  {line}" for line in self.traceback.splitlines())])


class Unsound(Exception):
    """A fault has been noted, and the game in which it showed cannot go on."""


class Faults:
    """Collects the faults of one check, reports its progress, and keeps its time."""

    def __init__(self, progress: Progress | None = None) -> None:
        self.found: list[Fault] = []
        #: What there was no time for.
        self.unreached: list[str] = []
        self._progress, self._seconds, self._began = progress, math.inf, 0.0

    def start_clock(self, seconds: float) -> None:
        self._seconds, self._began = seconds, time.monotonic()

    def each(self, what: str, items: Sequence[T]) -> Iterator[T]:
        """The items, with progress reported as each is reached."""
        for done, item in enumerate(items):
            if self._progress:
                self._progress(what, done, len(items))
            yield item

    def games(self, what: str, count: int, share: float = RULES_SHARE) -> Iterator[int]:
        """Their numbers, as far as this share of the time goes; and always the first."""
        for index in self.each(what, range(count)):
            if index and not self.has_time(share, f"{count - index} of the {count} random games"):
                return
            yield index

    def has_time(self, share: float, wanted_for: str) -> bool:
        """Whether less than this share of the time has gone. If not, that is noted as unreached."""
        is_in_time = time.monotonic() - self._began < share * self._seconds
        if not (is_in_time or wanted_for in self.unreached):
            self.unreached.append(wanted_for)
        return is_in_time

    @property
    def share_spent(self) -> float:
        return (time.monotonic() - self._began) / self._seconds

    def add(self, fault: Fault) -> None:
        if all((fault.kind, fault.function) != (f.kind, f.function) for f in self.found):
            self.found.append(fault)

    @contextmanager
    def catching(self, what: str) -> Iterator[None]:
        """Turn what the block raises into a fault. Bad input to `check` itself is let through."""
        try:
            yield
        except Unsound:
            pass
        except LeakError as error:
            self.add(Fault("leak", error.culprit, error.problem, error.remedy))
        except RulesError as error:
            if isinstance(error.__cause__, ProgramError):
                self.add(Fault("program", "The program", str(error), ""))
                return
            self.add(Fault("contract", what, f"breaks a contract: {error}", ""))
        except InputError:
            raise
        except Exception as error:
            self.add(raised(what, error, ""))


def raised(function: str, error: BaseException, position: str) -> Fault:
    """The fault for an exception, with the part of its traceback that is the user's."""
    problem = f"raised {type(error).__name__}: {error}"
    return Fault("raises", function, problem, "see the traceback", position, user_frames(error))
