"""Running a program, keeping both ends of its log, and making sure that it ends."""

import contextlib
import multiprocessing
import os
import shlex
import shutil
import signal
import subprocess
import sys
import threading
from collections.abc import Mapping
from pathlib import Path
from typing import IO, NamedTuple

import psutil

from playertwo.core.errors import InputError, RulesError, quote

_KEPT_BYTES, _FIRST_LINES, _LAST_LINES, _LONGEST_SHOWN = 8192, 6, 12, 200
_LAST_WORDS_SECONDS = 1.0
#: On Windows, psutil passes on the errors that it does not know as OSError.
_PSUTIL_ERRORS = (psutil.Error, OSError)

#: Waits for its input to close, which happens however our process ends, and then ends the program.
_GUARDIAN = """
import os, subprocess, sys
sys.stdin.read()
if os.name == "nt":
    subprocess.call(["taskkill", "/F", "/T", "/PID", sys.argv[1]])
else:
    os.killpg(int(sys.argv[1]), 9)
"""


class Launch(NamedTuple):
    """How to start a program and talk to it."""

    command: tuple[str, ...]
    uses_socket: bool
    timeout: float
    build_command: tuple[str, ...] = ()

    def executable(self, folder: Path) -> str:
        return _find_program(self.command[0], folder)

    def build(self, folder: Path) -> None:
        """Compile the program, if it needs that. The lab's workers leave this to their parent."""
        if not self.build_command or multiprocessing.parent_process():
            return
        name, *arguments = self.build_command
        built = subprocess.run(
            [_find_program(name, folder), *arguments],
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            check=False,
        )
        if built.returncode:
            lines = [f"  {line}" for line in _lines_of(built.stdout)[-_LAST_LINES:]]
            raise RulesError("\n".join([f"{shlex.join(self.build_command)} failed:", *lines]))


def _find_program(name: str, folder: Path) -> str:
    """A file in the folder, or else a program on the PATH."""
    found = shutil.which(str(folder.absolute() / name)) or shutil.which(name)
    if not found:
        raise InputError(
            f"cannot run {quote(name)}: there is no such program in {folder} or on the PATH, "
            "or it is not executable"
        )
    return found


class Process:
    """One running copy of a program, with a guardian that ends it if this process dies."""

    def __init__(self, launch: Launch, folder: Path, environment: Mapping[str, str]) -> None:
        #: How much it has printed, apart from the protocol's messages.
        self.printed_bytes = 0
        self._head = self._tail = b""
        try:
            self._program = subprocess.Popen(
                [launch.executable(folder), *launch.command[1:]],
                cwd=folder,
                env={**os.environ, **environment},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT if launch.uses_socket else subprocess.PIPE,
                start_new_session=True,  # so that whatever it starts can be ended with it
            )
        except OSError as error:
            raise InputError(f"cannot run {quote(launch.command[0])}: {error.strerror}") from None
        self._guardian = subprocess.Popen(
            [sys.executable, "-I", "-S", "-c", _GUARDIAN, str(self._program.pid)],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # so that Ctrl-C does not reach it
        )
        log = self._program.stdout if launch.uses_socket else self._program.stderr
        self._listener = threading.Thread(target=self._listen, args=[log], daemon=True)
        self._listener.start()

    @property
    def streams(self) -> tuple[IO[bytes], IO[bytes]]:
        """Its standard output and input."""
        assert self._program.stdout and self._program.stdin
        return self._program.stdout, self._program.stdin

    @property
    def has_ended(self) -> bool:
        return self._program.poll() is not None

    def ending(self) -> str:
        """How it has ended, once it has stopped talking."""
        try:
            status = self._program.wait(_LAST_WORDS_SECONDS)
        except subprocess.TimeoutExpired:
            return "closed its connection"
        if status >= 0:
            return f"ended with status {status}"
        return f"was ended by signal {-status} ({signal.strsignal(-status)})"

    def files(self) -> list[Path]:
        """The executables of it and of all that it has started, and the files that they name."""
        found: list[Path] = []
        for each in self._tree():
            with contextlib.suppress(*_PSUTIL_ERRORS):
                found += [Path(each.cwd(), word) for word in each.cmdline()]
                found.append(Path(each.exe()))
        return list(filter(os.path.isfile, found))

    def mark_log(self) -> None:
        """`log_lines` will begin with what it prints next."""
        self._head = b""

    def log_lines(self) -> list[str]:
        """The first since the mark, which often name the cause of the rest; and the last.

        Call `stop` first, so that all of them have arrived.
        """
        last = _lines_of(self._tail)[-_LAST_LINES:]
        first = [line for line in _lines_of(self._head)[:_FIRST_LINES] if line not in last]
        return [*first, "...", *last] if first else last

    def stop(self) -> None:
        if self._guardian.returncode is not None:
            return
        if sys.platform == "win32":
            for each in self._tree():
                with contextlib.suppress(*_PSUTIL_ERRORS):
                    each.kill()
            self._program.kill()  # in case psutil could not
        else:
            with contextlib.suppress(OSError):
                os.killpg(self._program.pid, signal.SIGKILL)
        self._guardian.kill()
        self._guardian.communicate()
        self._program.wait()
        self._listener.join(_LAST_WORDS_SECONDS)
        with contextlib.suppress(OSError):
            self.streams[1].close()

    def _tree(self) -> list[psutil.Process]:
        """It, and all that it has started."""
        try:
            program = psutil.Process(self._program.pid)
            return [program, *program.children(recursive=True)]
        except _PSUTIL_ERRORS:
            return []

    def _listen(self, log: IO[bytes]) -> None:
        with log:
            while chunk := os.read(log.fileno(), 1 << 16):
                self.printed_bytes += len(chunk)
                self._head = (self._head + chunk)[:_KEPT_BYTES]
                self._tail = (self._tail + chunk)[-_KEPT_BYTES:]


def _lines_of(log: bytes) -> list[str]:
    lines = filter(str.strip, log.decode(errors="replace").splitlines())
    return [line[:_LONGEST_SHOWN] for line in lines]
