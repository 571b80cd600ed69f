"""Playing games in a child process, which an opponent may hang or kill without harm to the run.

Games repeat exactly. So one that ends its process is played again with every call reported, which
shows whose fault it was, or that the first death came from outside. A third run stops just short of
the fatal call, and gives the forfeit its replay.
"""

import contextlib
import os
import pickle
import shutil
import subprocess
import sys
import tempfile
import threading
import time

from playertwo.core.errors import RulesError
from playertwo.lab.results import GameResult
from playertwo.lab.running.child import Request
from playertwo.lab.running.code import TOOLKIT
from playertwo.lab.running.job import Job
from playertwo.lab.running.table import FatalCall

HUNG = "hung"

_ATTEMPTS = 4
_IDLE_SECONDS = 600
_START = (
    "import sys; sys.path.append(sys.argv[1]); from playertwo.lab.running.child import main; main()"
)


def hang_fault(timeout: float) -> str:
    return f"{HUNG}: no answer within {timeout:g} s"


class _Sandbox:
    def __init__(self, owner: str, job: Job) -> None:
        self.owner, self.job = owner, job
        self.idle_since: float | None = None
        self._process: subprocess.Popen[bytes] | None = None
        self._scratch = tempfile.mkdtemp(prefix="playertwo-") if job.files else ""
        self._closed = False
        #: Of a traced game: the call in progress, when it began, and how the process ended.
        self._call, self._heard, self._status = 0, 0.0, 0

    def play(self, fixtures: bytes, count: int, timeout: float) -> list[GameResult]:
        results: list[GameResult] = []
        while len(results) < count:
            results += self._ask(Request(fixtures, slice(len(results), count), timeout))
            if len(results) < count:
                one = slice(len(results), len(results) + 1)
                results.append(self._investigate(Request(fixtures, one, timeout, True)))
        return results

    def close(self) -> None:
        """It may be called from any thread."""
        self._closed = True
        if self._process:
            self._process.kill()
            if self.idle_since is not None:
                self._bury()
        if self._scratch:
            shutil.rmtree(self._scratch, ignore_errors=True)

    def _investigate(self, request: Request) -> GameResult:
        fatal, fault = None, ""
        for _ in range(_ATTEMPTS):
            if found := self._ask(request._replace(fatal=fatal)):
                return found[0]
            hung = 0 < request.timeout <= time.monotonic() - self._heard
            fault = f"ended its process, with status {self._status}"
            fault = hang_fault(request.timeout) if hung else fault
            if self._call:
                fatal = FatalCall(self._call, fault)
            elif hung:
                break
        raise RulesError(f"outside any opponent's turn, the game's own code {fault}")

    def _ask(self, request: Request) -> list[GameResult]:
        """The results, up to the game in which the process died."""
        results: list[GameResult] = []
        process = self._process or self._start()
        assert process.stdin and process.stdout
        self._call, self._heard = 0, time.monotonic()
        try:
            process.stdin.write(pickle.dumps(request))
            process.stdin.flush()
            while len(results) < request.part.stop - request.part.start:
                message = pickle.load(process.stdout)
                if isinstance(message, Exception):
                    raise message
                if isinstance(message, int):
                    self._call, self._heard = message, time.monotonic()
                else:
                    results.append(message)
        except (OSError, EOFError, pickle.UnpicklingError):
            self._bury()
        return results

    def _start(self) -> subprocess.Popen[bytes]:
        if self._closed:
            raise RulesError("the workers have been closed")
        command = [sys.executable, "-P", "-c", _START, str(TOOLKIT.parent), self._scratch]
        threads = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
        process = self._process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env={**threads, **os.environ}
        )
        assert process.stdin
        with contextlib.suppress(OSError):  # a death is dealt with at the first request
            process.stdin.write(pickle.dumps(self.job))
        return process

    def _bury(self) -> None:
        process, self._process = self._process, None
        if process:
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(1)
            process.kill()
            self._status = process.wait()
            for pipe in (process.stdin, process.stdout):
                with contextlib.suppress(OSError):
                    pipe and pipe.close()


_sandboxes: list[_Sandbox] = []
_lock = threading.Lock()


def play_batch(
    owner: str, job: Job, fixtures: bytes, count: int, timeout: float
) -> list[GameResult]:
    """The task that an executor runs, in a thread here or on a cluster's worker."""
    with _lock:
        idle = [each for each in _sandboxes if each.idle_since is not None]
        box = next((each for each in idle if (each.owner, each.job) == (owner, job)), None)
        for each in idle:
            forgotten = time.monotonic() - (each.idle_since or 0) > _IDLE_SECONDS
            if each is not box and (forgotten or (each.owner == owner and each.job != job)):
                _sandboxes.remove(each)
                each.close()
        if box is None:
            _sandboxes.append(box := _Sandbox(owner, job))
        box.idle_since = None
    try:
        return box.play(fixtures, count, timeout)
    finally:
        box.idle_since = time.monotonic()


def close_sandboxes(owner: str) -> None:
    with _lock:
        for box in [each for each in _sandboxes if each.owner == owner]:
            _sandboxes.remove(box)
            box.close()
