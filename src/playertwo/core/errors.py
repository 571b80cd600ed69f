"""The errors that playertwo raises on purpose, and the wording they share."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

_LONGEST_QUOTE = 60
_LONGEST_LINE = 700
_MOST_LISTED = 12
_LEAST_LIKENESS = 0.45  # by difflib, for a name to be offered in place of an unknown one
_MOST_PROBLEMS = 50
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")


class InputError(ValueError):
    """A name, value or file is unusable. The message gives the cause, one problem to a line."""


class IllegalMoveError(InputError):
    """A move is well formed, but cannot be made in this position."""


class RulesError(Exception):
    """A game's own code broke its contract. The message names the function and the remedy."""


class LeakError(RulesError):
    """An opponent would be shown something that follows from what its seat cannot see."""

    def __init__(self, culprit: str, problem: str, remedy: str) -> None:
        super().__init__(culprit, problem, remedy)
        self.culprit, self.problem, self.remedy = culprit, problem, remedy

    def __str__(self) -> str:
        return f"{self.culprit} {self.problem}; {self.remedy}"


class NotANumberError(ArithmeticError):
    """A score was NaN. It has no message, so that compiled code can raise it."""


class UnfitDealError(Exception):
    """A deal gave a seat other moves than it has. Compiled code can raise it too."""


class StaleCalibrationWarning(UserWarning):
    """A character or dial has changed since its levels were measured."""


class StaleLearningWarning(UserWarning):
    """The rules have changed since their evaluation was learned, so it is not used."""


def quote(value: object) -> str:
    """Show a user's value in a message: escaped, and cut short if it is long."""
    try:
        text = repr(value)
    except ValueError:  # an integer with thousands of digits
        return "a huge number"
    except RecursionError:
        return f"a deeply nested {type(value).__name__}"
    return _shortened(text, _LONGEST_QUOTE)


def player_name(seat: int) -> str:
    """Code counts seats from 0 and people count from 1, so no message gives a seat's number."""
    return f"the {_ORDINALS[seat]} player" if seat < len(_ORDINALS) else f"player {seat + 1}"


def _shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 3] + "..."


def _abridged(line: str) -> str:
    """A long one begins with where the problem is, and ends with what it is."""
    half = _LONGEST_LINE // 2
    return line if len(line) <= _LONGEST_LINE else f"{line[:half]}...{line[-half:]}"


def unknown(kind: str, name: object, valid: Iterable[str]) -> InputError:
    """The error for a name that is not among `valid`, pointing to any that is like it."""
    import difflib

    names = list(valid)
    if not names:
        return InputError(f"unknown {kind} {quote(name)}; there are none to choose from")
    typed = str(name).lower()[:_LONGEST_QUOTE]
    message = f"unknown {kind} {quote(name)}"
    near = difflib.get_close_matches(typed, names, n=1, cutoff=_LEAST_LIKENESS)
    if near:
        message += f"; the nearest is '{near[0]}'"
    if not near or 1 < len(names) <= _MOST_LISTED:
        more = ", ..." if len(names) > _MOST_LISTED else ""
        message += f" (valid: {', '.join(names[:_MOST_LISTED])}{more})"
    return InputError(message)


class _GatheredError(InputError):
    """Keeps each problem's key apart, so that an outer table can put its own before it."""

    found: Sequence[tuple[str, str]] = ()


class Problems:
    """Gathers input errors, so that all of them are reported at once."""

    def __init__(self, source: str = "") -> None:
        self._source = source
        self._found: list[tuple[str, str]] = []

    def add(self, key: str, problem: object) -> None:
        inner = problem.found if isinstance(problem, _GatheredError) else ()
        for inner_key, line in inner or [("", line) for line in str(problem).splitlines()]:
            self._found.append((".".join(filter(None, (key, inner_key))), line))

    @contextmanager
    def at(self, key: str = "") -> Iterator[None]:
        """Note an InputError from the block as a problem with `key`, and carry on after it."""
        try:
            yield
        except InputError as error:
            self.add(key, error)

    def raise_if_many(self) -> None:
        if len(self._found) >= _MOST_PROBLEMS:
            self.raise_any()

    def raise_any(self) -> None:
        lines = [
            (self._source, _shortened(key, 2 * _LONGEST_QUOTE), _abridged(line))
            for key, line in self._found
        ]
        if lines:
            error = _GatheredError("\n".join(": ".join(filter(None, each)) for each in lines))
            error.found = () if self._source else self._found
            raise error


def missing_package(purpose: str, *packages: str) -> InputError:
    names = " ".join(packages)
    return InputError(f"{purpose} needs another package; install it with: pip install {names}")


def no_pygame() -> InputError:
    return missing_package("drawing", "pygame-ce")
