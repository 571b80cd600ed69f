"""Standard output and error, when they go to a file or a pipe."""

import contextlib
import errno
import io
import os
import sys
from collections.abc import Iterator
from typing import Any


class OutputError(BaseException):
    """Not an OSError, so that it cannot be mistaken for one from a game's own files."""

    def __init__(self, error: OSError) -> None:
        super().__init__(str(error.strerror or error).lower())
        #: As with `| head`. Windows reports that as an invalid argument.
        self.is_closed_pipe = error.errno in (errno.EPIPE, errno.EINVAL)


class _Redirected(io.TextIOWrapper):
    """A standard stream that is not a terminal."""

    def write(self, text: str) -> int:
        with self._guard():
            return super().write(text)

    def flush(self) -> None:
        with self._guard():
            super().flush()

    @contextlib.contextmanager
    def _guard(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            # What is still buffered would fail again as Python exits.
            os.dup2(os.open(os.devnull, os.O_WRONLY), self.fileno())
            raise OutputError(error) from None


@contextlib.contextmanager
def utf8_when_redirected(name: str) -> Iterator[None]:
    """`name` is "stdout" or "stderr". Windows would write its own code page, which lacks most
    letters, and which no other program expects."""
    usual: Any = getattr(sys, name)
    if not isinstance(usual, io.TextIOWrapper) or usual.isatty():
        yield
        return
    usual.flush()
    stream = _Redirected(usual.buffer, "utf-8", "backslashreplace", line_buffering=True)
    setattr(sys, name, stream)
    try:
        yield
    finally:
        setattr(sys, name, usual)
        stream.detach()
