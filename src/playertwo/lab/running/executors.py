"""Where batches of games run: this machine's cores, or a Dask cluster."""

import contextlib
import os
from concurrent.futures import Executor, ThreadPoolExecutor

from playertwo.core.errors import InputError, missing_package, quote
from playertwo.lab.running.sandbox import close_sandboxes

_CONNECT_SECONDS = 10


def core_count() -> int:
    """The cores that this process may use."""
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1


class Cores:
    """Each thread only waits for a child process of its own."""

    def __init__(self, jobs: int) -> None:
        self.size = jobs
        self.executor: Executor = ThreadPoolExecutor(jobs)

    def close(self, owner: str) -> None:
        self.executor.shutdown(wait=False, cancel_futures=True)
        close_sandboxes(owner)


class Cluster:
    """Dask itself gives a lost worker's batches to another."""

    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise missing_package("--scheduler", "distributed") from None
        try:
            self._client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, RuntimeError) as error:
            raise InputError(f"no Dask scheduler answers at {quote(address)}: {error}") from None
        try:
            self._client.wait_for_workers(1, timeout=_CONNECT_SECONDS)
        except TimeoutError:
            self._client.close()
            raise InputError(f"the Dask scheduler at {quote(address)} has no workers") from None
        self.size: int = sum(self._client.nthreads().values())
        self.executor: Executor = self._client.get_executor(pure=False)

    def close(self, owner: str) -> None:
        with contextlib.suppress(Exception):  # the cluster may be gone; idle children end in time
            self.executor.shutdown(wait=False)
            if self._client.status == "running":
                self._client.run(close_sandboxes, owner, on_error="ignore")
        self._client.close()
