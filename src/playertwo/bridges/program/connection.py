"""Exchanging lines of JSON with a running program, on its standard streams or on a socket."""

import contextlib
import json
import queue
import secrets
import selectors
import socket
import threading
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import IO, Any, NoReturn

from playertwo.bridges.program.process import Launch, Process
from playertwo.core.errors import quote
from playertwo.core.external import ProgramError

LONGEST_LINE = 1 << 20
#: Between one answer and the next: messages of other types, and bytes of its log.
_MOST_MESSAGES, _MOST_PRINTED = 10_000, 1 << 27
_POLL_SECONDS = 0.1

Message = dict[str, Any]


class _BrokenError(Exception):
    """What the program has done wrong; empty if it has stopped talking."""


class Connection:
    """After a ProgramError, the program has been ended."""

    def __init__(self, launch: Launch, folder: Path) -> None:
        self._launch = launch
        self._requests: queue.SimpleQueue[tuple[bytes, str] | None] = queue.SimpleQueue()
        self._answers: queue.SimpleQueue[Message | _BrokenError] = queue.SimpleQueue()
        with contextlib.ExitStack() as setting_up:
            if launch.uses_socket:
                server = setting_up.enter_context(socket.create_server(("127.0.0.1", 0)))
                token, port = secrets.token_hex(16), str(server.getsockname()[1])
                details = {"PLAYERTWO_PORT": port, "PLAYERTWO_TOKEN": token}
            self.process = Process(launch, folder, details if launch.uses_socket else {})
            try:
                if launch.uses_socket:
                    peer, self.hello = self._accept(server, token)
                    with peer:  # it stays open until its files are closed
                        self._start_talking(peer.makefile("rb"), peer.makefile("wb"))
                else:
                    self._start_talking(*self.process.streams)
                    self.hello = self._exchange(b"", "hello", bool)
            except BaseException:
                self.close()
                raise

    def ask(
        self, request: Mapping[str, Any], answer: str, on_wait: Callable[[], object]
    ) -> Message:
        """Send a message, and return the next one of the type `answer`."""
        line = json.dumps(request, separators=(",", ":")).encode() + b"\n"
        self.process.mark_log()
        try:
            return self._exchange(line, answer, on_wait)
        except BaseException:  # even after Ctrl-C, its answer must not be taken for a later one's
            self.close()
            raise

    def close(self) -> None:
        self.process.stop()
        self._requests.put(None)

    def fail(self, problem: str) -> NoReturn:
        self.close()
        lines = [f"{Path(self._launch.command[0]).name} {problem}"]
        if log := self.process.log_lines():
            lines += ["  Its output:", *(f"    {line}" for line in log)]
        raise ProgramError("\n".join(lines))

    def _start_talking(self, reader: IO[bytes], writer: IO[bytes]) -> None:
        """A thread does the reading and writing, since either may block for ever."""

        def talk() -> None:
            with contextlib.suppress(OSError), reader, writer:
                while request := self._requests.get():
                    try:
                        writer.write(request[0])
                        writer.flush()
                        self._answers.put(_read_message(reader, request[1]))
                    except _BrokenError as error:
                        self._answers.put(error)
                    except (OSError, ValueError):  # the other end has been closed
                        self._answers.put(_BrokenError())

        threading.Thread(target=talk, daemon=True).start()

    def _exchange(self, line: bytes, answer: str, on_wait: Callable[[], object]) -> Message:
        self._requests.put((line, answer))
        watch = self._watch(answer, "It has to end each message with a newline, and flush it")
        while True:
            try:
                found = self._answers.get(timeout=_POLL_SECONDS)
            except queue.Empty:
                on_wait()
                watch()
                continue
            if isinstance(found, _BrokenError):
                self.fail(str(found) or f"{self.process.ending()} before it sent its {answer}")
            return found

    def _watch(self, answer: str, hint: str) -> Callable[[], None]:
        """A function that fails once the program has taken too long, or printed too much."""
        timeout = self._launch.timeout
        deadline, printed = time.monotonic() + timeout, self.process.printed_bytes

        def watch() -> None:
            if self.process.printed_bytes - printed > _MOST_PRINTED:
                self.fail(f"floods its log: over {_MOST_PRINTED >> 20} MiB with no {answer}")
            if time.monotonic() > deadline:
                self.fail(
                    f"sent no {answer} within {timeout:g} s. {hint}; if it is only slow, raise "
                    "from_program's timeout"
                )

        return watch

    def _accept(self, server: socket.socket, token: str) -> tuple[socket.socket, Message]:
        """The first connection whose hello has the token. Any other is told nothing."""
        hint = "It has to connect to PLAYERTWO_PORT, and send its hello there with a newline"
        watch, received = self._watch("hello with its token", hint), dict[socket.socket, bytes]()
        with selectors.DefaultSelector() as selector, contextlib.ExitStack() as callers:
            selector.register(server, selectors.EVENT_READ)
            while True:
                watch()
                if self.process.has_ended:
                    refusal = "; a caller without PLAYERTWO_TOKEN was cut off" if received else ""
                    ending = self.process.ending()
                    self.fail(f"{ending} before it sent its hello with its token{refusal}")
                for key, _ in selector.select(_POLL_SECONDS):
                    caller: Any = key.fileobj
                    if caller is server:
                        caller = callers.enter_context(server.accept()[0])
                        selector.register(caller, selectors.EVENT_READ)
                        continue
                    chunk = b""
                    with contextlib.suppress(OSError):
                        chunk = caller.recv(1 << 16)
                    line = received[caller] = received.get(caller, b"") + chunk
                    if chunk and b"\n" not in line and len(line) <= LONGEST_LINE:
                        continue
                    selector.unregister(caller)
                    with contextlib.suppress(_BrokenError):
                        hello = _parsed(line.partition(b"\n")[0])
                        if secrets.compare_digest(ascii(hello.pop("token", "")), ascii(token)):
                            caller.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                            return caller.dup(), hello
                    caller.close()


def _read_message(reader: IO[bytes], wanted: str) -> Message:
    """Blank lines are passed over, and so are messages of other types."""
    for _ in range(_MOST_MESSAGES):
        line = reader.readline(LONGEST_LINE + 1)
        if not line:
            raise _BrokenError
        if len(line) > LONGEST_LINE:
            raise _BrokenError(f"floods its output: a line of over {LONGEST_LINE >> 20} MiB")
        if line.strip() and (message := _parsed(line)).get("type") in (wanted, "error"):
            if message["type"] == "error":
                raise _BrokenError(f"reports an error: {str(message.get('message'))[:2000]}")
            return message
    raise _BrokenError(f"floods its output: {_MOST_MESSAGES:,} lines with no {wanted}")


def _parsed(line: bytes) -> Message:
    try:
        message = json.loads(line)
    except (ValueError, RecursionError) as error:
        if isinstance(error, json.JSONDecodeError) and error.doc.startswith('{"'):
            near = error.doc[max(error.pos - 20, 0) : error.pos + 20].strip()
            raise _BrokenError(f"printed faulty JSON: {error.msg}, near {quote(near)}") from None
        message = None
    if not isinstance(message, dict) or "type" not in message:
        raise _BrokenError(
            f"printed {quote(line.decode(errors='replace').strip())}, which is not a JSON object "
            'with a "type". Print other text to standard error, or use socket=True'
        )
    return message
