"""Where batches of games are played."""

import os
from concurrent.futures import Future, ThreadPoolExecutor

from playertwo.lab.running.child import Batch
from playertwo.lab.running.job import Job
from playertwo.lab.running.worker_process import Task, close_processes, play_batch


def core_count() -> int:
    """The cores that this process may use."""
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1


class Workers:
    """Processes on this machine. Each of the threads only waits for one of them."""

    def __init__(self, owner: str, size: int, threads: int = 0) -> None:
        self.size = size
        self._owner = owner
        self._threads = ThreadPoolExecutor(threads or size)

    def submit(self, job: Job, task: Task) -> Future[Batch]:
        return self._threads.submit(self._play, job, task)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        close_processes(self._owner)

    def _play(self, job: Job, task: Task) -> Batch:
        return play_batch(job, task)
