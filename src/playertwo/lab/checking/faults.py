"""What `check` reports."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from playertwo.core.errors import InputError, RulesError

_TOOLKIT = Path(__file__).parents[2]


@dataclass(frozen=True, repr=False)
class Fault:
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
    def __init__(self) -> None:
        self.found: list[Fault] = []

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
        except RulesError as error:
            self.add(Fault("contract", what, f"breaks a contract: {error}", ""))
        except InputError:
            raise
        except Exception as error:
            self.add(raised(what, error, ""))


def raised(function: str, error: Exception, position: str) -> Fault:
    """The fault for an exception, with the part of its traceback that is the user's."""
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if not _is_ours(frame.filename)]
    text = "".join(traceback.format_list((theirs or frames)[-8:]))
    problem = f"raised {type(error).__name__}: {error}"
    return Fault("raises", function, problem, "see the traceback", position, text)


def _is_ours(file: str) -> bool:
    path = Path(file)
    in_toolkit = path.is_relative_to(_TOOLKIT) and not path.is_relative_to(_TOOLKIT / "games")
    return in_toolkit or path.name == "contextlib.py" or "numba" in path.parts
