"""Playing games in a worker process, which an opponent may hang or kill without harm to the run.

Each sandbox is a loky pool of one, since a death breaks a whole pool. Games repeat exactly. So one
that ends its process is played again with every call reported, which shows whose fault it was, or
that the first death came from outside. A third run stops just short of the fault, for its replay.
"""

import multiprocessing
import os
import tempfile
import threading
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from loky import BrokenProcessPool, ProcessPoolExecutor
from loky.backend.context import LokyContext

from playertwo.core.errors import RulesError
from playertwo.lab.results import GameResult
from playertwo.lab.running import child
from playertwo.lab.running.child import Batch, Request
from playertwo.lab.running.job import Job
from playertwo.lab.running.watched import FatalCall, hang_fault

_ATTEMPTS = 4
_IDLE_SECONDS = 600
_POLL_SECONDS = 0.01
#: Each worker has one core. And a file in the user's folder must not hide a module of Python's.
_ENVIRONMENT = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "PYTHONSAFEPATH": "1"}


class Task(NamedTuple):
    """One batch of fixtures."""

    #: Identifies the Runner.
    owner: str
    #: A pickled list of so many fixtures.
    fixtures: bytes
    games: int
    timeout: float


class _Context(LokyContext):  # type: ignore[misc]
    """Keeps the process that it starts, since a broken pool does not say how that ended."""

    process: Any = None

    def Process(self, **options: Any) -> Any:
        self.process = super().Process(**options)
        return self.process


class _Process:
    """One worker process, which is replaced if it hangs or dies."""

    def __init__(self, owner: str, job: Job) -> None:
        self.owner, self.job = owner, job
        self.idle_since: float | None = None
        self._pool: Any = None
        self._context = _Context()
        self._scratch = (
            tempfile.TemporaryDirectory(prefix="playertwo-") if job.files is not None else None
        )
        self._closed = False
        self._modules: Sequence[str] = ()
        #: Of a traced game: the call in progress, the latest call, and when it was last heard from.
        self._call, self._latest, self._heard = 0, 0, 0.0

    def play(self, task: Task) -> Batch:
        results = self._ask(Request(task.fixtures, slice(task.games), task.timeout)) or [
            self._investigate(Request(task.fixtures, slice(index, index + 1), task.timeout, True))
            for index in range(task.games)
        ]
        return Batch(results, self._modules, is_remote=self._scratch is not None)

    def close(self) -> None:
        """It may be called from any thread."""
        self._closed = True
        self._stop()
        if self._scratch:
            self._scratch.cleanup()

    def _investigate(self, request: Request) -> GameResult:
        fatal, fault = None, ""
        for _ in range(_ATTEMPTS):
            if found := self._ask(request._replace(fatal=fatal)):
                return found[0]
            fault = f"ended its process, with status {self._context.process.exitcode}"
            if 0 < request.timeout <= time.monotonic() - self._heard:
                fault = hang_fault(request.timeout)
            if self._latest:
                fatal = FatalCall(self._latest, fault, is_the_games=not self._call)
        raise RulesError(f"before any opponent's turn, the game's own code {fault}")

    def _ask(self, request: Request) -> list[GameResult]:
        """Empty if the process died."""
        self._call, self._latest, self._heard = 0, 0, time.monotonic()
        try:
            future = self._submit(request)
            while request.traced and (not future.done() or self._trace.poll()):
                if self._trace.poll(_POLL_SECONDS):
                    self._call, self._heard = self._trace.recv(), time.monotonic()
                    self._latest = self._call or self._latest
            results, modules, _ = future.result()
            self._modules = modules or self._modules
        except BrokenProcessPool:
            self._stop()
            return []
        return results  # type: ignore[no-any-return]

    def _submit(self, request: Request) -> Any:
        if self._closed:
            raise RulesError("the workers have been closed")
        if self._pool is None:
            job = self.job.unpacked(self._folder) if self._scratch else self.job
            self._trace, reports = multiprocessing.Pipe(duplex=False)
            listens, self._lifeline = multiprocessing.Pipe(duplex=False)
            # Dask's workers are daemons, which may not start a process. Ours end with their parent.
            multiprocessing.current_process().daemon = False
            self._pool = ProcessPoolExecutor(
                1,
                context=self._context,
                initializer=child.start,
                initargs=(job, reports, listens),
                env={name: os.environ.get(name, usual) for name, usual in _ENVIRONMENT.items()},
            )
        return self._pool.submit(child.play, request)

    def _stop(self) -> None:
        pool, self._pool = self._pool, None
        if pool:
            pool.shutdown(kill_workers=True)

    @property
    def _folder(self) -> Path:
        assert self._scratch
        return Path(self._scratch.name).resolve()


_processes: list[_Process] = []
_lock = threading.Lock()


def play_batch(job: Job, task: Task) -> Batch:
    """Called in a thread here, or on a cluster's worker. It takes a process that is idle."""
    with _lock:
        idle = [each for each in _processes if each.idle_since is not None]
        process = next((each for each in idle if (each.owner, each.job) == (task.owner, job)), None)
        for each in idle:
            is_forgotten = time.monotonic() - (each.idle_since or 0) > _IDLE_SECONDS
            if each is not process and (
                is_forgotten or (each.owner == task.owner and each.job != job)
            ):
                _processes.remove(each)
                each.close()
        if process is None:
            _processes.append(process := _Process(task.owner, job))
        process.idle_since = None
    try:
        return process.play(task)
    finally:
        process.idle_since = time.monotonic()


def close_processes(owner: str) -> None:
    with _lock:
        for process in [each for each in _processes if each.owner == owner]:
            _processes.remove(process)
            process.close()
