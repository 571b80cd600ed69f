"""Runner: where the lab's games are played and kept. Nothing in it changes a result."""

import functools
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from playertwo.core.errors import InputError, quote
from playertwo.lab.results import GameResult
from playertwo.lab.running.cluster import Cluster
from playertwo.lab.running.crashes import save_replay, warn_of_tried_crash
from playertwo.lab.running.store import Store
from playertwo.lab.running.workers import Workers, core_count

MAX_JOBS = 256
USUAL_TIMEOUT = 30.0
_LONGEST_TIMEOUT = 86_400

_Path = str | os.PathLike[str]


class Runner:
    """Worker processes and a results file, for one command or for many. Close it, or use `with`.

    `jobs` is the number of processes; with None, one for each core. `scheduler` is the address of
    a Dask cluster to use instead, which is sent the files that the game names, and any in `send`.

    An opponent that takes over `timeout` seconds for one call forfeits. With one job and a timeout
    of 0, games run in this process, where a debugger or profiler can see them.

    With a `store`, each game is kept as it ends, for later runs to reuse. The replays of forfeits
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
        self.id = os.urandom(8).hex()
        self.timeout = timeout
        self.replays = None if replays is None else Path(replays)
        self.has_store = store is not None
        self._jobs, self._scheduler = jobs or core_count(), scheduler
        self.is_in_process = self._jobs == 1 and not (timeout or scheduler)
        self._send = [Path(each) for each in send]
        self._store_path = None if store is None else Path(store)
        #: What it writes, which is no part of any game.
        self.outputs = list(filter(None, (self._store_path, self.replays)))
        #: For the runner of one command: when that began, which is when its budget does.
        self.command_began: float | None = None
        self._progress, self._on_forfeit = progress, on_forfeit
        self._workers: Workers | None = None
        self._store: Store | None = None
        #: The places in the game's code that have been reported.
        self._tried_crashes: set[str] = set()

    def close(self) -> None:
        """End the workers, and close the file. Both start again if it is used again."""
        workers, store, self._workers, self._store = self._workers, self._store, None, None
        try:
            if store:
                store.close()
        finally:
            if workers:
                workers.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    # The rest is for the lab itself. Nothing is started or created before it is needed.

    @property
    def size(self) -> int:
        return 1 if self.is_in_process else self.workers().size

    def workers(self) -> Workers:
        if self._workers is None and self._scheduler:
            on_wait = functools.partial(self.progress, "Waiting for a Dask worker")
            self._workers = Cluster(self.id, self._scheduler, self._send, on_wait)
        self._workers = self._workers or Workers(self.id, self._jobs)
        return self._workers

    def open_store(self) -> Store | None:
        if self._store is None and self._store_path:
            self._store = Store(self._store_path)
        return self._store

    def save_results(self) -> None:
        if self._store:
            self._store.commit()

    def save_results_if_due(self) -> None:
        if self._store:
            self._store.commit_if_due()

    def progress(self, what: str, done: float, total: float) -> None:
        if self._progress:
            self._progress(what, min(done, total), total)

    def report_tried_crash(self, names: Sequence[str], crash: GameResult) -> None:
        place = crash.fault.partition("\n")[0]
        if place not in self._tried_crashes:
            self._tried_crashes.add(place)
            warn_of_tried_crash(names, crash, self.replays)

    def report_forfeit(self, name: str, result: GameResult) -> None:
        path = save_replay(self.replays, result)
        if self._on_forfeit:
            self._on_forfeit(name, result.fault, path)


@contextmanager
def given_or_new(runner: Runner | None) -> Iterator[Runner]:
    """The given runner, which stays open; or else one with every core, for this block alone."""
    if runner:
        yield runner
    else:
        with Runner() as own:
            yield own
