"""Runner: where the lab's games are played and kept. Nothing in it changes a result."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from playertwo.core.errors import InputError, quote
from playertwo.core.replay import Replay
from playertwo.core.replay_file import save_in_folder
from playertwo.lab.results import GameResult
from playertwo.lab.running.executors import Cluster, Cores, core_count
from playertwo.lab.running.job import Job
from playertwo.lab.running.sandbox import play_batch
from playertwo.lab.running.store import Store

MAX_JOBS = 256
USUAL_TIMEOUT = 30.0
_LONGEST_TIMEOUT = 86_400

_Path = str | os.PathLike[str]


class Runner:
    """Worker processes and a results file, for one command or for many. Close it, or use `with`.

    `jobs` is the number of processes; with None, one for each core. `scheduler` is the address of
    a Dask cluster to use instead, which is sent the code, and any further files named in `send`.

    An opponent that takes over `timeout` seconds for one call forfeits. With one job and a timeout
    of 0, games run in this process, where a debugger or profiler can see them.

    With a `store`, each game is kept as it ends and is never played twice. The replays of forfeits
    and findings are saved in the folder `replays`. `progress` is called with (what, done, in all),
    and `on_forfeit` with the opponent's name, its fault, and the replay's path.
    """

    def __init__(
        self,
        jobs: int | None = None,
        *,
        scheduler: str = "",
        send: Iterable[_Path] = (),
        timeout: float = USUAL_TIMEOUT,
        store: _Path | None = None,
        replays: _Path | None = None,
        progress: Callable[[str, float, float], None] | None = None,
        on_forfeit: Callable[[str, str, Path | None], None] | None = None,
    ) -> None:
        if jobs is not None and not (isinstance(jobs, int) and 1 <= jobs <= MAX_JOBS):
            raise InputError(f"jobs must be from 1 to {MAX_JOBS}, not {quote(jobs)}")
        if not (isinstance(timeout, int | float) and 0 <= timeout <= _LONGEST_TIMEOUT):
            raise InputError(f"the timeout must be 0 to {_LONGEST_TIMEOUT} s, not {quote(timeout)}")
        if scheduler and jobs:
            raise InputError("give either jobs or a scheduler, not both")
        self._jobs, self._scheduler, self._timeout = jobs or core_count(), scheduler, timeout
        self._send = [Path(each) for each in send] if scheduler else None
        self._store_path = None if store is None else Path(store)
        self._replays = None if replays is None else Path(replays)
        self._progress, self._on_forfeit = progress, on_forfeit
        self._owner = os.urandom(8).hex()
        self._pool: Cores | Cluster | None = None
        self._store: Store | None = None

    def close(self) -> None:
        """End the workers, and close the file. Both start again if it is used again."""
        pool, store, self._pool, self._store = self._pool, self._store, None, None
        if store:
            store.close()
        if pool:
            pool.close(self._owner)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


class ActiveRunner:
    """The lab's own side of a Runner. Nothing is started or created before it is needed."""

    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self.timeout, self.send = runner._timeout, runner._send
        self.in_process = runner._jobs == 1 and not (runner._timeout or runner._scheduler)

    @property
    def size(self) -> int:
        return 1 if self.in_process else self._pool().size

    @property
    def store(self) -> Store | None:
        runner = self._runner
        if runner._store is None and runner._store_path:
            runner._store = Store(runner._store_path)
        return runner._store

    def submit(self, job: Job, fixtures: bytes, count: int) -> Future[list[GameResult]]:
        task = (self._runner._owner, job, fixtures, count, self.timeout)
        return self._pool().executor.submit(play_batch, *task)

    def progress(self, what: str, done: float, total: float) -> None:
        if self._runner._progress:
            self._runner._progress(what, min(done, total), total)

    def save(self, result: GameResult, replay: Replay) -> Path | None:
        folder = self._runner._replays
        return folder and save_replay(folder, result, replay)

    def forfeited(self, name: str, result: GameResult) -> None:
        path = self.save(result, result.replay) if result.replay else None
        if self._runner._on_forfeit:
            self._runner._on_forfeit(name, result.fault, path)

    def _pool(self) -> Cores | Cluster:
        runner = self._runner
        if runner._pool is None:
            runner._pool = Cluster(runner._scheduler) if runner._scheduler else Cores(runner._jobs)
        return runner._pool


def save_replay(folder: Path, result: GameResult, replay: Replay) -> Path:
    return save_in_folder(replay, folder, f"{result.index + 1:04}-seed{result.seed}")


@contextmanager
def activate(runner: Runner | None) -> Iterator[ActiveRunner]:
    """The given runner, which stays open; or else one with every core, for this block alone."""
    if runner:
        yield ActiveRunner(runner)
    else:
        with Runner() as own:
            yield ActiveRunner(own)
