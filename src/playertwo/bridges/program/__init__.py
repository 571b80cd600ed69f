"""Any program as a game for the lab. docs/protocol.md says what it has to do."""

import os
import shlex
from collections.abc import Iterable, Sequence

from playertwo.bridges.borrowed import calling_module
from playertwo.bridges.program.process import Launch
from playertwo.bridges.program.rules import ProgramRules
from playertwo.core.errors import InputError, quote
from playertwo.core.rules import Rules

_Path = str | os.PathLike[str]


def from_program(
    command: str | Sequence[_Path],
    *,
    socket: bool = False,
    timeout: float = 30.0,
    files: _Path | Iterable[_Path] = (),
    build: str | Sequence[_Path] | None = None,
) -> Rules:
    """`command` is a list of words, or a line to split into them. No shell reads it. It runs in
    the folder of the file that calls this, where the game's characters are too.

    With `socket`, the program connects to a loopback port in place of using its standard streams.
    `timeout` is the most seconds that it may take to start, or over one match. Stored games are
    reused until something changes in that folder, in a path that the command names, or in `files`.
    `build` is a command that compiles the program. It is run first, and again after an edit.
    """
    words = _words(command)
    if not (isinstance(timeout, int | float) and 0 < timeout <= 86_400):
        raise InputError(f"the timeout must be above 0 and at most a day, not {quote(timeout)}")
    others = [files] if isinstance(files, str | os.PathLike) else files
    launch = Launch(words, bool(socket), timeout, () if build is None else _words(build))
    return ProgramRules(launch, [os.fspath(path) for path in others], calling_module())


def _words(command: str | Sequence[_Path]) -> tuple[str, ...]:
    words = _split(command) if isinstance(command, str) else command
    if not (isinstance(words, Sequence) and words and all(map(_is_path, words))):
        raise InputError(f'{quote(command)} is not a command, such as ["node", "lab.js"]')
    return tuple(os.fspath(word) for word in words)


def _is_path(word: object) -> bool:
    return isinstance(word, str | os.PathLike) and "\0" not in os.fspath(word)


def _split(line: str) -> list[str]:
    """A backslash is left as it is, since Windows has them in its paths."""
    lexer = shlex.shlex(line, posix=True)
    lexer.whitespace_split, lexer.escape, lexer.commenters = True, "", ""
    try:
        return list(lexer)
    except ValueError as error:
        raise InputError(f"cannot read the command {quote(line)}: {error}") from None
