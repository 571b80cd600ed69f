"""The command that gave a result, so that advice can give it again with one option changed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from playertwo.core.commands import command_line


@dataclass(frozen=True)
class Invocation:
    """It is empty for a call from Python."""

    #: As they were typed, after "playertwo".
    words: Sequence[str] = ()
    #: Every option's value, by its name in Python.
    values: Mapping[str, Any] = field(default_factory=dict)
    #: Whether the same command would now find a file of its own in the way.
    has_written: bool = False

    def again(self, *more: str, **changes: float) -> str:
        """With more arguments, and these options in place of any that were given."""
        if not self.words:
            return ""
        words = [*self.words, *more]
        for name, value in changes.items():
            words = [*_without(words, f"--{name}"), f"--{name}", f"{value:.10g}"]
        needs_force = self.has_written and "--force" not in words
        return command_line(*words, *["--force"] * needs_force)

    def without(self, flag: str) -> "Invocation":
        return replace(self, words=[word for word in self.words if word != flag])

    def longer(self, name: str, usual: float, *more: str) -> str:
        """Four times the games or the minutes halves each margin."""
        return self.again(*more, **{name: 4 * (self.values.get(name) or usual)})


def _without(words: list[str], option: str) -> list[str]:
    pairs = zip(["", *words], words, strict=False)
    return [word for before, word in pairs if option not in (before, word.partition("=")[0])]
