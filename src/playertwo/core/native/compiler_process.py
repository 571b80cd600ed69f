"""The other process of `compiling`: both ends of its pipe.

It is sent copies of functions, so that it never runs a user's file. It ends with this process, or
when it has been idle for a while.
"""

import atexit
import contextlib
import io
import os
import pickle
import subprocess
import sys
import threading
from types import FunctionType
from typing import Any

import cloudpickle

from playertwo.core.native.cache import MachineCodeCache
from playertwo.core.native.compiling import Order, can_start_python
from playertwo.core.native.graph import Graph, is_library
from playertwo.core.native.link import link

_IDLE_SECONDS = 20
_DONE = b"."
_MAIN = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"


class FunctionOrder(Order):
    """An order that carries a copy of its function for the other process."""

    def __init__(self, function: FunctionType, checked: bool, dispatcher: Any, types: Any) -> None:
        graph = Graph()
        self._job = (graph.detached(function), checked, dispatcher._cache, types)
        self._dispatcher, self._types = dispatcher, types
        super().__init__(graph.size)

    def compile_elsewhere(self) -> None:
        with contextlib.suppress(Exception):  # then it is compiled here
            _compiler.run(cloudpickle.dumps(self._job))

    def compile_here(self) -> None:
        self._dispatcher.compile(self._types)


def order_for(function: FunctionType, checked: bool, dispatcher: Any, args: Any) -> Order | None:
    """None if it is in the cache already, or if no other process could put it there."""
    cache, context = dispatcher._cache, dispatcher.targetctx
    if not (isinstance(cache, MachineCodeCache) and can_start_python()):
        return None
    types = tuple(map(dispatcher.typeof_pyval, args))
    if cache.has(types, context):
        return None
    cache.announce()
    context.refresh()  # slow the first time, and better done now than during play
    return FunctionOrder(function, checked, dispatcher, types)


class _Compiler:
    """Starts the other process when it is needed, and gives it one job at a time."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._dismissal = threading.Timer(0, self.stop)
        self._is_closed = False
        atexit.register(self._close)

    def run(self, job: bytes) -> None:
        self._dismissal.cancel()
        process: Any = self._process or subprocess.Popen(
            [sys.executable, "-c", _MAIN, *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        self._process, answer = process, b""
        try:
            pickle.dump(job, process.stdin)
            process.stdin.flush()
            answer = process.stdout.read(1)
        finally:
            self._dismissal = threading.Timer(_IDLE_SECONDS, self.stop)
            self._dismissal.daemon = True
            self._dismissal.start()
            if answer != _DONE:
                self.stop()
            if self._is_closed:
                raise SystemExit  # which ends the thread, before it can compile during shutdown

    def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            with contextlib.suppress(OSError), process:  # which closes its pipes
                process.kill()

    def _close(self) -> None:
        self._is_closed = True
        self.stop()


_compiler = _Compiler()


class _LibrariesOnly(pickle.Unpickler):
    """Refuses a job that would import a user's module."""

    def find_class(self, module: str, name: str) -> Any:
        if not (is_library(module) or module.partition(".")[0] in ("playertwo", "cloudpickle")):
            raise pickle.UnpicklingError(f"importing {module} could run a user's program")
        return super().find_class(module, name)


def serve() -> None:
    """It ends with an EOFError when the pipe is closed."""
    while True:
        job = pickle.load(sys.stdin.buffer)
        with contextlib.suppress(Exception), contextlib.redirect_stdout(sys.stderr):
            function, checked, cache, types = _LibrariesOnly(io.BytesIO(job)).load()
            dispatcher = link(function, checked, "")
            dispatcher._cache = cache  # under the original's fingerprint
            dispatcher.compile(types)
        os.write(sys.stdout.fileno(), _DONE)
