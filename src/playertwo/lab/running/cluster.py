"""Playing on a Dask cluster, whose workers have none of the user's files.

The first batch is played on this machine, and the workers are sent the modules that it imported and
the files that those mention. They have to play it alike. A batch that fails there is played here.
"""

import contextlib
import pickle
import re
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from playertwo.core.errors import InputError, missing_package, quote
from playertwo.lab.results import CRASH
from playertwo.lab.running.child import Batch
from playertwo.lab.running.job import Job, portable
from playertwo.lab.running.stored import are_alike
from playertwo.lab.running.worker_process import Task, close_processes, play_batch
from playertwo.lab.running.workers import Workers

MAX_SENT_BYTES = 64 * 1024 * 1024

_QUOTED = re.compile(rb"""["'][^"'\s]+["']""")
_WORD = re.compile(rb"[A-Za-z]+")
_CONNECT_SECONDS = 10
#: With no workers for this long, a run stops. Dask itself restarts one within seconds.
_PATIENCE_SECONDS = 60.0
_POLL_SECONDS = 1.0


class _Shipment(NamedTuple):
    """A job, with the files that a remote worker needs for it."""

    job: Job
    #: Dask's future for the pickled job with its files, so that each worker fetches them once.
    sent: Any


class Cluster(Workers):
    """Dask itself gives a lost worker's batches to another."""

    def __init__(
        self,
        owner: str,
        address: str,
        send: Sequence[Path],
        on_wait: Callable[[float, float], None],
    ) -> None:
        """`on_wait` is told the seconds that it has had no workers for, and the most."""
        self._address, self._on_wait = address, on_wait
        self._extra = [str(file.absolute()) for path in send for file in _files_in(path)]
        self._client = _connect(address)
        size = sum(self._client.nthreads().values())
        super().__init__(owner, size, threads=2 * size)
        self._lock = threading.Lock()
        self._shipment: _Shipment | None = None
        self._last_seen = time.monotonic()

    def close(self) -> None:
        super().close()
        close_processes(f"{self._owner} here")
        with contextlib.suppress(Exception):  # the cluster may be gone; idle children end in time
            if self._client.status == "running":
                call = pickle.dumps((close_processes, self._owner))
                self._client.run(_remote_function(), call, on_error="ignore")
        self._client.close()

    def _play(self, job: Job, task: Task) -> Batch:
        with self._lock:
            if self._shipment is None or self._shipment.job != job:
                return self._play_first(job, task)
            shipment = self._shipment
        batch = self._play_there(shipment, task)
        if not _has_failed(batch):
            return batch
        with self._lock:
            return self._play_here(job, task)

    def _play_first(self, job: Job, task: Task) -> Batch:
        here = self._play_here(job, task)
        files = _files_to_send(job, [*here.modules, *job.stamps, *job.named_paths, *self._extra])
        packed = pickle.dumps(replace(job.with_paths(portable), files=files))
        shipment = _Shipment(job, self._client.submit(bytes, packed, pure=False))
        there = self._play_there(shipment, task)
        if not _has_failed(here) and not are_alike(here.results, there.results):
            fault = next((x.fault.strip().splitlines()[-1] for x in there.results if x.fault), "")
            raise InputError(
                f"the cluster's workers do not play the game as this machine does{fault and ': '}"
                f"{fault}. Name any other file that it needs with --send, and have it open files "
                "by a path from its own, or from the current folder"
            )
        self._shipment = shipment
        return here

    def _play_here(self, job: Job, task: Task) -> Batch:
        batch = play_batch(job, task._replace(owner=f"{self._owner} here"))
        self._last_seen = time.monotonic()
        return batch

    def _play_there(self, shipment: _Shipment, task: Task) -> Batch:
        from distributed import KilledWorker

        try:
            call = pickle.dumps((_play_sent, task))
            future = self._client.submit(_remote_function(), call, shipment.sent, pure=False)
            while True:
                with contextlib.suppress(TimeoutError):
                    batch: Batch = future.result(_POLL_SECONDS)
                    self._last_seen = time.monotonic()
                    return batch
                self._check_for_workers()
        except KilledWorker:
            raise InputError(
                "Dask lost several workers in a row while they had the same games, perhaps for "
                "lack of memory; see their logs. The games so far are kept"
            ) from None
        except ModuleNotFoundError as error:
            raise InputError(
                f"a worker has no module {quote(error.name)}; install playertwo on every worker"
            ) from None
        except (CancelledError, OSError, RuntimeError):
            raise InputError(
                f"the Dask scheduler at {quote(self._address)} was lost. The games so far are kept"
            ) from None

    def _check_for_workers(self) -> None:
        if self._client.nthreads():
            self._last_seen = time.monotonic()
        elif (waited := time.monotonic() - self._last_seen) < _PATIENCE_SECONDS:
            self._on_wait(waited, _PATIENCE_SECONDS)
        else:
            raise InputError(
                f"the Dask scheduler at {quote(self._address)} has had no workers for "
                f"{_PATIENCE_SECONDS:g} s. The games so far are kept; start some, and run it again"
            )


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise missing_package("--scheduler", "distributed") from None
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise InputError(f"no Dask scheduler answers at {quote(address)}: {error}") from None
    try:
        client.wait_for_workers(1, timeout=_CONNECT_SECONDS)
    except TimeoutError:
        client.close()
        raise InputError(f"the Dask scheduler at {quote(address)} has no workers") from None
    return client


def _remote_function() -> Callable[..., Any]:
    """A scheduler unpickles each task. This one is sent whole, so that needs no playertwo."""

    def call(pickled: bytes, *more: Any) -> Any:
        function, argument = pickle.loads(pickled)
        return function(argument, *more)

    return call


def _play_sent(task: Task, job: bytes) -> Batch:
    return play_batch(pickle.loads(job), task)


def _has_failed(batch: Batch) -> bool:
    return any(x.reason == CRASH or x.fault.startswith("raised") for x in batch.results)


def _files_in(path: Path) -> list[Path]:
    if not path.exists():
        raise InputError(f"{path}: there is no such file or folder to send")
    return [each for each in (path, *path.rglob("*")) if each.is_file()]


def _files_to_send(job: Job, needed: Sequence[str]) -> dict[str, bytes | None]:
    """Those that are needed, and any whose name begins with a word that the modules have in quotes.

    Each of the project's other files becomes an empty folder, so that reading it fails.
    """
    files = {path for path in map(Path, needed) if path.is_file()}
    folders = {path for path in map(Path, needed) if path.is_dir()}
    code = b" ".join(file.read_bytes() for file in files if file.suffix == ".py")
    words = {word for text in _QUOTED.findall(code) for word in _WORD.findall(text)}
    for file in map(Path, job.all_files):
        word = _WORD.match(file.name.encode())
        is_in_a_named_folder = not folders.isdisjoint(file.parents)
        if (is_in_a_named_folder or (word and word[0] in words)) and file.is_file():
            files.add(file)
    if sum(file.stat().st_size for file in files) > MAX_SENT_BYTES:
        raise InputError(f"the files to send are over the limit of {MAX_SENT_BYTES >> 20} MiB")
    others = [file for file in job.all_files if not file.endswith(".py")]
    placeholders: dict[str, bytes | None] = dict.fromkeys(map(portable, others))
    return placeholders | {portable(file): file.read_bytes() for file in files}
